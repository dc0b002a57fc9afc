// Every kind of table gives the same answers. Eigen's are in tests/coexistence/eigen.cpp.
#include "support/checks.hpp"

#include <conjugate/batch/densities.hpp>
#include <conjugate/batch/evidence.hpp>
#include <conjugate/inference/fit.hpp>
#include <conjugate/inference/heterogeneity.hpp>

namespace {

/// One table in three forms. The sparse one has its odd rows backwards, and stores the zeros of column 1.
struct three_forms {
    three_forms(std::vector<std::int64_t> all, std::size_t columns) : cells(std::move(all)), width(columns) {
        for (std::size_t i = 0; i < dense().rows(); ++i) {
            rows.emplace_back(dense().row(i));
            for (std::size_t k = 0; k < width; ++k) {
                const std::size_t j = i % 2 == 0 ? k : width - 1 - k;
                if (rows[i][j] == 0 && j != 1) continue;
                indices.push_back(int(j));
                values.push_back(rows[i][j]);
            }
            starts.push_back(values.size());
        }
    }

    [[nodiscard]] cj::table_view<std::int64_t> dense() const { return {cells, width}; }
    [[nodiscard]] auto sparse() const { return cj::sparse_table_view(starts, indices, values, width); }

    std::vector<std::int64_t> cells;
    std::size_t width;
    std::vector<cj::counts> rows;
    std::vector<std::size_t> starts{0};
    std::vector<int> indices;
    std::vector<std::int64_t> values;
};

three_forms random_table(inputs& random, std::size_t rows, std::size_t width, double filled, double most) {
    std::vector<std::int64_t> cells(rows * width);
    for (std::size_t i = width; i < cells.size(); ++i) // the first row stays empty
        if (random.uniform() < filled) cells[i] = std::int64_t(random.log_uniform(1, most));
    return {cells, width};
}

/// Columns 1 and 4 are empty.
const three_forms with_gaps({9, 0, 1, 0, 0, 0, 0, 7, 3, 0, 2, 0, 2, 8, 0, 5, 0, 0, 1, 0}, 5);

auto sparse_of(const std::vector<int>& starts, const std::vector<int>& columns, const std::vector<int>& values) {
    return cj::sparse_table_view(starts, columns, values, 3);
}

} // namespace

TEST_CASE("A sparse row's evidence is that of a fraction") {
    const std::vector starts{0, 2, 2, 3};
    const std::vector columns{3, 0, 1};
    const std::vector values{2, 1, 20};
    std::vector<double> out(3);
    cj::batch::log_counts_evidence(cj::dirichlet_distribution{0.5, 1, 1, 1.5},
                                   cj::sparse_table_view(starts, columns, values, 4), out);
    CHECK_CLOSE(std::exp(out[0]), 3 * 0.5 * 1.5 * 2.5 / (4 * 5 * 6), 1e-14);
    CHECK(out[1] == 0);
    CHECK_CLOSE(std::exp(out[2]), 6.0 / (21 * 22 * 23), 1e-14);
}

TEST_CASE("Sparse rows have the evidence of whole ones, at any shapes and counts") {
    const auto [least, most] = GENERATE(std::pair{0.005, 0.5}, std::pair{1e-300, 1.0}, std::pair{1.0, 1e3},
                                        std::pair{1e9, 1e12}, std::pair{1e-20, 1e30});
    const double largest_count = GENERATE(3.0, 12.0, 30.0, 1e6, 1e15);
    const auto [width, filled] = GENERATE(std::pair{1U, 1.0}, std::pair{3U, 0.9}, std::pair{900U, 0.3});
    CAPTURE(least, largest_count, width);
    inputs random;
    const cj::dirichlet_distribution prior(random.shapes(width, least, most));
    const three_forms table = random_table(random, 12, width, filled, largest_count);
    std::vector<double> of_sparse(12);
    std::vector<double> of_rows(12);
    cj::batch::log_counts_evidence(prior, table.sparse(), of_sparse);
    cj::batch::log_counts_evidence(prior, table.rows, of_rows);
    double total = 0;
    for (std::size_t i = 0; i < 12; ++i) {
        const double want = log_counts_evidence(prior, table.rows[i]);
        REQUIRE(log_error(of_sparse[i], want) < 1e-14);
        REQUIRE(log_error(of_rows[i], want) < 1e-14);
        total += want;
    }
    CHECK(log_error(cj::batch::total_log_counts_evidence(prior, table.sparse()), total) < 1e-14);
    CHECK(log_error(log_heterogeneity_bayes_factor(prior, table.sparse()),
                    log_heterogeneity_bayes_factor(prior, table.dense())) < 1e-13);
}

