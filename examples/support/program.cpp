#include "program.hpp"

#include "reader/numbers.hpp"
#include "reader/text.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <sstream>

#ifdef _WIN32 // These spare us the macros of windows.h.
extern "C" __declspec(dllimport) int __stdcall SetConsoleOutputCP(unsigned int);
extern "C" __declspec(dllimport) wchar_t* __stdcall GetCommandLineW();
extern "C" __declspec(dllimport) wchar_t** __stdcall CommandLineToArgvW(const wchar_t*, int*);
#endif

namespace example {
namespace {

/// NaN unless all of the text is a number, so that every range check refuses the rest.
double to_number(const std::string& text) {
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    return !text.empty() && *end == '\0' ? number : std::nan("");
}

[[noreturn]] void refuse(const std::string& name, const std::string& value, const std::string& expected) {
    throw input_error(name + " needs " + expected + ", not " + in_quotes(value));
}

} // namespace

std::vector<option> command::all_options() const {
    auto all = own_options;
    all.insert(all.end(), file_options.begin(), file_options.end());
    all.push_back({"--csv", "", "print the table as CSV, at full precision, and nothing else"});
    all.push_back({"--help", "", "print this text"});
    return all;
}

std::string command::help() const {
    constexpr int name_width = 27;
    std::ostringstream text;
    text << "Usage: " << name << " [OPTIONS]" << (file_options.empty() ? "" : " [FILE]") << "\n\n" << about << "\n\n";
    for (const option& each : all_options())
        text << "  " << std::left << std::setw(name_width) << each.name + ' ' + each.value << each.help << '\n';
    return text.str();
}

options::options(const command& program, std::span<const std::string> arguments) : declared_(program.all_options()) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string argument = arguments[i] == "-h" ? "--help" : arguments[i];
        if (argument == "-" || !argument.starts_with('-')) {
            if (file_ || program.file_options.empty())
                throw input_error("unexpected argument " + in_quotes(argument) + "; see --help");
            file_ = argument;
            continue;
        }

        const auto name = argument.substr(0, argument.find('='));
        const auto found = std::ranges::find(declared_, name, &option::name);
        if (found == declared_.end()) throw input_error("unknown option " + in_quotes(name) + "; see --help");
        if (has(name) && !found->is_repeatable) throw input_error(name + " is given twice");

        const bool takes_value = !found->value.empty();
        const bool has_value = name != argument;
        if (has_value && !takes_value) throw input_error(name + " takes no value");
        if (takes_value && !has_value && i + 1 == arguments.size()) throw input_error(name + " needs a value");
        values_.emplace(name, has_value ? argument.substr(name.size() + 1) : takes_value ? arguments[++i] : "");
    }
}

bool options::takes(const std::string& name) const { return std::ranges::count(declared_, name, &option::name) > 0; }

std::optional<std::string> options::text(const std::string& name) const {
    return has(name) ? std::optional(values_.find(name)->second) : std::nullopt;
}

std::optional<std::int64_t> options::whole(const std::string& name, std::int64_t least, std::int64_t most) const {
    if (!has(name)) return std::nullopt;
    const auto expected = "a whole number from " + std::to_string(least) +
                          (most == INT64_MAX ? std::string(" up") : " to " + std::to_string(most));
    std::int64_t number = 0;
    try {
        notation unknown;
        number = parse_count(*text(name), unknown);
    } catch (const input_error&) {
        refuse(name, *text(name), expected);
    }
    if (number < least || number > most) refuse(name, *text(name), expected);
    return number;
}

std::optional<double> options::positive(const std::string& name) const {
    if (!has(name)) return std::nullopt;
    const double number = to_number(*text(name));
    if (!(number > 0 && std::isfinite(number))) refuse(name, *text(name), "a positive number");
    return number;
}

std::optional<double> options::fraction(const std::string& name) const {
    if (!has(name)) return std::nullopt;
    const double number = to_number(*text(name));
    if (!(number > 0 && number < 1)) refuse(name, *text(name), "a number between 0 and 1");
    return number;
}

std::optional<std::vector<double>> options::numbers(const std::string& name, const std::string& kind,
                                                    std::pair<double, double> range) const {
    if (!has(name)) return std::nullopt;
    std::vector<double> found;
    std::istringstream list(*text(name) + ',');
    for (std::string item; std::getline(list, item, ',');) {
        const double number = found.emplace_back(to_number(item));
        if (!(number >= range.first && number <= range.second)) refuse(name, item, kind + ", separated by commas");
    }
    return found;
}

int run(int argc, char** argv, const command& program, void (*body)(const options&)) {
    try {
        std::vector<std::string> arguments(argv + 1, argv + argc);
#ifdef _WIN32 // There, argv and the console are in a legacy code page.
        constexpr unsigned int utf8_code_page = 65001;
        SetConsoleOutputCP(utf8_code_page);
        wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &argc);
        arguments.clear();
        for (int i = 1; i < argc; ++i) {
            const std::u8string text = std::filesystem::path(wide[i]).u8string();
            arguments.emplace_back(text.begin(), text.end());
        }
#endif
        const options given(program, arguments);
        if (given.has("--help"))
            std::cout << program.help();
        else
            body(given);
        if (!std::cout.flush()) throw std::runtime_error("cannot write the output");
        return 0;
    } catch (const std::bad_alloc&) {
        std::cerr << program.name << ": there is not enough memory\n";
        return 1;
    } catch (const std::exception& error) {
        std::cerr << program.name << ": " << error.what() << '\n';
        return 1;
    }
}

} // namespace example
