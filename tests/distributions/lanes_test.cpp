// Doubles have quicker formulas than other types: in lanes, as products, and plain. Each must agree with the general
// formula, which double_double runs here, on both sides of where it hands over.
#include "support/checks.hpp"

#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/likelihood.hpp>
#include <conjugate/random/sample.hpp>

#include <list>

using fine = cj::detail::double_double;

namespace {

void check_log(const char* what, double got, const cj::detail::tracked<fine>& want) {
    if (log_error(got, static_cast<double>(want.value)) < 1e-14) return;
    FAIL(what << " is " << got << ", off by " << static_cast<double>(got - want.value));
}

void check_die(const std::vector<double>& alphas, const std::vector<double>& betas, std::int64_t n, inputs& random) {
    using namespace cj::detail;
    const cj::dirichlet_distribution belief(alphas);
    const std::vector<double> point = sample(belief, random.engine);
    const cj::categorical_distribution die(point);
    const cj::counts rolls = sample(cj::multinomial_distribution(n, point), random.engine);
    CAPTURE(alphas, betas, point, std::vector(rolls.begin(), rolls.end()));

    const fine orders = log_arrangements<fine>(rolls, n);
    const tracked<fine> compound = log_compound_mass<fine>(rolls, n, alphas);
    const tracked<fine> multinomial = log_multinomial_mass<fine>(rolls, n, point);
    check_log("the coefficient", cj::log_multinomial_coefficient(rolls), orders);
    check_log("log B", cj::log_multivariate_beta(alphas), log_multivariate_beta_of(alphas, exact_sum<fine>(alphas)));
    check_log("the counts' evidence", log_counts_evidence(belief, rolls), compound);
    check_log("the sequence's evidence", log_sequence_evidence(belief, rolls), compound - orders);
    check_log("the multinomial", logpdf(cj::multinomial_distribution(n, point), rolls), multinomial);
    check_log("the likelihood", log_likelihood(die, rolls), multinomial - orders);
    check_log("the entropy", entropy(belief), tracked_dirichlet_entropy<fine>(alphas));
    check_log("the divergence", kl_divergence(belief, cj::dirichlet_distribution(betas)),
              tracked_dirichlet_divergence<fine>(alphas, betas));
    check_log("a rising factorial", cj::log_rising_factorial(alphas[0], n), tracked_log_rising<fine>(alphas[0], n));
    if (*std::min_element(point.begin(), point.end()) < 1e-300) return;

    const compensated<fine> total = exact_sum<fine>(alphas);
    check_log("the density", logpdf(belief, point),
              log_dirichlet_at_mean(alphas, total.hi) + log_dirichlet_over_mean(alphas, total, point));
    if (alphas.size() != 2 || point[0] == 1) return;
    const cj::beta_distribution coin(alphas[0], alphas[1]);
    check_log("the Beta", logpdf(coin, point[0]),
              beta_density<fine>(alphas[0], alphas[1]).log_at(unit_point<fine>::at(point[0])));
    check_log("the coin's evidence", log_sequence_evidence(coin, {cj::successes(rolls[0]), cj::failures(rolls[1])}),
              compound - orders);
}

} // namespace

TEST_CASE("The quick formulas agree with the general ones") {
    inputs random;
    int checked = 0;
    for (; checked < 6000; ++checked) {
        const std::size_t size = std::array<std::size_t, 8>{2, 2, 2, 3, 4, 7, 17, 40}[random.index(8)];
        const double most = std::array{3.0, 20.0, 1e3, 1e14}[random.index(4)];
        const double least = std::array{1e-6, 0.05, 1.0, most / 2}[random.index(4)];
        const auto n = static_cast<std::int64_t>(random.log_uniform(1, checked % 3 == 0 ? 1e15 : 300));
        const std::vector<double> alphas = random.shapes(size, least, most);
        check_die(alphas, random.shapes(size, least, most), n, random);
    }
    CHECK(checked == 6000);
}

TEST_CASE("A list that cannot be indexed takes the general formula") {
    CHECK_CLOSE(pdf(cj::multinomial_distribution(3, {0.5, 0.25, 0.25}), std::list{2, 1, 0}), 3.0 / 16, 1e-15);
}