TEST_CASE("So do many rows of small counts, which are looked up") {
    const auto [least, most] = GENERATE(std::pair{1e-30, 1.0}, std::pair{0.1, 1e3}, std::pair{1e9, 1e12});
    inputs random;
    const cj::dirichlet_distribution prior(random.shapes(30, least, most));
    std::vector cells = random_table(random, 1000, 30, 0.2, 12).cells;
    cells[4000] = GENERATE(3, 1'000'000); // one row may be too large for that
    const three_forms table(cells, 30);
    std::vector<double> out(1000);
    cj::batch::log_counts_evidence(prior, table.sparse(), out);
    for (std::size_t i = 0; i < out.size(); ++i)
        REQUIRE(log_error(out[i], log_counts_evidence(prior, table.rows[i])) < 1e-14);
}

TEST_CASE("The heterogeneity of sparse rows is a quotient of evidences") {
    const cj::dirichlet_distribution prior{0.5, 1, 2, 0.1, 3};
    double want = -log_sequence_evidence(prior, {16, 0, 10, 12, 0});
    for (const cj::counts& row : with_gaps.rows) want += log_sequence_evidence(prior, row);
    CHECK(log_error(log_heterogeneity_bayes_factor(prior, with_gaps.sparse()), want) < 1e-13);
    CHECK(log_heterogeneity_bayes_factor(prior, std::vector<cj::counts>()) == 0);
}

TEST_CASE("A fit does not depend on the form of its table") {
    inputs random;
    const std::vector<three_forms> tables{
        with_gaps, random_table(random, 40, 60, 0.05, 20), {{2, 0, 1, 4, 0, 2}, 3}, {{2, 0, 0, 0, 0, 5}, 3}};
    const three_forms& table = tables[GENERATE(0U, 1U, 2U, 3U)];
    const auto want = fit_dirichlet_prior(table.dense());
    for (const auto& fit : {fit_dirichlet_prior(table.sparse()), fit_dirichlet_prior(table.rows)}) {
        CHECK((fit.status == want.status && fit.categories == want.categories && fit.mean == want.mean));
        CHECK(log_error(fit.log_likelihood, want.log_likelihood) < 1e-14);
    }
}

TEST_CASE("Proportions may come in any table") {
    const three_forms table({1, 0, 2, 0, 0, 0, 5, 0, 3, 2, 0, 7}, 3);
    CHECK(fit_dirichlet(table.sparse()).distribution.value() == fit_dirichlet(table.dense()).distribution.value());
    CHECK_REFUSED("table[0][3] is a proportion of 0", fit_dirichlet(with_gaps.sparse()));
    std::vector<double> out(2);
    cj::batch::logpdf(cj::dirichlet_distribution{2, 1}, std::vector<std::vector<double>>{{0.25, 0.75}, {1, 0}}, out);
    CHECK_CLOSE(out[0], std::log(0.5), 1e-14);
    CHECK_CLOSE(out[1], std::log(2.0), 1e-14);
}

