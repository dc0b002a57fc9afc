// Comparing arms, beside what users would write by hand.
#include "harness.hpp"
#include "peers.hpp"
#include "support/integration.hpp"

#include <conjugate/inference/compare.hpp>
#include <conjugate/random/sample.hpp>

#include <boost/math/distributions/beta.hpp>
#include <boost/math/tools/roots.hpp>

namespace {

using arm = cj::beta_distribution<>;
constexpr const char* table = "Decisions";
constexpr double tail = 0.025;

/// Successes out of 1000, under a flat prior.
arm of_1000(double successes) { return {1 + successes, 1001 - successes}; }

// True values, from Boost's distribution and quadrature.

boost::math::beta_distribution<> boosted(const arm& a) { return {a.alpha(), a.beta()}; }

/// P(a > ratio b + margin)
double true_chance(const arm& a, const arm& b, double ratio, double margin) {
    const auto integrand = [&](double x, double) {
        return pdf(boosted(b), x) * cdf(complement(boosted(a), std::clamp(ratio * x + margin, 0.0, 1.0)));
    };
    return unit_integral(integrand, 1e-14);
}

double true_upper_end(const std::function<double(double)>& chance) {
    const auto excess = [&](double x) { return chance(x) - tail; };
    return boost::math::tools::bisect(excess, 0.0, 1.0, boost::math::tools::eps_tolerance<double>()).first;
}

/// The integral of f(x) times the cdfs of the arms from `first` on.
double true_product(const std::vector<arm>& arms, std::size_t first, const std::function<double(double)>& f) {
    const auto integrand = [&](double x, double) {
        double product = f(x);
        for (std::size_t i = first; i < arms.size(); ++i) product *= cdf(boosted(arms[i]), x);
        return product;
    };
    return unit_integral(integrand, 1e-14);
}

// The peers

template <class Real> Real log_beta(Real a, Real b) { return std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b); }

/// P(A > B) for Beta(a, b) and Beta(c, d), as the sum over A's successes.
template <class Real> Real summed_chance(Real a, Real b, Real c, Real d) {
    const Real constant = std::lgamma(b + d) - std::lgamma(b) - log_beta(c, d);
    Real sum = 0;
    for (int whole = 0; whole < a; ++whole) {
        const Real i = whole;
        sum += std::exp(constant + std::lgamma(c + i) - std::lgamma(b + c + d + i) + std::lgamma(b + i) -
                        std::lgamma(1 + i));
    }
    return sum;
}

/// The chance that A wins after more trials, by one walk along the boundary in lgamma.
template <class Real> Real walked_chance_of_win(const arm& p, const arm& q, int more) {
    const auto mass = [more](const arm& now, int k) {
        return std::exp(log_beta<Real>(now.alpha() + k, now.beta() + more - k) -
                        log_beta<Real>(now.alpha(), now.beta()) - log_beta<Real>(k + 1, more - k + 1)) /
               (more + 1);
    };
    Real a = p.alpha();
    Real b = p.beta() + more;
    Real c = q.alpha();
    Real d = q.beta() + more;
    const auto swing = [&] { return std::exp(log_beta(a + c, b + d - 1) - log_beta(a, b) - log_beta(c, d)); };
    Real chance = summed_chance(a, b, c, d);
    Real beaten = 0;
    Real win = 0;
    for (int i = 0, j = 0; i <= more; ++i, ++a, --b) {
        for (; j <= more && chance >= 0.95; ++j, ++c, --d) {
            beaten += mass(q, j);
            chance -= swing() / c;
        }
        win += mass(p, i) * beaten;
        chance += swing() / a;
    }
    return win;
}

#ifdef WITH_GSL
constexpr std::size_t rounds = 10'000;

double gsl_draw(const arm& a) {
    static gsl_rng* const engine = gsl_rng_alloc(gsl_rng_mt19937);
    return gsl_ran_beta(engine, a.alpha(), a.beta());
}

/// Finds both ends, and returns the upper one.
template <class Contrast> double simulated_interval(const arm& a, const arm& b, Contrast contrast) {
    std::vector<double> draws(rounds);
    for (double& draw : draws) draw = contrast(gsl_draw(a), gsl_draw(b));
    const auto outside = static_cast<std::ptrdiff_t>(tail * rounds);
    std::nth_element(draws.begin(), draws.begin() + outside, draws.end());
    std::nth_element(draws.begin() + outside, draws.end() - outside, draws.end());
    return *(draws.end() - outside);
}

/// The mean of score(the first arm's draw, the highest draw).
template <class Score> double simulated_rounds(const std::vector<arm>& arms, Score score) {
    double sum = 0;
    for (std::size_t round = 0; round < rounds; ++round) {
        const double first = gsl_draw(arms[0]);
        double highest = first;
        for (std::size_t i = 1; i < arms.size(); ++i) highest = std::max(highest, gsl_draw(arms[i]));
        sum += score(first, highest);
    }
    return sum / rounds;
}
#endif

