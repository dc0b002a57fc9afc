// The rows of a file, under its header. Only the first few are held in memory, unless it is transposed.
#pragma once

#include "layout.hpp"

#include <map>

namespace example {

/// The options that say how a file is to be read, such as {"--label", "arm"}.
using choices = std::multimap<std::string, std::string>;

class table {
    record_reader reader_;

public:
    const choices given;
    record header; ///< It has a cell for each column. With no header they are empty, and its line is 0.
    std::vector<record> first_rows;
    std::vector<std::string> notes; ///< What was read and what was skipped, for the user to check.

    table(std::istream& input, choices options) : reader_(input), given(std::move(options)) {
        const auto head = read_head();
        const auto [names, first_row] = choose_layout(head);
        header = names ? head[*names] : record{0, std::vector<std::string>(head[first_row].cells.size())};
        if (names && is_short_header(header, std::span(head).subspan(first_row), separator()))
            header.cells.insert(header.cells.begin(), "");
        for (std::size_t i = 0; i < head.size(); ++i) {
            if (i >= first_row && is_data(head[i])) first_rows.push_back(head[i]);
            if (i < first_row && i != names && !head[i].is_comment) note_skipped(head[i], "a title");
        }
        if (has("--transpose")) transpose();
        if (first_rows.empty()) throw input_error("the file has no rows of data");
    }

    /// Goes through the rows, which can be done once.
    void for_each_row(const auto& visit) {
        for (const record& row : first_rows) visit(row);
        for (record row; reader_.read(row);)
            if (is_data(row)) visit(row);
    }

    bool has(const std::string& option) const { return given.contains(option); }
    std::string value(const std::string& option) const { return has(option) ? given.find(option)->second : ""; }
    char separator() const { return reader_.separator; }
    std::string place(std::size_t n) const { return (has("--transpose") ? "column " : "line ") + std::to_string(n); }

private:
    void note_skipped(const record& row, const std::string& kind) {
        constexpr std::size_t most_notes = 40;
        if (notes.size() >= most_notes) return;
        notes.push_back("line " + std::to_string(row.line) + ": skipped " + in_quotes(row[0]) + " as " + kind);
    }

    std::vector<record> read_head() {
        constexpr std::size_t most_rows = 200, most_cells = 200'000, fewest_rows = 4;
        std::vector<record> head;
        std::size_t cells = 0;
        for (record row; head.size() < (cells < most_cells ? most_rows : fewest_rows) && reader_.read(row);) {
            if (row.is_comment && !head.empty() && head.back().is_comment) head.pop_back(); // Not the header, then.
            head.push_back(row);
            cells += row.cells.size();
        }
        if (head.empty()) throw input_error("the file is empty");
        return head;
    }

    layout choose_layout(const std::vector<record>& head) const {
        if (value("--header") == "none" || separator() == after_count)
            return {{}, head[0].is_comment && head.size() > 1};
        for (std::size_t i = 0; i < head.size(); ++i)
            if (value("--header") == std::to_string(head[i].line)) return {i, i + 1};
        if (has("--header")) throw input_error("--header needs \"none\", or a line among the first 200 rows");
        std::string wanted;
        for (const auto& [option, name] : given)
            if (is_one_of(option, names::options) && !is_numeric(comparable(name)) && name != "all" && name != "none")
                wanted += comparable(name) + ' ';
        return find_layout(head, separator(), has("--transpose") ? "" : wanted);
    }

    bool is_data(const record& row) {
        const auto width = header.cells.size();
        if (row.is_comment && row.width == width && is_numeric(row[width - 1])) note_skipped(row, "a comment");
        if (row.is_comment || (width > 1 && row.cells == header.cells)) return false; // Joined files repeat the header.
        if (row.width <= width) return true;
        throw input_error(row.line, "there are " + std::to_string(row.width) + " cells, but the table has " +
                                        std::to_string(width) + "; quote any cell that holds the separator");
    }

    void transpose() {
        constexpr std::size_t most_cells = 10'000'000;
        const bool has_corner = names::is_label(header[0]) || (header.line != 0 && header[0].empty());
        const bool has_names = has_corner || !is_mostly_numeric(first_rows, 0);
        std::vector<record> turned;
        for (const auto& name : header.cells)
            turned.push_back({turned.size() + 1, std::vector(header.line != 0 ? 1 : 0, name)});
        for_each_row([&](const record& row) {
            if (turned[0].cells.size() >= most_cells / turned.size())
                throw input_error(row.line, "--transpose is limited to 10 million cells");
            for (std::size_t i = 0; i < turned.size(); ++i) turned[i].cells.emplace_back(row[i]);
        });
        header = has_names ? turned.front() : record{0, std::vector<std::string>(turned[0].cells.size())};
        if (has_names) turned.erase(turned.begin());
        std::erase_if(turned, [](const record& row) { return all_of(row.cells, std::ranges::empty); });
        first_rows = std::move(turned);
    }
};

} // namespace example
