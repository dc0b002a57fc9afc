#include "report.hpp"

#include "reader/text.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ostream>

namespace example {
namespace {

std::string with_digits(double value, int digits) {
    char text[32];
    std::snprintf(text, sizeof text, "%.*g", digits, value);
    return text;
}

/// With as few digits as read back exactly. Any double needs 17 at most.
std::string exact_text(double value) {
    int digits = 15;
    while (digits < 17 && std::strtod(with_digits(value, digits).c_str(), nullptr) != value) ++digits;
    return with_digits(value, digits);
}

/// The terminal columns that the text takes: none for a combining accent, and two for East Asian scripts and emoji.
std::size_t display_width(const std::string& text) {
    using block = std::pair<char32_t, char32_t>;
    constexpr block combining[] = {{0x300, 0x36F}, {0x200B, 0x200F}, {0x3099, 0x309A}, {0xFE00, 0xFE0F}};
    constexpr block wide[] = {{0x1100, 0x115F}, {0x2E80, 0xA4CF},   {0xAC00, 0xD7A3},  {0xF900, 0xFAFF},
                              {0xFF01, 0xFF60}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD}};
    if (all_of(text, is_ascii)) return text.size();
    std::size_t width = 0;
    for (const char32_t c : from_utf8(text).u32string()) {
        const auto holds = [c](const block& range) { return c >= range.first && c <= range.second; };
        if (std::ranges::none_of(combining, holds)) width += std::ranges::any_of(wide, holds) ? 2U : 1U;
    }
    return width;
}

std::string for_terminal(const report::cell& cell) {
    if (const auto* text = std::get_if<std::string>(&cell)) return printable(*text);
    if (const auto* number = std::get_if<double>(&cell)) return rounded(*number);
    if (const auto* figure = std::get_if<report::figure>(&cell)) return figure->text;
    return std::to_string(std::get<std::int64_t>(cell));
}

std::string csv_text(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, 1, '\''); // Else a spreadsheet would evaluate it.
    if (text.find_first_of(",;\t\"\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

std::string for_csv(const report::cell& cell) {
    if (const auto* text = std::get_if<std::string>(&cell)) return csv_text(*text);
    if (const auto* number = std::get_if<double>(&cell)) return exact_text(*number);
    if (const auto* figure = std::get_if<report::figure>(&cell)) return exact_text(figure->value);
    return std::to_string(std::get<std::int64_t>(cell));
}

} // namespace

std::string rounded(double value) {
    constexpr double least_shown = 1e-12;
    constexpr double least_with_exponent = 1e15;
    const double size = std::abs(value);
    if (size == 0) return "0";
    if (size < least_shown) return "about 0";
    if (!(size < least_with_exponent)) return with_digits(value, 4);

    const auto leading_place = [](double x) { return static_cast<int>(std::floor(std::log10(x))); };
    int decimals = std::max(0, 3 - leading_place(size));
    if (size < 1 && 1 - size >= least_shown) decimals = std::max(decimals, 1 - leading_place(1 - size));
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.*f", decimals, value);
    std::string text = digits;
    if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string percent(double share) { return rounded(100 * share) + '%'; }

report& report::add(std::vector<cell> row) {
    rows_.emplace_back(std::move(row)).resize(columns_.size());
    return *this;
}

report& report::put(const std::string& column, cell value) {
    const auto place = static_cast<std::size_t>(std::ranges::find(columns_, column) - columns_.begin());
    if (place == columns_.size()) {
        columns_.push_back(column);
        for (auto& row : rows_) row.emplace_back();
    }
    rows_.back()[place] = std::move(value);
    return *this;
}

void report::print(std::ostream& out, std::size_t most_rows) const {
    std::vector<std::vector<std::string>> lines{columns_};
    for (auto& name : lines.front()) std::replace(name.begin(), name.end(), '_', ' ');
    const auto shown = std::min(rows_.size(), most_rows);
    for (std::size_t i = 0; i < shown; ++i) {
        auto& line = lines.emplace_back();
        for (const auto& value : rows_[i == 0 ? 0 : i * (rows_.size() - 1) / (shown - 1)])
            line.push_back(for_terminal(value));
    }

    std::vector<std::size_t> widths(columns_.size());
    for (const auto& line : lines)
        for (std::size_t i = 0; i < line.size(); ++i) widths[i] = std::max(widths[i], display_width(line[i]));

    for (const auto& line : lines) {
        std::string text;
        for (std::size_t i = 0; i < line.size(); ++i) {
            const std::string padding(widths[i] - display_width(line[i]), ' ');
            const bool is_text = !rows_.empty() && std::holds_alternative<std::string>(rows_.front()[i]);
            text.append("  ").append(is_text ? line[i] + padding : padding + line[i]);
        }
        out << text.substr(0, text.find_last_not_of(' ') + 1) << '\n';
    }
}

void report::print_csv(std::ostream& out) const {
    const auto print_line = [&](const auto& cells) {
        for (std::size_t i = 0; i < cells.size(); ++i) out << (i == 0 ? "" : ",") << for_csv(cells[i]);
        out << '\n';
    };
    print_line(columns_);
    for (const auto& row : rows_) print_line(row);
}

} // namespace example
