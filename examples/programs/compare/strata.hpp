// The arms' sums within each value of a column, such as a day, gathered while the file is read.
#pragma once

#include "reader/input.hpp"

#include <unordered_map>

namespace example {

/// What rows of trials add up to. Rows of scores add up to a tally.
struct trial_sum {
    std::int64_t successes = 0, trials = 0;
};

inline void add_to(trial_sum& sum, const trial_sum& more) {
    sum.successes += more.successes; // No part of an arm's sum can overflow, if the whole does not.
    sum.trials += more.trials;
}

inline std::size_t bytes_held(const trial_sum&) { return 0; }
inline std::size_t bytes_held(const tally& sum) { return sum.capacity() * sizeof(scored_count); }

/// For each stratum, the sum of each arm.
template <class Sum> using strata = std::vector<std::vector<Sum>>;

struct column_name {
    std::string text;   ///< For a sentence.
    std::string choice; ///< For an option.
};

/// One column's sums, by value and by arm.
template <class Sum> class column_sums {
public:
    column_sums(const sheet& file, const column& place)
        : name{place.text(), shell_word(choice_of(file, place))}, may_be_amount(!place.is_text && !place.is_setting()),
          index_(place.index) {}

    column_name name;
    bool may_be_amount; ///< Whether it has numbers, and no name such as "day".
    strata<Sum> sums;   ///< A stratum stops at the last arm that it has.

    void add(const record& row, std::size_t arm, const Sum& more) {
        constexpr std::size_t bytes_for_an_entry = 100;
        const auto [entry, is_new] = positions_.try_emplace(std::string(row[index_]), sums.size());
        if (is_new) {
            sums.emplace_back();
            bytes_ += entry->first.size() + bytes_for_an_entry;
        }
        auto& arms = sums[entry->second];
        if (arm >= arms.size()) {
            bytes_ += (arm + 1 - arms.size()) * sizeof(Sum);
            arms.resize(arm + 1);
        }
        bytes_ -= bytes_held(arms[arm]);
        add_to(arms[arm], more);
        bytes_ += bytes_held(arms[arm]);
    }

    [[nodiscard]] std::size_t values() const { return sums.size(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    /// A value under which some arm's sum passes the test.
    [[nodiscard]] std::optional<std::string> value_with(const auto& test) const {
        for (const auto& [value, position] : positions_)
            if (any_of(sums[position], test)) return value;
        return std::nullopt;
    }

private:
    std::size_t index_;
    std::size_t bytes_ = 0;
    std::unordered_map<std::string, std::size_t> positions_;
};

/// The strata of just two arms.
template <class Sum> strata<Sum> pair_in(const strata<Sum>& all, std::size_t first, std::size_t second) {
    strata<Sum> pair;
    for (const auto& sums : all)
        pair.push_back({first < sums.size() ? sums[first] : Sum(), second < sums.size() ? sums[second] : Sum()});
    return pair;
}

inline constexpr std::size_t most_bytes_of_sums = 50'000'000;

/// Listens to the rows. It keeps the sums of the column of --by, or else of every column that has no role.
template <class Sum> class added_rows {
public:
    std::int64_t rows = 0;
    bool has_by = false;
    std::vector<column_sums<Sum>> columns;
    std::vector<std::string> too_varied; ///< The columns that were given up, such as the users' IDs.

    void operator()(const sheet& file, const record& row, std::size_t arm, const Sum& more) {
        constexpr std::size_t most_values_unasked = 10'000; // 27 years of days
        if (rows++ == 0) {
            has_by = file.chosen("--by") != nullptr;
            for (const column* each : has_by ? column_list{file.chosen("--by")} : file.spare())
                columns.emplace_back(file, *each);
        }
        std::size_t bytes = 0;
        for (auto& each : columns) {
            each.add(row, arm, more);
            bytes += each.bytes();
        }
        if (has_by && bytes > most_bytes_of_sums)
            throw input_error("--by would need over 50 MB for the sums within each value of " + columns[0].name.text);
        const auto fullest = std::ranges::max_element(columns, {}, &column_sums<Sum>::values);
        if (has_by || fullest == columns.end()) return;
        if (bytes > most_bytes_of_sums || fullest->values() > most_values_unasked) {
            too_varied.push_back(fullest->name.text);
            columns.erase(fullest);
        }
    }

    /// Every arm's sum under each value of --by, or without it, the arms' whole sums as one stratum.
    [[nodiscard]] strata<Sum> to_compare(std::vector<Sum> whole) const {
        if (!has_by) return {std::move(whole)};
        if (columns[0].values() * whole.size() * sizeof(Sum) > most_bytes_of_sums)
            throw input_error("--by would need over 50 MB for every arm under every value of " + columns[0].name.text);
        strata<Sum> all = columns[0].sums;
        for (auto& stratum : all) stratum.resize(whole.size());
        return all;
    }
};

} // namespace example
