// An example's data: its FILE, standard input for "-", or else what is built in.
// Notes on how a file was read go to standard error.
#pragma once

#include "samples.hpp"
#include "scores.hpp"
#include "support/program.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>

namespace example {

struct built_in_data {
    std::string text;     ///< It starts with a comment that credits it.
    choices meaning = {}; ///< The options that it needs, unless the user names the columns.
};

inline std::vector<option> with_table_options(std::vector<option> list) {
    const option for_any[] = {
        {"--where", "COLUMN=VALUE", "keep only such rows, or with != leave them out; it may be repeated", true},
        {"--skip", "LINE", "leave out the row on this line"},
        {"--ignore", "COLUMN", "give this column no role; it may be repeated", true},
        {"--blank", "zero", "an empty cell among counts is 0"},
        {"--decimal", "MARK", R"("comma" or "point", to say how 1,234 and 1.234 are read)"},
        {"--transpose", "", "the file's rows are columns"},
        {"--header", "LINE", "the line that names the columns of the table, or \"none\""},
        {"--keep-totals", "", "rows with a label such as \"Total\", or a blank one, are data"}};
    list.insert(list.end(), std::begin(for_any), std::end(for_any));
    return list;
}

inline bool has_scores(const options& given) { return given.has("--value") || given.has("--scores"); }

inline std::ifstream open_file(const std::string& name) {
    const std::filesystem::path path = from_utf8(name);
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown)) throw input_error("it is a folder, not a file");
    std::ifstream file(path, std::ios::binary);
    if (!file) throw input_error(std::string("cannot open it: ") + std::strerror(errno));
    return file;
}

/// Returns read(the sheet).
auto load(const options& given, const built_in_data& built_in, const auto& read) {
    if (!given.file() && has_scores(given))
        throw input_error("--value and --scores need a FILE, or - for standard input");
    choices meaning = given.all();
    const auto& path = given.file();
    const std::string origin = !path ? "the built-in data" : *path == "-" ? "standard input" : printable(*path);
    if (!path && !meaning.contains("--successes") && !meaning.contains("--failures"))
        meaning.insert(built_in.meaning.begin(), built_in.meaning.end());
    try {
        std::istringstream text(built_in.text);
        std::ifstream file = path && *path != "-" ? open_file(*path) : std::ifstream();
        sheet source(!path ? text : *path == "-" ? std::cin : file, std::move(meaning));
        source.takes_scores = given.takes("--value");
        auto result = read(source);
        if (path)
            for (const auto& note : source.notes) std::cerr << origin << ": " << note << '\n';
        else if (!given.has("--csv"))
            std::cout << built_in.text.substr(2, built_in.text.find('\n') - 2) << "\n\n";
        return result;
    } catch (const input_error& error) {
        throw input_error(origin + ": " + error.what());
    }
}

inline std::vector<option> census_options() {
    return with_table_options({
        {"--count", "COLUMN", "the column of counts, by name or number, or \"all\" for their sum"},
        {"--label", "COLUMN", "the column of categories, or \"none\"; rows with the same name are added up"},
        {"--times", "COLUMN", "a histogram: each row counts the categories that were seen this many times"},
        {"--tally", "COLUMN", "each row is one draw, of this category"},
        {"--row", "LABEL", "the categories are the columns: read this row, or \"all\" for their sum"},
    });
}

inline std::vector<option> group_options() {
    return with_table_options({
        {"--successes", "COLUMN", "the column of successes, by name or number"},
        {"--failures", "COLUMN", "the column of failures"},
        {"--trials", "COLUMN", "the column of trials; any two of these three will do"},
        {"--outcome", "COLUMN",
         "each row is one trial: 0 or 1, true or false, yes or no; or a success if COLUMN=VALUE, or !="},
        {"--label", "COLUMN", "the column that names the groups, or \"none\"; rows with the same name are added up"},
    });
}

inline std::vector<option> score_options() {
    auto list = group_options();
    list.insert(list.begin(), {{"--value", "COLUMN", "each row is one rating or amount, or as many as --trials says"},
                               {"--scores", "NAME=SCORE,...",
                                "the score that each column counts; or with --value, that of each word"}});
    return list;
}

} // namespace example
