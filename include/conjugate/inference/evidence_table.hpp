// Small counts repeat, so the evidence of many rows is looked up. With W(alpha, c) = alpha (alpha + 1) ...
// (alpha + c - 1) / c!, a row's evidence is the product of its cells' W, over W(total shape, n).
#pragma once

#include <conjugate/data/rows.hpp>
#include <conjugate/special/product_table.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// The tables for one prior and one set of rows.
class evidence_table {
public:
    /// An entry costs about as much as four cells computed directly, which bounds the depth that can pay off.
    /// The cells' table stops at 2 MB, or at 8 entries a column; that of the totals at 0.5 MB.
    evidence_table(std::span<const double> alphas, const extended<double>& total, std::size_t rows)
        : cells_({{alphas.begin(), alphas.end()}, 0}, alphas.size(),
                 std::min<std::size_t>(rows / 4, std::max<std::size_t>((1U << 17) / alphas.size(), 8))),
          totals_({{total.hi}, total.lo}, 1, std::min<std::size_t>(rows * alphas.size() / 4, 1U << 15)) {}

    /// Calls use(row, its log evidence) for each row in turn, until it meets a count past the limits.
    template <class Cells, class Use> looked_up look_up(Cells cells, std::size_t rows, Use use) {
        looked_up done;
        do done = resume(done, cells, rows, use);
        while (done.rows < rows && reach(cells.row(done.rows)));
        return done;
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

    template <class Row> bool reach(const Row& row) {
        std::int64_t bits = 0; // add_up tests several cells at once by their bitwise or
        for (const auto cell : row) bits |= static_cast<std::int64_t>(cell);
        return totals_.reach(row_total(row)) && cells_.reach(bits);
    }

    /// Goes on for as long as the tables need not grow. With no calls in it, its sums stay in registers.
    template <class Cells, class Use>
    [[gnu::noinline]] looked_up resume(looked_up done, Cells cells, std::size_t rows, Use use) const {
        const table_reader table = cells_.reader();
        const table_reader totals = totals_.reader();
        auto [row, total] = done;
        for (split_log log; row < rows && add_up(table, totals, cells.row(row), log); ++row) {
            use(row, log);
            total = total + log;
        }
        return {row, total};
    }

    /// Sets the row's log evidence, if the tables hold it. Four cells at a time, so that few additions wait on others.
    template <class Row>
    [[gnu::always_inline]] static bool add_up(table_reader table, table_reader totals, const Row& row, split_log& sum) {
        const auto cell = [&](std::size_t j) { return static_cast<std::int64_t>(row[j]); };
        std::int64_t n = 0;
        sum = {double_pair{-0.0, -0.0}}; // unlike 0, the compiler need not add it
        std::size_t j = 0;
        for (; j + 4 <= row.size(); j += 4) {
            const auto [a, b, c, d] = std::array{cell(j), cell(j + 1), cell(j + 2), cell(j + 3)};
            if (!table.holds((a | b) | (c | d))) return false;
            sum = sum + ((table.at(a, j) + table.at(b, j + 1)) + (table.at(c, j + 2) + table.at(d, j + 3)));
            n += (a + b) + (c + d);
        }
        if (j + 2 <= row.size()) {
            if (!table.holds(cell(j) | cell(j + 1))) return false;
            sum = sum + (table.at(cell(j), j) + table.at(cell(j + 1), j + 1));
            n += cell(j) + cell(j + 1);
            j += 2;
        }
        if (j < row.size()) {
            if (!table.holds(cell(j))) return false;
            sum = sum + table.at(cell(j), j);
            n += cell(j);
        }
        if (!totals.holds(n)) return false;
        sum = sum - totals.at(n);
        return true;
    }

    product_table<step> cells_;
    product_table<step> totals_;
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail
