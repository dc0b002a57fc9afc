#include "support/checks.hpp"

#include <conjugate/batch/marginal_likelihood_ratio.hpp>
#include <conjugate/inference/unseen.hpp>
#include <conjugate/print.hpp>

#include <map>
#include <random>

static_assert(std::ranges::forward_range<cj::frequencies>);
static_assert(std::is_nothrow_move_constructible_v<cj::frequencies>);

TEST_CASE("Frequencies group counts, and ignore zeros") {
    cj::frequencies f(cj::counts{1, 0, 500, 1, 3});
    f.add(0, 7);
    f.add(9, 0);
    CHECK(f == cj::frequencies{{500, 1}, {1, 2}, {3, 1}});
    CHECK(f != cj::frequencies{{500, 1}, {1, 1}, {2, 2}});
    CHECK(f.total() == 505);
    CHECK(f.observed() == 4);
    CHECK(f[0] + f[2] + f[cj::count::max] == 0);
    std::ostringstream out;
    out << f << cj::frequencies();
    CHECK(out.str() == "frequencies{{1, 2}, {3, 1}, {500, 1}}frequencies{}");
}

TEST_CASE("Classes come in rising order, however they were added") {
    inputs random;
    cj::frequencies f;
    std::map<std::int64_t, std::int64_t> expected;
    for (std::int64_t categories = 1; categories <= 3000; ++categories) {
        const auto times = static_cast<std::int64_t>(random.log_uniform(1, 1e6));
        f.add(times, categories);
        expected[times] += categories;
    }
    std::vector<cj::frequency_class> classes;
    for (const auto& [times, categories] : expected) {
        classes.push_back({times, categories});
        REQUIRE(f[times] == categories);
    }
    CHECK(std::ranges::equal(f, classes));
}

TEST_CASE("A refused class changes nothing") {
    cj::frequencies f{{1, 1}};
    CHECK_REFUSED("times must not be negative", f.add(-1, 1));
    CHECK_REFUSED("categories must not be negative", f.add(1, -1));
    CHECK_REFUSED("at most 2^63 - 1", f.add(1LL << 32, 1LL << 32));
    CHECK_REFUSED("at most 2^63 - 1", f.add(cj::count::max));
    CHECK(f == cj::frequencies{{1, 1}});
    f.add(2, cj::count::max / 2);
    CHECK(f.total() == cj::count::max);
    CHECK(std::ranges::distance(cj::frequencies{{cj::count::max, 1}}) == 1);
}

TEST_CASE("Frequencies that were moved from are empty") {
    cj::frequencies first{{2, 3}, {1000, 1}};
    cj::frequencies second(std::move(first));
    cj::frequencies third{{5, 5}};
    third = std::move(second);
    CHECK(third.total() == 1006);
    for (const auto* source : {&first, &second}) { // NOLINT(bugprone-use-after-move)
        CHECK(source->total() + source->observed() == 0);
        CHECK(source->begin() == source->end());
    }
}

TEST_CASE("A census gives the same answers as counts, frequencies or a brace list") {
    const cj::frequencies f{{1, 1}, {2, 1}, {3, 1}};
    constexpr auto kind = cj::evidence::replicate;
    CHECK_CLOSE(marginal_likelihood_ratio(f, 5, kind), 3.0 / 8, 1e-14);
    CHECK_CLOSE(log_marginal_likelihood_ratio({3, 2, 1}, 5, kind), std::log(3.0 / 8), 1e-14);
    std::array<double, 2> logs{};
    cj::batch::log_marginal_likelihood_ratio(f, 4, kind, 1.0, logs);
    CHECK_CLOSE(logs[1], std::log(3.0 / 8), 1e-12);
    CHECK(estimate_unseen(f).chao1 == 3.5);
    CHECK(cj::estimate_unseen({3, 2, 1}).plausible.upper == estimate_unseen(f).plausible.upper);
    CHECK(pdf(cj::posterior_categories({3, 2, 1}, {.alpha = 1}), 4) == pdf(posterior_categories(f, {.alpha = 1}), 4));
}

TEST_CASE("A histogram of more categories than memory holds is not expanded") {
    const auto estimate = estimate_unseen(cj::frequencies{{1, 6'000'000'000}, {2, 3'000'000'000}, {8, 1'000'000'000}});
    CHECK_CLOSE(estimate.probability_of_new, 0.3, 1e-15);
    CHECK_CLOSE(estimate.chao1, 1.6e10, 1e-15);
    CHECK(estimate.plausible.lower < 1.6e10);
    CHECK(estimate.plausible.upper > 1.6e10);
}

TEST_CASE("A stream that is counted as it comes has the histogram of its counts") {
    std::mt19937_64 engine(5);
    cj::counts seen;
    cj::frequencies histogram;
    for (int draw = 1; draw <= 20'000; ++draw) {
        // The first few categories get thousands of draws, which puts their classes past the array, in the map.
        const std::uint64_t among = draw % 2 == 0 ? seen.size() + 1 : std::min<std::uint64_t>(seen.size() + 1, 3);
        const auto category = static_cast<std::size_t>(engine() % among);
        if (category == seen.size()) seen.add_category();
        histogram.observe_again(seen[category]);
        seen.observe(category);
        if (draw % 500 == 0) REQUIRE(histogram == cj::frequencies(seen));
    }
    CHECK((histogram.total() == 20'000 && histogram.observed() == seen.observed()));
}

TEST_CASE("A draw that cannot be is refused, and changes nothing") {
    cj::frequencies histogram{{2, 1}};
    CHECK_REFUSED("times_before is 1, but no category has been seen exactly that often", histogram.observe_again(1));
    CHECK_REFUSED("times_before must not be negative", histogram.observe_again(-1));
    CHECK((histogram == cj::frequencies{{2, 1}} && histogram.total() == 2));
    cj::frequencies full{{cj::count::max, 1}};
    CHECK_REFUSED("the total must be at most 2^63 - 1", full.observe_again(cj::count::max));
    CHECK(full[cj::count::max] == 1);
}
