#include "groups.hpp"

#include "column_names.hpp"
#include "input_error.hpp"
#include "numbers.hpp"
#include "text.hpp"

#include <algorithm>
#include <map>

namespace example {
namespace {

struct group_columns {
    column_index successes;
    column_index others; ///< The trials or the failures.
    bool others_are_failures;
};

std::optional<column_index> only(const std::vector<column_index>& columns) {
    return columns.size() == 1 ? std::optional(columns.front()) : std::nullopt;
}

/// Whether `a` is less than `b` in more rows than it is greater.
bool is_mostly_less(const table& source, column_index a, column_index b) {
    std::ptrdiff_t lead = 0;
    for (const auto& row : source.rows()) {
        const auto first = source.count(row, a), second = source.count(row, b);
        if (first != second) lead += first < second ? 1 : -1;
    }
    return lead > 0;
}

group_columns find_columns(table& source, std::optional<column_index> label, std::optional<column_index> successes,
                           std::optional<column_index> trials, std::optional<column_index> failures) {
    const auto unused = [&] { return source.numeric_columns({label, successes, trials, failures}); };
    if (!trials && !failures) trials = only(source.named(names::trials, unused()));
    if (!trials && !failures) failures = only(source.named(names::failures, unused()));
    if (!successes) successes = only(source.named(names::successes, unused()));
    if (!successes && (trials || failures)) successes = only(unused());
    if (successes && trials) return {*successes, *trials, false};
    if (successes && failures) return {*successes, *failures, true};

    const auto candidates = unused();
    const std::size_t needed = successes || trials || failures ? 1 : 2;
    if (candidates.size() < needed)
        throw input_error("two columns of counts are needed: the successes, and the trials or the failures");
    if (trials || failures)
        throw input_error("the successes could be any of " + source.describe(candidates) +
                          "; choose with --successes COLUMN");
    // Two names of outcomes, such as "alive" and "dead", are not a part and its whole.
    if (candidates.size() > needed || !source.named(names::successes, candidates).empty())
        throw input_error("the counts could be in any of " + source.describe(candidates) +
                          "; choose with --successes COLUMN, and --trials COLUMN or --failures COLUMN");

    group_columns guess{successes.value_or(candidates.front()), candidates.back(), false};
    if (!successes && is_mostly_less(source, guess.others, guess.successes)) std::swap(guess.successes, guess.others);
    source.notes.push_back("took " + source.describe(guess.others) + " for the number of trials; if it counts only " +
                           "the failures, name it with --failures");
    return guess;
}

} // namespace

std::vector<group> read_groups(table& source, const group_choices& choices) {
    if (choices.trials && choices.failures) throw input_error("give --trials or --failures, not both");
    const auto successes = source.find(choices.successes);
    const auto trials = source.find(choices.trials);
    const auto failures = source.find(choices.failures);
    const auto label = choices.label ? source.find(choices.label) : source.label_column({successes, trials, failures});
    const auto columns = find_columns(source, label, successes, trials, failures);
    if (columns.successes == columns.others)
        throw input_error(source.describe(columns.others) + " was chosen twice; two columns are needed");

    source.drop_totals({columns.successes, columns.others});
    source.notes.push_back("read " + source.describe(columns.successes) +
                           (columns.others_are_failures ? " against " : " out of ") + source.describe(columns.others));

    std::vector<group> groups;
    for (const auto& row : source.rows()) {
        group next{std::string(label ? row[*label] : ""), source.count(row, columns.successes),
                   source.count(row, columns.others)};
        if (next.label.empty()) next.label = "row " + std::to_string(groups.size() + 1);
        if (columns.others_are_failures) next.trials = add_counts(next.trials, next.successes);
        if (next.successes > next.trials)
            throw input_error(row.line, "there are " + std::to_string(next.successes) + " successes in only " +
                                            std::to_string(next.trials) + " trials; if " +
                                            source.describe(columns.others) +
                                            " counts failures, name it with --failures");
        groups.push_back(std::move(next));
    }
    return groups;
}

std::vector<group> read_merged_groups(table& source, const group_choices& choices) {
    std::vector<group> merged;
    std::map<std::string, std::size_t> positions;
    for (const auto& [label, successes, trials] : read_groups(source, choices)) {
        const auto [entry, is_new] = positions.emplace(label, merged.size());
        if (is_new) merged.push_back({label});
        group& sum = merged[entry->second];
        sum = {label, add_counts(sum.successes, successes), add_counts(sum.trials, trials)};
    }
    if (merged.size() < source.rows().size()) source.notes.emplace_back("added up the rows that have the same label");
    return merged;
}

} // namespace example
