// The upper tail of a mean score S, as a contour integral. Real is double: these are templates so that they cost
// nothing to compile until they are used.
//
// With independent G_i ~ Gamma(alpha_i) and the gaps d_i = score_i - t, P(S > t) = P(sum of d_i G_i > 0). That sum has
// the generating function M(s) = product of (1 - s d_i)^-alpha_i. So the tail is the integral of M(s) / (2 pi i s), up
// any path that crosses the real axis between 0 and the first branch point, 1 / max d.
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>
#include <conjugate/detail/solvers/newton.hpp>
#include <conjugate/detail/support/error.hpp>

#include <complex>
#include <optional>
#include <span>

namespace conjugate::detail {

/// One score's part in M. About the crossing point c, 1 - (c + r) gap is (1 - r rate) / height.
template <class Real> struct score_factor {
    Real alpha;
    Real gap;
    Real rate = 0;
    Real height = 0;
};

/// P(S > t), the density at t, and roughly the density's slope. The unit of length is the greatest gap.
template <class Real> struct upper_tail {
    Real chance = 0;
    Real density = 0;
    Real slope = 0;
};

/// Some of the factors of M, about a crossing point.
template <class Real> class factor_group {
public:
    using complex = std::complex<Real>;

    struct values {
        complex log_growth; // log of the product at c + r, over that at c
        complex first;      // the mean of 1 / (1 - s d_i), weighted by the alphas
        complex second;     // the mean of its square
    };

    /// Sets the factors' rates and heights. The crossing point is in units of 1 / `unit`.
    factor_group(std::span<score_factor<Real>> factors, Real unit, Real crossing) : factors_(factors) {
        for (score_factor<Real>& f : factors) {
            const Real pull = -crossing * f.gap;
            f.rate = f.gap / (unit + pull);
            f.height = unit / (unit + pull);
            total += f.alpha;
            log_at_crossing -= f.alpha * (pull > 0 ? log_growth<Real>(pull, unit) : log_one_plus<Real>(pull / unit));
        }
    }

    /// At c + r, above the real axis.
    [[nodiscard]] values at(const complex& r) const {
        constexpr Real largest_squared = 1e150;
        values sum;
        for (const score_factor<Real>& f : factors_) {
            const complex x = r * f.rate;
            const complex base(1 - x.real(), -x.imag());
            complex log_base;
            complex inverse;
            if (abs(x.imag()) < largest_squared) [[likely]] { // several times as fast as std::log and division
                const Real excess = x.real() * (x.real() - 2) + x.imag() * x.imag(); // |base|^2 - 1
                log_base = {log_one_plus<Real>(excess) / 2, angle_of(base)};
                inverse = std::conj(base) * (f.height / (1 + excess));
            } else {
                log_base = std::log(base);
                inverse = f.height / base;
            }
            sum.log_growth -= f.alpha * log_base;
            sum.first += f.alpha / total * inverse;
            sum.second += f.alpha / total * inverse * inverse;
        }
        return sum;
    }

    Real total = 0; // of the alphas
    Real log_at_crossing = 0;

private:
    /// std::arg, at a third of the cost, for a z that is not near the negative real axis.
    static Real angle_of(const complex& z) {
        if (z.real() > abs(z.imag())) return std::atan(z.imag() / z.real());
        return std::copysign(std::numbers::pi / 2, z.imag()) - std::atan(z.real() / z.imag());
    }

    std::span<const score_factor<Real>> factors_;
};

/// Where the path crosses the real axis: the saddle point of M(s) / s, so that the integrand hardly cancels.
template <class Real> struct score_saddle {
    Real crossing = 0;
    Real width = 0; // 1 / sqrt of the second derivative of the log
    Real skew = 0;  // half the third derivative of log M

    /// The first factor has the greatest gap. It counts as an alpha of at least 1, which keeps its branch point a
    /// whole width away.
    score_saddle(std::span<const score_factor<Real>> factors, Real guess) {
        const Real unit = factors[0].gap;
        const Real added_alpha = larger<Real>(1 - factors[0].alpha, 0);
        const auto imbalance = [&](Real logit) {
            crossing = 1 / (1 + exp(-logit));
            Real rising = 0; // the slope of the log is rising - falling
            Real falling = 0;
            Real curvature = 0;
            const auto add = [&](Real alpha, Real rate) {
                (rate > 0 ? rising : falling) += alpha * abs(rate);
                curvature += alpha * rate * rate;
                skew += alpha * rate * rate * rate;
            };
            add(1, -1 / crossing);
            skew = 0;
            add(added_alpha, 1 / (1 - crossing));
            for (const score_factor<Real>& f : factors) add(f.alpha, f.gap / (unit - crossing * f.gap));
            width = 1 / sqrt(curvature);
            return tangent{(falling - rising) * width, -crossing * (1 - crossing) / width};
        };
        constexpr Real least_logit = -70;   // the alphas sum to far less than e^70
        constexpr Real greatest_logit = 10; // if the saddle is beyond this, the tail has underflowed
        constexpr Real widths_off = 0.1;
        newton_root(imbalance, log(guess), least_logit, greatest_logit, widths_off); // its last trial is near enough
    }
};

/// The trapezoid rule in u along the hyperbola s = c + scale (i sinh u + lean (cosh u - 1)).
///
/// A large alpha with a small gap acts as exp(alpha d s), which oscillates on an upright path. It dies away on a path
/// that leans one way, and explodes on the other. Leaning by pi / 8, the integrand is bounded for pi / 8 on either side
/// of the path, so a step of h leaves an error near exp(-2 pi (pi / 8) / h).
///
/// M alone decays too slowly if the alphas are small. But a Dirichlet is the mixture of its posteriors after one more
/// roll, and mixing their integrands multiplies M by `first`. For the density, two rolls give A first^2 + second.
///
/// If there are `faint` factors, the result is only what they add to the tail of the `others`.
///
/// On a good path, M turns faster only as it dies away, and is negligible before it makes a full turn in one step.
/// There is no result if it turns faster than that, as it does when the lean is wrong.
template <class Real>
std::optional<upper_tail<Real>> along_hyperbola(const factor_group<Real>& faint, const factor_group<Real>& others,
                                                const score_saddle<Real>& saddle, Real lean, Real step,
                                                Real log_accuracy) {
    using complex = std::complex<Real>;
    constexpr Real widths_in_scale = 2.2; // so that no singularity is within pi / 8 of the real u axis
    constexpr Real log_slack = 2;
    constexpr Real farthest = 1e280;
    const auto size_of = [](const complex& z) { return abs(z.real()) + abs(z.imag()); };
    const Real growth = exp(step);
    const Real negligible = exp(-log_accuracy);
    const Real total = faint.total + others.total;
    const Real half_scale = widths_in_scale * saddle.width / 2;

    upper_tail<Real> sum;
    Real last_angle = 0;
    for (Real power = 1; power < farthest; power *= growth) { // e^u
        const Real sinh = half_scale * (power - 1 / power);
        const Real cosh = half_scale * (power + 1 / power);
        const complex r(lean * (cosh - 2 * half_scale), sinh);
        const complex s = saddle.crossing + r;
        const auto [log_growth, first, second] = others.at(r);
        const Real turns = abs(log_growth.imag() - last_angle) / (2 * std::numbers::pi);
        if (turns * log_accuracy > log_slack - log_growth.real()) return std::nullopt;
        last_angle = log_growth.imag();

        complex for_chance = first;
        complex for_density = others.total * first * first + second;
        complex for_slope = faint.total * for_density;
        if (faint.total > 0) { // each becomes its value with the faint factors, less its value without them
            const auto added = faint.at(r);
            const complex log_factor = faint.log_at_crossing + added.log_growth;
            const complex excess = Real(2) * std::exp(log_factor / Real(2)) * std::sinh(log_factor / Real(2));
            const complex more_first = faint.total / total * (added.first - first);
            const complex more_density = total * more_first * (first + first + more_first) +
                                         faint.total * first * first + faint.total / total * (added.second - second);
            for_chance = excess * (for_chance + more_first) + more_first;
            for_density = excess * (for_density + more_density) + more_density;
        }
        const complex weight = std::polar(exp(log_growth.real()) / (power == 1 ? 2 : 1), log_growth.imag()) *
                               complex(lean * sinh, cosh); // ds / du
        const Real length = size_of(s);
        const complex direction = s / length;
        for_chance *= weight * std::conj(direction) / (length * std::norm(direction));
        for_slope = (for_slope + total * for_density) * weight;
        for_density *= weight;
        sum.chance += for_chance.imag();
        sum.density += for_density.imag();
        if (length < sqrt(farthest)) sum.slope -= (for_slope * s).imag();
        if (size_of(for_chance) <= negligible * abs(sum.chance) &&
            size_of(for_density) <= negligible * abs(sum.density))
            break;
    }
    // The two halves of the path are mirror images.
    const Real half_log = others.log_at_crossing / 2; // in two steps, as the whole may underflow before the tail does
    const auto scaled = [root = exp(half_log), step](Real x) { return x * step / std::numbers::pi * root * root; };
    return upper_tail<Real>{scaled(sum.chance), scaled(sum.density), scaled(sum.slope)};
}

/// The tail for these factors, or what the first `faint_size` of them add to it. The first has the greatest gap.
template <class Real>
upper_tail<Real> contour_integral(std::span<score_factor<Real>> factors, std::size_t faint_size, Real saddle_guess,
                                  Real log_accuracy) {
    const Real unit = factors[0].gap;
    const score_saddle<Real> saddle(factors, saddle_guess);
    const factor_group<Real> faint(factors.first(faint_size), unit, saddle.crossing);
    const factor_group<Real> others(factors.subspan(faint_size), unit, saddle.crossing);
    if (others.log_at_crossing < log(least_normal<Real>())) return {}; // Chernoff's bound: the tail is below M(c)
    // The path of steepest descent sets out towards the skew, and nearly always stays on that side.
    const Real lean = std::copysign(std::numbers::sqrt2 - 1, saddle.skew); // tan(pi / 8)
    const Real step = std::numbers::pi * std::numbers::pi / 4 / log_accuracy;
    for (const Real shortening : {1, 2, 4, 16})
        for (const Real way : {lean, -lean})
            if (const auto tail = along_hyperbola(faint, others, saddle, way, step / shortening, log_accuracy))
                return *tail;
    fail("mean_score_distribution", "no path of integration was found; please report these alphas and scores");
}

/// The tail, for factors in falling order of gap, with gaps on both sides of 0. Its relative error is about
/// e^-log_accuracy.
///
/// A far tail may be due to a top score with a tiny alpha. It is then smaller than the integrand by that alpha, and
/// would be lost to cancellation. So such faint scores are taken off in groups, and what each adds is found by itself.
template <class Real>
upper_tail<Real> tail_of_factors(std::span<score_factor<Real>> factors, Real saddle_guess, Real log_accuracy) {
    constexpr Real most_cancellation = 50;
    constexpr Real largest_ratio = 1e50; // past this, the slope could overflow
    const Real unit = factors[0].gap;
    upper_tail<Real> sum;
    Real taken_off = 0;
    while (factors[0].gap > 0) {
        const Real limit = most_cancellation * (taken_off + factors[0].alpha);
        std::size_t faint = 0;
        for (; limit < 1 && factors[faint].gap > 0 && taken_off + factors[faint].alpha <= limit; ++faint)
            taken_off += factors[faint].alpha;
        const upper_tail<Real> part = contour_integral(factors, faint, saddle_guess, log_accuracy);
        sum.chance += part.chance;
        const Real ratio = unit / factors[0].gap;
        if (ratio < largest_ratio) sum.slope += part.slope * ratio * ratio;
        sum.density += part.density * unit / factors[0].gap;
        if (faint == 0) break;
        factors = factors.subspan(faint);
    }
    return sum;
}

} // namespace conjugate::detail
