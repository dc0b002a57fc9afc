// Where a table starts among a file's first records.
#pragma once

#include "column_names.hpp"
#include "records.hpp"

#include <set>
#include <span>
#include <tuple>

namespace example {

/// Neither a number, nor what stands where one went wrong: "12x", "-", "n/a". But "5 stars" is a word.
inline bool is_word(std::string_view cell) {
    const auto letters = comparable(cell);
    if (letters.find("star") != std::string::npos || letters.ends_with("\u2605")) return true;
    return !letters.empty() && !is_numeric(letters.substr(0, 1)) && !is_one_of(cell, names::missing_value);
}

inline bool is_year(std::string_view s) { return s.size() == 4 && is_numeric(s) && s >= "1900" && s < "2100"; }

inline bool is_mostly_numeric(std::span<const record> rows, std::size_t column) {
    const auto numbers = count_if(rows, [&](const record& row) { return is_numeric(row[column]); });
    return numbers > 0 && 2 * numbers >= count_if(rows, [&](const record& row) { return !row[column].empty(); });
}

/// A header that has the look of data: "arm,0,1", "species,2024", "#OTU ID,17,4", or pandas' ",0".
inline bool is_numbered_header(const record& row) {
    constexpr std::string_view stars_down[] = {"5", "4", "3", "2", "1"};
    if (row.width < 2 || is_numeric(row[0])) return false;
    if (row.width == 2) return row[0].empty() ? row[1] == "0" : names::is_label(row[0]) && is_year(row[1]);
    const bool counts_up = (row[1] == "0" && row[2] == "1") || (row[1] == "1" && row[2] == "2" && row[3] == "3");
    const bool has_stars = row.width == 6 && std::ranges::equal(std::span(row.cells).subspan(1, 5), stars_down);
    return counts_up || has_stars || row[0].empty() || (is_year(row[1]) && is_year(row[2])) ||
           (names::is_label(row[0]) && !is_one_of(row[0], names::arm));
}

/// A header as R's write.table writes it, with no cell for the row names.
inline bool is_short_header(const record& row, std::span<const record> below, char separator) {
    std::set<std::string_view> row_names;
    for (const record& other : below)
        if (other.width != row.cells.size() + 1 || !row_names.insert(other[0]).second) return false;
    if (row_names.empty() || row.starts_quoted) return !row_names.empty();
    // Without quotes it could be a title, a short row of data, or a header that lacks its last name.
    return (separator == ' ' || separator == '\t') && row.width > 1 && is_numeric(row[0]) == is_numeric(row[1]) &&
           !(names::is_label(row[0]) && is_numeric(below[0][1]) && !is_numeric(below[0][0]));
}

/// Is shown each row, and finds the headers of a file's tables: names, set apart from the numbers above them.
class table_finder {
public:
    readings tables; ///< The option that picks each one so far.

    bool starts_another(const record& row) {
        constexpr std::size_t most_tables = 100;
        if (row.is_comment || (rows_ > 1 && !row.opens_block && !is_below_title_)) return false;
        const bool is_set_apart = row.opens_block || is_below_title_;
        is_below_title_ = is_set_apart && row.width == 1;
        if (any_of(row.cells, is_numeric) && !(header_.line == 0 && is_numbered_header(row))) {
            if (header_.line == 0 || ++rows_ > 1) return false;
            first_row_ = row;
            const auto names = "the one of " + in_quotes(header_[0]) + " and " + in_quotes(header_[1]) + " is wanted";
            if (tables.size() < most_tables) tables.emplace_back(names, " --header " + std::to_string(header_.line));
            return false;
        }
        if (row.width < 2 || (rows_ > 0 && !(is_set_apart && is_other_header(row)))) return false;
        // Two lines such as "Site,North" and "Plot,4" are a title, unless they share a name with the header.
        const bool is_another = rows_ > 1 || (rows_ == 1 && std::ranges::count(row.cells, header_[1]) > 0);
        if (rows_ == 1 && !is_another) tables.pop_back();
        header_ = row;
        rows_ = 0;
        return is_another;
    }

private:
    [[nodiscard]] bool is_other_header(const record& row) const {
        bool has_name = row.cells.size() != header_.cells.size();
        for (std::size_t i = 0; i < row.width; ++i) // A single letter, such as eBird's X, may stand for a number.
            has_name = has_name || (is_numeric(first_row_[i]) && is_word(row[i]) && row[i].size() > 1);
        return has_name && row.cells != header_.cells;
    }

