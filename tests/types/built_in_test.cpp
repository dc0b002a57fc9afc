#include "types/number_type.hpp"

TEST_CASE("float is rounded once, from double") { check_number_type<float>(2); }

TEST_CASE("long double keeps its extra digits") { check_number_type<long double>(50); }
