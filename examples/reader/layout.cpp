#include "layout.hpp"

#include "column_names.hpp"
#include "input_error.hpp"
#include "numbers.hpp"
#include "text.hpp"

#include <algorithm>
#include <map>

namespace example {
namespace {

bool is_known_name(std::string_view cell) {
    using namespace names;
    for (const auto words : {category, arm, sample, count, times_seen, successes, failures, trials})
        if (is_one_of(cell, words)) return true;
    return false;
}

std::ptrdiff_t known_names(const record& row) {
    return std::count_if(row.cells.begin(), row.cells.end(), is_known_name);
}

/// A number, or what stands where one went wrong: "12x", "-", "n/a". No column has such a name.
bool is_value(std::string_view cell) {
    const auto letters = comparable(cell);
    if (letters.empty()) return !cell.empty() && cell != "#" && cell != "%";
    return is_numeric(cell) || is_numeric(letters.substr(0, 1)) || is_one_of(cell, names::missing_value);
}

bool is_year(const std::string& cell) {
    return cell.size() == 4 && is_numeric(cell) && cell >= "1900" && cell < "2100";
}

bool has_year(const record& row) { return std::any_of(row.cells.begin(), row.cells.end(), is_year); }

bool has_blank_below(std::span<const record> records, std::size_t i) {
    return records[i + 1].line > records[i].line + 1;
}

/// "species,2023,2024" is a header, though it has the look of data.
bool names_years(const record& row) {
    return row.cells.size() > 1 && is_known_name(row[0]) &&
           std::all_of(row.cells.begin() + 1, row.cells.end(), is_year);
}

std::size_t commonest_width(std::span<const record> rows) {
    std::map<std::size_t, std::size_t> tally;
    for (const auto& row : rows) ++tally[row.cells.size()];
    const auto rarer = [](const auto& a, const auto& b) { return a.second < b.second; };
    return std::max_element(tally.begin(), tally.end(), rarer)->first;
}

/// Of the rows above the data, the one with most known names. The first wins a tie, so that a bad first row of data
/// is reported and not taken for the header.
std::optional<std::size_t> find_header(std::span<const record> above, std::size_t least_width) {
    std::optional<std::size_t> header;
    std::ptrdiff_t best_score = -1;
    for (std::size_t i = 0; i < above.size(); ++i) {
        const auto& cells = above[i].cells;
        const auto known = known_names(above[i]);
        const bool fits = cells.size() >= least_width || (known > 0 && cells.size() > 1);
        // A lone cell cannot be told from a title, except by standing next to the data.
        const bool must_be_last = above[i].is_comment || (cells.size() == 1 && known == 0);
        if (!fits || (must_be_last && i + 1 < above.size()) || (above[i].is_comment && known == 0)) continue;
        if (known > best_score) header = i;
        best_score = std::max(best_score, known);
    }
    return header;
}

layout under_header(std::span<const record> records, std::size_t header) {
    return {header, header + 1, records[header].cells.size()};
}

/// The data start at the first row with a number where the others have theirs.
layout layout_around_first_numbers(std::span<const record> records) {
    constexpr std::size_t sample_size = 200;
    std::vector<record> sample;
    for (const auto& row : records)
        if (sample.size() < sample_size && !row.is_comment && row.has_number()) sample.push_back(row);
    if (sample.empty())
        throw input_error(records.back().line, "the file ends with " + in_quotes(records.back().cells.back()) +
                                                   ", and no row up to there holds a count");

    const auto width = commonest_width(sample);
    const auto numeric = mostly_numeric(sample, width);
    const auto least_width =
        static_cast<std::size_t>(numeric.rend() - std::find(numeric.rbegin(), numeric.rend(), true));
    const auto is_data = [&](const record& row) {
        if (row.is_comment || (row.cells.size() == 1 && width > 1 && !row.has_number())) return false;
        for (std::size_t i = 0; i < width; ++i)
            if (numeric[i] && is_value(row[i])) return true;
        return false;
    };

    auto data = static_cast<std::size_t>(std::find_if(records.begin(), records.end(), is_data) - records.begin());
    if (data + 1 < records.size() && names_years(records[data])) ++data;
    const auto header = find_header(records.first(data), least_width);
    return header ? under_header(records, *header) : layout{header, data, width};
}

/// A row that no bad cell could explain: it has no values, and its names say what the columns hold.
bool is_plainly_header(const record& row) {
    if (row.is_comment || std::any_of(row.cells.begin(), row.cells.end(), is_value)) return false;
    if (row.cells.size() == 1) return is_one_of(row[0], names::count);
    return known_names(row) > 1 || is_one_of(row[0], names::category) || is_one_of(row[0], names::arm);
}

bool has_numbers_like(const record& row, const record& data) {
    return std::equal(
        row.cells.begin(), row.cells.end(), data.cells.begin(), data.cells.end(),
        [](const std::string& cell, const std::string& like) { return is_numeric(cell) || !is_numeric(like); });
}

/// The true header, where a title such as "Census, 2024" was taken for the first row of data.
std::optional<std::size_t> header_below_numbers(std::span<const record> records, const layout& found) {
    constexpr std::size_t longest_title = 20;
    const auto to_beat = found.header ? known_names(records[*found.header]) : 0;
    for (std::size_t i = found.first_row; i + 1 < records.size() && i < found.first_row + longest_title; ++i) {
        const record& data = records[i + 1];
        if (!is_plainly_header(records[i]) || known_names(records[i]) <= to_beat) continue;
        if (!data.has_number() || data.cells.size() > records[i].cells.size()) continue;
        // Sorting a file can put its header among the data, which must not be lost as a title.
        const bool set_apart = i > 0 && has_blank_below(records, i - 1) && !has_blank_below(records, i);
        for (const record& above : records.subspan(found.first_row, i - found.first_row))
            if (!set_apart && !above.is_comment && !has_year(above) && has_numbers_like(above, data))
                throw input_error(records[i].line,
                                  "this looks like the header, but line " + std::to_string(above.line) +
                                      " looks like data; move the header up, or start a title with \"# \"");
        return i;
    }
    return std::nullopt;
}

} // namespace

std::vector<bool> mostly_numeric(std::span<const record> rows, std::size_t width) {
    std::vector<std::size_t> numbers(width), filled(width);
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < std::min(width, row.cells.size()); ++i) {
            if (is_numeric(row[i])) ++numbers[i];
            if (!row[i].empty()) ++filled[i];
        }
    }
    std::vector<bool> numeric(width);
    for (std::size_t i = 0; i < width; ++i) numeric[i] = numbers[i] > 0 && 2 * numbers[i] >= filled[i];
    return numeric;
}

layout find_layout(std::span<const record> records) {
    if (records.empty()) throw input_error("the file is empty");
    const layout found = layout_around_first_numbers(records);
    if (const auto header = header_below_numbers(records, found)) return under_header(records, *header);

    const auto rows = records.subspan(found.first_row);
    if (!found.header && rows.size() > 2 && has_year(rows[0]) && has_blank_below(rows, 0) && !has_blank_below(rows, 1))
        throw input_error(rows[0].line, "this could be a title or data; add a header, or start a title with \"# \"");
    return found;
}

} // namespace example
