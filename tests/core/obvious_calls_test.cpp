// The obvious call compiles: with any kind of list, with a default left out, or inside std::format.
#include "support/checks.hpp"
#include "support/lists.hpp"

#include <conjugate/conjugate.hpp>

#include <iterator>
#include <map>
#include <random>
#include <sstream>
#include <valarray>

namespace {

const cj::dirichlet_distribution die_prior{4, 3, 2};

cj::trials seven_of(int n) { return {cj::successes(7), cj::out_of(n)}; }

} // namespace

TEST_CASE("A list of integers that is read lazily serves as a die's counts") {
    const cj::counts rolls{3, 0, 1};
    owning_lazy_list<int> lazy{3, 0, 1};
    CHECK(cj::counts(lazy) == rolls);
    CHECK(rolls + lazy == cj::counts{6, 0, 2});
    CHECK(rolls - lazy == cj::counts::zeros(3));
    CHECK(cj::counts::from_frequencies(lazy) == cj::counts{1, 1, 1, 3});
    CHECK(posterior(die_prior, lazy) == cj::dirichlet_distribution{7, 3, 3});
    CHECK(cj::maximum_likelihood(lazy) == cj::categorical_distribution{0.75, 0, 0.25});
    CHECK_CLOSE(log_likelihood(cj::categorical_distribution{0.5, 0.25, 0.25}, lazy), std::log(1.0 / 32), 1e-15);
    const double sequence = 4.0 * 5 * 6 * 2 / (9 * 10 * 11 * 12);
    CHECK_CLOSE(log_sequence_evidence(die_prior, lazy), std::log(sequence), 1e-14);
    CHECK_CLOSE(log_counts_evidence(die_prior, lazy), std::log(4 * sequence), 1e-14);
    CHECK_CLOSE(pdf(predictive(die_prior, 4), lazy), 4 * sequence, 1e-14);
    CHECK_CLOSE(pdf(cj::multinomial_distribution(4, {0.5, 0.25, 0.25}), lazy), 1.0 / 8, 1e-14);
    CHECK_CLOSE(cj::log_multinomial_coefficient(lazy), std::log(4.0), 1e-14);
    CHECK(evidence_gradient(die_prior, lazy) == evidence_gradient(die_prior, rolls));
}

TEST_CASE("Any list of integers serves as a census") {
    const std::vector<int> rolls{3, 2, 0, 1};
    CHECK_CLOSE(marginal_likelihood_ratio(rolls, 5, cj::evidence::replicate), 3.0 / 8, 1e-14);
    CHECK_CLOSE(log_marginal_likelihood_ratio(rolls, 5, cj::evidence::replicate), std::log(3.0 / 8), 1e-14);
    std::array<double, 1> out{};
    cj::batch::log_marginal_likelihood_ratio(rolls, 5, cj::evidence::replicate, 1, out);
    CHECK_CLOSE(out[0], std::log(3.0 / 8), 1e-14);
    const cj::counts same{3, 2, 0, 1};
    const lazy_list<int> lazy{3, 2, 0, 1};
    CHECK(cj::frequencies(lazy) == cj::frequencies{{1, 1}, {2, 1}, {3, 1}});
    CHECK(cj::estimate_unseen(lazy).probability_of_new == 1.0 / 6);
    CHECK(cj::discovery_curve(lazy).draws() == 6);
    CHECK(cj::discovery_curve(rolls, cj::sampling_units(4)).draws() == 4);
    CHECK(cj::discovery_curve(rolls, cj::population_size(40)).draws() == 6);
    CHECK(mean(cj::posterior_categories(lazy, {.alpha = 1})) == mean(posterior_categories(same, {.alpha = 1})));
    CHECK_REFUSED("discovery_curve: census[1] must not be negative", cj::discovery_curve(std::vector{3, -2}));
    CHECK_REFUSED("marginal_likelihood_ratio: census[1] must not be negative, but is -2",
                  marginal_likelihood_ratio(std::vector{3, -2}, 5, cj::evidence::labelled));
    CHECK_REFUSED("maximum_likelihood: data[1] must not be negative", cj::maximum_likelihood(std::vector{3, -2}));
}

