// What the concepts let in, and how bad values are written in messages.
#include "support/checks.hpp"

#include <conjugate/random/sample.hpp>

#include <boost/random/mersenne_twister.hpp>

static_assert(std::same_as<cj::common_real<int, float>, double> && std::same_as<cj::common_real<float>, float>);
static_assert(std::same_as<cj::common_real<long double, double>, long double>);
static_assert(!cj::number<bool> && !cj::number<const char*>);

#if defined(__SIZEOF_FLOAT128__) && defined(__x86_64__)
static_assert(!cj::number<__float128>);
#endif

namespace {

struct stuck_engine {
    using result_type = std::uint64_t;
    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return ~result_type{0}; }
    result_type operator()() { return 0; }
};

} // namespace

TEST_CASE("A message gives a bad value with just the digits that it needs") {
    CHECK(message_of([] { cj::bernoulli_distribution(1.1); }).ends_with("but is 1.1"));
    CHECK(message_of([] { cj::bernoulli_distribution(1.1F); }).ends_with("but is 1.1"));
    CHECK(message_of([] { cj::bernoulli_distribution(1 + 0x1p-52); }).ends_with("but is 1.0000000000000002"));
    CHECK(message_of([] { cj::bernoulli_distribution(-1e-300); }).ends_with("but is -1e-300"));
}

TEST_CASE("An index or a size past 32 bits is not cut down to one that fits") {
    constexpr std::int64_t wraps_to_zero = std::int64_t{1} << 32;
    cj::counts rolls{3, 2, 1};
    CHECK_REFUSED("category must be below 3, but is 4294967296", rolls.observe(wraps_to_zero));
    CHECK_REFUSED("category must be below 3", rolls[wraps_to_zero]);
    CHECK_REFUSED("i must be below 2", marginal(cj::dirichlet_distribution{1, 2}, wraps_to_zero));
    CHECK(pdf(cj::categorical_distribution{0.5, 0.5}, wraps_to_zero) == 0);

    constexpr std::int64_t wraps_to_three = (std::int64_t{1} << 62) + 3;
    CHECK_REFUSED("to fit in memory", cj::counts::zeros(wraps_to_three));
    CHECK_REFUSED("to fit in memory", cj::dirichlet_distribution<>::symmetric(wraps_to_three, 1));
}

TEST_CASE("Boost's Mersenne Twister gives the draws of the standard one") {
    boost::random::mt19937 theirs(7);
    std::mt19937 standard(7);
    const cj::beta_distribution d(2.5, 0.5);
    for (int i = 0; i < 10; ++i) CHECK(sample(d, theirs) == sample(d, standard));
}

TEST_CASE("An engine that is not random is refused, and does not hang") {
    stuck_engine engine;
    CHECK_REFUSED("the engine is not random", sample(cj::binomial_distribution(100, 0.5), engine));
}
