#include "types/number_type.hpp"

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <boost/multiprecision/cpp_int.hpp>

static_assert(!cj::real<boost::multiprecision::cpp_rational> && !cj::real<boost::multiprecision::cpp_int>);

TEST_CASE("cpp_bin_float_50 gives about 50 digits") { check_number_type<boost::multiprecision::cpp_bin_float_50>(50); }
