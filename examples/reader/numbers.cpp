#include "numbers.hpp"

#include "input_error.hpp"
#include "text.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>
#include <vector>

namespace example {
namespace {

/// A number as written: "-1,234.5e2" has the runs 1, 234 and 5, the marks ",." and the exponent 2.
struct numeral {
    bool negative = false;
    std::vector<std::string_view> runs;
    std::string marks;
    std::optional<int> exponent;
};

bool take(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::string_view take_digits(std::string_view& text) {
    const auto digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

bool take_minus(std::string_view& text) { return !take(text, "+") && (take(text, "-") || take(text, "\u2212")); }

/// Every mark that only ever separates thousands is given as a space.
std::optional<char> take_mark(std::string_view& text) {
    if (take(text, ".")) return '.';
    if (take(text, ",")) return ',';
    for (const auto* mark : {" ", "\u00A0", "\u2009", "\u202F", "'", "\u2019"})
        if (take(text, mark)) return ' ';
    return std::nullopt;
}

std::optional<numeral> scan(std::string_view text) {
    numeral number;
    number.negative = take_minus(text);
    while (true) {
        number.runs.push_back(take_digits(text));
        if (number.runs.back().empty()) return std::nullopt;
        const auto mark = take_mark(text);
        if (!mark) break;
        number.marks += *mark;
    }
    if (take(text, "e") || take(text, "E")) {
        const int sign = take_minus(text) ? -1 : 1;
        const auto digits = take_digits(text);
        if (digits.empty() || digits.size() > 3) return std::nullopt;
        number.exponent = sign * std::stoi(std::string(digits));
    }
    return text.empty() ? std::optional(number) : std::nullopt;
}

/// Whether the first `runs` runs read as 12,345,678, or as India's 1,23,45,678.
bool is_grouped(const numeral& number, std::size_t runs) {
    if (runs == 1) return true;
    if (number.runs[0].size() > 3 || number.runs[0][0] == '0' || number.runs[runs - 1].size() != 3) return false;
    for (std::size_t i = 1; i + 1 < runs; ++i) {
        const auto size = number.runs[i].size();
        const bool indian = size == 2 && number.marks[0] == ',';
        if (number.marks[i] != number.marks[0] || size != number.runs[1].size() || (size != 3 && !indian)) return false;
    }
    return true;
}

} // namespace

bool is_numeric(std::string_view cell) { return scan(cell).has_value(); }

std::int64_t parse_count(std::string_view cell, bool decimal_commas) {
    const auto refusal = [&](const char* reason) { return input_error(in_quotes(cell) + ' ' + reason); };
    if (cell.empty()) throw input_error("the count is missing");
    const auto number = scan(cell);
    if (!number) throw refusal("is not a number");

    const auto& [negative, runs, marks, exponent] = *number;
    const bool has_fraction = !marks.empty() && (exponent || !is_grouped(*number, runs.size()));
    if (has_fraction &&
        (marks.find(marks.back()) + 1 < marks.size() || marks.back() == ' ' || !is_grouped(*number, runs.size() - 1)))
        throw refusal("is not a number");
    if (!has_fraction && (marks == "." || (marks == "," && decimal_commas)))
        throw refusal("could have a decimal mark or a thousands mark; write the count without it");

    // Moving the point through the digits is exact, which a double is not past 2^53.
    std::string digits;
    for (const auto run : runs) digits += run;
    auto shift = exponent.value_or(0) - (has_fraction ? std::ssize(runs.back()) : 0);
    if (digits.find_first_not_of('0') == std::string::npos) return 0;
    if (negative) throw refusal("is negative");
    for (; shift < 0 && digits.back() == '0'; ++shift) digits.pop_back();
    if (shift < 0) throw refusal("is not a whole number");
    digits.append(static_cast<std::size_t>(shift), '0');

    std::int64_t count = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), count).ec != std::errc())
        throw refusal("is more than 2^63 - 1");
    return count;
}

std::int64_t add_counts(std::int64_t a, std::int64_t b) {
    if (a > std::numeric_limits<std::int64_t>::max() - b) throw input_error("the counts add up to more than 2^63 - 1");
    return a + b;
}

} // namespace example
