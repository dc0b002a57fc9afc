// Every kernel that this CPU supports, at every tail length, against the scalar forms.
#include "support/checks.hpp"
#include "support/instruction_sets.hpp"
#include "support/tables.hpp"

#include <conjugate/batch/binomial.hpp>
#include <conjugate/batch/densities.hpp>
#include <conjugate/batch/evidence.hpp>
#include <conjugate/batch/instruction_set.hpp>
#include <conjugate/batch/log_beta.hpp>
#include <conjugate/batch/marginal_likelihood_ratio.hpp>
#include <conjugate/inference/evidence.hpp>

#include <functional>
#include <numeric>

using cj::detail::isa;

namespace {

/// Calls check(random, size, reach) at each tail length and for one long batch, with ever more extreme arguments.
void for_each_batch(const std::function<void(inputs&, std::size_t, double)>& check) {
    inputs random;
    for (const double reach : {8.0, 1e3, 1e15, 1e300}) {
        for (std::size_t size = 0; size <= 40; ++size) {
            CAPTURE(reach, size);
            check(random, size == 40 ? 1500 : size, reach);
        }
    }
}

void check_agreement(std::size_t size, const std::function<void(isa, std::span<double>)>& batch,
                     const std::function<double(std::size_t)>& scalar) {
    for (const isa set : supported_instruction_sets()) {
        std::vector<double> out(size + 1, 123);
        batch(set, std::span(out).first(size));
        REQUIRE(out.back() == 123);
        for (std::size_t i = 0; i < size; ++i) {
            if (log_error(out[i], scalar(i)) <= 1e-14) continue;
            FAIL(name_of(set) << " gave " << out[i] << " at " << i << ", off by " << out[i] - scalar(i));
        }
    }
}

std::int64_t some_count(inputs& random, double reach) {
    return static_cast<std::int64_t>(random.log_uniform(0.3, std::min(reach, 1e18)));
}

std::vector<cj::trials> some_groups(inputs& random, std::size_t size, double reach, double rate) {
    std::vector<cj::trials> groups;
    for (std::size_t i = 0; i < size; ++i) {
        const std::int64_t n = some_count(random, reach);
        const double near = double(n) * rate + std::sqrt(double(n) * rate * (1 - rate)) * 8 * (random.uniform() - 0.5);
        groups.emplace_back(
            cj::successes(i % 2 == 0 ? random.whole(n) : std::clamp<std::int64_t>(std::llround(near), 0, n)),
            cj::out_of(n));
    }
    return groups;
}

} // namespace

TEST_CASE("batch::log_beta") {
    for_each_batch([](inputs& random, std::size_t size, double reach) {
        const auto as = random.shapes(size, 1 / reach, reach);
        const auto bs = random.shapes(size, 1 / reach, reach);
        check_agreement(
            size, [&](isa set, auto out) { cj::detail::batch_log_beta(set, std::span(as), std::span(bs), out); },
            [&](std::size_t i) { return cj::log_beta(as[i], bs[i]); });
    });
}

TEST_CASE("batch::logpdf of a Beta, in place") {
    for_each_batch([](inputs& random, std::size_t size, double reach) {
        const auto shapes = random.shapes(2, std::max(1 / reach, size % 2 == 0 ? 0.1 : 0), reach);
        const cj::beta_distribution d(shapes[0], shapes[1]);
        std::vector<double> xs;
        while (xs.size() < size)
            xs.push_back(std::array{random.uniform(), quantile(d, random.uniform()),
                                    quantile(d, random.log_uniform(1e-20, 1)), random.log_uniform(1e-320, 1),
                                    double(random.whole(3) - 1)}[xs.size() % 5]);
        const auto in_place = [&](isa set, std::span<double> out) {
            std::copy(xs.begin(), xs.end(), out.begin());
            cj::detail::batch_logpdf(set, d, out, out);
        };
        check_agreement(size, in_place, [&](std::size_t i) { return logpdf(d, xs[i]); });
    });
}

TEST_CASE("batch::logpdf of a large Beta, from its bulk to well outside it") {
    for_each_batch([](inputs& random, std::size_t size, double reach) {
        const auto shapes = random.shapes(2, size % 3 == 0 ? 0.01 : 12, 12 * std::min(reach, 3e14));
        const cj::beta_distribution d(shapes[0], shapes[1]);
        const double width = std::min(mean(d), 1 - mean(d)) * (size % 2 == 0 ? 0.5 : random.log_uniform(1e-8, 0.5));
        std::vector<double> xs; // in order, so that whole vectors lie on each side of the switch of formula
        while (xs.size() < size) xs.push_back(mean(d) + width * (2 * double(xs.size()) / double(size) - 1));
        check_agreement(
            size, [&](isa set, auto out) { cj::detail::batch_logpdf(set, d, std::span(xs), out); },
            [&](std::size_t i) { return logpdf(d, xs[i]); });
    });
}

