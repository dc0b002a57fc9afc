// An example's command line: what it takes, its help, and the checks of its arguments.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace example {

struct option {
    std::string name;  ///< Such as "--mass".
    std::string value; ///< What the help calls its value, such as "P". A flag has none.
    std::string help;
    bool is_repeatable = false;
};

/// All that a program takes. Both its help and the checks of its command line come from this.
struct command {
    std::string name;
    std::string about;
    std::vector<option> own_options = {};
    std::vector<option> file_options = {}; ///< A program takes a FILE if it has options for one.

    /// Those above, then --csv and --help.
    [[nodiscard]] std::vector<option> all_options() const;
    [[nodiscard]] std::string help() const;
};

/// A command line. Everything here throws an input_error on a bad argument.
class options {
public:
    options(const command& program, std::span<const std::string> arguments);

    [[nodiscard]] const std::optional<std::string>& file() const { return file_; }
    [[nodiscard]] const std::multimap<std::string, std::string>& all() const { return values_; }
    [[nodiscard]] bool takes(const std::string& name) const;
    [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
    [[nodiscard]] std::optional<std::string> text(const std::string& name) const;

    /// A whole number from `least` to `most`.
    [[nodiscard]] std::optional<std::int64_t> whole(const std::string& name, std::int64_t least,
                                                    std::int64_t most = INT64_MAX) const;
    /// A finite number above 0.
    [[nodiscard]] std::optional<double> positive(const std::string& name) const;
    /// A number above 0 and below 1.
    [[nodiscard]] std::optional<double> fraction(const std::string& name) const;
    /// Numbers within the range, separated by commas. `kind` describes them, for an error.
    [[nodiscard]] std::optional<std::vector<double>> numbers(const std::string& name, const std::string& kind,
                                                             std::pair<double, double> range) const;

private:
    std::vector<option> declared_;
    std::optional<std::string> file_;
    std::multimap<std::string, std::string> values_;
};

/// The whole of an example's main(): parses the command line, and prints the help or calls `body`.
/// An exception becomes a message on standard error and the exit status 1.
int run(int argc, char** argv, const command& program, void (*body)(const options&));

} // namespace example