TEST_CASE("A brace list of two numbers is still a die where a die is allowed") {
    CHECK(cj::maximum_likelihood({1, 3}) == cj::categorical_distribution{0.25, 0.75});
    CHECK(cj::maximum_likelihood({cj::successes(1), cj::failures(3)}) == cj::bernoulli_distribution(0.25));
    CHECK(cj::counts{1, 2}.operator+=({1, 1}) == cj::counts{2, 3});
}

TEST_CASE("A list of reals that is read lazily serves as shapes and as proportions") {
    const lazy_list<double> shares{0.5, 0.3, 0.2};
    const std::vector<double> plain{0.5, 0.3, 0.2};
    CHECK(cj::dirichlet_distribution(shares).alphas() == plain);
    CHECK(cj::dirichlet_multinomial_distribution(2, shares).alphas() == plain);
    CHECK(cj::categorical_distribution(shares) == cj::categorical_distribution(plain));
    CHECK(cj::multinomial_distribution(2, shares) == cj::multinomial_distribution(2, plain));
    CHECK_CLOSE(pdf(die_prior, shares), 7.56, 1e-14);
    CHECK(cj::mean_score_distribution(die_prior, shares).scores() == plain);
    CHECK(cj::log_multivariate_beta(shares) == cj::log_multivariate_beta(plain));
    CHECK(cj::fit_beta(shares).distribution == cj::fit_beta(plain).distribution);
}

TEST_CASE("A valarray serves as a list and as an array, and its expressions as lists") {
    const std::valarray<double> twos(2.0, 2);
    CHECK(cj::dirichlet_distribution(twos * 2.0) == cj::dirichlet_distribution{4, 4});
    std::valarray<double> out(2);
    cj::batch::log_beta(twos, twos, out);
    CHECK_CLOSE(out[1], -std::log(6.0), 1e-14);
    CHECK(cj::table_view(twos, 1).rows() == 2);
}

TEST_CASE("Groups, strata, arms and rows may be read lazily") {
    const std::vector plain{seven_of(8), seven_of(100), seven_of(300)};
    owning_lazy_list<cj::trials> groups{plain[0], plain[1], plain[2]};
    const cj::beta_distribution flat(1, 1);
    CHECK(fit_beta_prior(groups).distribution == fit_beta_prior(plain).distribution);
    CHECK(log_heterogeneity_bayes_factor(flat, groups) == log_heterogeneity_bayes_factor(flat, plain));
    CHECK(shrunken_rates(groups) == shrunken_rates(plain));
    CHECK(clear_winner(groups, cj::looks::one) == 0);
    CHECK(standardised_trials(lazy_list<lazy_list<cj::trials>>{{plain[0], plain[1], plain[2]}}) == plain);

    const lazy_list<cj::beta_distribution<>> arms{{1, 1}, {2, 1}};
    CHECK_CLOSE(probability_best(arms)[1], 2.0 / 3, 1e-12);
    CHECK_CLOSE(expected_loss(arms)[1], 1.0 / 12, 1e-12);
    std::mt19937_64 engine(1);
    CHECK(thompson_draw(lazy_list<cj::beta_distribution<>>{{1, 1e9}, {1e9, 1}}, engine) == 1);
    std::array<double, 2> out{};
    cj::batch::quantile(arms, 0.25, out);
    CHECK_CLOSE(out[1], 0.5, 1e-14);

    owning_lazy_list<lazy_list<int>> rows{{2, 0, 1}, {0, 1, 0}};
    CHECK_CLOSE(cj::batch::total_log_counts_evidence(die_prior, rows),
                std::log(3.0 * 4 * 5 * 2 / (9 * 10 * 11) * 3 / 9), 1e-14);
    CHECK(cj::fit_symmetric_prior(rows).log_likelihood ==
          cj::fit_symmetric_prior({{2, 0, 1}, {0, 1, 0}}).log_likelihood);
}

TEST_CASE("A map makes a uniform Beta for a new key") {
    std::map<int, cj::beta_distribution<>> arms;
    arms[4] = posterior(arms[4], seven_of(10));
    CHECK(arms[4] == cj::beta_distribution(8, 4));
    CHECK(cj::bernoulli_distribution<>() == cj::bernoulli_distribution(0.5));
    CHECK(cj::binomial_distribution<>() == cj::binomial_distribution(1, 0.5));
}

