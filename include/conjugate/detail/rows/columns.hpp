// A table without its empty columns, in time and memory that follow the nonzero cells however wide the table is.
#pragma once

#include <conjugate/detail/rows/tables.hpp>

#include <bit>

namespace conjugate::detail {

/// A note for each of the columns that were met last. In a very wide table, several columns share one slot.
class column_notes {
public:
    static constexpr std::size_t blank = static_cast<std::size_t>(-1);
    static constexpr std::size_t most_slots = 1 << 17;

    CONJUGATE_ON_DEMAND explicit column_notes(std::size_t columns)
        : slots_(std::bit_ceil(smaller(columns, most_slots)), blank) {}

    std::size_t& operator[](std::size_t column) { return slots_[column & (slots_.size() - 1)]; }

private:
    std::vector<std::size_t> slots_;
};

/// The columns with anything in them, in rising order.
template <class Cells> std::vector<std::size_t> used_columns(Cells cells, std::size_t rows) {
    std::vector<std::size_t> columns;
    column_notes listed(cells.columns());
    const auto has_all = [&] {
        return columns.size() == cells.columns() && columns.size() <= column_notes::most_slots;
    };
    for (std::size_t row = 0; row < rows && !has_all(); ++row) {
        for_each_nonzero(cells, row, [&](std::size_t column, const auto& /*cell*/) {
            if (listed[column] != column) columns.push_back(column);
            listed[column] = column;
        });
    }
    std::sort(columns.begin(), columns.end());
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    return columns;
}

/// A copy with only those columns, which rise. A nonzero cell in any other goes to refuse(row, column, cell).
template <class Cells, class Refuse>
compressed_rows<std::int64_t> only_columns(const std::vector<std::size_t>& kept, Cells cells, std::size_t rows,
                                           Refuse refuse) {
    column_notes places(smaller(cells.columns(), 2 * cells.first_rows(rows).size()));
    const auto walk = [&](auto visit) {
        for (std::size_t row = 0; row < rows; ++row) {
            for_each_nonzero(cells, row, [&](std::size_t column, const auto& cell) {
                std::size_t& place = places[column];
                const auto is_found = [&] { return place < kept.size() && kept[place] == column; };
                if (!is_found())
                    place = static_cast<std::size_t>(std::lower_bound(kept.begin(), kept.end(), column) - kept.begin());
                if (is_found())
                    visit(row, place, static_cast<std::int64_t>(cell));
                else
                    refuse(row, column, cell);
            });
        }
    };
    return {rows, kept.size(), walk};
}

} // namespace conjugate::detail