TEST_CASE("batch::logpdf of a Dirichlet") {
    for_each_batch([](inputs& random, std::size_t size, double reach) {
        const cj::dirichlet_distribution d(random.shapes(1 + size % 6, 1 / reach, reach));
        std::vector<double> cells;
        for (std::size_t i = 0; i < size; ++i) {
            std::vector<double> row = i % 3 == 0 && reach < 1e100 ? mean(d) : random.proportions(d.size());
            if (i % 7 == 6 && d.size() > 1) row[1] += std::exchange(row[0], 0);
            cells.insert(cells.end(), row.begin(), row.end());
        }
        const cj::table_view table(cells, d.size());
        check_agreement(
            size, [&](isa set, auto out) { cj::detail::batch_logpdf(set, d, table, out); },
            [&](std::size_t i) { return logpdf(d, table.row(i)); });
    });
}

TEST_CASE("batch::binomial_logpdf") {
    for_each_batch([](inputs& random, std::size_t size, double reach) {
        const double small = size % 10 == 9 ? 0 : random.log_uniform(1 / reach, 1);
        const double p = size % 4 == 1 ? 1 - small : small;
        const auto groups = some_groups(random, size, reach, p);
        check_agreement(
            size, [&](isa set, auto out) { cj::detail::batch_binomial_logpdf(set, p, groups, out); },
            [&](std::size_t i) {
                return logpdf(cj::binomial_distribution(groups[i].total(), p), groups[i].successes());
            });
    });
}

TEST_CASE("batch::log_counts_evidence of groups and of tables, and their totals") {
    const auto check = [](std::size_t size, const auto& prior, const auto& data, const auto& scalar) {
        check_agreement(
            size, [&](isa set, auto out) { cj::detail::batch_log_evidence(set, prior, data, out); }, scalar);
        double sum = 0;
        for (std::size_t i = 0; i < size; ++i) sum += scalar(i);
        CHECK(log_error(cj::batch::total_log_counts_evidence(prior, data), sum) < 1e-14);
    };
    for_each_batch([&](inputs& random, std::size_t size, double reach) {
        const auto shapes = random.shapes(2, 1 / reach, reach);
        const cj::beta_distribution coin(shapes[0], shapes[1]);
        const auto groups = some_groups(random, size, reach, mean(coin));
        check(size, coin, groups, [&](std::size_t i) { return log_counts_evidence(coin, groups[i]); });

        const cj::dirichlet_distribution die(random.shapes(1 + size % 7, 1 / reach, reach));
        std::vector<std::int64_t> cells(size * die.size());
        for (std::int64_t& cell : cells) cell = some_count(random, reach);
        const cj::table_view table(cells, die.size());
        check(size, die, table, [&](std::size_t i) { return log_counts_evidence(die, cj::counts(table.row(i))); });
    });
}

TEST_CASE("Under a uniform prior all counts of a total are equally likely, looked up or not") {
    const std::int64_t largest = GENERATE(15, 700, 1'000'000);
    const std::size_t one_row_in = GENERATE(2U, 700U);
    const auto die = cj::dirichlet_distribution<>::symmetric(11, 1);
    inputs random;
    std::vector<std::int64_t> cells;
    std::vector<double> expected;
    for (std::size_t row = 0; row < 3000; ++row) {
        double n = 0;
        for (std::size_t j = 0; j < die.size(); ++j)
            n += double(cells.emplace_back(random.whole(row % one_row_in == 1 ? largest : 15)));
        double ways = 1; // C(n + 10, 10)
        for (int i = 1; i <= 10; ++i) ways *= (n + i) / i;
        expected.push_back(-std::log(ways));
    }
    const cj::table_view table(cells, die.size());
    check_agreement(
        expected.size(), [&](isa set, auto out) { cj::detail::batch_log_evidence(set, die, table, out); },
        [&](std::size_t i) { return expected[i]; });
    CHECK_CLOSE(cj::batch::total_log_counts_evidence(die, table),
                std::accumulate(expected.begin(), expected.end(), 0.0), 1e-14);
}

TEST_CASE("Among many small rows, an empty one has the log +0, and a negative count is refused") {
    const cj::dirichlet_distribution die{0.3, 7};
    std::vector cells(400, 2);
    cells[10] = cells[11] = 0;
    std::vector<double> out(200);
    cj::batch::log_counts_evidence(die, cj::table_view(cells, 2), out);
    CHECK((out[5] == 0 && !std::signbit(out[5])));
    for (const std::size_t j : {0U, 1U}) {
        std::vector bad = cells;
        bad[300 + j] = -1;
        CHECK_REFUSED("table[150][" + std::to_string(j) + "] must not be negative",
                      cj::batch::log_counts_evidence(die, cj::table_view(bad, 2), out));
    }
}

