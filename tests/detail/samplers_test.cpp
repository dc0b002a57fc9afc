#include "support/checks.hpp"
#include "support/goodness_of_fit.hpp"

#include <conjugate/detail/samplers/normal.hpp>

namespace {

double normal_survival(double z) { return std::erfc(z / std::sqrt(2)) / 2; }

} // namespace

TEST_CASE("The ziggurat's draws are normal, in its wedges and its tail too") {
    std::mt19937_64 engine(1);
    const auto twentieths = [&] { return std::floor(20 * cj::detail::ziggurat::instance().draw(engine)); };
    const auto mass = [](double k) { return normal_survival(k / 20) - normal_survival((k + 1) / 20); };
    CHECK(chi_square(2'000'000, twentieths, mass) < chi_square_limit);

    constexpr double edge = 3.6;
    std::vector<double> tail;
    for (int i = 0; i < 10'000'000; ++i) {
        const double z = std::abs(cj::detail::ziggurat::instance().draw(engine));
        if (z > edge) tail.push_back(z);
    }
    CHECK_CLOSE(double(tail.size()), 2e7 * normal_survival(edge), 0.07); // four standard errors
    CHECK(kolmogorov_smirnov(tail, [](double z) { return 1 - normal_survival(z) / normal_survival(edge); }) <
          kolmogorov_limit);
}
