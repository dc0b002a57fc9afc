// Small counts repeat, so the evidence of many rows is looked up. With W(alpha, c) = alpha (alpha + 1) ...
// (alpha + c - 1) / c!, a row's evidence is the product of its cells' W, over W(total shape, n).
#pragma once

#include <conjugate/detail/rows/cells.hpp>
#include <conjugate/detail/rows/product_table.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// The sum of the rows' log evidences, which compute(cells, out) writes a run at a time.
template <class Real, class Cells, class Compute> Real computed_total(Cells cells, std::size_t rows, Compute compute) {
    extended<Real> sum;
    std::array<Real, computed_run> logs{};
    for (std::size_t first = 0; first < rows; first += logs.size()) {
        const std::span<Real> run(logs.data(), std::min(logs.size(), rows - first));
        compute(cells.from(first), run);
        for (const Real& log : run) sum += log;
    }
    return sum.value();
}

/// The tables for one prior and one set of rows.
class evidence_table {
public:
    /// An entry costs about as much as four cells computed directly, which bounds the depth that can pay off.
    /// The cells' table stops at 2 MB, or at 8 entries a column; that of the totals at 0.5 MB.
    evidence_table(std::span<const double> alphas, const extended<double>& total, std::size_t rows)
        : cells_({{alphas.begin(), alphas.end()}, 0}, alphas.size(),
                 std::min<std::size_t>(rows / 4, std::max<std::size_t>((1U << 17) / alphas.size(), 8))),
          totals_({{total.hi}, total.lo}, 1, std::min<std::size_t>(rows * alphas.size() / 4, 1U << 15)) {}

    /// Grows to hold the row, if the limits allow.
    template <class Row> bool reach(const Row& row) {
        const auto bits = static_cast<std::int64_t>(union_of_bits(row)); // add_up tests several cells at once
        return totals_.reach(row_total(row)) && cells_.reach(bits);
    }

    /// Writes each row's log evidence, for as long as the tables hold it, and returns how many it wrote.
    template <class Cells> [[nodiscard, gnu::noinline]] std::size_t look_up(Cells cells, std::span<double> out) const {
        return visit(cells, out.size(), [out](std::size_t row, split_log log) { out[row] = log.log_probability(); });
    }

    /// As computed_total, which is left only the rows that the tables cannot hold.
    template <class Cells, class Compute> double total(Cells cells, std::size_t rows, Compute compute) {
        extended<double> sum;
        look_up_or_compute(
            *this, cells, rows, [&](std::size_t first) { return add_block(sum, cells.from(first), rows - first); },
            [&](std::size_t first, std::size_t size) {
                sum += computed_total<double>(cells.from(first), size, compute);
            });
        return sum.value();
    }

private:
    /// W(alpha, c) / W(alpha, c - 1)
    struct step {
        std::vector<double> alphas;
        double alpha_lo;

        extended<double> operator()(std::size_t column, double c) const {
            return (extended<double>{alphas[column], alpha_lo} + (c - 1)) / extended<double>{c};
        }
    };

    /// Calls use(row, its log evidence) for as long as the tables hold the rows. With no calls in the loop, its sums
    /// stay in registers.
    template <class Cells, class Use>
    [[nodiscard, gnu::always_inline]] std::size_t visit(Cells cells, std::size_t rows, Use use) const {
        const table_reader table = cells_.reader();
        const table_reader totals = totals_.reader();
        std::size_t row = 0;
        for (split_log log; row < rows && add_up(table, totals, cells.row(row), log); ++row) use(row, log);
        return row;
    }

    /// Adds the first rows that the tables hold, but few enough to sum plainly, and returns how many.
    template <class Cells>
    [[gnu::noinline]] std::size_t add_block(extended<double>& sum, Cells cells, std::size_t rows) const {
        split_log block;
        const std::size_t done =
            visit(cells, std::min<std::size_t>(rows, 512), [&](std::size_t, split_log log) { block = block + log; });
        sum += block.log_probability();
        return done;
    }

    /// Sets the row's log evidence, if the tables hold it. Four cells at a time, so that few additions wait on others.
    template <class Row>
    [[gnu::always_inline]] static bool add_up(table_reader table, table_reader totals, const Row& row, split_log& sum) {
        std::int64_t n = 0;
        sum = {double_pair{-0.0, -0.0}}; // unlike 0, the compiler need not add it
        const auto* next = row.data();
        const auto cell = [&](std::size_t j) { return static_cast<std::int64_t>(next[j]); };
        for (const auto* end = next + row.size() / 4 * 4; next != end; next += 4, table = table.from(4)) {
            const auto [a, b, c, d] = std::array{cell(0), cell(1), cell(2), cell(3)};
            const std::int64_t four = (a + b) + (c + d); // needed anyway, and mostly enough of a test
            if (!table.holds(four)) [[unlikely]] {
                if (!table.holds(a | b | c | d)) return false;
            }
            sum = sum + ((table.at(a, 0) + table.at(b, 1)) + (table.at(c, 2) + table.at(d, 3)));
            n += four;
        }
        if (row.size() % 4 >= 2) {
            if (!table.holds(cell(0) | cell(1))) return false;
            sum = sum + (table.at(cell(0), 0) + table.at(cell(1), 1));
            n += cell(0) + cell(1);
            next += 2;
            table = table.from(2);
        }
        if (row.size() % 2 == 1) {
            if (!table.holds(cell(0))) return false;
            sum = sum + table.at(cell(0), 0);
            n += cell(0);
        }
        if (!totals.holds(n)) return false;
        sum = sum - totals.at(n);
        return true;
    }

    product_table<step> cells_;
    product_table<step> totals_;
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail
