// The rows of a file, under its header. Only the first few are held in memory, unless it is transposed.
#pragma once

#include "layout.hpp"

#include <map>
#include <sstream>

namespace example {

/// The options that say how a file is to be read, such as {"--label", "arm"}.
using choices = std::multimap<std::string, std::string>;

class table {
    record_reader reader_;
    table_finder finder_;
    std::optional<transposer> turned_;
    std::size_t header_line_ = 0;
    bool has_ended_ = false;

public:
    const choices given;
    record header;       ///< It has a cell for each column. With no header they are empty, and its line is 0.
    record above_header; ///< The row before the one that --header gives. It may name the columns too.
    std::vector<record> first_rows;
    std::vector<std::string> notes; ///< What was read and what was skipped, for the user to check.

    table(std::istream& input, choices options) : reader_(input), given(std::move(options)) {
        if (has("--blank") && value("--blank") != "zero") throw input_error("--blank needs \"zero\"");
        if (has("--decimal") && !is_one_of(value("--decimal"), "comma point"))
            throw input_error(R"(--decimal needs "comma" or "point")");
        std::istringstream(value("--header")) >> header_line_;
        auto head = read_head();
        if (head.empty()) throw input_error(above_header.line == 0 ? "the file is empty" : bad_header);
        const auto [names, first_row] = choose_layout(head);
        header = names ? head[*names] : record{0, std::vector<std::string>(head[first_row].cells.size())};
        if (names && is_short_header(header, std::span(head).subspan(first_row), separator()))
            header.cells.insert(header.cells.begin(), "");
        for (std::size_t i = 0; i < head.size(); ++i) {
            if (i >= first_row && is_data(head[i])) first_rows.push_back(std::move(head[i]));
            if (i < first_row && i != names && !head[i].is_comment) note_skipped(head[i], "a title");
        }
        if (has("--transpose")) transpose();
        if (first_rows.empty()) throw input_error("the file has no rows of data");
    }

    /// Goes through the rows, which can be done once.
    void for_each_row(const auto& visit) {
        for (const record& row : first_rows) visit(row);
        for (record row; read(row);)
            if (turned_ || is_data(row)) visit(row);
    }

    bool has(const std::string& option) const { return given.contains(option); }
    std::string value(const std::string& option) const { return has(option) ? given.find(option)->second : ""; }
    char separator() const { return reader_.separator; }
    std::string place(std::size_t n) const { return (has("--transpose") ? "column " : "line ") + std::to_string(n); }

private:
    static constexpr const char* bad_header = "--header needs \"none\", or the number of a line that is not blank";

    /// Reads the next row of this table. With --header, the table ends where another starts.
    bool read(record& row) {
        while (turned_ && turned_->read(row))
            if (row.width > 0) return true;
        if (has_ended_) return false;
        while (reader_.read(row) && row.line < header_line_) above_header = row;
        if (row.width == 0) return false;
        if (!finder_.starts_another(row) || value("--header") == "none") return true;
        if (!has("--header")) {
            while (reader_.read(row)) finder_.starts_another(row);
            throw input_error("the file holds several tables" + advice(finder_.tables));
        }
        notes.push_back("line " + std::to_string(row.line) + ": stopped at " + in_quotes(row[0]) + ", another table");
        has_ended_ = true;
        return false;
    }

    void note_skipped(const record& row, const std::string& kind) {
        constexpr std::size_t most_notes = 40;
        if (notes.size() >= most_notes) return;
        notes.push_back("line " + std::to_string(row.line) + ": skipped " + in_quotes(row[0]) + " as " + kind);
    }

    std::vector<record> read_head() {
        constexpr std::size_t most_rows = 200, most_cells = 200'000, fewest_rows = 4;
        std::vector<record> head;
        std::size_t cells = 0;
        for (record row; head.size() < (cells < most_cells ? most_rows : fewest_rows) && read(row);) {
            if (row.is_comment && !head.empty() && head.back().is_comment) head.pop_back(); // Not the header, then.
            head.push_back(row);
            cells += row.cells.size();
        }
        // The title of the next table is no part of this one.
        while (has_ended_ && !turned_ && head.size() > 1 && head.back().width == 1) head.pop_back();
        return head;
    }

    layout choose_layout(const std::vector<record>& head) const {
        if (value("--header") == "none" || separator() == after_count)
            return {{}, head[0].is_comment && head.size() > 1};
        if (value("--header") == std::to_string(head[0].line)) return {0, 1};
        if (has("--header")) throw input_error(bad_header);
        std::string wanted;
        for (const auto& [option, choice] : given) {
            std::istringstream list(choice);
            for (std::string item; std::getline(list, item, option == "--scores" ? ',' : '\0');) {
                const auto name = comparable(item.substr(0, item.find('=')));
                if (is_one_of(option, names::options) || (option == "--scores" && !has("--value")))
                    wanted += is_numeric(name) || is_one_of(name, "all none") ? "" : name + ' ';
            }
        }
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
        const bool has_corner = names::is_known(header[0]) || (has("--scores") && has_word(header[0], names::score)) ||
                                (header.line != 0 && header[0].empty());
        const bool has_names = has_corner || !is_mostly_numeric(first_rows, 0);
        transposer turned(header.cells.size());
        if (header.line != 0) turned.add(header);
        for_each_row([&](const record& row) { turned.add(row); });
        if (first_rows.empty()) return;
        turned_ = std::move(turned);
        if (has_names) turned_->read(header);
        first_rows = read_head();
        if (!has_names && !first_rows.empty()) header = {0, std::vector<std::string>(first_rows[0].cells.size())};
    }
};

} // namespace example
