// A table's columns, and which of them have been given a role.
#pragma once

#include "table.hpp"

#include <functional>

namespace example {

/// The look of its first cells decides what to ask, and never which column holds the counts.
struct column {
    std::size_t index;
    std::string name;
    bool is_text, is_whole, is_outcome, is_distinct, is_rising, is_row_names, is_mothur_size, is_taken;
    double sum = 0;           ///< Of its first cells, roughly.
    mutable notation numbers; ///< Reading a cell adds to it.

    column(const table& source, std::size_t i) : index(i), name(source.header[i]) {
        std::vector<std::string_view> cells;
        for (const record& row : source.first_rows)
            if (!is_blank(row[i]) && row[i] != "NA") cells.push_back(row[i]);
        const auto is_amount = [](auto cell) {
            return is_numeric(cell) || cell.ends_with('%') || !currency_of(cell).empty();
        };
        const auto is_count = [](auto cell) { return is_numeric(cell) && !scan_number(cell)->looks_fractional(); };
        is_text = 2 * count_if(cells, is_amount) < std::ssize(cells);
        is_whole = 2 * count_if(cells, is_count) >= std::ssize(cells);
        is_outcome = !cells.empty() && all_of(cells, [](auto cell) { return parse_outcome(cell).has_value(); });
        is_distinct = std::set(cells.begin(), cells.end()).size() == cells.size();
        for (const auto cell : cells) sum += is_numeric(cell) ? rough_value(cell) : 0;
        is_rising = is_distinct && !cells.empty() && rough_value(cells.front()) <= rough_value(cells.back());
        const bool was_header = source.has("--transpose") && (is_text || !names::is_role(name));
        is_row_names = i == 0 && source.header.line != 0 && (name.empty() || was_header);
        const bool follows_group = i == 2 && source.header[0] == "label" && source.header[1] == "Group";
        is_mothur_size = is_named(names::mothur_size) || (follows_group && name.starts_with("num"));
        is_taken = cells.empty() && name.empty();
        if (source.has("--decimal")) numbers.stated = is_one_of(source.value("--decimal"), "comma") ? ',' : '.';
        numbers.may_have_commas = source.separator() == ';';
    }

    bool is_named(names::list words) const { return !is_row_names && is_one_of(name, words); }
    bool is_setting() const {
        return is_named(names::setting) || is_mothur_size || name.ends_with("_id") || name.ends_with("Id");
    }
    bool has_numbers() const { return !is_text || sum != 0; }
    bool may_be_counts() const { return is_whole && !is_row_names && !is_setting() && !names::is_label(name); }
    bool names_categories() const { return is_named(names::category) && !is_named("label"); }
    std::string text() const { return name.empty() ? "column " + std::to_string(index + 1) : in_quotes(name); }
};

using column_list = std::vector<column*>;
inline constexpr std::size_t most_listed = 12; ///< In a note.
inline constexpr std::size_t most_shown = 500; ///< To a user who must choose among them all.
inline std::string by(const column* label) { return label ? ", by " + label->text() : ""; }

template <class List> List first_few(List list, std::size_t most = most_listed) {
    list.resize(std::min(list.size(), most));
    return list;
}

inline std::string describe(const column_list& list, std::size_t most = most_listed) {
    std::string text;
    for (const column* each : first_few(list, most)) text += (text.empty() ? "" : ", ") + each->text();
    return list.size() > most ? text + " and " + std::to_string(list.size() - most) + " more" : text;
}

/// COLUMN=VALUE or COLUMN!=VALUE.
struct condition {
    std::string column, value;
    bool is_negated;

