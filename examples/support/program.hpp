#pragma once

#include "options.hpp"
#include "reader/groups.hpp"

namespace example {

/// The whole of an example's main(): adds --csv and --help to `help`, parses the command line and calls `body`.
/// An exception becomes a message on standard error and the exit status 1.
int run(int argc, char** argv, std::string_view help, void (*body)(const options&));

/// The counts in FILE, standard input for "-", or else `built_in`. Notes on how a file was read go to standard error.
std::vector<std::int64_t> load_census(const options& given, std::string_view built_in);
std::vector<group> load_groups(const options& given, std::string_view built_in, decltype(read_groups)& read);

/// The help for the options that those two take.
inline const std::string census_help = R"(
  --count COLUMN      the column of counts, by name or number
  --label COLUMN      the column that names the categories; rows with the same name are added up
  --times COLUMN      each row counts the categories that were seen this many times
  --row LABEL         the categories are the columns: read this row, or "all" for their sum)";

inline const std::string groups_help = R"(
  --successes COLUMN  the column of successes, by name or number
  --trials COLUMN     the column of trials
  --failures COLUMN   the column of failures, in place of --trials
  --label COLUMN      the column that names the rows)";

} // namespace example
