#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace example {

inline std::string on_line(std::size_t line, const std::string& message) {
    return "line " + std::to_string(line) + ": " + message;
}

/// Something that the user can mend, in a file or on the command line.
struct input_error : std::runtime_error {
    using std::runtime_error::runtime_error;
    input_error(std::size_t line, const std::string& message) : std::runtime_error(on_line(line, message)) {}
};

} // namespace example
