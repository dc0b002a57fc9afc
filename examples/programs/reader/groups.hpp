// Groups of trials: arms, players, litters.
#pragma once

#include "totals.hpp"

namespace example {

struct group {
    std::string label;
    std::int64_t successes = 0, trials = 0;
};

/// Is told of each row as it is added to the group at `position`. Only the sums of a group are sure to be valid:
/// a row's successes may pass its trials, or be negative if its failures do.
using row_listener = std::function<void(const sheet& file, const record& row, std::size_t position,
                                        std::int64_t successes, std::int64_t trials)>;

inline constexpr std::size_t few_rows = 3; ///< Too few to make anything of a column that holds only 0 and 1.

inline bool looks_like_log(const sheet& file) {
    return file.first_rows.size() > few_rows && any_of(file.all, &column::is_outcome);
}

/// Whether the rows are labelled as columns would be: "Visitors", or 0 and 1 under "converted".
inline bool looks_turned(const sheet& file) {
    const column& first = *file.all[0];
    if (!first.is_text) return first.is_outcome && first.is_distinct && first.is_named(names::successes);
    return any_of(file.first_rows, [](auto& row) { return names::is_role(row[0]) && !names::is_total(row[0]); });
}

[[noreturn]] inline void ask_about_groups(const sheet& file) {
    const auto outcomes = file.spare([](const column& c) { return c.is_outcome && c.is_named(names::successes); });
    form_list forms{{"--successes COLUMN --trials COLUMN", "a row counts many trials"},
                    {"--failures COLUMN", "in place of either of those"},
                    {"--outcome " + slot(file, outcomes), "a row is one trial, with 0 or 1, or yes or no"},
                    {"--outcome COLUMN=VALUE", "a row is one trial, and that value is a success; or with !="}};
    if (file.takes_scores)
        forms.insert(forms.end(), {{"--value COLUMN", "a row is one rating or amount, and not a total or an average"},
                                   {"--value COLUMN --scores WORD=SCORE,...", "a row is one answer, in words"},
                                   {"--scores COLUMN=SCORE,...", "each of those columns counts one score"}});
    forms.emplace_back("--label COLUMN", "that column names the groups");
    ask_for_roles(file, "say what the columns mean", forms);
}

/// The successes, failures and trials, of which one is null.
inline column_list find_counts(const sheet& file) {
    column_list roles{file.chosen("--successes"), file.chosen("--failures"), file.chosen("--trials")};
    column *&successes = roles[0], *&failures = roles[1], *&trials = roles[2];
    const auto lacking = [&] { return std::ranges::count(roles, nullptr) - 1; };
    // With no header, the order is [label,]successes,trials.
    const auto rest = file.spare(), numbers = file.spare(std::not_fn(&column::is_text));
    const bool is_in_order = numbers.size() == 2 && rest.size() <= 3 && numbers[0] == rest[rest.size() - 2];
    if (file.header.line == 0 && lacking() == 2 && is_in_order && !looks_turned(file) && !looks_like_log(file))
        return {take_only({numbers[0]}), nullptr, take_only({numbers[1]})};

    const auto named = [&](names::list words) {
        return take_only(file.spare([&](const column& c) { return c.is_named(words) && c.has_numbers(); }));
    };
    for (int pass = 0; pass < 2; ++pass) { // "clicks" can be either, and is settled by the other column.
        if (!successes && lacking() > 0) successes = named(names::successes);
        if (!trials && lacking() > 0) trials = named(names::trials);
    }
    if (!failures && lacking() > 0) failures = named(names::failures);
    if (lacking() > 0 && successes && successes->is_named(names::affirmation)) failures = named(names::denial);
    // Beside a user's 0 or 1, "sessions" or "total" may be just another fact about that user.
    const bool may_be_log = successes && successes->is_outcome && trials && !trials->is_named("trials");
    if (lacking() == 0 && (!may_be_log || file.has("--trials"))) return roles;
    for (column* each : rest) each->is_taken = false;
    ask_about_groups(file);
}

inline const column* find_group_label(const sheet& file, bool merges, bool is_log) {
    if (file.has("--label")) return file.chosen("--label");
    if (const column* named = take_only(file.named(names::arm))) return named;
    const auto texts = file.spare([](const column& c) { return c.is_text && !c.is_outcome; });
    const auto codes = file.spare([&](const column& c) { return merges && c.is_whole && !c.is_row_names; });
    if (texts.empty() && codes.empty()) return take_only(file.spare(&column::is_row_names));
    // Dates and the IDs of users are text too, while the true label may be a number beside them.
    is_log = is_log || (merges && texts.size() + codes.size() > 1 && looks_like_log(file));
    const auto in_doubt = [&](auto& c) { return (is_log && c.is_distinct) || (!codes.empty() && c.is_setting()); };
    if (texts.size() != 1 || in_doubt(*texts[0]))
        ask(file, "say which column names the groups", {}, first_few(label_forms, is_log ? 1 : 2));
    return take_only(texts);
}

/// Whether a row of a log is a success.
inline bool outcome_in(const sheet& file, const record& row, const column& place,
                       const std::optional<condition>& test) {
    const auto cell = row[place.index];
    const auto is_missing = [&] { return is_blank(cell) || is_one_of(cell, "na nan nat null none"); };
    if (test && test->value.empty() && !cell.empty() && is_missing())
        refuse(file, row.line, place,
               in_quotes(cell) + " may mean a blank; if so, give --outcome " +
                   shell_word(choice_of(file, place) + "!=" + std::string(cell)));
    if (test) return (cell == test->value) != test->is_negated;
    if (const auto won = parse_outcome(cell)) return *won;
    if (is_blank(cell) && file.has("--blank")) return false;
    const auto reason = in_quotes(cell) + " is not 0 or 1, nor yes or no";
    const bool is_stray = (place.is_outcome || !place.is_text) && !is_numeric(cell);
    refuse(file, row.line, place, reason + (is_stray ? advice_on_cell(file, row, place) : as_condition));
}

/// The column that says how many times each row of a log counts, if any. A value beside a size may be their total.
inline const column* weight_of_rows(const sheet& file, const column* value = nullptr) {
    const auto sizes = file.spare(
        [&](const column& c) { return c.is_named(names::count) || (value && c.is_whole && names::is_size(c.name)); });
    if (file.has("--trials") || sizes.empty()) return file.chosen("--trials");
    const std::string beside = "beside " + sizes[0]->text() + ", a row may stand for many";
    const std::string as_total = value ? ". If " + value->text() + " is their total or average, this file will not " +
                                             "do, since that hides the spread; give a row for each observation"
                                       : "";
    ask(file, beside + as_total, {},
        {{"--trials none", "a row is one observation"},
         {"--trials " + slot(file, file.named(names::count)),
          "that many observations each had exactly the row's result"}});
}

/// One group for each label if it `merges`, if the file is a log, or if --label is given. Else one for each row.
class labelled_groups {
public:
    const column* label;
    std::vector<group> all;

