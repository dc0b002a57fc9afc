// Beta arms on a common scale s. The integrals run over t = logit s, which turns the singular ends of a density into
// smooth exponential tails.
#pragma once

#include <conjugate/detail/densities/beta_quantile.hpp>
#include <conjugate/detail/solvers/newton.hpp>

namespace conjugate::detail {

/// The integrands are taken e^32 times too large, so that the terms of a tiny integral are not flushed to zero.
inline constexpr double log_integrand_scale = 32;

/// s = 1 / (1 + e^-t) and 1 - s, with their logs, which stay finite where they underflow. s has twice a double's
/// digits, since an arm of shape 1e20 is only 1e-10 wide.
struct logistic {
    compensated<double> s;
    compensated<double> complement;
    unit_point<double> log_s;
    double log_weight; // of the integrands' scale, and of dt by the variable of integration
};

/// The log of ds by the variable of integration, in the integrands' scale.
inline double log_length(const logistic& at) { return at.log_s.x + at.log_s.y + at.log_weight; }

/// An arm as a function of s in [0, 1], where its rate is x = below + (1 - below - above) s. A margin or a lift between
/// two arms becomes a different such window for each. At most one of `below` and `above` is not 0.
class windowed_arm {
public:
    CONJUGATE_ON_DEMAND explicit windowed_arm(const beta_density<double>& shapes, double below = 0, double above = 0)
        : shapes_(shapes), below_(below), above_{above}, width_(compensated<double>{1} + -(below + above)),
          log_width_(log_one_plus<double>(-(below + above))) {}

    /// The window x = s / (1 + lift), for a finite lift >= 0.
    CONJUGATE_ON_DEMAND static windowed_arm lifted(const beta_density<double>& shapes, double lift) {
        constexpr double largest_compensated = 1e100; // products of far larger numbers would overflow when split
        const compensated<double> ratio = compensated<double>{1} + lift;
        windowed_arm arm(shapes);
        arm.width_ = lift < largest_compensated ? compensated<double>{1} / ratio : compensated<double>{1 / lift};
        arm.above_ = lift < largest_compensated ? compensated<double>{lift} / ratio : compensated<double>{1};
        arm.log_width_ = -log_one_plus<double>(lift);
        return arm;
    }

    [[nodiscard]] const beta_density<double>& shapes() const { return shapes_; }

    CONJUGATE_ON_DEMAND [[nodiscard]] tails<double> tails_at(const logistic& at) const {
        const place p = locate(at);
        tails<double> result = beta_tails(shapes_, p.rate, p.residual);
        result.exponent += p.log_shrink;
        return result;
    }

    /// The chance of a rate that is outside the window, on that side.
    CONJUGATE_ON_DEMAND [[nodiscard]] double mass_outside(side s) const {
        const double log_zero = -infinity<double>();
        if (s == side::lower) return below_ > 0 ? tails_at({{0}, {1}, {log_zero, 0}, 0}).probability(s) : 0;
        return above_.hi > 0 ? tails_at({{1}, {0}, {0, log_zero}, 0}).probability(s) : 0;
    }

    /// The slope in t of log(x^a y^b), and the slope of that, less a term that is 0 at a peak.
    [[nodiscard]] tangent log_slope_at(const unit_point<double>& s) const {
        const double x_growth = s.y * (below_ > 0 ? width_.hi * s.x / (below_ + width_.hi * s.x) : 1); // d log x / dt
        const double y_decay = s.x * (above_.hi > 0 ? width_.hi * s.y / (above_.hi + width_.hi * s.y) : 1);
        return {shapes_.a * x_growth - shapes_.b * y_decay,
                -(shapes_.a * x_growth * x_growth + shapes_.b * y_decay * y_decay)};
    }

    /// The log of the density of the variable of integration, in the integrands' scale.
    CONJUGATE_ON_DEMAND [[nodiscard]] double log_density_at(const logistic& at) const {
        const place p = locate(at);
        double result = logit_density(shapes_, p.rate, p.residual).log_probability(side::lower) + p.log_shrink;
        if (below_ > 0) result += at.log_s.x - log_distance(below_, p.rate.x, at.log_s.x);
        if (above_.hi > 0) result += at.log_s.y - log_distance(above_.hi, p.rate.y, at.log_s.y);
        return result + at.log_weight;
    }

    /// How far t may move from here: a few standard deviations, or a good part of the way to the mean.
    CONJUGATE_ON_DEMAND [[nodiscard]] double safe_step(const logistic& at) const {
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
    CONJUGATE_ON_DEMAND [[nodiscard]] double log_distance(double offset, double distance, double log_s) const {
        return distance > edge ? log(distance) : log_add(log_or_minus_infinity<double>(offset), log_width_ + log_s);
    }

    CONJUGATE_ON_DEMAND [[nodiscard]] place locate(const logistic& at) const {
        const bool is_whole = below_ + above_.hi == 0;
        const compensated<double> x = is_whole ? at.s : width_ * at.s + below_;
        const compensated<double> y = is_whole ? at.complement : width_ * at.complement + above_.hi + above_.lo;
        const double a = shapes_.a;
        const double b = shapes_.b;
        const compensated<double>& total = shapes_.total;
        if (x.hi < edge) return {{edge, 1}, a, a * (log_distance(below_, 0, at.log_s.x) - log(edge))};
        if (y.hi < edge) return {{1, edge}, -b, b * (log_distance(above_.hi, 0, at.log_s.y) - log(edge))};
        const double residual =
            x.hi <= y.hi ? total.residual(a, x.hi) - total.hi * x.lo : total.hi * y.lo - total.residual(b, y.hi);
        return {{x.value(), y.value()}, residual, 0};
    }

    beta_density<double> shapes_;
    double below_;
    compensated<double> above_;
    compensated<double> width_;
    double log_width_;
};

} // namespace conjugate::detail