TEST_CASE("An interval's mass is 0.95 unless another is given") {
    const cj::beta_distribution rising(2, 1);
    CHECK_CLOSE(equal_tailed_interval(rising).lower, std::sqrt(0.025), 1e-14);
    CHECK_CLOSE(highest_density_interval(rising).lower, std::sqrt(0.05), 1e-14);
    const cj::binomial_distribution tosses(100, 0.5);
    CHECK(equal_tailed_interval(tosses) == cj::interval<std::int64_t>{40, 60});
    CHECK(highest_density_interval(tosses) == highest_density_interval(tosses, 0.95));
}

TEST_CASE("A fitted Beta serves as a prior") {
    const cj::beta_fit<> fit{cj::fit_status::converged, cj::beta_distribution(1, 1), 0.5, 0};
    CHECK(posterior(fit, seven_of(10)) == cj::beta_distribution(8, 4));
    CHECK(posterior(fit, seven_of(10), 2) == cj::beta_distribution(15, 7));
    CHECK_CLOSE(log_counts_evidence(fit, seven_of(10)), -std::log(11.0), 1e-14);
    CHECK_CLOSE(log_sequence_evidence(fit, seven_of(10)), -std::log(11.0 * 120), 1e-14);
    std::array<double, 1> out{};
    cj::batch::log_counts_evidence(fit, {seven_of(10)}, out);
    CHECK_CLOSE(out[0], -std::log(11.0), 1e-14);
    CHECK_CLOSE(cj::batch::total_log_counts_evidence(fit, {seven_of(10), seven_of(9)}), -std::log(110.0), 1e-14);
    const cj::beta_fit<> none{cj::fit_status::infinite_concentration, std::nullopt, 0.5, 0};
    CHECK_REFUSED("posterior: fit has no distribution", posterior(none, seven_of(10)));
}

// The rest need parts of the standard library that only newer compilers have.

#if !defined(__clang__) || __clang_major__ >= 16 // an earlier Clang cannot compile the views of libstdc++
TEST_CASE("A fit serves wherever its distribution does") {
    const std::vector<cj::trials> groups{{cj::successes(1), cj::out_of(20)}, {cj::successes(15), cj::out_of(20)}};
    const auto fit = fit_beta_prior(groups);
    const cj::beta_distribution<> prior = fit.distribution.value();
    CHECK((predictive(fit) == predictive(prior) && predictive(fit, 9) == predictive(prior, 9)));
    CHECK(evidence_gradient(fit, {cj::successes(1), cj::out_of(20)}) == evidence_gradient(prior, groups[0]));
    CHECK(predictive_probability(fit, groups[0], true) == predictive_probability(prior, groups[0], true));
    CHECK(discount(posterior(fit, groups[1]), fit, 0) == prior);
    CHECK(log_heterogeneity_bayes_factor(fit, groups) == log_heterogeneity_bayes_factor(prior, groups));
    CHECK_REFUSED("predictive: fit has no distribution", predictive(cj::fit_beta_prior({groups[0], groups[0]})));

    const std::vector<cj::counts> rows{{9, 0, 1, 0}, {0, 0, 7, 3}, {2, 0, 2, 8}};
    const std::vector<cj::counts> narrow{{9, 1, 0}, {0, 7, 3}, {2, 2, 8}};
    const auto dice = fit_dirichlet_prior(rows);
    const cj::dirichlet_distribution<> shapes = dice.distribution.value();
    CHECK(predictive(dice, 9) == predictive(shapes, 9));
    CHECK(evidence_gradient(dice, {9, 0, 1, 0}) == evidence_gradient(shapes, narrow[0]));
    CHECK(predictive_probability(dice, rows[1], 2) == predictive_probability(shapes, narrow[1], 1));
    CHECK(predictive_probability(dice, rows[1], 1) == 0);
    CHECK(log_heterogeneity_bayes_factor(dice, rows) == log_heterogeneity_bayes_factor(shapes, narrow));
    CHECK_REFUSED("column must be below 4", predictive_probability(dice, rows[1], 4));
}

