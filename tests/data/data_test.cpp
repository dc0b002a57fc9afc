#include "support/checks.hpp"
#include "support/tables.hpp"

#include <conjugate/distributions/mean_score.hpp>
#include <conjugate/inference/unseen.hpp>
#include <conjugate/print.hpp>

#include <iomanip>
#include <list>

using cj::failures, cj::out_of, cj::successes;

namespace {

template <class T>
concept takes_bare_numbers = requires {
    T{7, 10};
};

template <class T> std::string printed(const T& value) {
    std::ostringstream out;
    out << value;
    return out.str();
}

} // namespace

static_assert(!takes_bare_numbers<cj::trials>);
static_assert(!std::is_convertible_v<bool, cj::count> && !std::is_convertible_v<double, cj::count>);
static_assert(std::ranges::contiguous_range<cj::counts>);

TEST_CASE("Trials count, merge and split") {
    cj::trials t{successes(7), out_of(10)};
    CHECK(t == cj::trials{successes(7), failures(3)});
    t.observe(true);
    t.observe(false);
    t.observe(0);
    CHECK((t.successes() == 8 && t.failures() == 5 && t.total() == 13));
    CHECK(t + t == cj::trials{successes(16), failures(10)});
    CHECK(t - t == cj::trials());
}

TEST_CASE("Counts count, merge and split") {
    cj::counts c{3, 0, 1};
    CHECK((c.size() == 3 && c.total() == 4 && c.observed() == 2));
    c.observe(1);
    c.observe(2, 5);
    CHECK(c == cj::counts(std::list<unsigned char>{3, 1, 6}));
    CHECK((c.total() == 10 && c.observed() == 3 && c[2] == 6));
    CHECK(c + c == cj::counts{6, 2, 12});
    CHECK((c - cj::counts{3, 0, 1}).observed() == 2);
    c += c;
    CHECK(c == cj::counts{6, 2, 12});
    CHECK(c - c == cj::counts::zeros(3));
    CHECK(cj::counts::from_frequencies({2, 0, 1}) == cj::counts{1, 1, 3});
}

TEST_CASE("A table view has rows") {
    const std::vector values{1, 2, 3, 4, 5, 6};
    const cj::table_view table(values, 3);
    CHECK((table.rows() == 2 && table.columns() == 3));
    CHECK(cj::counts(table.row(1)) == cj::counts{4, 5, 6});
    CHECK_REFUSED("values must fill whole rows of 4, but has size 6", cj::table_view(values, 4));
    CHECK_REFUSED("columns must be at least 1", cj::table_view(values, 0));
    CHECK_REFUSED("index must be below 2, but is 2", table.row(2));
}

TEST_CASE("Bad trials are refused, and change nothing") {
    CHECK_REFUSED("successes: the count must not be negative, but is -1", successes(-1));
    CHECK_REFUSED("successes must be at most out_of = 3, but is 5", cj::trials{successes(5), out_of(3)});
    CHECK_REFUSED("the total must be at most 2^63 - 1", cj::trials{successes(cj::count::max), failures(1)});
    const cj::trials full{successes(cj::count::max - 1), failures(1)};
    cj::trials t = full;
    CHECK_REFUSED("trials::observe: the total", t.observe(true));
    CHECK_REFUSED("success must be below 2, but is 2", t.observe(2));
    CHECK_REFUSED("operator+=: the total", t += t);
    CHECK_REFUSED("cannot take 2 failures from 1", t -= cj::trials{successes(1), failures(2)});
    CHECK(t == full);
}

TEST_CASE("Bad counts are refused, and change nothing") {
    CHECK_REFUSED("counts[1] must not be negative, but is -2", cj::counts{1, -2});
    CHECK_REFUSED("the total must be at most 2^63 - 1", cj::counts{cj::count::max, 1});
    CHECK_REFUSED("frequencies[0] must not be negative", cj::counts::from_frequencies({-1}));
    CHECK_REFUSED("frequencies must sum to at most 1000000000", cj::counts::from_frequencies({cj::count::max}));
    cj::counts c{3, 2};
    CHECK_REFUSED("category must be below 2, but is 2", c.observe(2));
    CHECK_REFUSED("times must not be negative", c.observe(0, -1));
    CHECK_REFUSED("the total", c.observe(0, cj::count::max));
    CHECK_REFUSED("must have size 2, but has size 3", c += cj::counts{1, 1, 1});
    CHECK_REFUSED("the total", c += cj::counts{0, cj::count::max});
    CHECK_REFUSED("cannot take 3 from counts[1] = 2", c -= cj::counts{1, 3});
    CHECK(c == cj::counts{3, 2});
}

