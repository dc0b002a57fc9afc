// The worst error of each function over the reference grid, beside the naive formula's and Boost.Math's.
#include "reference/batch_answers.hpp"
#include "support/instruction_sets.hpp"

#include <boost/math/distributions/beta.hpp>
#include <boost/math/distributions/binomial.hpp>

#include <cstdio>
#include <map>
#include <numeric>

namespace {

using list = std::vector<double>;
using answer = std::optional<double>;

double log_beta(const list& alphas) {
    double sum = -std::lgamma(std::accumulate(alphas.begin(), alphas.end(), 0.0));
    for (const double alpha : alphas) sum += std::lgamma(alpha);
    return sum;
}

double log_coefficient(const list& cells) {
    double sum = std::lgamma(std::accumulate(cells.begin(), cells.end(), 1.0));
    for (const double c : cells) sum -= std::lgamma(c + 1);
    return sum;
}

double log_monomial(const list& x, const list& powers, double less) {
    return std::inner_product(x.begin(), x.end(), powers.begin(), 0.0, std::plus(), [=](double base, double power) {
        return power == less ? 0 : (power - less) * std::log(base);
    });
}

double log_compound(const list& cells, const list& alphas) {
    list after(cells.size());
    std::transform(cells.begin(), cells.end(), alphas.begin(), after.begin(), std::plus());
    return log_coefficient(cells) + log_beta(after) - log_beta(alphas);
}

double log_rising(double x, double n) { return std::lgamma(x + n) - std::lgamma(x); }

/// sum (alpha_i - other_i) (digamma(alpha_i) - digamma(total))
double digamma_sum(const list& alphas, const list& others) {
    const double total = boost::math::digamma(std::accumulate(alphas.begin(), alphas.end(), 0.0));
    return std::inner_product(
        alphas.begin(), alphas.end(), others.begin(), 0.0, std::plus(),
        [=](double alpha, double other) { return (alpha - other) * (boost::math::digamma(alpha) - total); });
}

/// The textbook formula in std::lgamma and std::log.
answer naive(const reference_row& row) {
    const row_arguments<double> x{row.arguments};
    const std::string& name = row.function;
    if (name == "log_beta") return log_beta(x.all);
    if (name == "log_rising_factorial") return log_rising(x[0], x[1]);
    if (name == "log_multinomial_coefficient") return log_coefficient(x.all);
    if (name == "beta_logpdf") return log_monomial({x[2], 1 - x[2]}, {x[0], x[1]}, 1) - log_beta({x[0], x[1]});
    if (name == "binomial_logpdf")
        return log_coefficient({x[0], x[1] - x[0]}) + log_monomial({x[2], 1 - x[2]}, {x[0], x[1] - x[0]}, 0);
    if (name == "beta_binomial_logpdf") return log_compound({x[0], x[1] - x[0]}, {x[2], x[3]});
    if (name == "dirichlet_logpdf") return log_monomial(x.back(), x.front(), 1) - log_beta(x.front());
    if (name == "multinomial_logpdf") return log_coefficient(x.front()) + log_monomial(x.back(), x.front(), 0);
    if (name == "dirichlet_multinomial_logpdf") return log_compound(x.front(), x.back());
    if (name == "entropy") return log_beta(x.all) - digamma_sum(x.all, list(x.all.size(), 1));
    if (name == "kl_divergence") return log_beta(x.back()) - log_beta(x.front()) + digamma_sum(x.front(), x.back());
    if (name != "replicate" && !name.ends_with("labelled")) return std::nullopt;
    const double seen = name == "replicate" ? x[0] : 0;
    return log_rising(seen + x[1] * x[3], x[0]) - log_rising(seen + x[2] * x[3], x[0]) +
           (name == "unlabelled" ? log_coefficient({x[1], x[2] - x[1]}) : 0);
}

/// Boost.Math under its default policy. An exception counts as a failure.
answer boost_math(const reference_row& row) try {
    namespace bm = boost::math;
    const list& x = row.arguments;
    const std::string& name = row.function;
    if (name == "log_beta" && x.size() == 2) return std::log(bm::beta(x[0], x[1]));
    if (name == "beta_logpdf") return std::log(pdf(bm::beta_distribution<>(x[0], x[1]), x[2]));
    if (name == "binomial_logpdf") return std::log(pdf(bm::binomial(x[1], x[2]), x[0]));
    if (name == "beta_cdf") return bm::ibeta(x[0], x[1], x[2]);
    if (name == "beta_survival") return bm::ibetac(x[0], x[1], x[2]);
    if (name == "beta_logcdf") return std::log(bm::ibeta(x[0], x[1], x[2]));
    if (name == "beta_quantile") return bm::ibeta_inv(x[0], x[1], x[2]);
    if (name == "binomial_cdf") return cdf(bm::binomial(x[1], x[2]), x[0]);
    return std::nullopt;
} catch (const std::exception&) {
    return std::nan("");
}

struct worst_error {
    answer worst;
    int failures = 0; // NaN, a wrong infinity or an exception

    void add(const reference_row& row, const answer& got) {
        if (!got) return;
        const double error = row.error(*got);
        if (std::isfinite(error))
            worst = std::max(worst.value_or(0), error);
        else
            ++failures;
    }

    void print() const {
        if (worst) std::printf(" %.0e", *worst);
        if (failures > 0) std::printf(", %d fail", failures);
        std::printf(" |");
    }
};

} // namespace

int main() {
    std::map<std::string, std::pair<int, std::array<worst_error, 4>>> table;
    for (const reference_row& row : read_reference("grid.tsv")) {
        auto& [points, errors] = table[row.function];
        ++points;
        errors[0].add(row, scalar_answer<double>(row));
        for (const auto set : supported_instruction_sets()) errors[1].add(row, batch_answer(set, row, 9));
        errors[2].add(row, naive(row));
        errors[3].add(row, boost_math(row));
    }
    std::printf("| Function | Points | Scalar | Batch | Naive | Boost.Math |\n|---|---|---|---|---|---|\n");
    for (const auto& [function, result] : table) {
        std::printf("| %s | %d |", function.c_str(), result.first);
        for (const worst_error& error : result.second) error.print();
        std::printf("\n");
    }
}
