// Arguments from 1e-300 to 1e300 may give no NaN, throw, hang or probability outside [0, 1].
// The test runs a slice; pass "[million]" to the program for the whole sweep.
#include "support/checks.hpp"

#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/marginal_likelihood_ratio.hpp>
#include <conjugate/random/sample.hpp>

namespace {

bool probability(double p) { return p >= 0 && p <= 1; }

template <class Distribution, class Point> bool sound_tails(const Distribution& d, Point x) {
    const double lower = cdf(d, x);
    const double upper = survival(d, x);
    return probability(lower) && probability(upper) && std::abs(lower + upper - 1) < 1e-14 && logcdf(d, x) <= 0 &&
           logsurvival(d, x) <= 0;
}

template <class T> bool ordered(const cj::interval<T>& range, T most) {
    return 0 <= range.lower && range.lower <= range.upper && range.upper <= most;
}

void sweep(int sets) {
    inputs random;
    for (int set = 0; set < sets; ++set) {
        const auto shape = [&] {
            return random.whole(1) == 0 ? random.log_uniform(1e-300, 1e300) : random.log_uniform(1e-4, 1e18);
        };
        const auto share = [&] {
            const double small = random.log_uniform(random.whole(1) == 0 ? 1e-300 : 1e-17, 1);
            return std::array{small, 1 - small, random.uniform()}[static_cast<std::size_t>(random.whole(2))];
        };
        const std::vector alphas{shape(), shape(), shape(), shape()};
        const cj::beta_distribution beta(alphas[0], alphas[1]);
        const double x = set % 4 == 0 ? mean(beta) : share();
        const double p = share();
        const auto n = static_cast<std::int64_t>(random.log_uniform(0.5, 9e18));
        const std::int64_t k = set % 2 == 0 ? random.whole(n) : std::min(n, static_cast<std::int64_t>(double(n) * x));
        CAPTURE(set, alphas, x, p, n, k);

        REQUIRE(std::isfinite(cj::log_beta(alphas[0], alphas[1])));
        REQUIRE(!std::isnan(cj::log_multivariate_beta(alphas) + cj::log_rising_factorial(alphas[0], n)));
        REQUIRE((x == 0 || x == 1 || std::isfinite(logpdf(beta, x) + logcdf(beta, x) + logsurvival(beta, x))));
        REQUIRE((pdf(beta, x) >= 0 && probability(mean(beta)) && probability(variance(beta))));
        REQUIRE(sound_tails(beta, x));
        REQUIRE(probability(quantile(beta, p)));
        REQUIRE(entropy(beta) <= 1e-14);
        REQUIRE(kl_divergence(beta, cj::beta_distribution(alphas[2], alphas[3])) >= 0);
        REQUIRE((probability(sample(beta, random.engine)) && sample_log(beta, random.engine) <= 0));

        const cj::binomial_distribution binomial(n, x);
        REQUIRE((probability(pdf(binomial, k)) && sound_tails(binomial, k)));
        REQUIRE(ordered<std::int64_t>({quantile(binomial, p), n}, n));
        REQUIRE(ordered<std::int64_t>({sample(binomial, random.engine), n}, n));

        const cj::beta_binomial_distribution compound(n, alphas[0], alphas[1]);
        REQUIRE((probability(pdf(compound, k)) && std::isfinite(logpdf(compound, k)) && variance(compound) >= 0));
        if (n < 300) REQUIRE(sound_tails(compound, k));

        const cj::dirichlet_distribution dirichlet(alphas);
        const cj::counts cells{k / 2, 0, n - k, k - k / 2};
        REQUIRE(log_sequence_evidence(dirichlet, cells) <= 0);
        if (x > 1e-320 && x < 1) REQUIRE(!std::isnan(logpdf(dirichlet, {x / 2, x / 2, (1 - x) / 2, (1 - x) / 2})));
        for (const double drawn : sample(dirichlet, random.engine)) REQUIRE(probability(drawn));
        const auto kind = static_cast<cj::evidence>(set % 3);
        REQUIRE(std::isfinite(cj::log_marginal_likelihood_ratio(n + 1, k + 1, n + 1 + k / 50, kind, alphas[0])));

        if (set % 16 != 0) continue;
        REQUIRE(ordered(equal_tailed_interval(beta, p), 1.0));
        REQUIRE((std::max(alphas[0], alphas[1]) < 1 || ordered(highest_density_interval(beta, p), 1.0)));
        if (set % 256 == 0) REQUIRE(ordered(highest_density_interval(binomial, p), n));
    }
}

} // namespace

TEST_CASE("A slice of the sweep") { sweep(20'000); }

TEST_CASE("The whole sweep", "[.][million]") { sweep(1'000'000); }
