// Groups of trials: arms, players, litters.
#pragma once

#include "rows.hpp"

namespace example {

struct group {
    std::string label;
    std::int64_t successes = 0, trials = 0;
};

/// Is told of each row as it is added to the group at `position`.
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

/// The columns that are worth suggesting for a role.
inline column_list candidates(const sheet& file, const std::string& role) {
    if (file.has("--" + role)) return file.named("", "--" + role);
    const auto words = role == "successes" ? names::successes : role == "trials" ? names::trials : names::failures;
    const auto crosstab = role == "successes" ? "1" : role == "failures" ? "no false 0" : "";
    auto named = file.spare([&](auto& c) { return c.is_whole && (c.is_named(words) || c.is_named(crosstab)); });
    if (!named.empty() || (looks_like_log(file) && file.header.line != 0)) return named;
    return file.spare([](auto& c) { return c.may_be_counts() && !names::is_role(c.name); });
}

[[noreturn]] inline void ask_about_groups(const sheet& file) {
    readings ways;
    const bool is_turned = looks_turned(file) && !(file.all[0]->is_text && file.all[0]->is_outcome);
    const auto offer = [&](const std::string& a, const std::string& b, const std::string& unused) {
        const auto firsts = candidates(file, a), seconds = candidates(file, b);
        const auto reading = "two columns count the " + a + " and the " + b;
        if (file.has("--" + unused) || is_turned || firsts.size() * seconds.size() > most_listed) return;
        for (const column* x : firsts)
            for (const column* y : seconds)
                if (x != y && (b != "trials" || x->first_value <= y->first_value))
                    ways.emplace_back(reading, option_for(file, "--" + a, x) + option_for(file, "--" + b, y));
    };
    for (const column* each : first_few(file.spare([](auto& c) { return c.is_outcome && !names::is_label(c.name); })))
        if (!file.has("--successes") && !file.has("--failures") && !file.has("--trials") && !looks_turned(file))
            ways.emplace_back("each row is one trial", option_for(file, "--outcome", each));
    if (looks_turned(file) && !file.has("--transpose")) ways.emplace_back("each column is a group", " --transpose");
    offer("successes", "trials", "failures");
    if (file.named(names::trials).empty()) offer("successes", "failures", "trials");
    if (!file.named(names::failures, "--failures").empty() || !file.named(names::denial).empty())
        offer("failures", "trials", "successes");
    const bool may_turn = !looks_turned(file) && file.given.empty() && !any_of(file.header.cells, names::is_known);
    if (may_turn && file.first_rows.size() <= few_rows) ways.emplace_back("each column is a group", " --transpose");
    ask(file, "name the column of each row's --outcome, or two of --successes, --failures and --trials", ways);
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
    const bool is_log = file.has("--outcome") || (merges && texts.size() + codes.size() > 1 && looks_like_log(file));
    const auto in_doubt = [&](auto& c) { return (is_log && c.is_distinct) || (!codes.empty() && c.is_setting()); };
    if (texts.size() != 1 || in_doubt(*texts[0])) ask_about_label(file, {}, is_log);
    return take_only(texts);
}

/// One group for each row, or for each label if it `merges` or each row is one trial.
inline std::vector<group> read_groups(sheet& file, bool merges, const row_listener& listener = {}) {
    const column *outcome = file.chosen("--outcome"), *weight = file.chosen("--trials");
    if (file.has("--successes") + file.has("--failures") > (outcome ? 0 : weight ? 1 : 2))
        throw input_error("give only two of --successes, --failures and --trials, or else --outcome");
    if (const auto counts = file.named(names::count); outcome && !file.has("--trials") && !counts.empty())
        ask(file, "for one trial a row, add --trials none", {{"it is more", option_for(file, "--trials", counts[0])}});
    const auto roles = outcome ? column_list() : find_counts(file);
    const column* label = find_group_label(file, merges || outcome);
    if (outcome && !label) throw input_error("--outcome needs a column of labels, to say what the groups are");

    std::vector<group> groups;
    std::map<std::string, std::size_t> positions;
    const auto add = [&](const record& row, std::string_view name, std::int64_t successes, std::int64_t trials) {
        auto i = groups.size();
        if (!name.empty() && (merges || outcome)) i = positions.try_emplace(std::string(name), i).first->second;
        if (i == groups.size()) groups.push_back({name.empty() ? "row " + std::to_string(i + 1) : std::string(name)});
        groups[i].trials = add_counts(groups[i].trials, trials);
        groups[i].successes += successes;
        if (listener) listener(file, row, i, successes, trials);
    };
    if (outcome) {
        for_each_kept_row(file, [&](const record& row) {
            const auto won = parse_outcome(row[outcome->index]);
            if (!won) refuse(file, row, *outcome, in_quotes(row[outcome->index]) + " is not 0 or 1, nor yes or no");
            const auto trials = weight ? count_in(file, row, *weight) : 1;
            add(row, label_in(file, row, *label), *won ? trials : 0, trials);
        });
        file.notes.push_back("read the outcomes from " + outcome->text() + by(label));
    } else {
        const column_list counted{roles[0] ? roles[0] : roles[1], roles[2] ? roles[2] : roles[1]};
        for_each_counted_row(file, label, counted, false, [&](const record& row, const auto& counts) {
            const auto trials = roles[2] ? counts[1] : add_counts(counts[0], counts[1]);
            if (counts[0] > trials) refuse(file, row, *counted[0], "the count is more than the trials");
            add(row, label ? row[label->index] : "", roles[0] ? counts[0] : trials - counts[0], trials);
        });
        const std::string first = roles[0] ? "successes" : "failures", second = roles[2] ? "trials" : "failures";
        file.notes.push_back("read the " + first + " and the " + second + " from " + describe(counted) + by(label));
    }
    note_like_labels(file, positions);
    return groups;
}

} // namespace example
