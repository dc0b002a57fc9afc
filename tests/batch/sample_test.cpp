#include "support/checks.hpp"
#include "support/goodness_of_fit.hpp"
#include "support/instruction_sets.hpp"

#include <conjugate/batch/sample.hpp>

using cj::detail::isa;

namespace {

template <class Distribution> std::vector<double> draws_of(isa set, const Distribution& d, std::size_t size) {
    std::mt19937 engine(1);
    std::vector<double> draws(size, not_a_number);
    cj::detail::batch_sample(set, d, engine, std::span(draws));
    return draws;
}

} // namespace

TEST_CASE("Beta draws follow the cdf on each instruction set, at tiny, ordinary and huge shapes") {
    const double a = GENERATE(1e-300, 1e-5, 0.05, 0.7, 1.0, 2.5, 1e6, 1e20);
    const cj::beta_distribution d(a, a * GENERATE(1.0, 3.0, 1e-3));
    for (const isa set : supported_instruction_sets()) {
        CAPTURE(name_of(set), a, d.beta());
        CHECK(kolmogorov_smirnov(draws_of(set, d, 50'001), [&](double x) { return cdf(d, x); }) < kolmogorov_limit);
    }
}

TEST_CASE("Dirichlet rows sum to 1, follow their marginals, and are independent") {
    const cj::dirichlet_distribution d(GENERATE(std::vector{8e-5, 1e-5, 2e-5}, std::vector{4.0, 0.3, 2.0},
                                                std::vector{1e9, 3e9, 1.0}, std::vector(700, 0.5)));
    const std::size_t rows = d.size() > 3 ? 2000 : 30'000;
    for (const isa set : supported_instruction_sets()) {
        CAPTURE(name_of(set), d.alphas()[0]);
        const std::vector<double> cells = draws_of(set, d, rows * d.size());
        CHECK_CLOSE(std::accumulate(cells.end() - std::ssize(d), cells.end(), 0.0), 1, 1e-14);
        for (std::size_t j = 0; j < 3; ++j) {
            const cj::beta_distribution share = marginal(d, j);
            std::vector<double> column;
            for (std::size_t i = 0; i < rows; ++i) column.push_back(cells[i * d.size() + j]);
            CHECK(kolmogorov_smirnov(column, [&](double x) { return cdf(share, x); }) < kolmogorov_limit);
            double worst = 0;
            for (std::size_t lag = 1; lag < 200; ++lag) {
                double sum = 0;
                for (std::size_t i = lag; i < rows; ++i)
                    sum += (column[i] - mean(share)) * (column[i - lag] - mean(share));
                worst = std::max(worst, std::abs(sum) / variance(share) / std::sqrt(double(rows)));
            }
            CHECK(worst < 5.5);
        }
    }
}

TEST_CASE("A seed means the same stream on every vector instruction set, at every length") {
    const cj::beta_distribution d(0.6, 2);
    for (std::size_t size = 0; size < 600; size += size < 50 ? 1 : 37) {
        const std::vector<double> best = draws_of(cj::detail::best_isa(), d, size);
        for (const isa set : supported_instruction_sets()) {
            const std::vector<double> draws = draws_of(set, d, size);
            for (std::size_t i = 0; i < size; ++i) {
                REQUIRE((draws[i] >= 0 && draws[i] <= 1));
                if (set != isa::scalar) REQUIRE(relative_error(draws[i], best[i]) < 1e-9);
            }
        }
    }
}

TEST_CASE("`out` must hold whole rows") {
    std::mt19937_64 engine(1);
    std::vector<float> out(5, 7);
    CHECK_REFUSED("out must hold whole rows of 2, but has size 5",
                  cj::batch::sample(cj::dirichlet_distribution{1, 2}, engine, out));
    CHECK((out == std::vector<float>(5, 7) && engine == std::mt19937_64(1)));
}
