#include "census.hpp"

#include "column_names.hpp"
#include "input_error.hpp"
#include "numbers.hpp"
#include "text.hpp"

#include <map>

namespace example {
namespace {

using census = std::vector<std::int64_t>;

/// One row for each category. Rows with the same label are added up.
census read_long(table& source, std::optional<column_index> label, column_index counts) {
    source.drop_totals({counts});
    census seen;
    std::map<std::string_view, std::size_t> positions;
    for (const auto& row : source.rows()) {
        const auto name = label ? row[*label] : "";
        const auto position = name.empty() ? seen.size() : positions.emplace(name, seen.size()).first->second;
        if (position == seen.size()) seen.push_back(0);
        seen[position] = add_counts(seen[position], source.count(row, counts));
    }
    if (label && seen.size() < source.rows().size())
        source.notes.push_back("added up the rows that have the same label in " + source.describe(*label));
    return seen;
}

/// One column for each category, and one row for each sample.
census read_wide(table& source, std::optional<column_index> label, std::vector<column_index> columns,
                 const std::string& wanted) {
    std::erase_if(columns, [&](column_index index) { return is_one_of(source.name(index), names::total); });
    source.drop_totals(columns);
    census seen(columns.size());
    std::size_t rows_read = 0;
    for (std::size_t position = 0; position < source.rows().size(); ++position) {
        const auto& row = source.rows()[position];
        const auto name = label ? std::string(row[*label]) : std::to_string(position + 1);
        if (wanted != "all" && wanted != name) continue;
        ++rows_read;
        for (std::size_t i = 0; i < columns.size(); ++i) seen[i] = add_counts(seen[i], source.count(row, columns[i]));
    }
    if (rows_read == 0) throw input_error("no row is labelled " + in_quotes(wanted));
    source.notes.push_back(
        "read " + std::to_string(columns.size()) + " of the " + std::to_string(source.width()) +
        " columns as categories" +
        (rows_read > 1 ? ", adding up " + std::to_string(rows_read) + " rows; --row picks one" : ""));
    return seen;
}

/// Rows such as "2,16": sixteen categories were seen twice.
census read_frequencies(table& source, column_index times, column_index categories) {
    constexpr std::int64_t most_categories = 100'000'000; // Each takes memory, however short the file.
    census seen;
    for (const auto& row : source.rows()) {
        const auto repeats = source.count(row, categories);
        if (repeats > most_categories - std::ssize(seen))
            throw input_error(row.line, "there are more than " + std::to_string(most_categories) + " categories");
        seen.insert(seen.end(), static_cast<std::size_t>(repeats), source.count(row, times));
    }
    source.notes.push_back("read " + source.describe(categories) + " as the number of categories seen " +
                           source.describe(times) + " times");
    return seen;
}

census read_any(table& source, const census_choices& choices) {
    auto counts = source.find(choices.count);
    auto times = source.find(choices.times);
    const auto label = choices.label ? source.find(choices.label) : source.label_column({counts, times});
    if (choices.row && (counts || times)) throw input_error("--row cannot be combined with --count or --times");

    auto candidates = source.numeric_columns({label, times});
    if (choices.row) return read_wide(source, label, candidates, *choices.row);
    if (const auto known = source.named(names::times_seen, candidates);
        !times && !counts && !label && known.size() == 1 && candidates.size() == 2) {
        times = known.front();
        std::erase(candidates, *times);
    }

    if (const auto known = source.named(names::count, candidates); !known.empty()) candidates = known;
    if (!counts && candidates.size() == 1) {
        counts = candidates.front();
        if (source.width() > 2) source.notes.push_back("read the counts from " + source.describe(*counts));
    }
    if (counts) return times ? read_frequencies(source, *times, *counts) : read_long(source, label, *counts);

    if (candidates.empty()) throw input_error("no column holds mostly numbers; name the counts with --count COLUMN");
    const bool rows_are_samples = label ? is_one_of(source.name(*label), names::sample) : source.rows().size() == 1;
    if (rows_are_samples && !times) return read_wide(source, label, candidates, "all");
    throw input_error("the counts could be in any of " + source.describe(candidates) +
                      "; choose with --count COLUMN, or use --row all if each column is a category");
}

} // namespace

census read_census(table& source, const census_choices& choices) {
    census seen = read_any(source, choices);
    std::erase(seen, 0);
    if (seen.empty()) throw input_error("every count is zero");
    std::int64_t total = 0;
    for (const auto count : seen) total = add_counts(total, count);
    return seen;
}

} // namespace example
