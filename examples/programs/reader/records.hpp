// From a stream of UTF-8 text to rows of cells.
#pragma once

#include "numbers.hpp"

#include <istream>
#include <utility>

namespace example {

struct record {
    std::size_t line = 0;           ///< Where it starts, counted from 1.
    std::vector<std::string> cells; ///< Unquoted and trimmed.
    std::size_t width = 0;          ///< The number of cells, without the empty ones at the end.
    bool is_comment = false;        ///< It starts with "# ", or QIIME's "#q2:". A label such as #1 does not.
    bool starts_quoted = false;
    bool opens_block = false; ///< It follows a comment, or has a blank row above it and none below.

    std::string_view operator[](std::size_t i) const { return i < cells.size() ? cells[i] : std::string_view(); }
};

/// Two stand-ins for a separator: there is one column, or the lines are those of `uniq -c`.
inline constexpr char no_separator = '\n', after_count = '\r';

inline constexpr std::size_t most_columns = 1'000'000;

class record_reader {
public:
    char separator = no_separator;

    explicit record_reader(std::istream& input) : input_(&input) {
        if (has_more() && buffer_.starts_with("\uFEFF")) buffer_.erase(0, 3);
        const bool is_declared = buffer_.starts_with("sep=") && buffer_.find_first_of("\r\n") == 5; // As Excel does.
        separator = is_declared ? buffer_[4] : find_separator();
        if (is_declared) append_line(1);
    }

    /// Reads the next row that is not blank, if there is one.
    bool read(record& row) {
        const std::size_t next_line = line_ + 1;
        for (row.width = 0; row.width == 0 && has_more();) {
            text_.clear();
            row.cells.clear();
            row.line = line_ + 1;
            append_line(row.line);
            row.is_comment = text_.starts_with("# ") || text_ == "#" || text_.starts_with("#q2:");
            row.starts_quoted = text_.starts_with('"');
            for (std::size_t start = row.is_comment ? 1 : 0; start <= text_.size();) start = read_cell(start, row) + 1;
            if (!is_utf8(text_)) throw input_error(row.line, "this is not UTF-8 text; save the file as \"CSV UTF-8\"");
        }
        const bool is_followed = has_more() && buffer_[position_] != '\n' && buffer_[position_] != '\r';
        row.opens_block = std::exchange(was_comment_, row.is_comment) || (row.line > next_line && is_followed);
        return row.width > 0;
    }

private:
    record_reader(std::string text, char tried) : separator(tried), buffer_(std::move(text)) {}

    bool has_more() {
        if (position_ < buffer_.size() || !input_) return position_ < buffer_.size();
        constexpr std::streamsize block = 1 << 18;
        buffer_.resize(block);
        buffer_.resize(static_cast<std::size_t>(input_->read(buffer_.data(), block).gcount()));
        if (input_->bad()) throw input_error("it cannot be read");
        position_ = 0;
        return !buffer_.empty();
    }

    void append_line(std::size_t first_line, std::string_view joint = "") {
        constexpr std::size_t longest_row = 10'000'000;
        ++line_;
        text_ += joint;
        char end = 0;
        while (end == 0 && has_more()) {
            const auto start = position_;
            while (position_ < buffer_.size() && buffer_[position_] != '\n' && buffer_[position_] != '\r') ++position_;
            text_.append(buffer_, start, position_ - start);
            if (text_.size() > longest_row) throw input_error(first_line, "the row is over the limit of 10 MB");
            if (position_ < buffer_.size()) end = buffer_[position_++];
        }
        if (end == '\r' && has_more() && buffer_[position_] == '\n') ++position_;
    }

