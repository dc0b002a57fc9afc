// Without exceptions the answers are the same, and a bad argument goes to Boost's handler.

#include "tour.hpp"

#include <cstdlib>
#include <string_view>

namespace boost {

void throw_exception(const std::exception& error) {
    std::puts(error.what());
    std::exit(std::string_view(error.what()).ends_with("but is -7") ? 0 : 1);
}

void throw_exception(const std::exception& error, const source_location& /*where*/) { throw_exception(error); }

} // namespace boost

int main() {
    if (tour().passes()) std::printf("a negative shape gave the mean %g\n", mean(cj::beta_distribution(-7, 1)));
    return 1;
}
