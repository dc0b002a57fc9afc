// Small counts repeat, so a batch looks their evidence up. With W(alpha, c) = alpha (alpha + 1) ... (alpha + c - 1) /
// c!, a row's evidence is the product of its cells' W, over W(total shape, n).
#pragma once

#include <conjugate/core/ranges.hpp>
#include <conjugate/special/extended.hpp>

#include <algorithm>
#include <numbers>
#include <span>
#include <vector>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// log(2) exponent + rest. Exponents add exactly, so large logs cancel without error.
struct alignas(16) split_log {
    double exponent = 0;
    double rest = 0;

    friend split_log operator+(split_log x, split_log y) { return {x.exponent + y.exponent, x.rest + y.rest}; }
    friend split_log operator-(split_log x, split_log y) { return {x.exponent - y.exponent, x.rest - y.rest}; }

    [[nodiscard]] double value() const { return exponent * std::numbers::ln2 + rest; }
};

/// log W(alpha, c) for several alphas, and for c below a depth that grows on demand up to a limit.
class rising_table {
public:
    rising_table(std::vector<extended<double>> alphas, std::uint64_t limit)
        : alphas_(std::move(alphas)), limit_(limit) {}

    [[nodiscard]] std::uint64_t depth() const { return depth_; }

    /// Entry c * alphas.size() + i is that of alphas[i].
    [[nodiscard]] const split_log* entries() const { return entries_.data(); }

    /// Grows to hold count c, if the limit allows.
    bool reach(std::uint64_t c) {
        if (c >= limit_) return false;
        if (depth_ == 0) {
            mantissas_.assign(alphas_.size(), {1.0});
            entries_.resize(alphas_.size());
            depth_ = 1;
        }
        for (; depth_ <= c; ++depth_)
            for (std::size_t i = 0; i < alphas_.size(); ++i) append(i);
        return true;
    }

private:
    void append(std::size_t i) {
        const auto c = static_cast<double>(depth_);
        extended<double>& mantissa = mantissas_[i];
        mantissa = mantissa * ((alphas_[i] + (c - 1)) / extended<double>{c});
        int shift = 0;
        if (mantissa.hi < 0.5 || mantissa.hi > 2)
            mantissa = {std::frexp(mantissa.hi, &shift), std::ldexp(mantissa.lo, -shift)};
        const double exponent = entries_[entries_.size() - alphas_.size()].exponent + shift;
        entries_.push_back({exponent, std::log(mantissa.hi) + mantissa.lo / mantissa.hi});
    }

    std::vector<extended<double>> alphas_;
    std::vector<extended<double>> mantissas_;
    std::vector<split_log> entries_;
    std::uint64_t depth_ = 0;
    std::uint64_t limit_;
};

/// The tables for one prior and one batch.
class evidence_table {
public:
    /// An entry costs about as much as four cells computed directly, which bounds the depth that can pay off.
    /// The cells' table stops at 2 MB, or at 8 entries a column; that of the totals at 0.5 MB.
    evidence_table(std::span<const double> alphas, const extended<double>& total, std::size_t rows)
        : cells_(tabulate<extended<double>>(alphas.size(), [&](std::size_t i) { return extended<double>{alphas[i]}; }),
                 std::min<std::size_t>(rows / 4, std::max<std::size_t>((1U << 17) / alphas.size(), 8))),
          totals_({total}, std::min<std::size_t>(rows * alphas.size() / 4, 1U << 15)) {}

    /// Fills `out` with the evidence of the rows, and returns how many it did: it stops at a count past the limits.
    template <class Cells> std::size_t look_up(Cells cells, std::span<double> out) {
        std::size_t done = 0;
        while (done < out.size() && reach(cells.row(done)))
            done += look_up_reached(cells.from(done), out.subspan(done));
        return done;
    }

private:
    template <class Row> bool reach(const Row& row) {
        std::uint64_t most = 0;
        std::uint64_t total = 0;
        for (const auto cell : row) {
            most = std::max(most, static_cast<std::uint64_t>(cell));
            total += static_cast<std::uint64_t>(cell);
        }
        return totals_.reach(total) && cells_.reach(most);
    }

    template <class Cells> [[nodiscard]] std::size_t look_up_reached(Cells cells, std::span<double> out) const {
        const std::size_t columns = cells.columns();
        const std::uint64_t depth = cells_.depth();
        const split_log* const entries = cells_.entries();
        for (std::size_t row = 0; row < out.size(); ++row) {
            std::uint64_t n = 0;
            const auto add = [&](split_log& sum, std::size_t column) {
                const auto c = static_cast<std::uint64_t>(cells(row, column));
                n += c;
                if (c < depth) sum = sum + entries[c * columns + column];
                return c < depth;
            };
            std::array<split_log, 4> sums{}; // four chains of additions, side by side
            std::size_t j = 0;
            for (; j + 4 <= columns; j += 4)
                if (!(add(sums[0], j) && add(sums[1], j + 1) && add(sums[2], j + 2) && add(sums[3], j + 3))) return row;
            for (; j < columns; ++j)
                if (!add(sums[0], j)) return row;
            if (n >= totals_.depth()) return row;
            out[row] = std::min(((sums[0] + sums[1]) + (sums[2] + sums[3]) - totals_.entries()[n]).value(), 0.0);
        }
        return out.size();
    }

    rising_table cells_;
    rising_table totals_;
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail
