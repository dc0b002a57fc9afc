#include "chart.hpp"

#include "report.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <ostream>

namespace example {
namespace {

constexpr std::size_t plot_width = 64;
constexpr int margin = 10;

/// Which of `steps` equal steps along the axis is nearest to the value.
std::size_t step_of(double value, range axis, std::size_t steps) {
    const double share = axis.high > axis.low ? (value - axis.low) / (axis.high - axis.low) : 0;
    return static_cast<std::size_t>(std::lround(std::clamp(share, 0.0, 1.0) * static_cast<double>(steps - 1)));
}

double value_at(const std::vector<double>& values, std::size_t column) {
    return values[step_of(static_cast<double>(column), {0, plot_width - 1}, values.size())];
}

/// Prints rows, given from the bottom up, inside labelled axes.
void print_framed(std::ostream& out, const std::vector<std::string>& rows, range x, range y) {
    for (std::size_t row = rows.size(); row-- > 0;) {
        const auto label = row + 1 == rows.size() ? rounded(y.high) : row == 0 ? rounded(y.low) : "";
        out << std::setw(margin) << label << " │" << rows[row].substr(0, rows[row].find_last_not_of(' ') + 1) << '\n';
    }
    out << std::string(margin, ' ') << " └";
    for (std::size_t column = 0; column < plot_width; ++column) out << "─";
    const auto left = rounded(x.low);
    out << '\n'
        << std::string(margin + 2, ' ') << left << std::setw(static_cast<int>(plot_width - left.size()))
        << rounded(x.high) << '\n';
}

} // namespace

void draw_area(std::ostream& out, const std::vector<double>& heights, range x) {
    constexpr const char* eighths[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const range y{0, *std::max_element(heights.begin(), heights.end())};
    std::vector<std::string> rows(8);
    for (std::size_t column = 0; column < plot_width; ++column) {
        auto remaining = step_of(value_at(heights, column), y, 8 * rows.size() + 1);
        for (auto& row : rows) {
            const auto filled = std::min<std::size_t>(remaining, 8);
            row += eighths[filled];
            remaining -= filled;
        }
    }
    print_framed(out, rows, x, y);
}

void draw_curves(std::ostream& out, const std::vector<curve>& curves, range x) {
    range y{HUGE_VAL, -HUGE_VAL};
    for (const auto& line : curves)
        for (const double value : line.values) y = {std::min(y.low, value), std::max(y.high, value)};

    std::vector<std::string> rows(12, std::string(plot_width, ' '));
    for (const auto& [mark, values] : curves)
        for (std::size_t column = 0; column < plot_width; ++column)
            rows[step_of(value_at(values, column), y, rows.size())][column] = mark;
    print_framed(out, rows, x, y);
}

std::string interval_bar(range interval, double point, range axis) {
    constexpr std::size_t width = 48;
    const auto first = step_of(interval.low, axis, width), last = step_of(interval.high, axis, width);
    std::string bar;
    for (std::size_t column = 0; column < width; ++column)
        bar += column == step_of(point, axis, width) ? "●" : column >= first && column <= last ? "─" : " ";
    return bar;
}

} // namespace example
