#include "records.hpp"

#include "input_error.hpp"
#include "numbers.hpp"
#include "text.hpp"

#include <algorithm>

namespace example {
namespace {

/// The text without a byte-order mark, and with every line ending in '\n'.
std::string checked_lines(std::string_view text) {
    if (text.starts_with("\uFEFF")) text.remove_prefix(3);
    std::string lines;
    for (std::size_t line = 1; !text.empty(); ++line) {
        const auto content = text.substr(0, text.find_first_of("\r\n"));
        if (!is_utf8(content) || content.find('\0') != std::string_view::npos)
            throw input_error(line, "this is not UTF-8 text; save the file as \"CSV UTF-8\"");
        lines.append(content) += '\n';
        text.remove_prefix(content.size());
        if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    }
    return lines;
}

class splitter {
public:
    splitter(std::string_view lines, char separator) : rest_(lines), separator_(separator) {}

    /// Up to `limit` records. It stops early at broken quoting, and sets broken_line().
    std::vector<record> read(std::size_t limit) {
        std::vector<record> records;
        while (!rest_.empty() && records.size() < limit) {
            record next = read_record();
            if (broken_line_ != 0) break;
            if (!next.cells.empty()) records.push_back(std::move(next));
        }
        return records;
    }

    [[nodiscard]] std::size_t broken_line() const { return broken_line_; }

private:
    record read_record() {
        record next{line_, {}, rest_.starts_with("# ") || rest_.starts_with("#\n")};
        for (char end = separator_; end != '\n' && broken_line_ == 0;) {
            skip_spaces();
            next.cells.emplace_back(trimmed(rest_.front() == '"' && !next.is_comment ? read_quoted() : read_plain()));
            end = rest_.front();
            rest_.remove_prefix(1);
        }
        ++line_;
        while (!next.cells.empty() && next.cells.back().empty()) next.cells.pop_back();
        return next;
    }

    std::string read_plain() {
        const char ends[] = {separator_, '\n'};
        const auto cell = rest_.substr(0, rest_.find_first_of(ends, 0, 2));
        rest_.remove_prefix(cell.size());
        return std::string(cell);
    }

    std::string read_quoted() {
        const auto opened_on = line_;
        std::string cell;
        while (rest_.front() == '"') { // A doubled quote closes one piece and opens the next.
            const auto close = rest_.find('"', 1);
            if (close == std::string_view::npos) break;
            const auto piece = rest_.substr(1, close - 1);
            line_ += static_cast<std::size_t>(std::count(piece.begin(), piece.end(), '\n'));
            rest_.remove_prefix(close + 1);
            cell.append(piece).append(rest_.front() == '"' ? "\"" : "");
        }
        if (!trimmed(read_plain()).empty()) broken_line_ = opened_on;
        return cell;
    }

    void skip_spaces() { rest_.remove_prefix(rest_.find_first_not_of(' ')); }

    std::string_view rest_; // Empty, or ends in '\n'.
    char separator_;
    std::size_t line_ = 1;
    std::size_t broken_line_ = 0;
};

char find_separator(std::string_view lines) {
    constexpr std::size_t sample_size = 200;
    char best = ',';
    std::ptrdiff_t best_score = 0;
    // The first wins a tie: a comma is often part of a label or a number, and a tab never is.
    for (const char separator : {'\t', ';', ',', '|', ' '}) {
        const auto sample = splitter(lines, separator).read(sample_size);
        const auto score = std::count_if(sample.begin(), sample.end(), [](const record& row) {
            return !row.is_comment && row.cells.size() > 1 && row.has_number();
        });
        // Titles and labels are full of spaces, so those must split most rows, and far more than anything else does.
        if (separator == ' ' && (2 * score <= std::ssize(sample) || score <= 4 * best_score)) continue;
        if (score > best_score) best = separator;
        best_score = std::max(best_score, score);
    }
    return best;
}

} // namespace

bool record::has_number() const { return std::any_of(cells.begin(), cells.end(), is_numeric); }

delimited_text split_records(std::string_view text) {
    std::string lines = checked_lines(text);
    const bool declared = lines.starts_with("sep=") && lines.find('\n') == 5; // Excel's way to name the separator.
    const char separator = declared ? lines[4] : find_separator(lines);
    if (declared) lines.erase(0, 5);

    splitter reader(lines, separator);
    delimited_text result{separator, reader.read(lines.size())};
    if (reader.broken_line() != 0)
        throw input_error(reader.broken_line(), "a quote opens a cell but does not close at the end of it");
    return result;
}

} // namespace example
