// Results near 0 whose terms are in the thousands, which only the retry in higher precision gets right.
// The expected values are from tests/reference/exact.py.
#include "support/checks.hpp"
#include "support/instruction_sets.hpp"

#include <conjugate/batch/densities.hpp>
#include <conjugate/inference/heterogeneity.hpp>
#include <conjugate/inference/marginal_likelihood_ratio.hpp>

TEST_CASE("A Dirichlet of 2048 categories keeps its digits where its log-density crosses 0") {
    constexpr std::size_t categories = 2048;
    constexpr double offset = 624612 * 0x1p-20;
    constexpr double expected = 0.0072000313678988425306;
    const auto d = cj::dirichlet_distribution<>::symmetric(categories, 40);
    std::vector<double> out(9);
    std::vector<double> cells(out.size() * categories);
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = (i % 2 == 0 ? 1 - offset : 1 + offset) / categories;
    const cj::table_view table(cells, categories);

    CHECK(log_error(logpdf(d, table.row(0)), expected) < 1e-14);
    for (const auto set : supported_instruction_sets()) {
        cj::detail::batch_logpdf(set, d, table, std::span(out));
        CHECK(log_error(out[0], expected) < 1e-14);
    }
}

TEST_CASE("The unlabelled ratio of a large census keeps its digits where it crosses 1") {
    const auto log_ratio = [](int n, int k, int K) {
        return log_marginal_likelihood_ratio(n, k, K, cj::evidence::unlabelled);
    };
    CHECK(log_error(log_ratio(400'000, 100'000, 216'579), 0.064823115322398452634) < 1e-12);
    CHECK(log_error(log_ratio(150'000, 50'000, 149'977), 0.14409267139682362231) < 1e-12);
}

TEST_CASE("The heterogeneity factor keeps its digits where the prior is far from the data") {
    const std::vector<cj::trials> groups{{cj::successes(1), cj::out_of(1)},
                                         {cj::successes(1'000'000'000), cj::out_of(2'000'000'000)}};
    // The second group's evidence cancels, which leaves the mean of the prior over that of its posterior.
    const double expected = std::log(1e6 / (1e6 + 20) * (2e9 + 1e6 + 20) / (1e9 + 1e6));
    CHECK_CLOSE(log_heterogeneity_bayes_factor(cj::beta_distribution(1e6, 20), groups), expected, 1e-14);
}

TEST_CASE("A Beta of tiny shapes keeps its digits at a mean near 1") {
    // The density is then a b / ((a + b) x (1 - x)).
    const double a = 4.9e-277;
    const double b = 3e-285;
    const double x = 1 - 6e-9;
    CHECK(log_error(logpdf(cj::beta_distribution(a, b), x), std::log(a / (a + b) * b / (x * (1 - x)))) < 1e-14);
}

TEST_CASE("The heterogeneity factor of alike groups keeps its digits, under a prior that is not whole") {
    // From mpmath. Each sequence evidence is up to 1e10 times the result.
    const auto factor = [](std::int64_t s, std::int64_t f, std::int64_t excess) {
        std::vector<cj::trials> groups;
        groups.reserve(5);
        for (int i = 1; i <= 5; ++i)
            groups.emplace_back(cj::successes(i * s + (i == 3 ? 0 : excess)), cj::failures(i * f));
        return log_heterogeneity_bayes_factor(cj::beta_distribution(0.3, 7.1), groups);
    };
    CHECK(log_error(factor(100, 400, 5), -16.518192701766426083) < 1e-13);
    CHECK(log_error(factor(100'000'000'000, 400'000'000'000, 2'000'000), -43.800756494733547993) < 1e-13);
}
