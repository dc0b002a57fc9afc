#include "input.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <sstream>

namespace example {
namespace {

std::vector<option> with_table_options(std::vector<option> list) {
    list.insert(list.end(), {
                                {"--where", "COLUMN=VALUE",
                                 "keep only such rows, or with != leave them out; it may be repeated", true},
                                {"--skip", "LINE", "leave out the row on this line"},
                                {"--ignore", "COLUMN", "give this column no role; it may be repeated", true},
                                {"--blank", "zero", "an empty cell among counts is 0"},
                                {"--decimal", "MARK", "\"comma\" or \"point\", to say how 1,234 and 1.234 are read"},
                                {"--transpose", "", "the file's rows are columns"},
                                {"--header", "LINE", "the line that names the columns of the table, or \"none\""},
                                {"--keep-totals", "", "rows with a label such as \"Total\", or a blank one, are data"},
                            });
    return list;
}

std::ifstream open_file(const std::string& name) {
    const std::filesystem::path path = from_utf8(name);
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown)) throw input_error("it is a folder, not a file");
    std::ifstream file(path, std::ios::binary);
    if (!file) throw input_error(std::string("cannot open it: ") + std::strerror(errno));
    return file;
}

auto load(const options& given, const built_in_data& built_in, const auto& read) {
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

} // namespace

std::vector<option> census_options() {
    return with_table_options({
        {"--count", "COLUMN", "the column of counts, by name or number, or \"all\" for their sum"},
        {"--label", "COLUMN", "the column of categories, or \"none\"; rows with the same name are added up"},
        {"--times", "COLUMN", "a histogram: each row counts the categories that were seen this many times"},
        {"--tally", "COLUMN", "each row is one draw, of this category"},
        {"--row", "LABEL", "the categories are the columns: read this row, or \"all\" for their sum"},
    });
}

std::vector<option> group_options() {
    return with_table_options({
        {"--successes", "COLUMN", "the column of successes, by name or number"},
        {"--failures", "COLUMN", "the column of failures"},
        {"--trials", "COLUMN", "the column of trials; any two of these three will do"},
        {"--outcome", "COLUMN",
         "each row is one trial: 0 or 1, true or false, yes or no; or a success if COLUMN=VALUE, or !="},
        {"--label", "COLUMN", "the column that names the groups, or \"none\"; rows with the same name are added up"},
    });
}

std::vector<option> score_options() {
    auto list = group_options();
    list.insert(list.begin(), {{"--value", "COLUMN", "each row is one rating or amount, or as many as --trials says"},
                               {"--scores", "NAME=SCORE,...",
                                "the score that each column counts; or with --value, that of each word"}});
    return list;
}

conjugate::frequencies load_census(const options& given, const built_in_data& built_in) {
    return load(given, built_in, read_census);
}

std::vector<named_census> load_samples(const options& given, const built_in_data& built_in) {
    return load(given, built_in, [](sheet& source) { return sample_table(source).apart(); });
}

presence load_presence(const options& given, const built_in_data& built_in, std::optional<std::int64_t> units) {
    return load(given, built_in, [&](sheet& source) { return read_presence(source, units); });
}

std::vector<group> load_groups(const options& given, const built_in_data& built_in, bool merges,
                               const row_listener& listener) {
    return load(given, built_in, [&](sheet& source) { return read_groups(source, merges, listener); });
}

score_table load_scores(const options& given, bool merges, const score_listener& listener) {
    if (!given.file()) throw input_error("--value and --scores need a FILE, or - for standard input");
    return load(given, {}, [&](sheet& source) { return read_scores(source, merges, listener); });
}

} // namespace example
