// An example's data: its FILE, standard input for "-", or else what is built in.
// Notes on how a file was read go to standard error.
#pragma once

#include "census.hpp"
#include "samples.hpp"
#include "scores.hpp"
#include "support/options.hpp"

namespace example {

struct built_in_data {
    std::string text;     ///< It starts with a comment that credits it.
    choices meaning = {}; ///< The options that it needs, unless the user names the columns.
};

std::vector<option> census_options();
conjugate::frequencies load_census(const options& given, const built_in_data& built_in);
/// A census for each sample of a table.
std::vector<named_census> load_samples(const options& given, const built_in_data& built_in);
/// Presence in that many units, or else in all the samples of a table.
presence load_presence(const options& given, const built_in_data& built_in, std::optional<std::int64_t> units);

std::vector<option> group_options();
/// A group for each label if it `merges`, or with --label or --outcome; and otherwise for each row.
std::vector<group> load_groups(const options& given, const built_in_data& built_in, bool merges = false,
                               const row_listener& listener = {});
/// Those for groups, --value and --scores.
std::vector<option> score_options();
inline bool has_scores(const options& given) { return given.has("--value") || given.has("--scores"); }
score_table load_scores(const options& given, bool merges, const score_listener& listener = {});

} // namespace example
