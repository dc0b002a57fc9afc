#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace example {

/// A command line, checked against the program's own help text, so that the two cannot disagree.
/// There "  --name VALUE  ..." declares an option, "  --name  ..." a flag, and "[FILE]" allows a file.
/// Everything here throws an input_error on a bad argument.
class options {
public:
    options(std::string_view help, std::span<const std::string> arguments);

    [[nodiscard]] const std::optional<std::string>& file() const { return file_; }
    [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
    [[nodiscard]] std::optional<std::string> text(const std::string& name) const;

    /// A whole number from `least` to `most`.
    [[nodiscard]] std::optional<std::int64_t> whole(const std::string& name, std::int64_t least,
                                                    std::int64_t most = INT64_MAX) const;
    /// A finite number above 0.
    [[nodiscard]] std::optional<double> positive(const std::string& name) const;
    /// A number above 0 and below 1.
    [[nodiscard]] std::optional<double> fraction(const std::string& name) const;
    /// Numbers from 0 to 1, separated by commas.
    [[nodiscard]] std::optional<std::vector<double>> probabilities(const std::string& name) const;

private:
    std::optional<std::string> file_;
    std::map<std::string, std::string> values_;
};

} // namespace example
