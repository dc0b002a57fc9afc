// "loop" is the plain std::lgamma and std::log formula, with its constants hoisted.
#include "everyday.hpp"
#include "peers.hpp"
#include "truth.hpp"

#include <conjugate/batch/binomial.hpp>
#include <conjugate/batch/densities.hpp>
#include <conjugate/batch/log_beta.hpp>
#include <conjugate/random/sample.hpp>

#include <boost/math/distributions/beta.hpp>
#include <boost/math/distributions/binomial.hpp>

namespace {

constexpr std::size_t size = 200'000;

template <class Policy> double boost_log_beta(double a, double b) {
    return boost::math::lgamma(a, Policy()) + boost::math::lgamma(b, Policy()) - boost::math::lgamma(a + b, Policy());
}

void add_new_shapes(const std::vector<double>& xs) {
    inputs random;
    const auto& as = kept(random.shapes(size, 0.1, 1e4));
    const auto& bs = kept(random.shapes(size, 0.1, 1e4));
    workload work("Ratios", "log_beta, shapes in [0.1, 1e4]", size, "loop");
    work.truth([&](std::size_t i) { return truth::log_beta(as[i], bs[i]); })
        .loop("loop", [&](std::size_t i) { return plain_log_beta(as[i], bs[i]); })
        .kernels([&](isa set, auto out) { cj::detail::batch_log_beta(set, std::span(as), std::span(bs), out); })
        .loop("scalar", [&](std::size_t i) { return cj::log_beta(as[i], bs[i]); })
        .loop("Boost", [&](std::size_t i) { return boost_log_beta<boost::math::policies::policy<>>(as[i], bs[i]); })
        .loop("Boost, unpromoted", [&](std::size_t i) { return boost_log_beta<unpromoted>(as[i], bs[i]); });
#ifdef WITH_GSL
    work.loop("GSL", [&](std::size_t i) { return gsl_sf_lnbeta(as[i], bs[i]); });
#endif
#ifdef WITH_RMATH
    work.loop("libRmath", [&](std::size_t i) { return lbeta(as[i], bs[i]); });
#endif

    workload density("Ratios", "Beta logpdf, new shapes each call", size, "loop");
    density.truth([&](std::size_t i) { return truth::beta_logpdf(as[i], bs[i], xs[i]); })
        .loop("loop",
              [&](std::size_t i) {
                  return (as[i] - 1) * std::log(xs[i]) + (bs[i] - 1) * std::log(1 - xs[i]) -
                         plain_log_beta(as[i], bs[i]);
              })
        .loop("scalar", [&](std::size_t i) { return logpdf(cj::beta_distribution(as[i], bs[i]), xs[i]); });
#ifdef WITH_RMATH
    density.loop("libRmath", [&](std::size_t i) { return dbeta(xs[i], as[i], bs[i], 1); });
#endif
}

void add_beta(const char* name, double a, double b, const std::vector<double>& xs) {
    const double log_b = plain_log_beta(a, b);
    workload("Ratios", name, size, "loop")
        .truth([=, &xs](std::size_t i) { return truth::beta_logpdf(a, b, xs[i]); })
        .loop("loop",
              [=, &xs](std::size_t i) { return (a - 1) * std::log(xs[i]) + (b - 1) * std::log(1 - xs[i]) - log_b; })
        .loop("loop with log1p",
              [=, &xs](std::size_t i) { return (a - 1) * std::log(xs[i]) + (b - 1) * std::log1p(-xs[i]) - log_b; })
        .kernels([=, &xs](isa set, auto out) {
            cj::detail::batch_logpdf(set, cj::beta_distribution(a, b), std::span(xs), out);
        })
        .loop("scalar", [d = cj::beta_distribution(a, b), &xs](std::size_t i) { return logpdf(d, xs[i]); })
        .loop("Boost, unpromoted", [=, &xs](std::size_t i) {
            return std::log(pdf(boost::math::beta_distribution<double, unpromoted>(a, b), xs[i]));
        });
}

void add_dirichlet() {
    constexpr std::size_t rows = 20'000;
    constexpr std::size_t columns = 10;
    inputs random;
    const auto& die = kept(cj::dirichlet_distribution(random.shapes(columns, 0.5, 20)));
    std::vector<double> drawn;
    for (std::size_t row = 0; row < rows; ++row) std::ranges::copy(sample(die, random.engine), back_inserter(drawn));
    const cj::table_view table(kept(drawn), columns);
    workload("Ratios", "Dirichlet logpdf, rows of 10 drawn from it", rows, "loop")
        .loop("loop",
              [&, table, log_b = cj::log_multivariate_beta(die.alphas())](std::size_t i) {
                  double sum = -log_b;
                  for (std::size_t j = 0; j < columns; ++j)
                      sum += (die.alphas()[j] - 1) * std::log(table.values()[i * columns + j]);
                  return sum;
              })
        .kernels([&, table](isa set, auto out) { cj::detail::batch_logpdf(set, die, table, out); });
}

void add_binomial() {
    inputs random;
    std::vector<cj::trials> drawn;
    for (std::size_t i = 0; i < size; ++i) {
        const std::int64_t n = 1 + random.whole(9999);
        drawn.emplace_back(cj::successes(sample(cj::binomial_distribution(n, 0.3), random.engine)), cj::out_of(n));
    }
    const auto& groups = kept(drawn);
    workload work("Ratios", "binomial logpdf, n up to 1e4, p = 0.3", size, "loop");
    work.truth([&](std::size_t i) { return truth::binomial_logpdf(groups[i].successes(), groups[i].total(), 0.3); })
        .loop("loop",
              [&, log_p = std::log(0.3), log_q = std::log(0.7)](std::size_t i) {
                  const auto s = double(groups[i].successes());
                  const auto f = double(groups[i].failures());
                  return std::lgamma(s + f + 1) - std::lgamma(s + 1) - std::lgamma(f + 1) + s * log_p + f * log_q;
              })
        .kernels([&](isa set, auto out) { cj::detail::batch_binomial_logpdf(set, 0.3, groups, out); })
        .loop("Boost, unpromoted", [&](std::size_t i) {
            const boost::math::binomial_distribution<double, unpromoted> d(double(groups[i].total()), 0.3);
            return std::log(pdf(d, double(groups[i].successes())));
        });
#ifdef WITH_RMATH
    work.loop("libRmath",
              [&](std::size_t i) { return dbinom(double(groups[i].successes()), double(groups[i].total()), 0.3, 1); });
#endif
}

} // namespace

void add_density_workloads() {
    inputs random{std::mt19937_64(2)};
    std::vector<double> xs(size);
    for (double& x : xs) x = random.uniform();
    const auto& uniform = kept(xs);
    add_new_shapes(uniform);
    add_beta("Beta(2.5, 7.3) logpdf, uniform x", 2.5, 7.3, uniform);
    for (double& x : xs) x = sample(cj::beta_distribution(8503, 36199), random.engine);
    add_beta("Beta(8503, 36199) logpdf, x drawn from it", 8503, 36199, kept(xs));
    add_dirichlet();
    add_binomial();
}
