// Tables of the logs of running products, such as factorials.
#pragma once

#include <conjugate/detail/rows/split_log.hpp>

#include <optional>
#include <span>
#include <vector>

namespace conjugate::detail {

/// An entry of a table costs about as much as this many cells computed directly, which bounds the depth that pays off.
inline constexpr std::size_t cells_per_entry = 4;

/// How many entries fill that many kilobytes.
constexpr std::size_t entries_in_kilobytes(std::size_t kilobytes) { return kilobytes * 1024 / sizeof(split_log); }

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
    product_table(Factor factor, std::size_t columns, std::size_t limit)
        : factor_(factor), columns_(columns), limit_(limit) {}

    [[nodiscard]] table_reader reader() const {
        return {std::as_bytes(std::span(entries_)).data(), columns_ * sizeof(split_log), depth_};
    }

    [[nodiscard]] bool can_hold(std::int64_t count) const { return static_cast<std::uint64_t>(count) < limit_; }

    /// For a count that it can hold.
    void grow_to_hold(std::int64_t count) {
        const auto c = static_cast<std::size_t>(count);
        if (c < depth_) return;
        const std::size_t spare = c / 16; // so that slowly rising counts do not grow it each time
        const std::size_t depth = smaller(limit_, c + 1 + spare);
        products_.resize(columns_);
        entries_.resize(depth * columns_); // the entries of count 0 are log 1
        for (std::size_t column = 0; column < columns_; ++column) {
            scaled_product product = products_[column];
            for (std::size_t i = larger(depth_, 1); i < depth; ++i) {
                product.multiply(factor_(column, to<double>(static_cast<std::int64_t>(i))));
                entries_[i * columns_ + column] = product.log();
            }
            products_[column] = product;
        }
        depth_ = depth;
    }

private:
    Factor factor_;
    std::size_t columns_;
    std::size_t limit_;
    std::size_t depth_ = 0;
    std::vector<scaled_product> products_;
    std::vector<split_log> entries_;
};

/// Fills `out` from the table, if there is one, for as long as it holds the rows. At a row that it cannot grow to hold,
/// compute(cells, part) does a run of them.
template <class Table, class Cells, class Out, class Compute>
void fill_by_table([[maybe_unused]] std::optional<Table>& table, Cells cells, std::span<Out> out, Compute compute) {
    constexpr std::size_t computed_run = 64; // then the table is tried again
    std::size_t done = 0;
    if constexpr (std::same_as<Out, double>) {
        while (table && done < out.size()) {
            if (table->can_hold(cells.row(done))) {
                table->grow_to_hold(cells.row(done));
                done += table->look_up(cells.from(done), out.subspan(done));
            } else {
                const std::size_t size = smaller(out.size() - done, computed_run);
                compute(cells.from(done), out.subspan(done, size));
                done += size;
            }
        }
    }
    if (done < out.size()) compute(cells, out);
}

} // namespace conjugate::detail
