// Small counts repeat, so the evidence of many rows is looked up. With W(alpha, c) = alpha (alpha + 1) ...
// (alpha + c - 1) / c!, a row's evidence is the product of its cells' W, over W(total shape, n).
#pragma once

#include <conjugate/detail/rows/cells.hpp>
#include <conjugate/detail/rows/product_table.hpp>

#include <array>
#include <numeric>
#include <span>

namespace conjugate::detail {

/// The sum of the rows' log evidences, which store(cells, out) writes a block at a time.
template <class Real, class Cells, class Store> Real total_by_blocks(Cells cells, std::size_t rows, Store store) {
    compensated<Real> sum;
    std::array<Real, 64> logs{};
    for (std::size_t first = 0; first < rows; first += logs.size()) {
        const std::span<Real> block(logs.data(), smaller(logs.size(), rows - first));
        store(cells.from(first), block);
        sum += std::reduce(block.begin(), block.end(), Real(0)); // all are negative, so nothing cancels
    }
    return sum.value();
}

/// The tables for one prior and one set of rows.
class evidence_table {
public:
    /// With fewer rows, no table is deep enough to pay off.
    static constexpr std::size_t least_rows = 32;

    CONJUGATE_ON_DEMAND evidence_table(std::span<const double> alphas, const compensated<double>& total,
                                       std::size_t rows)
        : cells_({{alphas.begin(), alphas.end()}, 0}, alphas.size(),
                 smaller(rows / cells_per_entry, larger(entries_in_kilobytes(2048) / alphas.size(), least_depth))),
          totals_({{total.hi}, total.lo}, 1,
                  smaller(rows * alphas.size() / cells_per_entry, entries_in_kilobytes(512))) {}

    template <class Row> [[nodiscard]] bool can_hold(const Row& row) const {
        return totals_.can_hold(row_total(row)) && cells_.can_hold(bound_on_cells(row));
    }

    template <class Row> void grow_to_hold(const Row& row) {
        totals_.grow_to_hold(row_total(row));
        cells_.grow_to_hold(bound_on_cells(row));
    }

    /// Writes each row's log evidence, for as long as the tables hold it, and returns how many it wrote.
    template <class Cells>
    [[nodiscard]] CONJUGATE_NOINLINE std::size_t look_up(Cells cells, std::span<double> out) const {
        const table_reader table = cells_.reader(); // copies, which stay in registers
        const table_reader totals = totals_.reader();
        std::size_t row = 0;
        for (split_log log; row < out.size() && add_up(table, totals, cells.row(row), log); ++row)
            out[row] = log.log_probability();
        return row;
    }

private:
    /// However many columns there are, the counts of a sparse table still fit.
    static constexpr std::size_t least_depth = 8;

    /// W(alpha, c) / W(alpha, c - 1)
    struct step {
        std::vector<double> alphas;
        double alpha_lo;

        compensated<double> operator()(std::size_t column, double c) const {
            return (compensated<double>{alphas[column], alpha_lo} + (c - 1)) / compensated<double>{c};
        }
    };

    /// add_up tests several cells at once, by their bitwise or.
    template <class Row> static std::int64_t bound_on_cells(const Row& row) {
        return static_cast<std::int64_t>(union_of_bits(row));
    }

    /// Sets the row's log evidence, if the tables hold it. Four cells at a time, so that few additions wait on others.
    template <class Row>
    CONJUGATE_INLINE static bool add_up(table_reader table, table_reader totals, const Row& row, split_log& sum) {
        std::int64_t n = 0;
        sum.parts = double_pair{-0.0, -0.0}; // unlike 0, the compiler need not add it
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

} // namespace conjugate::detail
