#include "support/checks.hpp"
#include "support/score_sources.hpp"

#include <conjugate/inference/shrunken_means.hpp>
#include <conjugate/print.hpp>
#include <conjugate/random/sample.hpp>

#include <iomanip>
#include <list>
#include <sstream>

namespace {

using group_vector = std::vector<cj::score_counts>;

/// From source_of(z, size), where z is standard normal. The sizes are from 2 to 200.
template <class Sources>
group_vector drawn_groups(int count, Sources source_of, std::vector<double>* truths = nullptr) {
    inputs random;
    group_vector groups;
    for (int i = 0; i < count; ++i) {
        const auto size = static_cast<int>(random.log_uniform(2, 200));
        const score_source source = source_of(boost::random::normal_distribution<>()(random.engine), size);
        groups.push_back(source.draw(size, random.engine));
        if (truths != nullptr) truths->push_back(source.mean);
    }
    return groups;
}

score_source popular_if_good(double z, int size) { return stars_of_quality(0.05 * z + 0.2 * std::log(size / 20.0)); }
score_source shop(double z, int /*size*/) { return revenue_source("", 1, 0.5, 50 * std::exp(0.3 * z)); }

cj::score_prior coin_prior(double bad, double good) { return {{0, 1}, 0, {{0, {bad, good}}}}; }
cj::score_prior amount_prior(double mean, double between, double within) {
    return {{}, 0, {{0, {}, mean, between, within}}};
}

std::string stored(const cj::score_prior& prior) {
    std::ostringstream text;
    text << std::setprecision(17) << prior.origin << ' ' << prior.scale.size() << ' ' << prior.bands.size();
    for (const double score : prior.scale) text << ' ' << score;
    for (const auto& [least_total, alphas, mean, between, within] : prior.bands) {
        text << ' ' << least_total << ' ' << mean << ' ' << between << ' ' << within;
        for (const double alpha : alphas) text << ' ' << alpha;
    }
    return text.str();
}

cj::score_prior put_back(const std::string& numbers) {
    std::istringstream text(numbers);
    cj::score_prior prior;
    std::size_t scores = 0;
    std::size_t bands = 0;
    text >> prior.origin >> scores >> bands;
    prior.scale.resize(scores);
    prior.bands.resize(bands);
    for (double& score : prior.scale) text >> score;
    for (auto& [least_total, alphas, mean, between, within] : prior.bands) {
        text >> least_total >> mean >> between >> within;
        alphas.resize(scores);
        for (double& alpha : alphas) text >> alpha;
    }
    return prior;
}

} // namespace

TEST_CASE("A mean rating is that of the prior's ratings and the group's") {
    const cj::estimate got = shrunken_mean(coin_prior(1, 1), {{1, 3}}, 0.9); // Beta(4, 1), whose cdf is x^4
    CHECK_CLOSE(got.value, 0.8, 1e-14);
    CHECK_CLOSE(got.lower, std::pow(0.05, 0.25), 1e-9);
    CHECK_CLOSE(got.upper, std::pow(0.95, 0.25), 1e-9);
    CHECK_CLOSE(shrunken_mean(coin_prior(1, 3), {{0.5, 2}, {7, 1}}).value, 11.0 / 7,
                1e-14); // scores that it has not met
}

TEST_CASE("For an item that stands apart, the prior is worth one rating") {
    CHECK_CLOSE(shrunken_mean(coin_prior(200, 800), {{0, 50}, {1, 50}}).value, 50.8 / 101, 1e-14);
    CHECK_CLOSE(shrunken_mean(coin_prior(800, 200), {{0, 50}, {1, 50}}).value, 50.2 / 101, 1e-14);
    CHECK_CLOSE(shrunken_mean(coin_prior(200, 800), {{0, 3}}).value, 800.0 / 1003, 1e-14); // a chance of 0.008
}

TEST_CASE("A mean amount is the quantile of a Gamma likelihood times a log-normal prior") {
    const auto [low, high, times] = GENERATE(table<double, double, int>({{2, 6, 1}, {5, 35, 4}, {0, 30, 50}}));
    const cj::estimate got = shrunken_mean(amount_prior(10, 10, 5), {{low, times}, {high, times}});
    const double n = 2 * times;
    const double own = (low + high) / 2;
    const double shape = n * (n + 1.5) / (n * std::pow(high / own - 1, 2) + 5 * 0.25);
    const auto mass_below = [&](double end) {
        double sum = 0;
        for (int i = 0; i < 20'000; ++i) {
            const double x = end * std::exp(-(i + 0.5) / 1000);
            sum += std::exp(-shape * (own / x + std::log(x / own) - 1) -
                            std::pow(std::log(x / std::sqrt(50)), 2) / std::log(4));
        }
        return sum;
    };
    CHECK_CLOSE(mass_below(got.lower) / mass_below(1e4), 0.025, 0.03);
    CHECK_CLOSE(mass_below(got.value) / mass_below(1e4), 0.5, 0.003);
    CHECK_CLOSE(1 - mass_below(got.upper) / mass_below(1e4), 0.025, 0.03);
}

