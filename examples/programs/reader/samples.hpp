// A census that is a table of samples: each one apart, or as the number of samples that hold each category.
#pragma once

#include "census.hpp"

namespace example {

struct named_census {
    std::string name;
    conjugate::frequencies census;
};

/// Each count is of the sampling units that held a category.
struct presence {
    conjugate::frequencies census;
    std::int64_t units;
};

/// The counts above 0 of each sample, in the order of the file.
class sample_table {
public:
    /// Whether the options and the header make the file such a table.
    static bool fits(const sheet& file) {
        if (file.has("--times") || file.has("--row") + file.has("--tally") + file.has("--count") > 1) return false;
        if (file.has("--row")) return file.value("--row") == "all";
        return file.value("--count") == "all" || file.named(names::sample).size() == 1;
    }

    explicit sample_table(sheet& file) {
        if (!fits(file))
            throw input_error(
                "say where the samples are: with --row all if they are rows, with --count all if they are "
                "columns, or in a column named plot, site or sample");
        std::unordered_map<std::string, std::size_t> places;
        for_each_count(file, [&](std::string_view name, std::string_view category, std::int64_t count) {
            const auto [place, is_new] = places.try_emplace(std::string(name), samples_.size());
            if (is_new) samples_.push_back({std::string(name), {}, {}});
            sample& current = samples_[place->second];
            if (count == 0) return;
            if (category.empty()) return current.unnamed.add(count);
            std::int64_t& sum = current.counts[std::string(category)];
            sum = add_counts(sum, count);
        });
        if (std::ranges::all_of(samples_, [](const sample& s) { return s.counts.empty() && s.unnamed.total() == 0; }))
            throw input_error("every count is zero");
    }

    [[nodiscard]] std::int64_t size() const { return std::ssize(samples_); }

    [[nodiscard]] std::vector<named_census> apart() const {
        std::vector<named_census> all;
        for (const sample& each : samples_) {
            all.push_back({each.name, each.unnamed});
            for (const auto& [category, count] : each.counts) all.back().census.add(count);
        }
        return all;
    }

    [[nodiscard]] presence as_units() const {
        std::unordered_map<std::string_view, std::int64_t> holders;
        for (const sample& each : samples_) {
            if (each.unnamed.total() > 0)
                throw input_error("the categories need names, to be matched between samples; give --label COLUMN");
            for (const auto& [category, count] : each.counts) ++holders[category];
        }
        presence result{{}, size()};
        for (const auto& [category, count] : holders) result.census.add(count);
        return result;
    }

private:
    struct sample {
        std::string name;
        std::unordered_map<std::string, std::int64_t> counts;
        conjugate::frequencies unnamed;
    };

    std::vector<sample> samples_;
};

/// The samples of a table are the units, and must be as many as `units` if that is given. In any other file the counts
/// are already of units.
inline presence read_presence(sheet& file, std::optional<std::int64_t> units) {
    if (units && !sample_table::fits(file)) return {read_census(file), *units};
    const sample_table table(file);
    if (units && table.size() == 1) return {table.apart()[0].census, *units};
    if (units && table.size() != *units)
        throw input_error(
            "it has " + std::to_string(table.size()) + " samples, but --units is " + std::to_string(*units) +
            "; give --units all if the samples are the units, or --each if each has that many of its own");
    file.notes.push_back("counted the samples, of " + std::to_string(table.size()) + ", that hold each category");
    return table.as_units();
}

} // namespace example
