// The arms' sums within each value of a column, such as a day, gathered while the file is read.
#pragma once

#include "reader/input.hpp"

#include <conjugate/data/trials.hpp>

#include <unordered_map>

namespace example {

/// What rows of trials add up to. Under one day, the successes may pass the trials, as late purchases do.
struct trial_sum {
    std::int64_t successes = 0, trials = 0;

    [[nodiscard]] bool is_possible() const { return successes >= 0 && successes <= trials; }
    [[nodiscard]] conjugate::trials possible_part() const {
        return {conjugate::successes(std::clamp<std::int64_t>(successes, 0, trials)), conjugate::out_of(trials)};
    }
};

inline void add_to(trial_sum& sum, const trial_sum& row) {
    sum = {sum.successes + row.successes, sum.trials + row.trials}; // No part overflows, if the arm's whole does not.
}

inline void add_to(conjugate::score_counts& sum, const row_scores& row) {
    for (const auto& [score, times] : row) sum.observe(score, times);
}

inline constexpr std::size_t bytes_for_a_node = 64; ///< Of a map.
inline std::size_t bytes_held(const trial_sum&) { return 0; }
inline std::size_t bytes_held(const conjugate::score_counts& sum) { return sum.size() * bytes_for_a_node; }

inline row_scores as_row_scores(const trial_sum& row) { return {{0, row.trials - row.successes}, {1, row.successes}}; }
inline const row_scores& as_row_scores(const row_scores& row) { return row; }

/// Whether a cell is the row's own rate or mean, perhaps as a percentage, to the digits that it shows.
inline bool shows_level(std::string_view cell, const row_scores& row) {
    double sum = 0, size = 0;
    for (const auto& [score, times] : row) {
        sum += score * static_cast<double>(times);
        size += static_cast<double>(times);
    }
    const auto number = scan_number(trimmed(cell.substr(0, cell.find('%'))));
    if (size == 0 || !number || number->runs.size() > 2) return size == 0;
    const std::string decimals(number->runs.size() == 2 ? number->runs[1] : "");
    const double last_place = std::pow(10, number->exponent.value_or(0) - std::ssize(decimals));
    const double shown = std::atof((std::string(number->runs[0]) + decimals).c_str()) * last_place;
    constexpr double most_rounding = 0.501; // Of the last place.
    const auto is_near = [&](double level) { return std::abs(shown - level) <= most_rounding * last_place; };
    return is_near(std::abs(sum) / size) || is_near(100 * sum / size);
}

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
        : name{place.text(), shell_word(choice_of(file, place))},
          is_period(has_word(place.name, "date day week month year")), index_(place.index) {}

    column_name name;
    bool is_period;
    std::unordered_map<std::string, std::size_t> values; ///< The position of each one's stratum.
    strata<Sum> sums;                                    ///< A stratum stops at the last arm that it has.
    std::size_t bytes = 0;

    void add(const record& row, std::size_t arm, const auto& more) {
        const auto [entry, is_new] = values.try_emplace(std::string(row[index_]), sums.size());
        if (is_new) {
            sums.emplace_back();
            bytes += entry->first.size() + bytes_for_a_node + sizeof(sums[0]);
        }
        auto& arms = sums[entry->second];
        if (arm >= arms.size()) {
            bytes += (arm + 1 - arms.size()) * sizeof(Sum);
            arms.resize(arm + 1);
        }
        bytes -= bytes_held(arms[arm]);
        add_to(arms[arm], more);
        bytes += bytes_held(arms[arm]);
        if (shows_level_ || sorts_zeros_) check_for_result(row[index_], entry->second, as_row_scores(more));
    }

    /// Whether it only repeats each row's result: its rate, or whether its score is 0, as "converted" beside revenue.
    [[nodiscard]] bool is_result() const {
        const auto has_mark = [](const auto& value) { return value.first.find_first_of(".,%") < value.first.size(); };
        return (shows_level_ && any_of(values, has_mark)) ||
               (sorts_zeros_ && std::ranges::count(is_zero_, std::optional(true)) > 0);
    }

private:
    void check_for_result(std::string_view cell, std::size_t stratum, const row_scores& row) {
        shows_level_ = shows_level_ && shows_level(cell, row);
        is_zero_.resize(sums.size());
        for (const auto& [score, times] : row) {
            if (times == 0) continue;
            sorts_zeros_ = sorts_zeros_ && is_zero_[stratum] != (score != 0);
            is_zero_[stratum] = score == 0;
        }
    }

    std::size_t index_;
    bool shows_level_ = true, sorts_zeros_ = true;
    std::vector<std::optional<bool>> is_zero_; // For each stratum.
};

inline constexpr std::size_t most_bytes_of_sums = 200'000'000;

/// Listens to the rows. It keeps the sums of the column of --by, or else of every column that has no role.
template <class Sum> struct added_rows {
    std::int64_t rows = 0;
    bool has_by = false;
    std::vector<column_sums<Sum>> columns;
    std::vector<std::string> too_varied; ///< The columns that were given up, such as the users' IDs.

    void operator()(const sheet& file, const record& row, std::size_t arm, const auto& more) {
        constexpr std::size_t most_values_unasked = 10'000; // 27 years of days
        if (rows++ == 0) {
            has_by = file.chosen("--by") != nullptr;
            for (const column* each : has_by ? column_list{file.chosen("--by")} : file.spare())
                columns.emplace_back(file, *each);
        }
        for (auto& each : columns) each.add(row, arm, more);
        arms_ = std::max(arms_, arm + 1);
        std::size_t bytes = 0; // With room for every arm under every value, as the library will need.
        for (const auto& each : columns) bytes += std::max(each.bytes, each.sums.size() * arms_ * sizeof(Sum));
        if (has_by && bytes > most_bytes_of_sums)
            throw input_error("--by would need over 200 MB for the sums within each value of " + columns[0].name.text);
        const auto fullest = std::ranges::max_element(columns, {}, [](auto& each) { return each.sums.size(); });
        if (has_by || fullest == columns.end()) return;
        if (bytes > most_bytes_of_sums || fullest->sums.size() > most_values_unasked) {
            too_varied.push_back(fullest->name.text);
            columns.erase(fullest);
        }
    }

private:
    std::size_t arms_ = 0;
};

} // namespace example
