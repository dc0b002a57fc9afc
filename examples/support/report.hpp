#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <variant>
#include <vector>

namespace example {

/// A number to four significant digits, for a sentence or a terminal table. One near 1 keeps two digits of its
/// distance from 1. Only a number of 1e15 or more has an exponent, and one below 1e-12 is "about 0".
std::string rounded(double value);

/// The same for a share, as a percentage.
std::string percent(double share);

/// A table of results, to print for people or for programs.
class report {
public:
    /// A number that a person is shown in other words.
    struct figure {
        double value;
        std::string text;
    };

    using cell = std::variant<std::string, std::int64_t, double, figure>;

    explicit report(std::vector<std::string> columns = {}) : columns_(std::move(columns)) {}

    /// Adds a row. If it is short, the rest is blank.
    report& add(std::vector<cell> row = {});
    /// Sets a cell of the last row. A column that is new comes after the others.
    report& put(const std::string& column, cell value);

    /// Aligned and rounded. Of a longer table it shows `most_rows` evenly spaced rows.
    void print(std::ostream& out, std::size_t most_rows = SIZE_MAX) const;

    /// Every row, with numbers that read back exactly and text that no spreadsheet will run as a formula.
    void print_csv(std::ostream& out) const;

private:
    std::vector<std::string> columns_;
    std::vector<std::vector<cell>> rows_;
};

} // namespace example
