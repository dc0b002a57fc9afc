#include "support/checks.hpp"
#include "support/tables.hpp"

#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/fit.hpp>
#include <conjugate/print.hpp>
#include <conjugate/random/sample.hpp>

#include <boost/math/special_functions/digamma.hpp>

#include <numeric>

using cj::fit_status;

namespace {

long double psi(long double x) { return boost::math::digamma(x); }

std::vector<cj::trials> groups_of(const std::vector<std::pair<std::int64_t, std::int64_t>>& pairs) {
    std::vector<cj::trials> groups;
    groups.reserve(pairs.size());
    for (const auto& [k, n] : pairs) groups.emplace_back(cj::successes(k), cj::out_of(n));
    return groups;
}

double log_likelihood(const std::vector<cj::trials>& groups, double a, double b) {
    double sum = 0;
    for (const cj::trials& group : groups) sum += log_counts_evidence(cj::beta_distribution(a, b), group);
    return sum;
}

/// The largest derivative of the log-likelihood in a log alpha, for each row. term(cell, alpha) is a cell's part of the
/// derivative in alpha; the whole row's part is taken away.
template <class Cell, class Term>
double gradient(const cj::table_view<Cell>& table, const std::vector<double>& alphas, Term term) {
    const long double total = std::accumulate(alphas.begin(), alphas.end(), 0.0L);
    long double largest = 0;
    for (std::size_t j = 0; j < alphas.size(); ++j) {
        long double sum = 0;
        for (std::size_t i = 0; i < table.rows(); ++i) {
            const auto row = cj::detail::to_vector<long double>(table.row(i));
            sum += term(row[j], alphas[j]) - term(std::accumulate(row.begin(), row.end(), 0.0L), total);
        }
        largest = std::max(largest, std::abs(sum * alphas[j]));
    }
    return static_cast<double>(largest) / static_cast<double>(table.rows());
}

} // namespace

TEST_CASE("A fitted prior recovers the truth, and ends at a zero gradient") {
    const cj::dirichlet_distribution truth(GENERATE(std::vector{2.0, 14.0}, std::vector{0.05, 0.3, 1.0, 6.0}));
    const double most = GENERATE(60.0, 1e12);
    inputs random;
    std::vector<std::int64_t> cells;
    for (int row = 0; row < 3000; ++row) {
        const auto n = static_cast<std::int64_t>(random.log_uniform(10, most));
        const cj::counts drawn = sample(cj::dirichlet_multinomial_distribution(n, truth.alphas()), random.engine);
        cells.insert(cells.end(), drawn.begin(), drawn.end());
    }
    const cj::table_view table(cells, truth.size());
    const auto fit = fit_dirichlet_prior(table);
    REQUIRE(fit.status == fit_status::converged);
    for (std::size_t j = 0; j < truth.size(); ++j) CHECK_CLOSE(fit.distribution->alphas()[j], truth.alphas()[j], 0.15);
    CHECK(gradient(table, fit.distribution->alphas(),
                   [](long double c, long double alpha) { return psi(alpha + c) - psi(alpha); }) < 1e-11);
    double sum = 0;
    for (std::size_t i = 0; i < table.rows(); ++i)
        sum += log_counts_evidence(*fit.distribution, cj::counts(table.row(i)));
    CHECK_CLOSE(fit.log_likelihood, sum, 1e-13);
    CHECK_CLOSE(fit.mean[1], mean(*fit.distribution)[1], 1e-15);
}

TEST_CASE("A fit to proportions does the same") {
    const cj::dirichlet_distribution truth(
        GENERATE(std::vector{2.0, 14.0}, std::vector{0.03, 0.3, 6.0}, std::vector{2e5, 1e5, 3.0}));
    inputs random;
    std::vector<double> cells;
    for (int row = 0; row < 3000; ++row)
        for (const double x : sample(truth, random.engine)) cells.push_back(x * (1 + row % 3));
    const cj::table_view table(cells, truth.size());
    const auto fit = fit_dirichlet(table);
    REQUIRE(fit.status == fit_status::converged);
    for (std::size_t j = 0; j < truth.size(); ++j) CHECK_CLOSE(fit.distribution->alphas()[j], truth.alphas()[j], 0.1);
    double sum = 0;
    for (std::size_t i = 0; i < table.rows(); ++i) {
        std::vector<double> row(table.row(i).begin(), table.row(i).end());
        for (double& x : row) x /= double(1 + i % 3);
        sum += logpdf(*fit.distribution, row);
    }
    CHECK_CLOSE(fit.log_likelihood, sum, 1e-12);
    CHECK(gradient(table, fit.distribution->alphas(),
                   [](long double x, long double alpha) { return std::log(x) - psi(alpha); }) < 1e-9);
}

