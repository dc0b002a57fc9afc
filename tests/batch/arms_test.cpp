// A draw or a quantile for each of many arms, on each instruction set.
#include "support/checks.hpp"
#include "support/goodness_of_fit.hpp"
#include "support/instruction_sets.hpp"

#include <conjugate/batch/quantile.hpp>
#include <conjugate/batch/sample.hpp>
#include <conjugate/inference/compare.hpp>

#include <forward_list>

using cj::detail::isa;
using beta_arm = cj::beta_distribution<double>;

namespace {

std::vector<beta_arm> random_arms(std::size_t size, double least, double most) {
    inputs random;
    std::vector<beta_arm> arms;
    for (std::size_t i = 0; i < size; ++i) {
        const std::vector<double> shapes = random.shapes(2, least, most);
        arms.emplace_back(shapes[0], shapes[1]);
    }
    return arms;
}

} // namespace

TEST_CASE("Each arm's draw follows that arm's cdf") {
    const std::vector<beta_arm> kinds =
        GENERATE(std::vector<beta_arm>{{1, 1}, {30, 2.5}, {4, 900}, {1e20, 3e20}, {7, 7}},
                 std::vector<beta_arm>{{0.5, 0.5}, {1e-5, 3e-5}, {0.2, 40}, {3, 0.7}, {5, 2}},
                 std::vector<beta_arm>{{0.5, 0.5}, {0.2, 0.25}, {0.1, 40}, {3, 0.7}, {5, 2}},
                 std::vector<beta_arm>{{1e-300, 2e-300}});
    std::vector<beta_arm> arms;
    for (std::size_t i = 0; i < 40'003; ++i) arms.push_back(kinds[i % kinds.size()]);
    for (const isa set : supported_instruction_sets()) {
        std::mt19937 engine(1);
        std::vector<double> out(arms.size(), not_a_number);
        cj::detail::batch_sample(set, arms, engine, std::span(out));
        for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
            CAPTURE(name_of(set), kinds[kind].alpha());
            std::vector<double> draws;
            for (std::size_t i = kind; i < out.size(); i += kinds.size()) draws.push_back(out[i]);
            CHECK(kolmogorov_smirnov(draws, [&](double x) { return cdf(kinds[kind], x); }) < kolmogorov_limit);
        }
    }
}

TEST_CASE("Every arm gets its own draw, at every length") {
    std::mt19937_64 engine(1);
    for (std::size_t size = 0; size < 1100; size += size < 40 ? 1 : 31) {
        const std::vector<beta_arm> arms = random_arms(size, 1e12, 1e14);
        std::vector<float> out(size);
        cj::batch::sample(std::forward_list(arms.begin(), arms.end()), engine, out);
        for (std::size_t i = 0; i < size; ++i) REQUIRE(relative_error(out[i], mean(arms[i])) < 1e-5);
    }
}

TEST_CASE("Among many arms, a Thompson draw picks each with its chance of being the best") {
    // Beta(a, 1) is U^(1 / a), so the chances are in proportion to the a, however nearly all the draws round to 0 or 1.
    const double unit = GENERATE(1e-300, 0.3, 1.0, 1e30);
    const std::size_t size = GENERATE(20U, 300U);
    std::vector<beta_arm> arms;
    for (std::size_t i = 0; i < size; ++i) arms.emplace_back(unit * double(1 + i % 4), 1);
    for (const isa set : supported_instruction_sets()) {
        CAPTURE(name_of(set), unit, size);
        std::mt19937_64 engine(1);
        CHECK(chi_square(
                  6000, [&] { return cj::detail::index_of_highest_draw(arms, engine, set); },
                  [&](std::size_t i) { return double(1 + i % 4) / (2.5 * double(size)); }) < chi_square_limit);
    }
}

TEST_CASE("Quantiles match their closed forms") {
    const double p = GENERATE(0.001, 0.05, 0.5, 0.975);
    std::vector<beta_arm> arms;
    for (int i = 1; i <= 150; ++i) arms.insert(arms.end(), {beta_arm(i * i, 1), beta_arm(1, i * i)});
    for (const isa set : supported_instruction_sets()) {
        std::vector<double> out(arms.size());
        cj::detail::batch_quantile(set, arms, p, std::span(out));
        for (std::size_t i = 0; i < arms.size(); i += 2) {
            CAPTURE(name_of(set), p, i);
            REQUIRE(relative_error(out[i], std::pow(p, 1 / arms[i].alpha())) < 1e-14);
            REQUIRE(relative_error(out[i + 1], -std::expm1(std::log1p(-p) / arms[i].alpha())) < 1e-14);
        }
    }
}

TEST_CASE("Quantiles agree with the scalar form, at any shapes and in any tail") {
    const auto [least, most] =
        GENERATE(std::pair{1.0, 5.0}, std::pair{0.3, 3e3}, std::pair{1.0, 1e16}, std::pair{1e-300, 1e300});
    const double p = GENERATE(0.0, 1e-200, 1e-40, 1e-9, 0.01, 0.15, 0.3, 0.5, 0.6, 0.95, 1 - 1e-12, 1.0);
    const std::vector<beta_arm> arms = random_arms(1001, least, most);
    for (const isa set : supported_instruction_sets()) {
        std::vector<double> out(arms.size());
        cj::detail::batch_quantile(set, arms, p, std::span(out));
        for (std::size_t i = 0; i < arms.size(); ++i) {
            CAPTURE(name_of(set), p, arms[i].alpha(), arms[i].beta());
            REQUIRE(relative_error(out[i], quantile(arms[i], p)) < 3e-14);
        }
    }
}

TEST_CASE("Other number types work, and errors leave `out` as it was") {
    std::vector<float> out(3, 7);
    std::mt19937_64 engine(1);
    CHECK_REFUSED("batch::sample: out must have size 2", cj::batch::sample(random_arms(2, 1, 2), engine, out));
    CHECK_REFUSED("batch::quantile: out must have size 4", cj::batch::quantile(random_arms(4, 1, 2), 0.5, out));
    CHECK_REFUSED("p must lie in [0, 1], but is nan", cj::batch::quantile(random_arms(3, 1, 2), not_a_number, out));
    CHECK((out == std::vector<float>(3, 7) && engine == std::mt19937_64(1)));

    cj::batch::quantile(std::vector(3, cj::beta_distribution(2.0F, 1.0F)), 0.25F, out);
    CHECK(out == std::vector(3, 0.5F));
    cj::batch::quantile(std::vector(3, cj::beta_distribution(1.0L, 1.0L)), 0.25L, out);
    CHECK(out == std::vector(3, 0.25F));
}
