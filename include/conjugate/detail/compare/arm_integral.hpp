// Integrals over the rates of Beta arms. They run over t = logit s, which turns the singular ends of a density into
// smooth exponential tails, on panels as narrow as the narrowest arm nearby.
#pragma once

#include <conjugate/detail/densities/beta_quantile.hpp>
#include <conjugate/detail/solvers/quadrature.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// s = 1 / (1 + e^-t) and 1 - s, with their logs, which stay finite where they underflow.
struct logistic {
    explicit logistic(position t) : log_stretch(static_cast<double>(log(1 + abs(t)))) {
        const position small = exp(-std::min(abs(t), 1e4L));
        const double log_large = -log_one_plus<double>(static_cast<double>(small));
        s = {1 / (1 + small), small / (1 + small)};
        log_s = {log_large, log_large - static_cast<double>(abs(t))};
        if (t < 0) {
            s = s.mirrored();
            log_s = log_s.mirrored();
        }
    }

    unit_point<position> s{};
    unit_point<double> log_s{};
    double log_stretch; // of dt / du, where |u| = log(1 + |t|) is the variable of integration
};

/// An arm, seen through the window of rates x = below + (1 - below - above) s. At most one of the two is not 0.
class windowed_arm {
public:
    explicit windowed_arm(const beta_density<double>& shapes, double below = 0, double above = 0)
        : shapes_(shapes), below_(below), above_(above), width_(1.0L - below - above),
          log_width_(log_one_plus<double>(-below - above)) {}

    [[nodiscard]] const beta_density<double>& shapes() const { return shapes_; }

    [[nodiscard]] tails<double> tails_at(const logistic& at) const {
        const place p = locate(at);
        tails<double> result = beta_tails(shapes_, p.x, p.gap);
        result.exponent += p.log_shrink;
        return result;
    }

    /// The log of the density of u. That of t can underflow where it matters, since tiny shapes spread it so far.
    [[nodiscard]] double log_density_at(const logistic& at) const {
        const place p = locate(at);
        double result = logit_density(shapes_, p.x, p.gap).log_probability(side::lower) + p.log_shrink + at.log_stretch;
        if (below_ > 0) result += at.log_s.x - static_cast<double>(log(below_ + width_ * at.s.x));
        if (above_ > 0) result += at.log_s.y - static_cast<double>(log(above_ + width_ * at.s.y));
        return result;
    }

    /// How far t may move from here: three standard deviations, or a good part of the way to the mean.
    [[nodiscard]] position safe_step(const logistic& at) const {
        const place p = locate(at);
        const double allowed = std::max(3 * sqrt(shapes_.total.hi * p.x.x * p.x.y), 0.6 * abs(p.gap));
        const position rate = shapes_.total.hi * width_ * at.s.x * at.s.y; // of the gap with t; it can grow as e^t
        return rate > 0 && allowed > 0 ? std::log1p(allowed / rate) : infinity<position>();
    }

private:
    /// Nearer an end than this, the tail and the density are pure powers of the distance.
    static constexpr double edge = 1e-290;

    struct place {
        unit_point<double> x;
        double gap;
        double log_shrink; // the log of that power, from the edge to a point beyond it
    };

    [[nodiscard]] place locate(const logistic& at) const {
        const position x = below_ + width_ * at.s.x;
        const position y = above_ + width_ * at.s.y;
        const auto beyond = [&](double shape, double offset, position distance, double log_s) {
            return shape * ((offset > 0 ? static_cast<double>(log(distance)) : log_width_ + log_s) - log(edge));
        };
        if (x < edge) return {{edge, 1}, shapes_.a, beyond(shapes_.a, below_, x, at.log_s.x)};
        if (y < edge) return {{1, edge}, -shapes_.b, beyond(shapes_.b, above_, y, at.log_s.y)};
        return {
            {static_cast<double>(x), static_cast<double>(y)}, static_cast<double>(shapes_.a * y - shapes_.b * x), 0};
    }

    beta_density<double> shapes_;
    double below_;
    double above_;
    position width_;
    double log_width_;
};

/// The integrals over u of f(logistic(t), values), whose features are those of the arms.
template <class Integrands>
std::vector<double> integrate_over_arms(std::span<const windowed_arm> arms, std::size_t size, Integrands f) {
    double least_shape = 1;
    double narrowest = 0;
    for (const windowed_arm& arm : arms) {
        least_shape = std::min({least_shape, arm.shapes().a, arm.shapes().b});
        narrowest = std::max(narrowest, std::min(arm.shapes().a, arm.shapes().b));
    }
    std::vector<panel> panels;
    for (const int direction : {-1, 1}) {
        for (position t = 0; abs(t) < 800 / least_shape;) { // by then every tail has underflowed
            const logistic at(t);
            position step = 4 + 2 * abs(t);
            if (abs(t) < 800)
                for (const windowed_arm& arm : arms) step = std::min(step, arm.safe_step(at));
            const position from = direction * std::log1p(abs(t));
            t += direction * step;
            const position until = direction * std::log1p(abs(t));
            panels.push_back({std::min(from, until), std::max(from, until)});
        }
    }
    const double noise = 100 * static_cast<double>(epsilon<position>()) * sqrt(narrowest);
    return integrate(panels, size, 1e-10 + noise, [&](position u, std::span<double> values) {
        f(logistic(std::copysign(std::expm1(abs(u)), u)), values);
    });
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