TEST_CASE("Proportions that barely differ, or are tiny, still fit") {
    // In the normal limit, a + b = mean (1 - mean) / variance.
    const auto close = cj::fit_beta({0.25 - 0x1p-30, 0.25 + 0x1p-30});
    CHECK_CLOSE(close.distribution.value().alpha(), 0.25 * 0.1875 * 0x1p60, 1e-9);
    // Near 0 a Beta is a scaled gamma, whose shape does not depend on the scale.
    const auto small = cj::fit_beta({1e-13, 3e-13, 8e-13});
    const auto tiny = cj::fit_beta({1e-213, 3e-213, 8e-213});
    CHECK_CLOSE(tiny.distribution.value().alpha(), small.distribution.value().alpha(), 1e-9);
    CHECK_CLOSE(tiny.mean, 4e-213, 1e-9);
}

TEST_CASE("No point of a grid is likelier than the fit, even with several maxima") {
    inputs random;
    for (int round = 0; round < 150; ++round) {
        std::vector<cj::trials> groups(2, {cj::successes(round % 2 * 500), cj::failures(round % 2 * 500)});
        for (int i = 0; i < 2 + round % 7; ++i) {
            const std::int64_t n = 1 + random.whole(12);
            groups.emplace_back(cj::successes(random.whole(n)), cj::out_of(n));
        }
        const auto fit = fit_beta_prior(groups);
        double best = -inf;
        for (int power = -8; power < 30; ++power)
            for (int share = 1; share < 20; ++share)
                best = std::max(best, log_likelihood(groups, std::exp(power / 2.0) * share / 20,
                                                     std::exp(power / 2.0) * (20 - share) / 20));
        CAPTURE(round, fit.status);
        CHECK(fit.log_likelihood >= best - 1e-12);
    }
}

// The expected shapes below are roots of the score equations, from mpmath.

TEST_CASE("Of two local maxima the fit takes the higher") {
    auto groups = groups_of({{365, 800}, {435, 800}});
    for (int i = 0; i < 8; ++i) groups.emplace_back(cj::successes(i % 2 * 2), cj::out_of(2));
    CHECK_CLOSE(fit_beta_prior(groups).distribution.value().alpha(), 72.0867, 1e-5); // the other is at 0.55
}

TEST_CASE("Groups that differ barely more than chance allows have a maximum far beyond their size") {
    const auto fit = fit_beta_prior(groups_of({{499'499, 1'000'000}, {500'501, 1'000'000}}));
    CHECK_CLOSE(fit.distribution.value().alpha(), 124'875'000, 1e-8);
}