constexpr const char* simulation = "1e4 GSL rounds";

/// A whole call, with its relative error.
workload one_call(const std::string& name, const char* peer, const std::function<double()>& truth,
                  const std::function<double()>& ours) {
    workload work(table, name, 1, peer);
    work.truth([=](std::size_t) { return truth(); }, true).loop("conjugate", [=](std::size_t) { return ours(); });
    return work;
}

void add_two_arms() {
    const arm& a = kept(of_1000(141));
    const arm& b = kept(of_1000(120));
    const auto add_greater = [](const char* name, const arm& p, const arm& q) {
        const auto truth = [&] { return double(summed_chance<long double>(p.alpha(), p.beta(), q.alpha(), q.beta())); };
        one_call(name, "lgamma sum", truth, [&] {
            return probability_greater(p, q);
        }).loop("lgamma sum", [&](std::size_t) { return summed_chance(p.alpha(), p.beta(), q.alpha(), q.beta()); });
    };
    add_greater("probability_greater, 141 against 120 of 1000", a, b);
    add_greater("probability_greater, 3 against 1 of 10", kept(arm(4, 8)), kept(arm(2, 10)));
    add_greater("probability_greater, 20,034 against 20,119 of 45,000", kept(arm(20035, 24967)),
                kept(arm(20120, 24882)));

    [[maybe_unused]] workload lift_above = one_call(
        "probability_lift_above, 141 against 120 of 1000", simulation, [&] { return true_chance(a, b, 1.05, 0); },
        [&] { return probability_lift_above(a, b, 0.05); });
    [[maybe_unused]] workload difference = one_call(
        "difference_interval, those arms", simulation,
        [&] { return true_upper_end([&](double margin) { return true_chance(a, b, 1, margin); }); },
        [&] { return difference_interval(a, b).upper; });
    [[maybe_unused]] workload lift = one_call(
        "lift_interval, those arms", simulation,
        [&] { return true_upper_end([&](double gain) { return true_chance(a, b, 1 + gain, 0); }); },
        [&] { return lift_interval(a, b).upper; });
    const arm& none = kept(arm(0.5, 100.5));
    const arm& few = kept(arm(3.5, 97.5));
    [[maybe_unused]] workload sparse = one_call(
        "difference_interval, 3 against 0 of 100 under Beta(1/2, 1/2)", simulation,
        [&] { return true_upper_end([&](double margin) { return true_chance(few, none, 1, margin); }); },
        [&] { return difference_interval(few, none).upper; });
#ifdef WITH_GSL
    sparse.loop(simulation, [&](std::size_t) { return simulated_interval(few, none, std::minus()); });
    lift_above.loop(simulation, [&](std::size_t) {
        double above = 0;
        for (std::size_t round = 0; round < rounds; ++round) above += gsl_draw(a) > 1.05 * gsl_draw(b) ? 1 : 0;
        return above / rounds;
    });
    difference.loop(simulation, [&](std::size_t) { return simulated_interval(a, b, std::minus()); });
    lift.loop(simulation, [&](std::size_t) { return simulated_interval(a, b, std::divides()) - 1; });
#endif

    constexpr int more = 2000;
    const auto walked = [&]<class Real>(Real) {
        return double(walked_chance_of_win<Real>(a, b, more) + walked_chance_of_win<Real>(b, a, more));
    };
    one_call(
        "probability_of_decision, those arms and 2000 more", "lgamma walk", [=] { return walked(0.0L); },
        [&] { return probability_of_decision(a, b, more); })
        .loop("lgamma walk", [=](std::size_t) { return walked(0.0); });
}

void add_five_arms() {
    const auto& arms = kept(std::vector{of_1000(141), of_1000(120), of_1000(130), of_1000(125), of_1000(135)});
    [[maybe_unused]] workload best = one_call(
        "probability_best, five such arms", simulation,
        [&] { return true_product(arms, 1, [&](double x) { return pdf(boosted(arms[0]), x); }); },
        [&] { return probability_best(arms)[0]; });
    [[maybe_unused]] workload loss = one_call(
        "expected_loss, five such arms", simulation,
        [&] { return 1 - true_product(arms, 0, [](double) { return 1.0; }) - mean(boosted(arms[0])); },
        [&] { return expected_loss(arms)[0]; });
#ifdef WITH_GSL
    best.loop(simulation, [&](std::size_t) { return simulated_rounds(arms, std::equal_to()); });
    loss.loop(simulation, [&](std::size_t) { return -simulated_rounds(arms, std::minus()); });
#endif
}

} // namespace

void add_decision_workloads() {
    add_two_arms();
    add_five_arms();
}
