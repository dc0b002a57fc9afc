// The arms' trials within each value of a column, such as a day, gathered while the file is read.
#pragma once

#include "support/input.hpp"

#include <conjugate/data/trials.hpp>

#include <unordered_map>

namespace example {

/// For each stratum, the trials of each arm.
using strata = std::vector<std::vector<conjugate::trials>>;

/// One column's sums, by value and by arm.
class column_sums {
public:
    column_sums(const sheet& file, const column& place)
        : name(place.text()), choice(shell_word(choice_of(file, place))),
          may_be_amount(!place.is_text && !place.is_setting()), index_(place.index) {}

    std::string name;   ///< For a sentence.
    std::string choice; ///< For an option.
    bool may_be_amount; ///< Whether it has numbers, and no name such as "day".

    void add(const record& row, std::size_t arm, std::int64_t successes, std::int64_t trials) {
        constexpr std::size_t bytes_for_an_entry = 100;
        const auto [entry, is_new] = positions_.try_emplace(std::string(row[index_]), sums_.size());
        if (is_new) {
            sums_.emplace_back();
            bytes_ += entry->first.size() + bytes_for_an_entry;
        }
        auto& arms = sums_[entry->second];
        if (arm >= arms.size()) {
            bytes_ += (arm + 1 - arms.size()) * sizeof(sum);
            arms.resize(arm + 1);
        }
        arms[arm].successes += successes; // No part of an arm's sum can overflow, if the whole does not.
        arms[arm].trials += trials;
    }

    [[nodiscard]] std::size_t values() const { return sums_.size(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    /// A value under which an arm has more successes than trials, as when a purchase is booked on a later day.
    [[nodiscard]] std::optional<std::string> impossible_value() const {
        for (const auto& [value, position] : positions_)
            if (any_of(sums_[position], [](const sum& each) { return each.successes > each.trials; })) return value;
        return std::nullopt;
    }

    /// The strata of just these arms. Successes past the trials are left out.
    [[nodiscard]] strata of_arms(const std::vector<std::size_t>& arms) const {
        strata all;
        for (const auto& sums : sums_) {
            auto& stratum = all.emplace_back();
            for (const std::size_t arm : arms) {
                const auto [successes, trials] = arm < sums.size() ? sums[arm] : sum{};
                stratum.emplace_back(conjugate::successes(std::min(successes, trials)), conjugate::out_of(trials));
            }
        }
        return all;
    }

private:
    struct sum {
        std::int64_t successes = 0, trials = 0;
    };

    std::size_t index_;
    std::size_t bytes_ = 0;
    std::unordered_map<std::string, std::size_t> positions_;
    std::vector<std::vector<sum>> sums_;
};

/// Listens to the rows. It keeps the sums of the column of --by, or else of every column that has no role.
class added_rows {
public:
    std::int64_t rows = 0;
    std::vector<column_sums> columns;
    std::vector<std::string> too_varied; ///< The columns that were given up, such as the users' IDs.

    static constexpr std::size_t most_bytes = 50'000'000;

    void operator()(const sheet& file, const record& row, std::size_t arm, std::int64_t successes,
                    std::int64_t trials) {
        constexpr std::size_t most_values_unasked = 10'000; // 27 years of days
        if (rows++ == 0) {
            is_asked_ = file.chosen("--by") != nullptr;
            for (const column* each : is_asked_ ? column_list{file.chosen("--by")} : file.spare())
                columns.emplace_back(file, *each);
        }
        std::size_t bytes = 0;
        for (column_sums& each : columns) {
            each.add(row, arm, successes, trials);
            bytes += each.bytes();
        }
        if (is_asked_ && bytes > most_bytes)
            throw input_error("--by needs days or segments, but " + columns[0].name +
                              " has so many values that their sums would pass 50 MB");
        const auto fullest = std::ranges::max_element(columns, {}, &column_sums::values);
        if (is_asked_ || fullest == columns.end()) return;
        if (bytes > most_bytes || fullest->values() > most_values_unasked) {
            too_varied.push_back(fullest->name);
            columns.erase(fullest);
        }
    }

private:
    bool is_asked_ = false;
};

} // namespace example
