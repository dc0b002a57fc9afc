#include "types/number_type.hpp"

#include <boost/multiprecision/cpp_dec_float.hpp>

TEST_CASE("cpp_dec_float_50, with its expression templates, gives about 50 digits") {
    check_number_type<boost::multiprecision::cpp_dec_float_50>(50);
}
