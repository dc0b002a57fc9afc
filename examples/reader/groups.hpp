// Groups of trials: arms, players, litters.
#pragma once

#include "rows.hpp"

namespace example {

struct group {
    std::string label;
    std::int64_t successes = 0, trials = 0;
    friend bool operator==(const group&, const group&) = default;
};

/// Whether a row is labelled like a column, as "Visitors" is.
inline bool looks_turned(const sheet& file) {
    return any_of(file.first_rows, [](auto& row) { return names::is_known(row[0]) && !names::is_label(row[0]); });
}

[[noreturn]] inline void ask_about_groups(const sheet& file) {
    const auto candidates = [&](const std::string& role, names::list usual) {
        if (const auto known = file.given_or_named(role, usual); !known.empty()) return first_few(known);
        return first_few(file.spare([&](const column& c) {
            const bool is_other = names::is_known(c.name) || (c.is_named("no false 0") && role != "--failures");
            return c.may_be_counts() && !is_other && !(c.is_outcome && file.first_rows.size() > 3);
        }));
    };
    readings ways;
    const auto offer = [&](const std::string& a, names::list a_names, const std::string& b, names::list b_names) {
        const auto size = [&](const column* c) { return std::atof(file.first_rows[0][c->index].data()); };
        for (const column* first : candidates(a, a_names))
            for (const column* second : candidates(b, b_names))
                if (first != second && ways.size() < 2 * most_listed &&
                    (b != "--trials" || size(first) <= size(second)))
                    ways.emplace_back("two columns count the " + a.substr(2) + " and the " + b.substr(2),
                                      option_for(file, a, first) + option_for(file, b, second));
    };
    const bool has_successes = file.has("--successes"), has_failures = file.has("--failures");
    const bool has_trials = !file.given_or_named("--trials", names::trials).empty();
    const auto failures = std::string(names::failures) + ' ' + std::string(names::denial);
    for (const column* each : first_few(file.spare(&column::is_outcome)))
        if (!has_successes && !has_failures && !file.has("--trials"))
            ways.emplace_back("each row is one trial", option_for(file, "--outcome", each));

    if (!looks_turned(file) && !has_failures) offer("--successes", names::successes, "--trials", names::trials);
    if (!looks_turned(file) && !has_trials) offer("--successes", names::successes, "--failures", failures);
    if (!has_successes && (has_failures || !file.named(failures).empty()))
        offer("--failures", failures, "--trials", names::trials);
    if (!file.has("--transpose") && (looks_turned(file) || (file.all[0]->is_text && file.first_rows.size() <= 3)))
        ways.emplace_back("each column is a group", " --transpose");
    ask(file, "name the column of each row's --outcome, or two of --successes, --failures and --trials", ways);
}

/// The successes, failures and trials, of which one is null.
inline column_list find_counts(const sheet& file) {
    column_list roles{file.chosen("--successes"), file.chosen("--failures"), file.chosen("--trials")};
    column *&successes = roles[0], *&failures = roles[1], *&trials = roles[2];
    const auto lacking = [&] { return std::ranges::count(roles, nullptr) - 1; };
    if (lacking() < 0) throw input_error("give only two of --successes, --failures and --trials");
    if (lacking() == 0) return roles;

    const auto rest = file.spare(), numbers = file.spare([](const column&c) { return !c.is_text; });
    const bool is_in_order = numbers.size() == 2 && rest.size() <= 3 && numbers[0] == rest[rest.size() - 2];
    if (file.header.line == 0 && lacking() == 2 && is_in_order && !looks_turned(file)) // [label,]successes,trials
        return {take_only({numbers[0]}), nullptr, take_only({numbers[1]})};

    for (int pass = 0; pass < 2; ++pass) { // "clicks" can be either, and is settled by the other column.
        if (!successes && lacking() > 0) successes = take_only(file.named(names::successes));
        if (!trials && lacking() > 0) trials = take_only(file.named(names::trials));
    }
    if (!failures && lacking() > 0) failures = take_only(file.named(names::failures));
    if (lacking() > 0 && successes && successes->is_named(names::affirmation))
        failures = take_only(file.named(names::denial));
    // Beside a user's 0 or 1, "sessions" or "total" may be just another fact about that user.
    const bool may_be_log = successes && successes->is_outcome && trials && !trials->is_named("trials");
    if (lacking() == 0 && (!may_be_log || file.has("--trials"))) return roles;
    for (column* each : rest) each->is_taken = false;
    ask_about_groups(file);
}

inline const column* find_group_label(const sheet& file, bool merges) {
    if (file.has("--label")) return file.chosen("--label");
    if (const column* named = take_only(file.named(names::arm))) return named;
    const auto texts = file.spare([](const column& c) { return c.is_text && !c.is_outcome; });
    const auto codes = file.spare([&](const column& c) { return merges && c.is_whole && !c.is_row_names; });
    if (texts.empty() && codes.empty()) return take_only(file.spare(&column::is_row_names));
    // Dates and the IDs of users are text too, while the true label may be a number beside them.
    if (texts.size() != 1 || (file.has("--outcome") && texts[0]->is_distinct) ||
        (!codes.empty() && texts[0]->is_named(names::setting)))
        ask_about_label(file, {});
    return take_only(texts);
}

/// One group for each row, or for each label if it `merges` or each row is one trial.
inline std::vector<group> read_groups(sheet& file, bool merges) {
    const column *outcome = file.chosen("--outcome"), *weight = file.chosen("--trials");
    if (outcome && (file.has("--successes") || file.has("--failures")))
        throw input_error("--outcome takes the place of --successes and --failures");
    if (const auto counts = file.named(names::count); outcome && !file.has("--trials") && !counts.empty())
        ask(file, "there is a column of counts beside the outcome",
            {{"a row stands for that many trials", option_for(file, "--trials", counts[0])},
             {"each row is one trial", " --trials none"}});
    const auto roles = outcome ? column_list() : find_counts(file);
    const column* label = find_group_label(file, merges || outcome);
    if (outcome && !label) throw input_error("--outcome needs a column of labels, to say what the groups are");

    std::vector<group> groups;
    std::map<std::string, std::size_t, std::less<>> positions;
    const auto add = [&](std::string_view cell, std::int64_t successes, std::int64_t trials) {
        const std::string name(cell);
        const bool is_alone = name.empty() || !(merges || outcome);
        const auto i = is_alone ? groups.size() : positions.try_emplace(name, groups.size()).first->second;
        if (i == groups.size()) groups.push_back({name.empty() ? "row " + std::to_string(i + 1) : name});
        groups[i].trials = add_counts(groups[i].trials, trials);
        groups[i].successes += successes;
    };
    if (outcome) {
        for_each_kept_row(file, [&](const record& row) {
            const auto cell = row[outcome->index];
            const auto won = parse_outcome(cell);
            if (!won) refuse(file, row, *outcome, in_quotes(cell) + " is not 0 or 1, true or false, or yes or no");
            const auto trials = weight ? count_in(file, row, *weight) : 1;
            add(label_in(file, row, *label), *won ? trials : 0, trials);
        });
        file.notes.push_back("read the outcomes from " + outcome->text() + ", by " + label->text());
        return groups;
    }
    const column_list counted{roles[0] ? roles[0] : roles[1], roles[2] ? roles[2] : roles[1]};
    for_each_counted_row(file, label, counted, false, [&](const record& row, const count_list& counts) {
        const auto trials = roles[2] ? counts[1] : add_counts(counts[0], counts[1]);
        if (counts[0] > trials) refuse(file, row, *counted[0], "the count is more than the trials");
        add(label ? row[label->index] : "", roles[0] ? counts[0] : trials - counts[0], trials);
    });
    file.notes.push_back(std::string("read the ") + (roles[0] ? "successes" : "failures") + " and the " +
                         (roles[2] ? "trials" : "failures") + " from " + describe(counted) +
                         (label && merges ? ", added up by " + label->text() : ""));
    return groups;
}

} // namespace example
