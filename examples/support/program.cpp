#include "program.hpp"

#include "reader/census.hpp"
#include "reader/input_error.hpp"
#include "reader/text.hpp"

#include <cerrno>
#include <clocale>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>

namespace example {
namespace {

std::string read_bytes(const std::string& path) {
    if (path == "-") return {std::istreambuf_iterator<char>(std::cin), {}};
    std::ifstream file(path, std::ios::binary);
    if (!file) throw input_error(std::string("cannot open it: ") + std::strerror(errno));
    if (std::filesystem::is_directory(path)) throw input_error("it is a folder, not a file");
    return {std::istreambuf_iterator<char>(file), {}};
}

template <class Read> auto load(const options& given, std::string_view built_in, Read read) {
    const auto& path = given.file();
    const std::string origin = !path ? "the built-in data" : *path == "-" ? "standard input" : printable(*path);
    try {
        table source(path ? read_bytes(*path) : std::string(built_in));
        auto result = read(source);
        if (path)
            for (const auto& note : source.notes) std::cerr << origin << ": " << note << '\n';
        else if (!given.has("--csv")) // Built-in data starts with a comment that credits it.
            std::cout << built_in.substr(2, built_in.find('\n') - 2) << "\n\n";
        return result;
    } catch (const input_error& error) {
        throw input_error(origin + ": " + error.what());
    }
}

} // namespace

int run(int argc, char** argv, std::string_view help, void (*body)(const options&)) {
    std::setlocale(LC_CTYPE, "C.UTF-8"); // For the widths of characters.
    const std::string full_help = std::string(help) + R"(
  --csv               print the table as CSV, at full precision, and nothing else
  --help              print this text
)";
    try {
        const options given(full_help, std::vector<std::string>(argv + 1, argv + argc));
        if (given.has("--help"))
            std::cout << full_help;
        else
            body(given);
        if (!std::cout.flush()) throw std::runtime_error("cannot write the output");
        return 0;
    } catch (const std::exception& error) {
        std::cerr << std::filesystem::path(argv[0]).filename().string() << ": " << error.what() << '\n';
        return 1;
    }
}

std::vector<std::int64_t> load_census(const options& given, std::string_view built_in) {
    const census_choices choices{given.text("--label"), given.text("--count"), given.text("--times"),
                                 given.text("--row")};
    return load(given, built_in, [&](table& source) { return read_census(source, choices); });
}

std::vector<group> load_groups(const options& given, std::string_view built_in, decltype(read_groups)& read) {
    const group_choices choices{given.text("--label"), given.text("--successes"), given.text("--trials"),
                                given.text("--failures")};
    return load(given, built_in, [&](table& source) { return read(source, choices); });
}

} // namespace example