TEST_CASE("A few huge groups among small ones get their binomial masses too") {
    inputs random;
    std::vector<cj::trials> groups = some_groups(random, 2000, 30, 0.3);
    for (const std::int64_t n : {499, 500, 501, 100'000}) // the table takes totals up to 500
        groups[std::size_t(n % 1999)] = {cj::successes(n / 3), cj::out_of(n)};
    check_agreement(
        groups.size(), [&](isa set, auto out) { cj::detail::batch_binomial_logpdf(set, 0.3, groups, out); },
        [&](std::size_t i) {
            return logpdf(cj::binomial_distribution(groups[i].total(), 0.3), groups[i].successes());
        });
}

TEST_CASE("batch::log_marginal_likelihood_ratio") {
    for_each_batch([](inputs& random, std::size_t size, double reach) {
        const std::int64_t k = 1 + some_count(random, std::sqrt(reach));
        const std::int64_t n = k + some_count(random, reach);
        const std::int64_t first = k + some_count(random, reach);
        const double alpha = random.log_uniform(1 / reach, reach);
        for (const auto kind : {cj::evidence::replicate, cj::evidence::labelled, cj::evidence::unlabelled})
            check_agreement(
                size, [&](isa set, auto out) { cj::detail::batch_log_ratio(set, n, k, first, kind, alpha, out); },
                [&](std::size_t i) {
                    return log_marginal_likelihood_ratio(n, k, first + std::int64_t(i), kind, alpha);
                });
    });
}

TEST_CASE("The batch forms take other number types and containers") {
    std::array<float, 3> narrow{};
    cj::batch::log_beta(std::vector{1, 2, 3}, {1.0, 1.0, 2.0}, narrow);
    CHECK_CLOSE(narrow[2], -std::log(12), 1e-7);
    std::vector<long double> wide(2);
    cj::batch::log_marginal_likelihood_ratio(6, 3, 4, cj::evidence::replicate, 1, wide);
    CHECK(std::abs(wide[1] - std::log(0.375L)) < 8 * std::numeric_limits<long double>::epsilon());
    const std::vector<std::uint8_t> bytes(200, 1);
    CHECK_CLOSE(cj::batch::total_log_counts_evidence(cj::dirichlet_distribution{1, 1}, cj::table_view(bytes, 2)),
                -100 * std::log(3), 1e-14);
    CHECK((cj::batch::instruction_set() == "scalar") == (CONJUGATE_SIMD == 0));
}

TEST_CASE("Bad input is refused with its index, and `out` is left as it was") {
    std::vector<double> out(19, 7);
    const auto with = [](auto ordinary, auto bad, std::size_t size = 19) {
        std::vector values(size, ordinary);
        values[11] = bad;
        return values;
    };
    const std::vector good(19, 0.5);
    const std::vector<cj::trials> groups(19);
    const cj::dirichlet_distribution die{1, 2};
    CHECK_REFUSED("batch::log_beta: as[11] must be positive and finite, but is -1",
                  cj::batch::log_beta(with(1.0, -1.0), good, out));
    CHECK_REFUSED("bs[11] must be positive and finite, but is nan",
                  cj::batch::log_beta(good, with(1.0, not_a_number), out));
    CHECK_REFUSED("bs[11] must be positive and finite, but is inf", cj::batch::log_beta(good, with(1.0, inf), out));
    CHECK_REFUSED("bs must have size 19, but has size 1", cj::batch::log_beta(good, {1.0}, out));
    CHECK_REFUSED("xs[11] must be a number",
                  cj::batch::logpdf(cj::beta_distribution(2, 2), with(0.5, not_a_number), out));
    CHECK_REFUSED("out must have size 1, but has size 19", cj::batch::logpdf(cj::beta_distribution(2, 2), {0.5}, out));
    CHECK_REFUSED("table[5][1] must be a number",
                  cj::batch::logpdf(die, table_of(with(0.5, not_a_number, 38), 2), out));
    CHECK_REFUSED("table[5] must sum to 1", cj::batch::logpdf(die, table_of(with(0.5, 0.6, 38), 2), out));
    CHECK_REFUSED("each row of table must have size 2", cj::batch::logpdf(die, cj::table_view(good, 1), out));
    CHECK_REFUSED("p must lie in [0, 1], but is 2", cj::batch::binomial_logpdf(2, groups, out));
    CHECK_REFUSED("table[5][1] must not be negative",
                  cj::batch::log_counts_evidence(die, table_of(with(1, -1, 38), 2), out));
    CHECK_REFUSED("table[5][1] must not be negative",
                  cj::batch::total_log_counts_evidence(die, table_of(with(std::int64_t{1}, -1, 38), 2)));
    CHECK_REFUSED("the total must be at most",
                  cj::batch::log_counts_evidence(die, table_of(with(std::int64_t{1}, cj::count::max, 38), 2), out));
    CHECK_REFUSED("first_K must be at least k = 3",
                  cj::batch::log_marginal_likelihood_ratio(6, 3, 2, cj::evidence::labelled, 1, out));
    CHECK_REFUSED("K must be at most 2^63 - 1",
                  cj::batch::log_marginal_likelihood_ratio(6, 3, cj::count::max, cj::evidence::labelled, 1, out));
    CHECK(out == std::vector(19, 7.0));
}
