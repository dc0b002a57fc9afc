// Small counts repeat, so the masses of many rows are looked up.
//
// Let an urn hold the weight w_j of each colour, and let each draw add the weight g of its own colour. With
// W(w, c) = w (w + g) ... (w + (c - 1) g) / c!, the mass of a row is the product of its cells' W, over W(sum w, n).
// That is the Dirichlet-multinomial at g = 1, and the multinomial at g = 0.
#pragma once

#include <conjugate/detail/arithmetic/compensated.hpp>
#include <conjugate/detail/arithmetic/scaled_product.hpp>
#include <conjugate/detail/rows/cells.hpp>
#include <conjugate/detail/simd/double_pair.hpp>
#include <conjugate/detail/simd/lane_support.hpp>

#include <numeric>

namespace conjugate::detail {

/// log W for each column, and then for the totals, up to the largest count there. A few rows may be strays, whose
/// totals are too large for it.
class mass_table {
public:
    mass_table() = default;

    /// The weights are doubles or compensated, and `growth` is g. The table stays empty if it would be too large to pay
    /// off, or a weight is extreme. The counts need not have been checked.
    template <class Cells, class Weights>
    mass_table(Cells cells, std::size_t rows, const Weights& weights, const compensated<double>& total, double growth) {
        constexpr std::size_t least_rows = 32;     // with fewer, too few counts repeat
        constexpr std::size_t cells_per_entry = 2; // an entry costs about as much as so many cells computed directly
        constexpr std::size_t most_entries = 1 << 17;
        constexpr std::size_t most_per_column = 16; // if that allows more
        constexpr std::size_t rows_per_stray = 8;   // with more strays, the kernels are faster
        std::size_t stored = rows * cells.columns();
        if constexpr (sparse_layout<Cells>) stored = cells.first_rows(rows).size();
        const std::size_t room =
            smaller(stored / cells_per_entry, larger(most_entries, most_per_column * cells.columns()));
        if (rows < least_rows || room <= cells.columns() || total.hi > most_in_lane) return;

        const std::vector<std::size_t> largest = largest_counts(cells, rows, room / 4); // so two columns fit
        if (strays_ > rows / rows_per_stray) return;
        const auto weight = [&](std::size_t j) {
            return j < cells.columns() ? compensated<double>{weights[j]} : total;
        };
        std::size_t size = 0;
        for (std::size_t j = 0; j < largest.size(); ++j) {
            size += largest[j] + 1;
            if (size > room || (largest[j] > 0 && weight(j).hi < least_in_lane)) return;
        }
        entries_.reserve(size);
        for (std::size_t j = 0; j < largest.size(); ++j)
            add_column(weight(j), growth, static_cast<std::int64_t>(largest[j]));
    }

    mass_table(mass_table&&) = default; // A copy would point into the original.
    mass_table& operator=(mass_table&&) = default;

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] bool has_every_row() const { return !empty() && strays_ == 0; }

    /// Writes the log masses of some of the rows that it was made for. That of a stray is directly(row).
    template <class Cells, class Out, class Directly>
    CONJUGATE_NOINLINE void look_up(Cells cells, std::span<Out> out, Directly directly) const {
        // Local copies stay in registers. The call to `directly` would have the members loaded again for each row.
        const bool has_strays = strays_ > 0;
        const constant_pair* const* const columns = columns_.data();
        const constant_pair* const totals = columns_.back();
        const std::size_t rows = out.size();
        CONJUGATE_UNROLL(4) // with two cells a row, the loop's own cost matters
        for (std::size_t row = 0; row < rows; ++row) {
            if (has_strays && row_total(cells.row(row)) > &entries_.back() - totals) [[unlikely]] {
                out[row] = static_cast<Out>(directly(row));
                continue;
            }
            double_pair sum{-0.0, -0.0}; // x + -0.0 is always x, so the compiler drops the first additions
            double_pair other_sum = sum; // two take turns, so that an addition need not wait for the last
            std::size_t n = 0;
            for_each_stored(cells, row, [&](std::size_t j, auto cell) {
                sum = std::exchange(other_sum, sum + (columns[j][static_cast<std::size_t>(cell)] - double_pair{}));
                n += static_cast<std::size_t>(cell);
            });
            sum = totals[n] - (sum + other_sum);
            const double surprisal = sum[0] * std::numbers::ln2 + sum[1];
            out[row] = static_cast<Out>(negated<double>(abs(surprisal))); // rounding must not carry it past 0
        }
    }

private:
    /// A row becomes a stray at the cell that takes its total past the limit, as a negative one does.
    template <class Cells>
    CONJUGATE_NOINLINE std::vector<std::size_t> largest_counts(Cells cells, std::size_t rows, std::size_t limit) {
        std::vector<std::size_t> largest(cells.columns() + 1);
        const auto add = [limit, slots = largest.data()](std::uint64_t total, std::size_t j, std::uint64_t count) {
            if (count > slots[j]) [[unlikely]] {
                if (count > limit || total + count > limit) return std::uint64_t{limit} + 1;
                slots[j] = static_cast<std::size_t>(count);
            }
            return total + count;
        };
        CONJUGATE_UNROLL(4)
        for (std::size_t row = 0; row < rows; ++row) {
            std::uint64_t n = 0;
            for_each_stored(cells, row, [&](std::size_t j, auto c) { n = add(n, j, static_cast<std::uint64_t>(c)); });
            if (n > largest.back() && add(0, cells.columns(), n) > limit) ++strays_; // the first test is for speed
        }
        return largest;
    }

    void add_column(const compensated<double>& weight, double growth, std::int64_t largest) {
        columns_.push_back(&entries_.emplace_back());
        scaled_product product;
        double rounding = 0; // of the product so far, relatively
        for (std::int64_t c = 0; c < largest; ++c) {
            const auto factor = (weight + growth * to<double>(c)) / compensated<double>{to<double>(c + 1)};
            const auto exact = compensated<double>{product.fraction} * factor;
            rounding += exact.lo / exact.hi;
            product.multiply(factor.hi);
            entries_.push_back({to<double>(product.power), log(product.fraction) + rounding});
        }
    }

    /// Each log is a power of 2, and the log of a fraction near 1. The powers add exactly, so sums cancel harmlessly.
    std::vector<constant_pair> entries_;
    std::vector<const constant_pair*> columns_;
    std::size_t strays_ = 0;
};

/// The sum of the rows' log masses, which store(cells, out) writes a block at a time.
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

} // namespace conjugate::detail
