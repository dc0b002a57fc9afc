// Integrals over the rates of Beta arms. They run over t = logit s, which turns the singular ends of a density into
// smooth exponential tails, on panels as narrow as the narrowest arm nearby. Tiny shapes spread those tails as far as
// t = 1e300, so the variable of integration is u, where |u| = log(1 + |t|).
#pragma once

#include <conjugate/detail/densities/beta_quantile.hpp>
#include <conjugate/detail/solvers/quadrature.hpp>

namespace conjugate::detail {

/// The integrands are taken e^32 times too large, so that the terms of a tiny integral are not flushed to zero.
inline constexpr double log_integrand_scale = 32;

/// s = 1 / (1 + e^-t) and 1 - s, with their logs, which stay finite where they underflow. s has twice a double's
/// digits, since an arm of shape 1e20 is only 1e-10 wide.
struct logistic {
    compensated<double> s;
    compensated<double> complement;
    unit_point<double> log_s;
    double log_weight; // of dt / du, and the integrands' scale
};

/// Where a panel starts. Its nodes lie further from 0.
class logit_origin {
public:
    explicit logit_origin(double t)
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

/// An arm, seen through the window of rates x = below + (1 - below - above) s. At most one of the two is not 0.
class windowed_arm {
public:
    explicit windowed_arm(const beta_density<double>& shapes, double below = 0, double above = 0)
        : shapes_(shapes), below_(below), above_(above), width_(compensated<double>{1} + -(below + above)),
          log_width_(log_one_plus<double>(-(below + above))) {}

    [[nodiscard]] const beta_density<double>& shapes() const { return shapes_; }

    [[nodiscard]] tails<double> tails_at(const logistic& at) const {
        const place p = locate(at);
        tails<double> result = beta_tails(shapes_, p.rate, p.residual);
        result.exponent += p.log_shrink;
        return result;
    }

    /// The log of the density of u, in the integrands' scale.
    [[nodiscard]] double log_density_at(const logistic& at) const {
        const place p = locate(at);
        double result = logit_density(shapes_, p.rate, p.residual).log_probability(side::lower) + p.log_shrink;
        if (below_ > 0) result += at.log_s.x - log_distance(below_, p.rate.x, at.log_s.x);
        if (above_ > 0) result += at.log_s.y - log_distance(above_, p.rate.y, at.log_s.y);
        return result + at.log_weight;
    }

    /// How far t may move from here: a few standard deviations, or a good part of the way to the mean.
    [[nodiscard]] double safe_step(const logistic& at) const {
        constexpr double deviations = 3;
        constexpr double part_of_the_way = 0.6;
        const place p = locate(at);
        const double allowed =
            larger(deviations * sqrt(shapes_.total.hi * p.rate.x * p.rate.y), part_of_the_way * abs(p.residual));
        const double slope = shapes_.total.hi * width_.hi * at.s.hi * at.complement.hi; // of the residual; grows as e^t
        return slope > 0 && allowed > 0 ? std::log1p(allowed / slope) : infinity<double>();
    }

private:
    /// Nearer an end than this, the tail and the density are pure powers of the distance.
    static constexpr double edge = 1e-290;

    struct place {
        unit_point<double> rate; // no nearer an end than the edge
        double residual;
        double log_shrink; // the log of that power, from the edge to a point beyond it
    };

    /// log(offset + width s), given that sum if it is above the edge.
    [[nodiscard]] double log_distance(double offset, double distance, double log_s) const {
        return distance > edge ? log(distance) : log_add(log_or_minus_infinity<double>(offset), log_width_ + log_s);
    }

    [[nodiscard]] place locate(const logistic& at) const {
        const bool is_whole = below_ + above_ == 0;
        const compensated<double> x = is_whole ? at.s : width_ * at.s + below_;
        const compensated<double> y = is_whole ? at.complement : width_ * at.complement + above_;
        const double a = shapes_.a;
        const double b = shapes_.b;
        const compensated<double>& total = shapes_.total;
        if (x.hi < edge) return {{edge, 1}, a, a * (log_distance(below_, 0, at.log_s.x) - log(edge))};
        if (y.hi < edge) return {{1, edge}, -b, b * (log_distance(above_, 0, at.log_s.y) - log(edge))};
        const double residual =
            x.hi <= y.hi ? total.residual(a, x.hi) - total.hi * x.lo : total.hi * y.lo - total.residual(b, y.hi);
        return {{x.value(), y.value()}, residual, 0};
    }

    beta_density<double> shapes_;
    double below_;
    double above_;
    compensated<double> width_;
    double log_width_;
};

/// e to the minus this has underflowed, with room to spare.
inline constexpr double log_underflow = 800;

/// Outwards from t = 0 both ways, until every tail has underflowed.
inline std::vector<panel> panels_for(std::span<const windowed_arm> arms) {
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