    static std::optional<condition> parse(const std::string& text) {
        const auto equals = text.find('=', 1);
        if (equals == std::string::npos) return std::nullopt;
        const bool is_negated = text[equals - 1] == '!';
        const std::string value(trimmed(std::string_view(text).substr(equals + 1)));
        return condition{text.substr(0, equals - (is_negated ? 1 : 0)), value, is_negated};
    }
};

/// Gives a role to the one column of the list, and to none if there are several.
inline column* take_only(const column_list& list) {
    if (list.size() == 1) list.front()->is_taken = true;
    return list.size() == 1 ? list.front() : nullptr;
}

/// Gives a role to a column that the user chose, if any.
inline column* take(column* chosen) {
    if (chosen && std::exchange(chosen->is_taken, true))
        throw input_error(chosen->text() + " is empty, or was chosen twice");
    return chosen;
}

/// A table whose columns can be given roles.
class sheet : public table {
    std::vector<column> storage_;

public:
    column_list all;
    bool takes_scores = false; ///< Whether the program has --value and --scores.

    sheet(std::istream& input, choices options) : table(input, std::move(options)) {
        storage_.reserve(header.cells.size());
        while (storage_.size() < header.cells.size()) storage_.emplace_back(*this, storage_.size());
        for (column& each : storage_) all.push_back(&each);
        for (const auto& [option, choice] : given)
            if (is_one_of(option, names::options)) take(option == "--ignore" ? find(choice) : chosen(option));
        for (const auto& [option, choice] : given) check_for_row_names(option, choice);
    }

    /// R and pandas write the rows' names first, under no name, so whoever counts the header's names is out by one.
    void check_for_row_names(const std::string& option, const std::string& choice) const {
        const bool is_data = is_one_of(option, names::options) && !is_one_of(option, "label ignore by");
        const bool is_only_choice = option == "--times" && all.size() == 2;
        if (is_data && !is_only_choice && choice == "1" && find(choice)->is_row_names && all[0]->name.empty())
            throw input_error(option + " 1 gives the names of the rows, which come before " +
                              describe({all.begin() + 1, all.end()}) + "; give one of those by its name, or " + option +
                              " '#1' if the rows' names are meant");
    }

    /// The column that the user gave: by its exact name, or a like one, or its number, as 2 or #2.
    column* find(std::string_view choice) const {
        const auto like = is_numeric(comparable(choice)) ? "" : comparable(choice);
        const auto number = choice.substr(choice.starts_with('#') ? 1 : 0);
        auto found = such_that([&](const column& c) { return c.name == trimmed(choice); });
        if (found.empty()) found = such_that([&](const column& c) { return is_one_of(c.name, like); });
        if (found.empty()) found = such_that([&](const column& c) { return std::to_string(c.index + 1) == number; });
        if (found.empty()) found = such_that([&](const column& c) { return is_one_of(above_header[c.index], like); });
        if (found.size() == 1) return found.front();
        if (found.size() > 1) throw input_error("several columns are named " + in_quotes(choice) + "; give a number");
        throw input_error("there is no column " + in_quotes(choice) + "; the columns are " + describe(all, most_shown));
    }

    /// What --outcome says, if it is more than the name of a column.
    std::optional<condition> success_condition() const {
        const std::string text = value("--outcome");
        return std::ranges::count(header.cells, text) > 0 ? std::nullopt : condition::parse(text);
    }

    column* chosen(const std::string& option) const {
        if (option == "--outcome" && success_condition()) return find(success_condition()->column);
        return !has(option) || value(option) == "none" || value(option) == "all" ? nullptr : find(value(option));
    }

    column_list such_that(const std::function<bool(const column&)>& test) const {
        column_list list = all;
        std::erase_if(list, [&](const column* each) { return !test(*each); });
        return list;
    }

    /// Those with no role yet. Remarks never get one, unless an option says so.
    column_list spare(const std::function<bool(const column&)>& test = [](const column&) { return true; }) const {
        return such_that([&](const column& c) { return !c.is_taken && !c.is_named(names::remark) && test(c); });
    }

    /// The column that the option gives, if it does, and else the spare ones with such a name.
    column_list named(names::list words, const std::string& option = "") const {
        return chosen(option) ? column_list{chosen(option)} : spare([&](const column& c) { return c.is_named(words); });
    }
};

} // namespace example