TEST_CASE("A fit scores and updates the rows of its own table") {
    const auto fit = fit_dirichlet_prior(with_gaps.dense());
    REQUIRE(fit.categories == std::vector<std::size_t>{0, 2, 3});
    const cj::dirichlet_distribution<>& prior = fit.distribution.value();
    CHECK(posterior(fit, with_gaps.dense().row(2)) == posterior(prior, {2, 2, 8}));
    CHECK(posterior(fit, with_gaps.rows[1], 0.5) == posterior(prior, {0, 7, 3}, 0.5));
    CHECK(log_sequence_evidence(fit, with_gaps.rows[0]) == log_sequence_evidence(prior, {9, 1, 0}));
    CHECK(log_counts_evidence(fit, with_gaps.rows[0]) == log_counts_evidence(prior, {9, 1, 0}));
    CHECK_CLOSE(cj::batch::total_log_counts_evidence(fit, with_gaps.dense()), fit.log_likelihood, 1e-14);
    std::vector<double> out(4);
    cj::batch::log_counts_evidence(fit, with_gaps.sparse(), out);
    CHECK_CLOSE(out[3], log_counts_evidence(prior, {5, 0, 1}), 1e-14);

    const std::vector<double> before = out;
    std::vector<cj::counts> rows = with_gaps.rows;
    rows[3].observe(4);
    CHECK_REFUSED("table[3][4] is 1, but that column was empty", cj::batch::log_counts_evidence(fit, rows, out));
    CHECK(out == before);
    CHECK_REFUSED("data[1] is 2, but that column was empty", posterior(fit, {1, 2, 0, 0, 0}));
    CHECK_REFUSED("data must have all the columns of the fitted table", log_counts_evidence(fit, {1, 2, 3}));
    CHECK_REFUSED("data[2] must not be negative", posterior(fit, std::vector{1, 0, -1, 0, 0}));
    CHECK_REFUSED("fit has no distribution", posterior(cj::fit_dirichlet_prior({{1, 0}, {0, 1}}), {1, 0}));
}

TEST_CASE("Time and memory follow the nonzero cells, and not the width") {
    constexpr int spacing = 1 << 28; // so that the columns also share their low bits
    std::vector<int> spread = with_gaps.indices;
    for (int& column : spread) column *= spacing;
    const cj::sparse_table_view wide(with_gaps.starts, spread, with_gaps.values, 5 * spacing);
    const auto fit = fit_dirichlet_prior(wide);
    CHECK(fit.categories == std::vector<std::size_t>{0, std::size_t{2} * spacing, std::size_t{3} * spacing});
    CHECK(fit.distribution == fit_dirichlet_prior(with_gaps.dense()).distribution);
    CHECK_CLOSE(cj::batch::total_log_counts_evidence(fit, wide), fit.log_likelihood, 1e-14);
}

TEST_CASE("Malformed tables are refused") {
    CHECK_REFUSED("row_starts must have at least one element", sparse_of({}, {}, {}));
    CHECK_REFUSED("row_starts[0] must be 0, but is 1", sparse_of({1, 2}, {0, 1}, {1, 1}));
    CHECK_REFUSED("row_starts[2] must be at least the one before it, 9", sparse_of({0, 9, 2}, {0, 1}, {1, 1}));
    CHECK_REFUSED("row_starts must end with the number of values, 2", sparse_of({0, 1}, {0, 1}, {1, 1}));
    CHECK_REFUSED("values must have size 2, but has size 1", sparse_of({0, 2}, {0, 1}, {1}));
    CHECK_REFUSED("columns[1] must be below 3, but is 3", sparse_of({0, 2}, {0, 3}, {1, 1}));
    CHECK_REFUSED("columns[0] must not be negative", sparse_of({0, 2}, {-1, 2}, {1, 1}));
    CHECK_REFUSED("row 1 has column 2 twice", sparse_of({0, 0, 3}, {2, 0, 2}, {1, 1, 1}));
    CHECK_REFUSED("row 0 has column 1 twice", sparse_of({0, 2}, {1, 1}, {1, 1}));
    CHECK_REFUSED("column_count must be at least 1",
                  cj::sparse_table_view(with_gaps.starts, with_gaps.indices, with_gaps.values, 0));

    const cj::dirichlet_distribution flat{1, 1, 1};
    CHECK_REFUSED("table[1][2] must not be negative, but is -4",
                  cj::batch::total_log_counts_evidence(flat, sparse_of({0, 1, 2}, {0, 2}, {1, -4})));
    CHECK_REFUSED("each row of table must have size 3", cj::batch::total_log_counts_evidence(flat, with_gaps.sparse()));
    CHECK_REFUSED("table[1] must have size 2", cj::fit_dirichlet_prior({{1, 2}, {1, 2, 3}}));
    CHECK_REFUSED("nothing to fit", fit_dirichlet_prior(sparse_of({0}, {}, {})));
    CHECK_REFUSED("nothing to fit", cj::fit_dirichlet_prior(std::vector<cj::counts>()));
    static_assert(!std::constructible_from<cj::sparse_table_view<int>, std::vector<int>&, std::vector<int>&,
                                           std::vector<int>, int>);
}
