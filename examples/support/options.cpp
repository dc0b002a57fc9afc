#include "options.hpp"

#include "reader/input_error.hpp"
#include "reader/numbers.hpp"
#include "reader/text.hpp"

#include <cmath>
#include <cstdlib>
#include <sstream>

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

options::options(std::string_view help, std::span<const std::string> arguments) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string argument = arguments[i] == "-h" ? "--help" : arguments[i];
        if (argument == "-" || !argument.starts_with('-')) {
            if (file_ || help.find("[FILE]") == std::string_view::npos)
                throw input_error("unexpected argument " + in_quotes(argument) + "; see --help");
            file_ = argument;
            continue;
        }

        const auto name = argument.substr(0, argument.find('='));
        const auto declaration = "\n  " + name + ' ';
        const auto declared_at = help.find(declaration);
        if (declared_at == std::string_view::npos || name.find(' ') != std::string::npos)
            throw input_error("unknown option " + in_quotes(name) + "; see --help");
        if (has(name)) throw input_error(name + " is given twice");

        const bool takes_value = help[declared_at + declaration.size()] != ' ';
        const bool has_value = name != argument;
        if (has_value && !takes_value) throw input_error(name + " takes no value");
        if (takes_value && !has_value && i + 1 == arguments.size()) throw input_error(name + " needs a value");
        values_[name] = has_value ? argument.substr(name.size() + 1) : takes_value ? arguments[++i] : "";
    }
}

std::optional<std::string> options::text(const std::string& name) const {
    return has(name) ? std::optional(values_.at(name)) : std::nullopt;
}

std::optional<std::int64_t> options::whole(const std::string& name, std::int64_t least, std::int64_t most) const {
    if (!has(name)) return std::nullopt;
    const auto expected = "a whole number from " + std::to_string(least) +
                          (most == INT64_MAX ? std::string(" up") : " to " + std::to_string(most));
    std::int64_t number = 0;
    try {
        number = parse_count(values_.at(name));
    } catch (const input_error&) {
        refuse(name, values_.at(name), expected);
    }
    if (number < least || number > most) refuse(name, values_.at(name), expected);
    return number;
}

std::optional<double> options::positive(const std::string& name) const {
    if (!has(name)) return std::nullopt;
    const double number = to_number(values_.at(name));
    if (!(number > 0 && std::isfinite(number))) refuse(name, values_.at(name), "a positive number");
    return number;
}

std::optional<double> options::fraction(const std::string& name) const {
    if (!has(name)) return std::nullopt;
    const double number = to_number(values_.at(name));
    if (!(number > 0 && number < 1)) refuse(name, values_.at(name), "a number between 0 and 1");
    return number;
}

std::optional<std::vector<double>> options::probabilities(const std::string& name) const {
    if (!has(name)) return std::nullopt;
    std::vector<double> numbers;
    std::istringstream list(values_.at(name) + ',');
    for (std::string item; std::getline(list, item, ',');) {
        const double number = to_number(item);
        if (!(number >= 0 && number <= 1)) refuse(name, item, "numbers from 0 to 1, separated by commas");
        numbers.push_back(number);
    }
    return numbers;
}

} // namespace example