TEST_CASE("A list that can be read only once is read only once") {
    std::istringstream text("3 0 1 99");
    const std::ranges::subrange three(std::counted_iterator(std::istream_iterator<int>(text), 3),
                                      std::default_sentinel);
    CHECK(posterior(die_prior, three) == cj::dirichlet_distribution{7, 3, 3});
}

TEST_CASE("A filtered view serves as a list") {
    const std::vector<int> rolls{3, -1, 2, 1};
    const auto valid = rolls | std::views::filter([](int c) { return c >= 0; });
    CHECK(posterior(cj::dirichlet_distribution{1, 1, 1}, valid) == cj::dirichlet_distribution{4, 3, 2});
    const auto odd = [](int c) { return c % 2 == 1; };
    CHECK(cj::counts(rolls | std::views::filter(odd)) == cj::counts{3, 1});
    const std::vector<cj::counts> rows{{9, 1}, {0, 0}, {1, 7}};
    auto used = rows | std::views::filter([](const cj::counts& row) { return row.total() > 0; });
    CHECK(fit_symmetric_prior(used).distribution == fit_symmetric_prior(rows).distribution);
}
#endif

#if defined(__cpp_lib_format)
TEST_CASE("std::format gives digits that read back exactly") {
    CHECK(std::format("{}", cj::beta_distribution(0.1 + 0.2, 3)) == "beta_distribution(0.30000000000000004, 3)");
    CHECK(std::format("{}", cj::bernoulli_distribution(0.1F)) == "bernoulli_distribution(0.1)");
    CHECK(std::format("{} {}", cj::counts{3, 2}, cj::frequencies{{1, 9}}) == "counts{3, 2} frequencies{{1, 9}}");
}

TEST_CASE("A format's width is for the whole value, and its precision for each real number") {
    const cj::interval<double> range{0.123, 0.456};
    CHECK(std::format("{:*>14.2f}|", range) == "**[0.12, 0.46]|");
    CHECK(std::format("{:+.1e}", range) == "[+1.2e-01, +4.6e-01]");
    CHECK(std::format("{:05.1f}", range) == "[000.1, 000.5]");
    CHECK(std::format("{:.2f}", cj::binomial_distribution(10, 0.5)) == "binomial_distribution(10, 0.50)");
    CHECK(std::format("{:5}|", cj::looks::one) == "one  |");
    CHECK_THROWS_AS(std::vformat("{:s}", std::make_format_args(range)), std::format_error);
}
#endif

#if defined(__cpp_lib_mdspan)
TEST_CASE("An mdspan serves as a table in either layout, as a list and as an array") {
    const cj::dirichlet_distribution prior{4, 3, 2};
    const std::array by_row{2, 0, 1, 0, 1, 0};
    const std::array by_column{2, 0, 0, 1, 1, 0};
    using two_sizes = std::dextents<int, 2>;
    const double want = std::log(3.0 * 4 * 5 * 2 / (9 * 10 * 11) * 3 / 9);
    CHECK_CLOSE(cj::batch::total_log_counts_evidence(prior, std::mdspan(by_row.data(), 2, 3)), want, 1e-14);
    const std::mdspan<const int, two_sizes, std::layout_left> columns_first(by_column.data(), 2, 3);
    CHECK_CLOSE(cj::batch::total_log_counts_evidence(prior, columns_first), want, 1e-14);
    static_assert(!cj::contiguous_list<decltype(columns_first)> && !cj::any_list<decltype(columns_first)>);

    const std::layout_stride::mapping every_second(std::dextents<int, 1>(3), std::array{2});
    CHECK(posterior(prior, std::mdspan(by_column.data(), every_second)) == cj::dirichlet_distribution{6, 3, 3});
    CHECK(posterior(prior, std::mdspan(by_row.data(), 3)) == cj::dirichlet_distribution{6, 3, 3});

    std::array<double, 2> out{};
    cj::batch::log_counts_evidence(prior, columns_first, std::mdspan(out.data(), 2));
    CHECK_CLOSE(out[1], std::log(3.0 / 9), 1e-14);
}
#endif
