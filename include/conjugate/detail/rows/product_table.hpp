// Logs of running products, such as factorials, in a form whose sums cancel without error.
#pragma once

#include <conjugate/detail/simd/double_pair.hpp>
#include <conjugate/detail/arithmetic/compensated.hpp>

#include <algorithm>
#include <bit>
#include <numbers>
#include <span>
#include <vector>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// exponent log(2) + rest. The exponent has few enough digits to add exactly, and the rest is about 1 at most.
struct split_log {
    double_pair exponent_and_rest{};

    friend split_log operator+(split_log x, split_log y) { return {x.exponent_and_rest + y.exponent_and_rest}; }
    friend split_log operator-(split_log x, split_log y) { return {x.exponent_and_rest - y.exponent_and_rest}; }
    friend split_log operator*(double n, split_log x) { return {n * x.exponent_and_rest}; }

    /// The log of a probability, which rounding must not carry past 0.
    [[nodiscard]] double log_probability() const {
        return -abs(exponent_and_rest[0] * std::numbers::ln2 + exponent_and_rest[1]);
    }
};

/// A positive product to twice the precision, with its power of 2 kept apart so that it cannot overflow.
struct scaled_product {
    extended<double> mantissa{1};
    double exponent = 0;

    void multiply(const extended<double>& factor) {
        mantissa = mantissa * factor;
        // As frexp, to a mantissa in [0.75, 1.5), but with no call and no branch.
        const auto biased = (std::bit_cast<std::int64_t>(mantissa.hi) + (std::int64_t{1} << 51)) >> 52;
        const auto scale = std::bit_cast<double>((2046 - biased) << 52);
        mantissa = {mantissa.hi * scale, mantissa.lo * scale};
        exponent += static_cast<double>(biased - 1023);
    }

    [[nodiscard]] split_log log() const {
        return {double_pair{exponent, std::log(mantissa.hi) + mantissa.lo / mantissa.hi}};
    }
};

/// log x, so finely split that multiples up to 2^20 keep their accuracy: it is the log of x^(2^20), over 2^20.
inline split_log finely_split_log(const extended<double>& x) {
    scaled_product power;
    power.multiply(x);
    for (int squaring = 0; squaring < 20; ++squaring) {
        power.exponent *= 2;
        power.multiply(power.mantissa);
    }
    return 0x1p-20 * power.log();
}

/// A product_table as it stands, small enough to stay in registers.
struct table_reader {
    const std::byte* entries;
    std::size_t stride; // in bytes, which saves an instruction for each look-up
    std::uint64_t depth;

    [[nodiscard]] bool holds(std::int64_t c) const { return static_cast<std::uint64_t>(c) < depth; }

    /// The columns from that one on.
    [[nodiscard]] table_reader from(std::size_t column) const {
        return {entries + column * sizeof(split_log), stride, depth};
    }

    [[nodiscard]] split_log at(std::int64_t c, std::size_t column) const {
        return reinterpret_cast<const split_log*>(entries + static_cast<std::size_t>(c) * stride)[column];
    }

    /// For a table of one column.
    [[nodiscard]] split_log at(std::int64_t c) const { return reinterpret_cast<const split_log*>(entries)[c]; }
};

/// For each of several columns, the logs of factor(column, 1) ... factor(column, c), for c below a depth that grows on
/// demand up to a limit.
template <class Factor> class product_table {
public:
    product_table(Factor factor, std::size_t columns, std::uint64_t limit)
        : factor_(factor), columns_(columns), limit_(limit) {}

    [[nodiscard]] table_reader reader() const {
        return {std::as_bytes(std::span(entries_)).data(), columns_ * sizeof(split_log), depth_};
    }

    /// Grows to hold that count, if the limit allows.
    bool reach(std::int64_t count) {
        const auto c = static_cast<std::uint64_t>(count);
        if (c >= limit_) return false;
        if (c < depth_) return true;
        const std::uint64_t depth = std::min(limit_, c + 1 + c / 16);
        products_.resize(columns_);
        entries_.resize(depth * columns_); // the entries of count 0 are log 1
        for (std::size_t column = 0; column < columns_; ++column) {
            scaled_product product = products_[column];
            const std::uint64_t first = std::max<std::uint64_t>(depth_, 1);
            for (std::uint64_t i = first; i < depth; ++i) {
                product.multiply(factor_(column, to<double>(static_cast<std::int64_t>(i))));
                entries_[i * columns_ + column] = product.log();
            }
            products_[column] = product;
        }
        depth_ = depth;
        return true;
    }

private:
    Factor factor_;
    std::size_t columns_;
    std::uint64_t limit_;
    std::uint64_t depth_ = 0;
    std::vector<scaled_product> products_;
    std::vector<split_log> entries_;
};

/// The most rows that are computed at a stretch, before the table is tried again.
inline constexpr std::size_t computed_run = 64;

/// Goes through the rows in order. Where the table can grow to hold a row, look_up(first) does as many as it then
/// holds, and returns their number. Where it cannot, compute(first, size) does a run.
template <class Table, class Cells, class LookUp, class Compute>
void look_up_or_compute(Table& table, Cells cells, std::size_t rows, LookUp look_up, Compute compute) {
    for (std::size_t done = 0; done < rows;) {
        if (table.reach(cells.row(done))) {
            done += look_up(done);
        } else {
            const std::size_t size = std::min(rows - done, computed_run);
            compute(done, size);
            done += size;
        }
    }
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