TEST_CASE("Values print as they would be written") {
    CHECK(printed(cj::trials{successes(7), out_of(10)}) == "trials{successes(7), failures(3)}");
    CHECK(printed(cj::counts{3, 2, 1}) == "counts{3, 2, 1}");
    CHECK(printed(table_of(std::vector<std::int8_t>{65, 2}, 1)) == "table_view({65, 2}, 1)");
    CHECK(printed(cj::bernoulli_distribution(0.25)) == "bernoulli_distribution(0.25)");
    CHECK(printed(cj::binomial_distribution(4, 0.25)) == "binomial_distribution(4, 0.25)");
    CHECK(printed(cj::categorical_distribution({0.25, 0.75})) == "categorical_distribution({0.25, 0.75})");
    CHECK(printed(cj::multinomial_distribution(2, {0.25, 0.75})) == "multinomial_distribution(2, {0.25, 0.75})");
    CHECK(printed(cj::beta_distribution(1, 2.5)) == "beta_distribution(1, 2.5)");
    CHECK(printed(cj::beta_binomial_distribution(3, 1, 2)) == "beta_binomial_distribution(3, 1, 2)");
    CHECK(printed(cj::dirichlet_distribution({1, 2.5})) == "dirichlet_distribution({1, 2.5})");
    CHECK(printed(cj::dirichlet_multinomial_distribution(3, {1, 2})) ==
          "dirichlet_multinomial_distribution(3, {1, 2})");
    CHECK(printed(cj::evidence::labelled) == "labelled");
    CHECK(printed(cj::fit_status::not_identified) == "not_identified");

    CHECK(printed(cj::mean_score_distribution<>({1, 2}, {3, 4})) == "mean_score_distribution({1, 2}, {3, 4})");
    CHECK(printed(cj::looks::any) == "any");
    CHECK(printed(cj::frequency_class{2, 9}) == "{2, 9}");
    const std::vector starts{0, 1}, columns{4}, values{7};
    CHECK(printed(cj::sparse_table_view(starts, columns, values, 5)) == "sparse_table_view({0, 1}, {4}, {7}, 5)");

    std::ostringstream out;
    out << std::setprecision(2) << std::setw(14) << cj::interval<double>{0.123, 0.456};
    CHECK(out.str() == "  [0.12, 0.46]");
}

TEST_CASE("Results print with the names of their parts") {
    CHECK(printed(cj::beta_fit<>{cj::fit_status::converged, cj::beta_distribution(1, 3), 0.25, -2}) ==
          "beta_fit{status: converged, distribution: beta_distribution(1, 3), mean: 0.25, log_likelihood: -2}");
    CHECK(printed(cj::dirichlet_fit<>{cj::fit_status::not_identified, std::nullopt, {0.25, 0.75}, -2, {0, 3}}) ==
          "dirichlet_fit{status: not_identified, mean: {0.25, 0.75}, log_likelihood: -2, categories: {0, 3}}");
    CHECK(printed(cj::unseen_estimate{0.5, 12, {10, inf}, {9, 20}}) ==
          "unseen_estimate{probability_of_new: 0.5, chao1: 12, plausible: [10, inf], chao1_interval: [9, 20]}");
    CHECK(printed(cj::posterior_categories({500, 500}, {.alpha = 1})) ==
          "categories_distribution{median: 2, 95%: [2, 2]}");
}

TEST_CASE("A named count can be read and replaced, but not changed") {
    static_assert(std::is_const_v<decltype(successes::value)>);
    static_assert(std::is_const_v<decltype(failures::value)>);
    static_assert(std::is_const_v<decltype(out_of::value)>);
    std::vector wins{successes(3), successes(4)};
    wins.erase(wins.begin());
    CHECK(wins[0].value == 4);
}

TEST_CASE("Counts grow by a category at a time") {
    cj::counts words;
    CHECK(words.add_category() == 0);
    words.observe(words.add_category(), 2);
    CHECK(words == cj::counts{0, 2});
    CHECK((words.total() == 2 && words.observed() == 1));
}

TEST_CASE("Trials cannot lose more successes than they have") {
    cj::trials data(cj::successes(2), cj::failures(9));
    CHECK_REFUSED("cannot take 3 successes from 2", data -= cj::trials(cj::successes(3), cj::failures(0)));
    CHECK(data == cj::trials(cj::successes(2), cj::failures(9)));
}
