// Cells as numbers, however they are written.
#pragma once

#include "text.hpp"

#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>

namespace example {

/// A number as written: "-1,234.5e2" has the runs 1, 234 and 5, the marks ",." and the exponent 2.
struct numeral {
    bool negative = false;
    std::vector<std::string_view> runs;
    std::string marks; ///< Every mark that only ever separates thousands is given as a space.
    std::optional<int> exponent;

    /// Whether the first runs read as 12,345,678, or as India's 1,23,45,678.
    [[nodiscard]] bool is_grouped(std::size_t first) const {
        for (std::size_t i = 1; i + 1 < first; ++i)
            if (marks[i] != marks[0] || runs[i].size() != (marks[0] == ',' && runs[1].size() == 2 ? 2U : 3U))
                return false;
        return first == 1 || (runs[0].size() <= 3 && runs[0][0] != '0' && runs[first - 1].size() == 3);
    }
    bool looks_fractional() const { return !exponent && !is_grouped(runs.size()) && !runs.back().ends_with('0'); }
};

inline std::optional<numeral> scan_number(std::string_view text) {
    const auto take = [&](std::string_view prefix) {
        const bool found = text.starts_with(prefix);
        if (found) text.remove_prefix(prefix.size());
        return found;
    };
    const auto take_minus = [&] { return !take("+") && (take("-") || take("\u2212")); };
    const auto next_digits = [&] { return text.substr(0, text.find_first_not_of("0123456789")); };
    const auto thousands_marks = {" ", "\u00A0", "\u2009", "\u202F", "'", "\u2019"};

    numeral number{take_minus(), {}, {}, {}};
    while (number.runs.size() == number.marks.size()) {
        if (next_digits().empty()) return std::nullopt;
        take(number.runs.emplace_back(next_digits()));
        number.marks += take(".") ? "." : take(",") ? "," : any_of(thousands_marks, take) ? " " : "";
    }
    if (take("e") || take("E")) {
        const int sign = take_minus() ? -1 : 1;
        if (text.empty() || text.size() > 3 || next_digits() != text) return std::nullopt;
        number.exponent = sign * std::stoi(std::string(text));
    }
    return text.empty() || number.exponent ? std::optional(number) : std::nullopt;
}

inline bool is_numeric(std::string_view cell) { return scan_number(cell).has_value(); }

/// Empty, or a dash in place of nothing.
inline bool is_blank(std::string_view s) {
    return s.empty() || s == "-" || s == "--" || s == "\u2013" || s == "\u2014";
}

/// Near enough to compare two columns by, and 0 for text.
inline double rough_value(std::string_view cell) {
    const auto number = scan_number(cell);
    return std::atof(
        (number && number->is_grouped(number->runs.size()) ? comparable(cell) : std::string(cell)).c_str());
}

/// The currency sign at either end of a cell, or after its minus. It is empty if there is none.
inline std::string_view currency_of(std::string_view cell) {
    for (const std::string_view sign : {"$", "\u20AC", "\u00A3", "\u00A5", "\u20B9"})
        if (cell.substr(cell.starts_with('-') ? 1 : 0).starts_with(sign) || cell.ends_with(sign)) return sign;
    return {};
}

/// A number's digits, and the power of ten by which they are multiplied.
struct decimal {
    bool negative;
    std::string digits;
    std::ptrdiff_t shift;
};

/// What is known of a column's decimal mark. A lone mark before three digits, as in 1,234, could be either kind.
struct notation {
    char stated = 0;              ///< By the user.
    bool may_have_commas = false; ///< For decimals, as a file of semicolons may.
    std::string doubtful = {};    ///< A cell with such a mark, which was read in the English way.
    std::string with_commas = {}; ///< A cell that cannot be.
};

inline constexpr const char* decimal_advice = "; give --decimal comma or --decimal point, for the decimal mark";

inline decimal parse_decimal(std::string_view cell, notation& known, bool is_count) {
    const auto refusal = [&](const std::string& reason) { return input_error(in_quotes(cell) + ' ' + reason); };
    const auto number = scan_number(cell);
    if (!number) throw refusal("is not a number");
    const auto& [negative, runs, marks, exponent] = *number;
    const bool may_be_whole = !exponent && number->is_grouped(runs.size());
    const bool is_doubtful = may_be_whole && (marks == "." || marks == ",");
    if (is_doubtful && !known.stated && (known.may_have_commas || (is_count && marks == ".")))
        throw refusal(std::string("could have a decimal mark or a thousands mark") + decimal_advice);
    const bool has_fraction = is_doubtful ? marks[0] == (known.stated ? known.stated : '.') : !may_be_whole;
    const bool has_mark = !marks.empty() && marks.find(marks.back()) + 1 == marks.size() && marks.back() != ' ';
    if (has_fraction && !marks.empty() && !(has_mark && number->is_grouped(runs.size() - 1)))
        throw refusal("is not a number");

    if (is_doubtful) known.doubtful = cell;
    if (!is_doubtful && marks.ends_with(has_fraction ? ',' : '.')) known.with_commas = cell;
    if (!known.stated && !known.doubtful.empty() && !known.with_commas.empty())
        throw input_error(in_quotes(known.doubtful) + " could have a decimal mark or a thousands mark, beside " +
                          in_quotes(known.with_commas) + decimal_advice);
    std::string digits;
    for (const auto run : runs) digits += run;
    return {negative, digits, exponent.value_or(0) - (has_fraction && has_mark ? std::ssize(runs.back()) : 0)};
}

/// Reads -4.5, .5, 12,50 or 1,234.50, or throws an input_error that says why not.
inline double parse_amount(std::string_view cell, notation& known) {
    constexpr double least = 1e-100, largest = 1e100; // Those of the library's scores.
    if (cell.empty()) throw input_error("the number is missing");
    std::string text(cell);
    if (const std::size_t at = text[0] == '-' ? 1 : 0; text[at] == '.') text.insert(at, 1, '0');
    const auto [negative, digits, shift] = parse_decimal(text, known, false);
    const double size = std::atof((digits + 'e' + std::to_string(shift)).c_str());
    if (size > largest || (size > 0 && size < least))
        throw input_error(in_quotes(cell) + " is neither 0 nor of a size from 1e-100 to 1e100");
    return negative ? 0 - size : size;
}

/// Reads 1234, 1234.0, 1.234e3, 1,234, 1 234, 1'234 or 1.234.567 exactly, or throws an input_error that says why not.
inline std::int64_t parse_count(std::string_view cell, notation& known) {
    std::int64_t count = 0;
    const auto is_plain = [&](std::string_view digits) {
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), count);
        return error == std::errc() && end == digits.data() + digits.size() && count >= 0;
    };
    if (is_plain(cell)) return count;
    if (cell.empty()) throw input_error("the count is missing");

    // Moving the point through the digits is exact, which a double is not past 2^53.
    const auto refusal = [&](const char* reason) { return input_error(in_quotes(cell) + ' ' + reason); };
    auto [negative, digits, shift] = parse_decimal(cell, known, true);
    if (digits.find_first_not_of('0') == std::string::npos) return 0;
    if (negative) throw refusal("is negative");
    for (; shift < 0 && digits.back() == '0'; ++shift) digits.pop_back();
    if (shift < 0) throw refusal("is not a whole number");
    if (!is_plain(digits.append(static_cast<std::size_t>(shift), '0'))) throw refusal("is more than 2^63 - 1");
    return count;
}

inline std::optional<bool> parse_outcome(std::string_view cell) {
    const bool is_bit = cell.find_first_not_of(".,eE+0", 1) > cell.size() && cell.find('0', 1) != 1; // As in 1.00.
    if (is_bit && (cell.starts_with('0') || cell.starts_with('1'))) return cell[0] == '1';
    if (is_one_of(cell, "true yes t y")) return true;
    return is_one_of(cell, "false no f n") ? std::optional(false) : std::nullopt;
}

inline std::int64_t add_counts(std::int64_t a, std::int64_t b) {
    if (a > INT64_MAX - b) throw input_error("the counts add up to more than 2^63 - 1");
    return a + b;
}

} // namespace example