    /// Adds the cell that begins at `start` to the row, and returns where it ends.
    std::size_t read_cell(std::size_t start, record& row) {
        if (row.cells.size() == most_columns)
            throw input_error(row.line, "the row is over the limit of a million columns");
        while (text_[start] == ' ') ++start;
        const bool is_quoted = text_[start] == '"' && !row.is_comment && separator != after_count;
        std::string quoted;
        bool is_open = is_quoted;
        for (start += is_quoted ? 1 : 0; is_open && (start < text_.size() || has_more()); ++start) {
            if (start == text_.size()) append_line(row.line, "\n");
            if (text_[start] == '"') is_open = text_[start + 1] == '"'; // A doubled quote stands for one.
            if (is_open) quoted += text_[text_[start] == '"' ? ++start : start];
        }
        const char mark = separator == after_count && row.cells.empty() ? ' ' : separator;
        const auto end = std::min(text_.find(mark, start), text_.size());
        const auto plain = trimmed(std::string_view(text_).substr(start, end - start));
        // A trial has only the first block, which may end within a long header's quotes.
        if ((is_open && input_) || (is_quoted && !plain.empty()))
            throw input_error(row.line, "a quote does not close its cell");
        row.cells.emplace_back(is_quoted ? trimmed(quoted) : plain);
        if (!row.cells.back().empty()) row.width = row.cells.size();
        return end;
    }

    /// Whichever sets apart the numbers of the first rows, or failing that splits most of them.
    [[nodiscard]] char find_separator() const {
        // `uniq -c` pads its count to 7 places, or 4 on BSD, and leaves one space before the label.
        const auto count_end = buffer_.find(' ', buffer_.find_first_not_of(' '));
        const bool is_padded = buffer_.starts_with(' ') && (count_end == 7 || count_end == 4);
        if (is_padded && buffer_.find_first_not_of(" 0123456789") == count_end + 1) return after_count;

        constexpr int most_rows = 200;
        std::pair best(std::pair(0, 0), no_separator);        // The score, and the separator.
        for (const char tried : {'\t', ';', ',', '|', ' '}) { // The first wins a tie: a tab is never part of a label.
            if (buffer_.find_first_not_of(tried) == std::string::npos) return tried;
            record_reader trial(buffer_, tried);
            int rows = 0, split = 0, with_number = 0, quoted = 0;
            try {
                for (record row; rows < most_rows && trial.read(row); rows += row.is_comment ? 0 : 1) {
                    if (row.is_comment || row.cells.size() == 1) continue;
                    ++split;
                    with_number += any_of(row.cells, is_numeric);
                    quoted += row.starts_quoted;
                }
            } catch (const input_error&) { // The rows above still count. If the fault is real, it will come again.
            }
            // Titles and labels are full of spaces, so those must set numbers or quotes apart where nothing else does.
            const bool fits = tried == ' ' ? 2 * std::max(with_number, quoted) >= rows && 2 * best.first.second < rows
                                           : with_number > 0 || 2 * split > rows;
            if (fits && std::pair(with_number, split) > best.first) best = {{with_number, split}, tried};
        }
        return best.second;
    }

    std::istream* input_ = nullptr;
    std::string buffer_, text_; // A block of the input, and the current row.
    std::size_t position_ = 0, line_ = 0;
    bool was_comment_ = false;
};

/// Takes rows, and gives back columns. It holds each row as one string, since a string for each cell takes 32 bytes.
class transposer {
public:
    explicit transposer(std::size_t width) : width_(width) {}

    void add(const record& row) {
        constexpr std::size_t most_cells = 10'000'000, most_bytes = 100'000'000;
        std::string& text = rows_.emplace_back(); // Its first cell comes last, to be taken off the end.
        for (std::size_t i = width_; i-- > 0;) text.append(1, '\0').append(row[i]);
        text.shrink_to_fit();
        bytes_ += text.size();
        if (rows_.size() > std::min(most_columns, most_cells / width_) || bytes_ > most_bytes)
            throw input_error(row.line, "--transpose is limited to a million rows, 10 million cells and 100 MB");
    }

    bool read(record& column) {
        if (given_ == width_) return false;
        column = {++given_, {}};
        for (std::string& text : rows_) {
            const auto start = text.rfind('\0');
            column.cells.push_back(text.substr(start + 1));
            text.resize(start);
            if (!column.cells.back().empty()) column.width = column.cells.size();
        }
        return true;
    }

private:
    std::vector<std::string> rows_;
    std::size_t width_, bytes_ = 0, given_ = 0;
};

} // namespace example
