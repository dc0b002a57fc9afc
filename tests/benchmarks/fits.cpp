// The fits, on everyday data and on the shapes of data that are hardest for them.
#include "everyday.hpp"
#include "peers.hpp"

#include <conjugate/inference/fit.hpp>
#include <conjugate/inference/heterogeneity.hpp>
#include <conjugate/random/sample.hpp>

#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>

#include <numeric>

namespace {

constexpr const char* forty_passes = "40 passes of the loop";

std::vector<cj::trials> drawn_groups(std::size_t size, double fewest, double most) {
    inputs random;
    std::vector<cj::trials> groups;
    for (std::size_t i = 0; i < size; ++i) {
        const std::int64_t n = std::llround(random.log_uniform(fewest, most));
        groups.emplace_back(cj::successes(sample(cj::beta_binomial_distribution(n, 2.5, 7.3), random.engine)),
                            cj::out_of(n));
    }
    return groups;
}

void add_groups(const char* name, const std::vector<cj::trials>& drawn) {
    const auto& groups = kept(drawn);
    workload("Fits", name, 1, forty_passes)
        .loop(forty_passes,
              [&](std::size_t) {
                  double sum = 0;
                  for (int pass = 0; pass < 40; ++pass)
                      for (const cj::trials& group : groups)
                          sum += plain_log_beta(2.5 + pass + double(group.successes()), 7.3 + double(group.failures()));
                  return sum;
              })
        .loop("conjugate", [&](std::size_t) { return fit_beta_prior(groups).log_likelihood; });
}

void add_wide_table() {
    constexpr std::size_t rows = 10;
    constexpr std::size_t columns = 100'000;
    inputs random;
    const auto& alphas = kept(random.shapes(columns, 0.5, 20));
    const cj::dirichlet_multinomial_distribution rolls(1'000'000'000, alphas);
    std::vector<std::int64_t> drawn;
    for (std::size_t row = 0; row < rows; ++row) std::ranges::copy(sample(rolls, random.engine), back_inserter(drawn));
    const auto& cells = kept(drawn);
    workload("Fits", "fit_dirichlet_prior, 10 x 1e5 with 1e9 draws a row", 1, forty_passes)
        .loop(forty_passes,
              [&](std::size_t) {
                  double sum = 0;
                  for (int pass = 0; pass < 40; ++pass)
                      for (std::size_t i = 0; i < cells.size(); ++i)
                          sum += std::lgamma(alphas[i % columns] + pass + double(cells[i]));
                  return sum;
              })
        .loop("conjugate",
              [&](std::size_t) { return fit_dirichlet_prior(cj::table_view(cells, columns)).log_likelihood; });
}

/// The peer is Minka's (2000) fixed point, over the nonzero cells.
void add_symmetric() {
    constexpr std::size_t rows = 100;
    constexpr std::size_t columns = 1000;
    constexpr std::int64_t draws = 5000;
    inputs random;
    const cj::dirichlet_multinomial_distribution rolls(draws, std::vector(columns, 0.05));
    std::vector<std::int64_t> drawn;
    for (std::size_t row = 0; row < rows; ++row) std::ranges::copy(sample(rolls, random.engine), back_inserter(drawn));
    const auto& cells = kept(drawn);
    workload("Fits", "fit_symmetric_prior, 100 x 1000 with 5000 draws a row", 1, "a fixed point")
        .loop("a fixed point",
              [&](std::size_t) {
                  const auto digamma = [](double x) { return boost::math::digamma(x, unpromoted()); };
                  std::vector<std::int64_t> nonzero = cells;
                  std::erase(nonzero, 0);
                  double alpha = 1;
                  for (double before = 0; std::abs(alpha - before) > 1e-9 * before;) {
                      before = alpha;
                      double sum = -double(nonzero.size()) * digamma(alpha);
                      for (const std::int64_t cell : nonzero) sum += digamma(alpha + double(cell));
                      alpha *= sum / (rows * columns * (digamma(columns * alpha + draws) - digamma(columns * alpha)));
                  }
                  return alpha;
              })
        .loop("conjugate", [&](std::size_t) {
            return fit_symmetric_prior(cj::table_view(cells, columns)).distribution->alphas()[0];
        });
}

/// The first shape, by Minka's (2000) fixed point from the sums of the logs of that many rows.
double plain_fit(const std::vector<double>& log_sums, double rows) {
    const auto digamma = [](double x) { return boost::math::digamma(x, unpromoted()); };
    std::vector<double> alphas(log_sums.size(), 1);
    for (double before = 0; std::abs(alphas[0] - before) > 1e-10 * before;) {
        before = alphas[0];
        const double whole = digamma(std::reduce(alphas.begin(), alphas.end()));
        for (std::size_t j = 0; j < alphas.size(); ++j)
            alphas[j] -=
                (digamma(alphas[j]) - whole - log_sums[j] / rows) / boost::math::trigamma(alphas[j], unpromoted());
    }
    return alphas[0];
}

void add_proportions() {
    constexpr std::size_t rows = 2000;
    constexpr std::size_t columns = 10;
    inputs random;
    const auto& rates = kept_list([&] { return sample(cj::beta_distribution(2.5, 7.3), random.engine); }, rows);
    add_everyday(
        "fit_beta, 2000 proportions", [&](std::size_t) { return cj::fit_beta(rates).distribution->alpha(); },
        [&](std::size_t) {
            std::vector<double> log_sums(2);
            for (const double rate : rates) {
                log_sums[0] += std::log(rate);
                log_sums[1] += std::log(1 - rate);
            }
            return plain_fit(log_sums, rows);
        },
        "by hand", 1);

    std::vector<double> drawn;
    for (std::size_t row = 0; row < rows; ++row) {
        const cj::dirichlet_distribution die(random.shapes(columns, 0.5, 20));
        std::ranges::copy(sample(die, random.engine), back_inserter(drawn));
    }
    const auto& cells = kept(drawn);
    add_everyday(
        "fit_dirichlet, 2000 rows",
        [&](std::size_t) { return fit_dirichlet(cj::table_view(cells, columns)).distribution->alphas()[0]; },
        [&](std::size_t) {
            std::vector<double> log_sums(columns);
            for (std::size_t row = 0; row < rows; ++row)
                for (std::size_t j = 0; j < columns; ++j) log_sums[j] += std::log(cells[row * columns + j]);
            return plain_fit(log_sums, rows);
        },
        "by hand", 1);
}

void add_fit_as_prior(const std::vector<cj::trials>& drawn) {
    const auto& groups = kept(drawn);
    const auto& fit = kept(fit_beta_prior(groups));
    const auto calls_with = [&groups](const auto& prior) {
        return [&groups, &prior](std::size_t i) {
            return predictive(prior).p() + predictive_probability(prior, groups[i], true) +
                   evidence_gradient(prior, groups[i])[0] + discount(posterior(prior, groups[i]), prior, 0.9).alpha() +
                   log_heterogeneity_bayes_factor(prior, {groups[0], groups[i]});
        };
    };
    add_everyday("a fit as the prior of six calls", calls_with(fit), calls_with(*fit.distribution), "its distribution",
                 groups.size());
}

} // namespace

void add_fit_workloads() {
    add_groups("fit_beta_prior, 1e5 groups with totals from 1e6 to 1e8", drawn_groups(100'000, 1e6, 1e8));
    std::vector<cj::trials> groups = drawn_groups(10'000, 1, 1000);
    add_groups("fit_beta_prior, 1e4 groups with totals up to 1000", groups);
    groups.emplace_back(cj::successes(25'000), cj::out_of(100'001));
    add_groups("the same, and one of 100,001", groups);
    add_fit_as_prior(groups);
    add_wide_table();
    add_symmetric();
    add_proportions();
}