    labelled_groups(sheet& file, bool merges, bool is_log)
        : label(find_group_label(file, merges || is_log, is_log)), file_(&file), is_log_(is_log),
          merges_(merges || is_log || file.has("--label")) {
        if (is_log && !label) throw input_error("there must be a column of labels, to say what the groups are");
    }

    /// Adds the row's trials to its group, and returns that group's position.
    std::size_t add(const record& row, std::int64_t trials) {
        const std::string name(is_log_ ? label_in(*file_, row, *label) : label ? row[label->index] : "");
        const auto i = name.empty() ? all.size() : positions_.try_emplace(name, all.size()).first->second;
        if (i < all.size() && !merges_)
            ask(*file_, file_->place(row.line) + ": the label " + in_quotes(name) + " comes again",
                {{"rows with the same label belong together", option_for(*file_, "--label", label)},
                 {"each row stands alone", " --label none"}});
        if (i == all.size()) all.push_back({name.empty() ? "row " + std::to_string(i + 1) : name});
        all[i].trials = add_counts(all[i].trials, trials);
        return i;
    }

    /// Notes what was read, and hands over the groups.
    std::vector<group> finish(const std::string& what) {
        file_->notes.push_back("read " + what + by(label));
        note_like_labels(*file_, positions_);
        return std::move(all);
    }

private:
    sheet* file_;
    bool is_log_, merges_;
    std::map<std::string, std::size_t> positions_;
};

inline std::vector<group> read_groups(sheet& file, bool merges, const row_listener& listener = {}) {
    const column* outcome = file.chosen("--outcome");
    if (file.has("--successes") + file.has("--failures") > (outcome ? 0 : file.chosen("--trials") ? 1 : 2))
        throw input_error("give only two of --successes, --failures and --trials, or else --outcome");
    const column* weight = outcome ? weight_of_rows(file) : nullptr;
    const auto roles = outcome ? column_list() : find_counts(file);
    labelled_groups groups(file, merges, outcome != nullptr);

    std::map<std::size_t, std::size_t> first_excess; // For a group, the first line whose count passes its trials.
    const auto add = [&](const record& row, std::int64_t successes, std::int64_t trials) {
        const std::size_t i = groups.add(row, trials);
        // A late conversion can pass its own day's trials, so only the sums are checked.
        if (successes < 0 || successes > trials) first_excess.try_emplace(i, row.line);
        add_counts(std::abs(groups.all[i].successes), std::abs(successes)); // Throws if the sum could overflow.
        groups.all[i].successes += successes;
        if (listener) listener(file, row, i, successes, trials);
    };
    if (outcome) {
        const auto test = file.success_condition();
        for_each_kept_row(file, [&](const record& row) {
            const bool won = outcome_in(file, row, *outcome, test);
            const auto trials = weight ? count_in(file, row, *weight) : 1;
            add(row, won ? trials : 0, trials);
        });
        return groups.finish("the outcomes from " + outcome->text());
    }
    const column_list counted{roles[0] ? roles[0] : roles[1], roles[2] ? roles[2] : roles[1]};
    for_each_counted_row(file, groups.label, counted, false, [&](const record& row, const auto& counts) {
        const auto trials = roles[2] ? counts[1] : add_counts(counts[0], counts[1]);
        add(row, roles[0] ? counts[0] : trials - counts[0], trials);
    });
    for (const auto& [i, line] : first_excess)
        if (groups.all[i].successes < 0 || groups.all[i].successes > groups.all[i].trials)
            refuse(file, line, *counted[0], "the count is more than the trials");
    const std::string first = roles[0] ? "successes" : "failures", second = roles[2] ? "trials" : "failures";
    return groups.finish("the " + first + " and the " + second + " from " + describe(counted));
}

} // namespace example
