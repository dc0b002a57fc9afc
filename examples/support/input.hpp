// An example's data: its FILE, standard input for "-", or else what is built in.
// Notes on how a file was read go to standard error.
#pragma once

#include "options.hpp"
#include "reader/census.hpp"
#include "reader/groups.hpp"

namespace example {

struct built_in_data {
    std::string text;     ///< It starts with a comment that credits it.
    choices meaning = {}; ///< The options that it needs, unless the user names the columns.
};

std::vector<option> census_options();
conjugate::frequencies load_census(const options& given, const built_in_data& built_in);

std::vector<option> group_options();
/// A group for each row.
std::vector<group> load_groups(const options& given, const built_in_data& built_in);
/// A group for each label.
std::vector<group> load_arms(const options& given, const built_in_data& built_in);

} // namespace example