TEST_CASE("Rare events in huge groups keep the fit's digits") {
    const auto [n, alpha, beta] =
        GENERATE(std::tuple{std::int64_t{1'000'000'000}, 1.1069317027827764, 442772680.06118819},
                 std::tuple{std::int64_t{1'000'000'000'000'000}, 1.1069317071218985, 442772682848758.35},
                 std::tuple{std::int64_t{9'000'000'000'000'000'000}, 1.1069317071219028, 3.9849541456388502e18});
    const auto fitted = fit_beta_prior(groups_of({{2, n}, {7, n}, {0, n}, {1, n}})).distribution.value();
    CHECK_CLOSE(fitted.alpha(), alpha, 1e-8);
    CHECK_CLOSE(fitted.beta(), beta, 1e-8);
}

TEST_CASE("So do common events in groups that are alike to nine digits") {
    const std::int64_t n = 1'000'000'000'000'000'000;
    const std::int64_t s = n / 10 * 3;
    const auto fit = fit_beta_prior(groups_of({{s - 1'000'000'000, n}, {s + 1'000'000'000, n}, {s + 3, n}}));
    CHECK_CLOSE(fit.distribution.value().alpha(), 1.3795620437956204e17, 1e-8);
    CHECK_CLOSE(fit.distribution.value().beta(), 3.218978102189781e17, 1e-8);
}

TEST_CASE("So do groups that are alike to four, where a double just falls short") {
    const auto fit = fit_beta_prior(groups_of({{3'935'685'133, 5'376'012'894}, {7'435'433'032, 10'152'245'111}}));
    CHECK_CLOSE(fit.distribution.value().alpha(), 5965472.1420287671, 1e-9);
}

TEST_CASE("So do proportions that are alike to ten digits") {
    const auto fit = cj::fit_beta({0.1, 0.100000000001, 0.100000000003});
    CHECK_CLOSE(fit.distribution.value().alpha(), 5.7857523280385204e21, 1e-8);
}

TEST_CASE("A symmetric fit has the best single shape, over the empty columns too") {
    const auto check = [](const std::vector<cj::counts>& rows, double alpha, double log_likelihood) {
        const auto fit = fit_symmetric_prior(rows);
        const std::size_t width = rows[0].size();
        REQUIRE((fit.status == fit_status::converged && fit.categories.size() == width));
        CHECK(fit.distribution == cj::dirichlet_distribution<>::symmetric(width, fit.distribution->alphas()[0]));
        CHECK_CLOSE(fit.distribution->alphas()[0], alpha, 1e-8);
        CHECK_CLOSE(fit.log_likelihood, log_likelihood, 1e-12);
    };
    check({{9, 0, 1, 0, 0}, {2, 5, 0, 0, 0}, {0, 0, 0, 0, 0}, {40, 3, 17, 1, 0}}, 0.232559545316764,
          -22.124315190210236);
    check({{499'499, 500'501}}, 124'875'000, -7.6355444662856593);
    const std::int64_t huge = 1'000'000'000'000'000'000;
    check({{huge - 2'000'000'000, huge + 2'000'000'000, huge + 3}}, 3.3333333333333333e17, -45.121396957088004);
    check({{huge / 1000, 2, 0, 0}, {0, 7, huge / 1'000'000, 0}}, 0.010750633769932028, -16.47981657740503);
    std::vector<cj::counts> two_maxima{{365, 435}, {435, 365}};
    for (int i = 0; i < 4; ++i) two_maxima.insert(two_maxima.end(), {{0, 2}, {2, 0}});
    check(two_maxima, 72.086733777923343, -20.979643692451568); // the other is at 0.55
}

TEST_CASE("A symmetric fit of a sparse table scores a row of new categories") {
    // Under alpha for each of K columns, two draws match with chance (alpha + 1) / (K alpha + 1). Here half do.
    const std::vector starts{0, 1, 3};
    const std::vector columns{0, 1, 2};
    const std::vector cells{2, 1, 1};
    const auto fit = fit_symmetric_prior(cj::sparse_table_view(starts, columns, cells, 6));
    CHECK_CLOSE(fit.distribution.value().alphas()[5], 0.25, 1e-8);
    CHECK_CLOSE(fit.log_likelihood, std::log(1.0 / 12 / 30), 1e-14);
    CHECK_CLOSE(log_counts_evidence(fit, {0, 0, 0, 0, 0, 2}), std::log(1.0 / 12), 1e-8);
}

TEST_CASE("A symmetric fit with no maximum has even shares") {
    const auto check = [](const std::vector<cj::counts>& rows, fit_status status, double likelihood) {
        const auto fit = fit_symmetric_prior(rows);
        CHECK((fit.status == status && !fit.distribution));
        CHECK(fit.mean == std::vector(rows[0].size(), 1 / double(rows[0].size())));
        CHECK(log_error(fit.log_likelihood, std::log(likelihood)) < 1e-14);
    };
    check({{1, 1, 0}, {1, 1, 1}}, fit_status::infinite_concentration, 4.0 / 81);
    check({{2, 0}, {1, 1}}, fit_status::infinite_concentration, 1.0 / 8);
    check({{5, 0, 0}, {2, 0, 0}}, fit_status::zero_concentration, 1.0 / 9);
    check({{1, 0, 0}, {0, 1, 0}}, fit_status::not_identified, 1.0 / 9);
    check({cj::counts{7}}, fit_status::not_identified, 1);
}

TEST_CASE("Where there is no maximum the status says which way it fails, and the mean is still given") {
    const auto check = [](const cj::beta_fit<>& fit, fit_status status, double mean, double log_likelihood) {
        CHECK((fit.status == status && !fit.distribution));
        CHECK_CLOSE(fit.mean, mean, 1e-15);
        CHECK(log_error(fit.log_likelihood, log_likelihood) < 1e-14);
    };
    check(fit_beta_prior(groups_of({{1, 2}, {2, 4}})), fit_status::infinite_concentration, 0.5, std::log(3.0 / 16));
    check(fit_beta_prior(groups_of({{0, 2}, {1, 2}, {1, 2}, {2, 2}})), fit_status::infinite_concentration, 0.5,
          std::log(1.0 / 64));
    check(fit_beta_prior(groups_of({{50, 50}, {0, 5}, {0, 1}})), fit_status::zero_concentration, 1.0 / 3,
          std::log(4.0 / 27));
    check(fit_beta_prior(groups_of({{1, 1}, {0, 1}, {0, 1}})), fit_status::not_identified, 1.0 / 3, std::log(4.0 / 27));
    check(fit_beta_prior(groups_of({{0, 9}, {0, 4}})), fit_status::not_identified, 0, 0);
    check(fit_beta_prior(groups_of({{9, 9}})), fit_status::not_identified, 1, 0);
    check(cj::fit_beta({0.3, 0.3, 0.3}), fit_status::infinite_concentration, 0.3, inf);
    CHECK(fit_dirichlet(table_of(std::vector{0.1, 0.2, 0.7, 0.3, 0.6, 2.1}, 3)).status ==
          fit_status::infinite_concentration);

    const auto cut_short = fit_beta_prior(groups_of({{1, 20}, {9, 20}, {15, 20}}), 1);
    CHECK((cut_short.status == fit_status::iteration_limit && !cut_short.distribution));
    CHECK(cj::fit_beta({0.1, 0.5, 0.6}, 1).status == fit_status::iteration_limit);
}

TEST_CASE("Empty rows are harmless, and empty columns are left out") {
    const std::vector full{9, 1, 1, 9, 5, 6};
    const std::vector padded{0, 9, 0, 1, 0, 0, 0, 0, 0, 1, 0, 9, 0, 5, 0, 6};
    const std::vector<std::size_t> used{1, 3};
    const auto prior = fit_dirichlet_prior(cj::table_view(padded, 4));
    CHECK(
        (prior.categories == used && prior.distribution == fit_dirichlet_prior(cj::table_view(full, 2)).distribution));
    CHECK(marginal(prior.distribution.value(), 0) ==
          fit_beta_prior(groups_of({{9, 10}, {0, 0}, {1, 10}, {5, 11}})).distribution);
    const auto shares = fit_dirichlet(cj::table_view(padded, 4));
    CHECK((shares.categories == used && shares.distribution == fit_dirichlet(cj::table_view(full, 2)).distribution));
}

TEST_CASE("Fits refuse bad data") {
    CHECK_REFUSED("supply at least one observation", fit_beta_prior(groups_of({{0, 0}})));
    CHECK_REFUSED("fit_dirichlet_prior: table[1][0] must not be negative, but is -3",
                  fit_dirichlet_prior(table_of(std::vector{1, 2, -3, 4}, 2)));
    CHECK_REFUSED("fit_symmetric_prior: table[0][1] must not be negative",
                  fit_symmetric_prior(table_of(std::vector{1, -2}, 2)));
    CHECK_REFUSED("nothing to fit", cj::fit_symmetric_prior({{0, 0}}));
    CHECK_REFUSED("proportions[1] must lie strictly between 0 and 1, but is 1", cj::fit_beta({0.5, 1.0}));
    CHECK_REFUSED("table[1][0] is a proportion of 0", fit_dirichlet(table_of(std::vector{1, 2, 0, 4}, 2)));
    CHECK_REFUSED("table[0][1] must be finite and not negative, but is nan",
                  fit_dirichlet(table_of(std::vector{1.0, not_a_number}, 2)));
    CHECK_REFUSED("max_iterations must be at least 1", cj::fit_beta({0.1, 0.5}, 0));
}
