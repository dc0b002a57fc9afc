#include "harness.hpp"
#include "peers.hpp"
#include "truth.hpp"

#include <conjugate/random/sample.hpp>

#include <boost/math/special_functions/beta.hpp>

namespace {

constexpr std::size_t size = 10'000;

void add_cdf(const char* name, const std::vector<double>& as, const std::vector<double>& bs,
             const std::vector<double>& xs) {
    workload work("Ratios", name, size, "libRmath");
#ifdef WITH_RMATH
    work.loop("libRmath", [&](std::size_t i) { return pbeta(xs[i], as[i], bs[i], 1, 0); });
#endif
    work.truth([&](std::size_t i) { return truth::beta_cdf(as[i], bs[i], xs[i]); }, true)
        .loop("scalar", [&](std::size_t i) { return cdf(cj::beta_distribution(as[i], bs[i]), xs[i]); })
        .loop("Boost", [&](std::size_t i) { return boost::math::ibeta(as[i], bs[i], xs[i]); })
        .loop("Boost, unpromoted",
              [&](std::size_t i) { return boost::math::ibeta(as[i], bs[i], xs[i], unpromoted()); });
#ifdef WITH_GSL
    gsl_set_error_handler_off();
    work.loop("GSL", [&](std::size_t i) { return gsl_cdf_beta_P(xs[i], as[i], bs[i]); });
#endif
}

} // namespace

void add_tail_workloads() {
    inputs random;
    const auto& as = kept(random.shapes(size, 0.5, 500));
    const auto& bs = kept(random.shapes(size, 0.5, 500));
    std::vector<double> xs(size);
    for (double& x : xs) x = random.uniform();
    const auto& ps = kept(xs);
    for (std::size_t i = 0; i < size; ++i) xs[i] = sample(cj::beta_distribution(as[i], bs[i]), random.engine);
    add_cdf("Beta cdf, shapes in [0.5, 500], uniform x", as, bs, ps);
    add_cdf("Beta cdf, the same, x drawn from it", as, bs, kept(xs));

    workload work("Ratios", "Beta quantile, the same, uniform p", size, "libRmath");
#ifdef WITH_RMATH
    work.loop("libRmath", [&](std::size_t i) { return qbeta(ps[i], as[i], bs[i], 1, 0); });
#endif
    work.truth([&](std::size_t i) { return truth::beta_quantile(as[i], bs[i], ps[i]); }, true)
        .loop("scalar", [&](std::size_t i) { return quantile(cj::beta_distribution(as[i], bs[i]), ps[i]); })
        .loop("Boost", [&](std::size_t i) { return boost::math::ibeta_inv(as[i], bs[i], ps[i]); })
        .loop("Boost, unpromoted",
              [&](std::size_t i) { return boost::math::ibeta_inv(as[i], bs[i], ps[i], unpromoted()); });
#ifdef WITH_GSL
    work.loop("GSL", [&](std::size_t i) { return gsl_cdf_beta_Pinv(ps[i], as[i], bs[i]); });
#endif
}
