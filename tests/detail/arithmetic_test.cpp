// double_double against Boost's 50 digits, and the normal quantile against Boost's.
#include "support/checks.hpp"

#include <conjugate/detail/densities/normal.hpp>
#include <conjugate/detail/gamma/stirling.hpp>

#include <boost/math/distributions/normal.hpp>
#include <boost/multiprecision/cpp_bin_float.hpp>

using cj::detail::double_double;
using exact = boost::multiprecision::cpp_bin_float_50;

namespace {

exact exactly(const double_double& x) { return exact(x.parts().hi) + x.parts().lo; }

double error_of(const double_double& got, const exact& want) {
    return static_cast<double>(abs(exactly(got) / want - 1));
}

} // namespace

TEST_CASE("A double_double has 30 digits") {
    inputs random;
    for (int round = 0; round < 200; ++round) {
        const double_double x = double_double(random.log_uniform(1e-100, 1e100)) / 3;
        const double_double y = double_double(random.log_uniform(1e-3, 1e3)) / 7;
        CHECK(error_of(x + y, exactly(x) + exactly(y)) < 1e-31);
        CHECK(error_of(x * y, exactly(x) * exactly(y)) < 1e-31);
        CHECK(error_of(x / y, exactly(x) / exactly(y)) < 1e-31);
        CHECK(error_of(log(x), log(exactly(x))) < 1e-30);
        CHECK(error_of(log(1 + y / 1e9), log(exactly(1 + y / 1e9))) < 1e-30);
        CHECK(error_of(exp(-y), exp(-exactly(y))) < 1e-31 * (10 + y.parts().hi));
    }
}

TEST_CASE("It holds every count") {
    for (const std::int64_t n : {std::int64_t{0}, (std::int64_t{1} << 53) + 1, INT64_MAX - 600, INT64_MAX}) {
        CHECK(bool(exactly(n) == n));
        CHECK(static_cast<std::int64_t>(floor(double_double(n) + 0.5)) == n);
    }
}

TEST_CASE("It overflows to infinity, and not to NaN") {
    const double_double huge = 1e308;
    CHECK((huge + huge == inf && huge * 3 == inf && huge / 0.1 == inf && 1 / (huge * 3) == 0));
}

TEST_CASE("Its Stirling remainder is that of the factorials") {
    exact log_factorial = 0;
    for (int n = 1; n < 40; ++n) {
        log_factorial += log(exact(n));
        const exact want = log_factorial - (n + 0.5) * log(exact(n)) + n - log(2 * acos(exact(-1))) / 2;
        CHECK(static_cast<double>(abs(exactly(cj::detail::stirling_remainder<double_double>(n)) - want)) < 1e-29);
    }
}

TEST_CASE("A normal deviate leaves its tail above it") {
    for (const double p : {1e-299, 1e-20, 1e-4, 0.025, 0.3, 0.4999, 0.8, 1 - 1e-12})
        CHECK_CLOSE(cj::detail::normal_deviate(p), quantile(complement(boost::math::normal(), p)), 1e-11);
    CHECK(cj::detail::normal_deviate(0.5) == 0);
}