    record header_, first_row_;
    std::size_t rows_ = 0;
    bool is_below_title_ = false;
};

struct layout {
    std::optional<std::size_t> header;
    std::size_t first_row = 0; ///< Whatever else comes before it is a title.
};

/// The header is the row with most names that are known, or `wanted` by the user.
inline layout find_layout(std::span<const record> head, char separator, names::list wanted) {
    constexpr std::size_t most_titles = 30;
    const auto body = head.subspan(head.size() / 2);
    const auto width = std::ranges::max(body, {}, &record::width).width;
    std::vector<std::size_t> numeric;
    for (std::size_t i = 0; i < width; ++i)
        if (is_mostly_numeric(body, i)) numeric.push_back(i);

    std::optional<std::size_t> header, first_data;
    std::pair<std::ptrdiff_t, std::size_t> best_rank(-1, 0);
    for (std::size_t i = 0; i < std::min(head.size(), most_titles); ++i) {
        const record& row = head[i];
        const auto given = count_if(row.cells, [&](const auto& cell) { return is_one_of(cell, wanted); });
        const std::pair rank(given + count_if(row.cells, names::is_known), row.width);
        const auto below = head.subspan(i + 1);
        const bool is_unique = !any_of(below, [&](const record& other) { return other[0] == row[0]; });
        const bool has_number = any_of(row.cells, is_numeric);
        // Names stand where the other rows have numbers. Among text alone, they must be known and not come again.
        const bool has_names = given > 0 || any_of(numeric, [&](std::size_t j) { return is_word(row[j]); });
        const bool may_lead = !header && is_unique && (numeric.empty() ? rank.first > 0 : is_numbered_header(row));
        const bool is_plain = given > 0 || rank.first >= (width > 1 ? 2 : 1) || names::is_label(row[0]);
        const bool fits = first_data ? has_names && is_plain && !has_number // Below a title such as "Census, 2024".
                                     : has_names || may_lead || is_short_header(row, below, separator);
        if (row.is_comment && (rank.first == 0 || row.width != width)) continue;
        if (fits && rank > best_rank) std::tie(header, best_rank) = std::pair(i, rank);
        if (!fits && !first_data && !row.is_comment && (row.width > 1 || width == 1 || has_number)) first_data = i;
    }

    const auto is_set_apart = [&](std::size_t i) { return i + 1 < head.size() && head[i + 1].line > head[i].line + 1; };
    const auto top = header.value_or(first_data.value_or(head.size() - 1));
    if (!header && any_of(head[top].cells, is_year) && is_set_apart(top) && !is_set_apart(top + 1))
        throw input_error(head[top].line, R"(start this with "# " if it is a title, or for data add --header none)");
    // Sorting a file can put its header among the data, which must not be lost as a title.
    const auto like_data = count_if(head.first(top), [&](const record& row) {
        return !row.is_comment && !numeric.empty() && !any_of(row.cells, is_year) &&
               all_of(numeric, [&](std::size_t j) { return is_numeric(row[j]); });
    });
    if (like_data > 1 || (like_data == 1 && !is_set_apart(top - 1)))
        throw input_error("there is data above the header" +
                          advice({{"it is to be skipped", " --header " + std::to_string(head[top].line)}}));
    return {header, header ? top + 1 : top};
}

} // namespace example
