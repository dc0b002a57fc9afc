#pragma once

#include "options.hpp"

namespace example {

/// The whole of an example's main(): parses the command line, and prints the help or calls `body`.
/// An exception becomes a message on standard error and the exit status 1.
int run(int argc, char** argv, const command& program, void (*body)(const options&));

} // namespace example