TEST_CASE("A shop with no sales gets the prior, and one with only zeros gets less") {
    const cj::score_prior prior = amount_prior(10, 10, 30); // the log has a variance of log 2
    const cj::estimate fresh = shrunken_mean(prior, {});
    CHECK_CLOSE(fresh.value, std::sqrt(50), 1e-12);
    CHECK_CLOSE(fresh.upper, std::sqrt(50) * std::exp(1.959964 * std::sqrt(std::log(2))), 1e-3);
    CHECK(shrunken_mean(prior, {{0, 5}}).value < fresh.value);
    // One visitor in 10 spends 100. Of 10,000, none would at a rate of 3.7 in 10,000 with a chance of 2.5%.
    CHECK_CLOSE(shrunken_mean(prior, {{0, 10'000}}).upper, 0.037, 0.25);
}

TEST_CASE("Many groups show the population that they came from") {
    inputs random;
    const cj::dirichlet_distribution<> shares{1, 0.5, 1, 2.5, 5};
    const auto item = [&](double, int) { return star_source("", sample(shares, random.engine)); };
    const cj::score_prior of_stars = fit_score_prior(drawn_groups(3000, item));
    REQUIRE(of_stars.bands.size() == 1);
    CHECK(of_stars.scale == std::vector<double>{1, 2, 3, 4, 5});
    for (std::size_t i = 0; i < 5; ++i) CHECK_CLOSE(of_stars.bands[0].alphas[i], shares.alphas()[i], 0.15);

    const cj::score_prior of_shops = fit_score_prior(drawn_groups(2000, shop));
    REQUIRE((of_shops.scale.empty() && of_shops.bands.size() == 1));
    const double mean = 50 * std::exp((0.25 + 0.09) / 2);
    CHECK_CLOSE(of_shops.bands[0].mean, mean, 0.03);
    CHECK_CLOSE(of_shops.bands[0].between, mean * std::sqrt(std::expm1(0.09)), 0.1);
    CHECK_CLOSE(of_shops.bands[0].within, mean * std::sqrt(std::expm1(0.25)), 0.05);
}

TEST_CASE("A kiosk keeps its level") {
    const double spread = GENERATE(0.05, 2); // of the other shops, so it stands apart or it does not
    const auto other = [&](double z, int) { return revenue_source("", 1, 0.2, 200 * std::exp(spread * z)); };
    group_vector shops = drawn_groups(GENERATE(1, 5, 100), other);
    shops.push_back({{3.24, 1}, {3.5, 2}, {3.9, 2}, {4.1, 1}, {4.42, 1}, {5.44, 1}});
    const cj::estimate kiosk = shrunken_means(shops).back();
    CHECK_CLOSE(kiosk.value, 4, 0.05);
    CHECK((kiosk.lower > 2.5 && kiosk.upper < 6.5));
}

TEST_CASE("A few groups make no confident prior") {
    const cj::score_counts scale{{1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}};
    const auto means = cj::shrunken_means({scale + cj::score_counts{{5, 3}}, {{2, 2}, {5, 100}}});
    CHECK(means[0].lower < 4);
    CHECK(means[1].lower > 4.7);
}

TEST_CASE("Scores are ratings if their scale is short or is given") {
    const auto are_ratings = [](const group_vector& groups) { return !fit_score_prior(groups).scale.empty(); };
    CHECK(are_ratings({{{0.5, 1}, {10, 2}}, {{9.5, 4}}}));
    CHECK(are_ratings({{{0, 3}, {1, 1}, {100, 2}}, {{0, 1}, {1, 1}, {100, 5}}, {}}));
    CHECK(are_ratings({{{0, 3}, {1, 1}, {100, 0}}}));
    CHECK(!are_ratings({{{0, 0}, {1, 1}, {100, 2}}}));
    CHECK(!are_ratings({{{3, 2}, {4, 1}}, {{80, 1}, {95, 1}}}));
}

TEST_CASE("Where the better items are rated more, the small ones are not pulled up to them") {
    std::vector<double> truths;
    const group_vector items = drawn_groups(500, popular_if_good, &truths);
    const std::vector<cj::estimate> means = shrunken_means(items);
    int missed = 0;
    for (std::size_t i = 0; i < items.size(); ++i)
        missed += truths[i] < means[i].lower || truths[i] > means[i].upper ? 1 : 0;
    CHECK(missed <= 25);
    CHECK(shrunken_mean(fit_score_prior(items), {}).value < 3.6); // Items of 20 ratings have a mean of 4.
}

TEST_CASE("A prior that was stored as text gives the same means") {
    const group_vector groups = GENERATE(drawn_groups(200, popular_if_good), drawn_groups(30, shop));
    const cj::score_prior prior = put_back(stored(fit_score_prior(groups)));
    CHECK(prior == fit_score_prior(std::list(groups.begin(), groups.end())));
    const std::vector<cj::estimate> means = shrunken_means(groups, 0.8);
    for (std::size_t i = 0; i < groups.size(); ++i) CHECK(shrunken_mean(prior, groups[i], 0.8) == means[i]);
}

TEST_CASE("A later group may have losses") {
    const cj::estimate got = shrunken_mean(amount_prior(10, 3, 5), {{-30, 500}, {10, 500}});
    CHECK((-12 < got.lower && got.lower < -10 && -10 < got.upper && got.upper < -8));
}

TEST_CASE("A prior that is not valid is refused by name") {
    const auto refused = [](const char* text, const cj::score_prior& prior) {
        CHECK_REFUSED(text, shrunken_mean(prior, {}));
    };
    refused("shrunken_mean: prior.bands must have at least one element", {});
    refused("prior.scale[1] must be finite", {{0, inf}, 0, {{0, {1, 1}}}});
    refused("prior.bands[0].alphas must have the scale's size, 3, but has size 2", {{1, 2, 3}, 0, {{0, {1, 1}}}});
    refused("prior.bands[0].alphas[1] must lie in", coin_prior(1, 0));
    refused("prior.bands[0].alphas, added up, must lie in", coin_prior(2e19, 2e19));
    refused("prior.bands[0].least_total must be 0, but is 5", {{0, 1}, 0, {{5, {1, 1}}}});
    refused("prior.bands[1].least_total must be above the one before", {{0, 1}, 0, {{0, {1, 1}}, {0, {1, 1}}}});
    refused("prior.origin must lie in", {{}, 1, {{0, {}, 2, 1, 1}}});
    refused("prior.bands[0].mean, less the origin, must lie in", amount_prior(-1, 1, 1));
    refused("prior.bands[0].between must lie in", amount_prior(1, not_a_number, 1));
    refused("prior.bands[0].within must lie in", amount_prior(1, 1, 0));
}

TEST_CASE("Any scores have means") {
    constexpr std::int64_t most = cj::count::max;
    const group_vector kinds{{},
                             {{5, 0}},
                             {{0, 7}},
                             {{3, 1}},
                             {{-2, 3}, {-1, 1}},
                             {{1e100, most}},
                             {{-1e100, 1}, {1e100, 1}},
                             {{1e-100, 1}, {0, most - 1}},
                             {{1, most / 2}, {1 + 1e-15, most / 2}}};
    for (const cj::score_counts& first : kinds) {
        for (const cj::score_counts& second : kinds) {
            if (first.size() + second.size() == 0) continue;
            const cj::score_prior prior = cj::fit_score_prior({first, second, second});
            for (const cj::score_counts& later : kinds) {
                const auto [value, lower, upper] = shrunken_mean(prior, later);
                CHECK((-inf < lower && lower <= value && value <= upper && upper < inf));
            }
        }
    }
}

TEST_CASE("Shrunken means at the edges") {
    CHECK(cj::shrunken_means(group_vector{}).empty());
    CHECK(cj::shrunken_means({{{1, 0}, {5, 0}}})[0].value == 3);
    const cj::estimate everything = shrunken_mean(amount_prior(10, 3, 5), {{8, 2}}, 1);
    CHECK((everything.lower == 0 && everything.upper == inf));
    CHECK_REFUSED("fit_score_prior: groups must have at least one score", cj::fit_score_prior(group_vector{}));
    CHECK_REFUSED("shrunken_means: groups must have at least one score", cj::shrunken_means(group_vector(2)));
    CHECK_REFUSED("shrunken_means: mass must lie in [0, 1], but is 95", cj::shrunken_means({{{1, 2}}}, 95));
    CHECK_REFUSED("shrunken_mean: mass must lie in [0, 1], but is -1", shrunken_mean(coin_prior(1, 1), {}, -1));
}

TEST_CASE("A score_prior prints as its own initialiser") {
    std::ostringstream text;
    text << cj::score_prior{{0, 1}, 0, {{0, {2, 3}}}};
    CHECK(text.str() == "score_prior{{0, 1}, 0, {{0, {2, 3}, 0, 0, 0}}}");
}
