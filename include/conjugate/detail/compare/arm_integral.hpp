// Integrals over the rates of any Beta arms, on panels as narrow as the narrowest arm nearby. Tiny shapes spread the
// tails as far as t = logit s = 1e300, so the variable of integration is u, where |u| = log(1 + |t|).
#pragma once

#include <conjugate/detail/compare/windowed_arm.hpp>
#include <conjugate/detail/solvers/quadrature.hpp>

namespace conjugate::detail {

/// Where a panel starts. Its nodes lie further from 0.
class logit_origin {
public:
    CONJUGATE_ON_DEMAND explicit logit_origin(double t)
        : t_(t), odds_(exp(double_double(-abs(t))).parts()), log_weight_(std::log1p(abs(t)) + log_integrand_scale) {}

    [[nodiscard]] double t() const { return t_; }

    /// The point whose u is `offset` greater.
    [[nodiscard]] logistic at(double offset) const {
        const double distance = (1 + abs(t_)) * std::expm1(abs(offset));
        const compensated<double> shrink =
            2 * distance < 1 ? compensated<double>{1} + std::expm1(-distance) : compensated<double>{exp(-distance)};
        const compensated<double> odds = odds_ * shrink; // of the nearer end
        const compensated<double> lesser = odds / (odds + 1);
        const compensated<double> greater = compensated<double>{-lesser.hi, -lesser.lo} + 1;
        const double log_greater = -log_one_plus<double>(odds.hi);
        const double log_lesser = log_greater - (abs(t_) + distance);
        const double log_weight = log_weight_ + abs(offset);
        if (t_ + offset < 0) return {lesser, greater, {log_lesser, log_greater}, log_weight};
        return {greater, lesser, {log_greater, log_lesser}, log_weight};
    }

private:
    double t_;
    compensated<double> odds_; // e^-|t|
    double log_weight_;
};

/// e to the minus this has underflowed, with room to spare.
inline constexpr double log_underflow = 800;

/// Outwards from t = 0 both ways, until every tail has underflowed.
CONJUGATE_ON_DEMAND inline std::vector<panel> panels_for(std::span<const windowed_arm> arms) {
    double least_shape = 1;
    for (const windowed_arm& arm : arms) least_shape = smaller(least_shape, smaller(arm.shapes().a, arm.shapes().b));
    constexpr double least_step = 1e-11; // less than any arm asks for, and more than the spacing of t
    std::vector<panel> panels;
    for (const int direction : {-1, 1}) {
        for (double t = 0; t < log_underflow / least_shape;) {
            double step = 4 + 2 * t; // about one unit of u
            if (t < log_underflow) { // further out, no arm has a feature
                const logistic at = logit_origin(direction * t).at(0);
                for (const windowed_arm& arm : arms) step = smaller(step, arm.safe_step(at));
            }
            const double next = t + larger(step, least_step);
            panels.push_back(panel::between(direction * t, 0, direction * std::log1p((next - t) / (1 + t))));
            t = next;
        }
    }
    return panels;
}

/// The integrals over u of f(logistic, values), whose features are those of the arms.
template <class Integrands>
std::vector<double> integrate_over_arms(std::span<const windowed_arm> arms, std::size_t size, Integrands f) {
    constexpr double gauss_tolerance = 1e-10; // Kronrod's sum is then right to rounding
    logit_origin origin(0);
    std::vector<double> integrals =
        integrate(panels_for(arms), size, gauss_tolerance, [&](double t, double offset, std::span<double> values) {
            if (t != origin.t()) origin = logit_origin(t);
            f(origin.at(offset), values);
        });
    for (double& integral : integrals) integral *= exp(-log_integrand_scale);
    return integrals;
}

} // namespace conjugate::detail
