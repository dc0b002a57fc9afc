#include "types/number_type.hpp"

#include <boost/multiprecision/cpp_dec_float.hpp>

TEST_CASE("cpp_dec_float_50, with its expression templates, gives about 50 digits") {
    check_number_type<boost::multiprecision::cpp_dec_float_50>(50);
}

TEST_CASE("An expression serves as an argument before it is evaluated") {
    using decimal = boost::multiprecision::cpp_dec_float_50;
    const decimal a = 2;
    CHECK(bool(abs(cj::log_beta(a + 1, a) + log(decimal(12))) < 1e-48));
    CHECK(bool(abs(cj::log_rising_factorial(a * a, 2) - log(decimal(20))) < 1e-48));
    CHECK(bool(abs(mean(cj::beta_distribution(a + 1, a - 1)) - 0.75) < 1e-48));
    CHECK(bool(abs(cj::marginal_likelihood_ratio(6, 3, 5, cj::evidence::replicate, a / 2) - 0.375) < 1e-48));
}
