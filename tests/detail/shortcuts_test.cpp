// The formulas that take a short way while their terms do not cancel, on the ordinary arguments that reach them.
// The general formulas, in long double, are the reference.
#include "support/checks.hpp"
#include "support/goodness_of_fit.hpp"
#include "support/instruction_sets.hpp"

#include <conjugate/batch/densities.hpp>
#include <conjugate/batch/marginal_likelihood_ratio.hpp>
#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/marginal_likelihood_ratio.hpp>
#include <conjugate/inference/posterior.hpp>
#include <conjugate/random/sample.hpp>

namespace {

constexpr double log_bound = 1e-14;

} // namespace

TEST_CASE("A coin's density and evidence keep their digits on both sides of each shortcut") {
    inputs random;
    for (int round = 0; round < 20'000; ++round) {
        const std::vector<double> shapes = random.shapes(2, round % 2 == 0 ? 1e-6 : 0.5, round % 3 == 0 ? 1e7 : 500);
        const cj::beta_distribution coin(shapes[0], shapes[1]);
        const cj::beta_distribution<long double> finer(shapes[0], shapes[1]);
        const double x = random.log_uniform(1e-6, 1);
        const std::array cells{std::llround(random.log_uniform(0.1, 1e4)), std::llround(random.log_uniform(0.1, 1e4))};
        const cj::trials data{cj::successes(cells[0]), cj::failures(cells[1])};
        CAPTURE(shapes, x, cells);
        REQUIRE(log_error(logpdf(coin, x), double(logpdf(finer, x))) < log_bound);
        REQUIRE(log_error(log_counts_evidence(coin, data), double(log_counts_evidence(finer, data))) < log_bound);
        const auto evidence = double(log_sequence_evidence(finer, data));
        REQUIRE(log_error(log_sequence_evidence(coin, data), evidence) < log_bound);
        REQUIRE(log_error(log_sequence_evidence(cj::dirichlet_distribution(shapes), cells), evidence) < log_bound);
    }
}

TEST_CASE("A batch of Dirichlet densities keeps its digits, also for rows that do not quite sum to 1") {
    inputs random;
    for (std::size_t round = 0; round < 300; ++round) {
        const cj::dirichlet_distribution die(random.shapes(2 + round % 34, 0.3, random.log_uniform(1, 3000)));
        const cj::dirichlet_distribution<long double> finer(die.alphas());
        std::vector<double> points;
        std::vector<double> logs(19);
        for (std::size_t row = 0; row < logs.size(); ++row)
            for (const double x : sample(die, random.engine)) points.push_back(x * (row % 2 == 0 ? 1 : 1 + 1e-10));
        const cj::table_view table(points, die.size());
        for (const auto set : supported_instruction_sets()) {
            cj::detail::batch_logpdf(set, die, table, std::span(logs));
            for (std::size_t row = 0; row < logs.size(); ++row)
                REQUIRE(log_error(logs[row], double(logpdf(finer, table.row(row)))) < log_bound);
        }
    }
}

TEST_CASE("A batch of ratios keeps its digits from the first K on") {
    inputs random;
    std::vector<double> logs(400);
    for (int round = 0; round < 100; ++round) {
        const std::int64_t k = std::llround(random.log_uniform(1, 1e4));
        const std::int64_t n = k + std::llround(random.log_uniform(1, 1e7));
        const double alpha = random.log_uniform(0.01, 1000);
        const auto kind = round % 2 == 0 ? cj::evidence::labelled : cj::evidence::replicate;
        cj::batch::log_marginal_likelihood_ratio(n, k, k, kind, alpha, logs);
        for (std::size_t i = 0; i < logs.size(); i += 7) {
            const long double want =
                log_marginal_likelihood_ratio(n, k, k + std::int64_t(i), kind, static_cast<long double>(alpha));
            REQUIRE(log_error(logs[i], double(want)) < log_bound);
        }
    }
}

TEST_CASE("A predictive die rolls by its chances") {
    std::mt19937_64 engine(1);
    for (const std::size_t faces : {5U, 40U}) {
        const auto die = predictive(cj::dirichlet_distribution(inputs().shapes(faces, 0.5, 5)));
        const auto roll = [&] { return std::int64_t(sample(die, engine)); };
        CHECK(chi_square(20'000, roll, [&](std::int64_t face) { return pdf(die, face); }) < chi_square_limit);
    }
}
