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

#include <algorithm>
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

/// How closely a tail is wanted. Its cost is a little more than proportional to `log_accuracy`.
struct tail_goal {
    double log_accuracy;     // the relative error is about e to the minus this
    double least_log = -800; // a tail whose log is below this is only bounded, which is enough once it has underflowed
};

/// P(S > t) and the density at t, both to be multiplied by e^log_scale. The unit of length is the greatest gap.
template <class Real> struct upper_tail {
    Real log_scale = -infinity<Real>();
    Real chance = 0;
    Real density = 0;
};

/// A few nodes of the path are taken together, so that a compiler can put them in one vector.
inline constexpr std::size_t nodes_at_once = 2;

template <class Real> struct complex_block {
    std::array<Real, nodes_at_once> real{};
    std::array<Real, nodes_at_once> imag{};

    std::complex<Real> operator[](std::size_t k) const { return {real[k], imag[k]}; }
};

/// Some of the factors of M, about a crossing point c.
template <class Real> class factor_group {
public:
    struct sums {
        complex_block<Real> log_step; // the log of the product, less its log at the node before
        complex_block<Real> first;    // the mean of 1 / (1 - s d_i), weighted by the alphas
        complex_block<Real> second;   // the mean of its square
    };

    /// Sets the factors' rates and heights. The crossing point is in units of 1 / `unit`.
    factor_group(std::span<score_factor<Real>> factors, Real unit, Real crossing) : factors_(factors) {
        for (score_factor<Real>& f : factors) {
            const Real pull = -crossing * f.gap; // -c d, in those units
            f.rate = f.gap / (unit + pull);
            f.height = unit / (unit + pull);
            total += f.alpha;
            log_at_crossing -= f.alpha * (pull > 0 ? log_growth<Real>(pull, unit) : log_one_plus<Real>(pull / unit));
        }
    }

    /// At the nodes c + r, each of which is `advance` past the one before. Both are given times `shrink`, which
    /// keeps their squares in range.
    ///
    /// From one node to the next, a base b = 1 - r rate changes little. So the log of the ratio is 2 atanh(v), for a
    /// v = (b - b_before) / (b + b_before) of at most 0.11. That series is far quicker than a complex log.
    [[nodiscard]] sums at(const complex_block<Real>& r, const complex_block<Real>& advance, Real shrink) const {
        sums sum;
        if (factors_.empty()) return sum;
        const Real over_total = 1 / total;
        for (const score_factor<Real>& f : factors_) {
            const Real share = f.alpha * over_total;
            for (std::size_t k = 0; k < nodes_at_once; ++k) { // in real arithmetic, as std::complex tests for NaN
                const Real x = shrink - r.real[k] * f.rate;
                const Real y = -r.imag[k] * f.rate;
                const Real scale = f.height * shrink / (x * x + y * y);
                const Real inverse_x = x * scale;
                const Real inverse_y = -y * scale;
                sum.first.real[k] += share * inverse_x;
                sum.first.imag[k] += share * inverse_y;
                sum.second.real[k] += share * (inverse_x * inverse_x - inverse_y * inverse_y);
                sum.second.imag[k] += share * 2 * inverse_x * inverse_y;

                const Real fall_x = advance.real[k] * f.rate; // b_before - b
                const Real fall_y = advance.imag[k] * f.rate;
                const Real both_x = 2 * x + fall_x;
                const Real both_y = 2 * y + fall_y;
                const Real over_norm = 1 / (both_x * both_x + both_y * both_y);
                const Real v_x = (fall_x * both_x + fall_y * both_y) * over_norm; // this is -v
                const Real v_y = (fall_y * both_x - fall_x * both_y) * over_norm;
                const auto [atanh_x, atanh_y] = short_atanh(v_x, v_y);
                sum.log_step.real[k] += 2 * f.alpha * atanh_x;
                sum.log_step.imag[k] += 2 * f.alpha * atanh_y;
            }
        }
        return sum;
    }

    Real total = 0; // of the alphas
    Real log_at_crossing = 0;

private:
    /// v + v^3 / 3 + ... + v^11 / 11, for v = x + i y. A polynomial in w = v^2 is reduced to a line, by the identity
    /// w^2 = 2 Re(w) w - |w|^2, so that it needs only real arithmetic (Knuth, The Art of Computer Programming, 4.6.4).
    CONJUGATE_INLINE static std::pair<Real, Real> short_atanh(Real x, Real y) {
        const Real w_x = x * x - y * y;
        const Real w_y = 2 * x * y;
        const Real trace = 2 * w_x;
        const Real norm = (x * x + y * y) * (x * x + y * y);
        const Real b4 = 1.0 / 9 + trace * (1.0 / 11);
        const Real b3 = (1.0 / 7 - norm * (1.0 / 11)) + trace * b4;
        const Real b2 = (1.0 / 5 - norm * b4) + trace * b3;
        const Real b1 = (1.0 / 3 - norm * b3) + trace * b2;
        const Real sum_x = (1 - norm * b2) + w_x * b1;
        const Real sum_y = w_y * b1;
        return {x * sum_x - y * sum_y, x * sum_y + y * sum_x};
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
    explicit score_saddle(std::span<const score_factor<Real>> factors) {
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
        constexpr Real greatest_logit = 30; // if the saddle is beyond this, the log of the tail is below -1e12
        constexpr Real widths_off = 0.1;
        newton_root(imbalance, 0, least_logit, greatest_logit, widths_off); // its last trial is near enough
    }
};

/// The product, without the tests for NaN that make std::complex's own slow.
template <class Real> CONJUGATE_INLINE std::complex<Real> times(std::complex<Real> z, std::complex<Real> w) {
    return {z.real() * w.real() - z.imag() * w.imag(), z.real() * w.imag() + z.imag() * w.real()};
}

/// e^z - 1, which keeps its digits near 0.
template <class Real> std::complex<Real> complex_expm1(const std::complex<Real>& z) {
    const Real growth = std::expm1(z.real());
    const std::complex<Real> half_turn = std::polar<Real>(1, z.imag() / 2);
    const Real twice_sine = 2 * (1 + growth) * half_turn.imag();
    return {growth - twice_sine * half_turn.imag(), twice_sine * half_turn.real()};
}

/// The trapezoid rule in u along the hyperbola s = c + scale (i sinh u + lean (cosh u - 1)).
///
/// A large alpha with a small gap acts as exp(alpha d s), which oscillates on an upright path. It dies away on a path
/// that leans one way, and explodes on the other. Leaning by pi / 8, the integrand is bounded for pi / 8 on either side
/// of the path, so a step of h leaves an error near exp(-2 pi (pi / 8) / h).
///
/// M alone decays too slowly if the alphas are small. But a Dirichlet is the mixture of its posteriors after one more
/// roll, and mixing their integrands multiplies M by `first`. For the density, two rolls give A first^2 + second.
///
/// `faint` factors are top scores with tiny alphas. If there are any, the result is only what they add to the tail of
/// the `others`.
///
/// On a good path, M turns faster only as it dies away, and is negligible before it makes a full turn in one step.
/// There is no result if it turns faster than that, as it does when the lean is wrong, or if it never dies away.
template <class Real>
std::optional<upper_tail<Real>> along_hyperbola(const factor_group<Real>& faint, const factor_group<Real>& others,
                                                const score_saddle<Real>& saddle, Real lean, Real step,
                                                Real log_accuracy) {
    using complex = std::complex<Real>;
    constexpr Real widths_in_scale = 2.2; // so that no singularity is within pi / 8 of the real u axis
    constexpr Real log_slack = 2;         // the log of M may first rise by this much
    constexpr Real farthest = 1e280;      // e^u would soon overflow
    const auto size_of = [](const complex& z) { return abs(z.real()) + abs(z.imag()); };
    const Real growth = exp(step);
    const Real negligible = 8 * exp(-log_accuracy); // the terms that are left out fall fast, and partly cancel
    const Real total = faint.total + others.total;
    const Real half_scale = widths_in_scale * saddle.width / 2;

    upper_tail<Real> sum;
    complex log_growth; // of the others' product, from the crossing point
    complex log_faint = faint.log_at_crossing;
    complex last;
    bool has_died = false;
    for (Real power = 1; !has_died;) { // e^u
        if (power > farthest) return std::nullopt;
        const Real shrink = 1 / sqrt(power);
        complex_block<Real> r, advance;
        std::array<complex, nodes_at_once> points, speeds; // s, and ds / du
        for (std::size_t k = 0; k < nodes_at_once; ++k, power *= growth) {
            const Real sinh = half_scale * (power - 1 / power);
            const Real cosh = half_scale * (power + 1 / power);
            const complex next(lean * (cosh - 2 * half_scale), sinh);
            r.real[k] = next.real() * shrink;
            r.imag[k] = next.imag() * shrink;
            advance.real[k] = (next - last).real() * shrink;
            advance.imag[k] = (next - last).imag() * shrink;
            last = next;
            points[k] = saddle.crossing + next;
            speeds[k] = complex(lean * sinh, power == 1 ? cosh / 2 : cosh); // both halves of the path share u = 0
        }
        const auto main = others.at(r, advance, shrink);
        const auto added = faint.at(r, advance, shrink);
        for (std::size_t k = 0; k < nodes_at_once; ++k) {
            log_growth += main.log_step[k];
            const Real turns = abs(main.log_step.imag[k]) * (std::numbers::inv_pi / 2);
            if (turns * log_accuracy > log_slack - log_growth.real()) return std::nullopt;

            const complex first = main.first[k];
            complex for_chance = first;
            complex for_density = times(others.total * first, first) + main.second[k];
            if (faint.total > 0) { // each becomes its value with the faint factors, less its value without them
                log_faint += added.log_step[k];
                const complex excess = complex_expm1(log_faint);
                const complex more_first = faint.total / total * (added.first[k] - first);
                const complex more_density = total * more_first * (first + first + more_first) +
                                             faint.total * first * first +
                                             faint.total / total * (added.second[k] - main.second[k]);
                for_chance = excess * (for_chance + more_first) + more_first;
                for_density = excess * (for_density + more_density) + more_density;
            }
            const complex weight = times(std::polar(exp(log_growth.real()), log_growth.imag()), speeds[k]);
            const complex s = points[k] * shrink;
            for_chance = times(for_chance, times(weight * shrink, std::conj(s) * (1 / std::norm(s))));
            for_density = times(for_density, weight);
            sum.chance += for_chance.imag();
            sum.density += for_density.imag();
            has_died = size_of(for_chance) <= negligible * abs(sum.chance) &&
                       size_of(for_density) <= negligible * abs(sum.density);
        }
    }
    // The two halves of the path are mirror images.
    const Real weight = step / std::numbers::pi;
    return upper_tail<Real>{others.log_at_crossing, weight * sum.chance, weight * sum.density};
}

/// The tail for these factors, or what the first `faint_size` of them add to it. The first has the greatest gap.
template <class Real>
upper_tail<Real> contour_integral(std::span<score_factor<Real>> factors, std::size_t faint_size, tail_goal goal) {
    const Real unit = factors[0].gap;
    const score_saddle<Real> saddle(factors);
    const factor_group<Real> faint(factors.first(faint_size), unit, saddle.crossing);
    const factor_group<Real> others(factors.subspan(faint_size), unit, saddle.crossing);
    if (others.log_at_crossing < goal.least_log) return {others.log_at_crossing, 1, 1}; // Chernoff's bound, M(c)
    // The path of steepest descent sets out towards the skew, and nearly always stays on that side. If it winds
    // from one side to the other, a straighter path serves, with shorter steps.
    const Real lean = std::copysign(std::numbers::sqrt2 - 1, saddle.skew); // tan(pi / 8)
    const Real step = std::numbers::pi * std::numbers::pi / 4 / goal.log_accuracy;
    for (const Real shortening : {1, 2, 4, 16})
        for (const Real way : {lean, -lean})
            if (const auto tail =
                    along_hyperbola(faint, others, saddle, way / shortening, step / shortening, goal.log_accuracy))
                return *tail;
    fail_to_converge("contour_integral");
}

/// The tail, for factors in falling order of gap, with gaps on both sides of 0.
///
/// A far tail may be due to a top score with a tiny alpha. It is then smaller than the integrand by that alpha, and
/// would be lost to cancellation. So such faint scores are taken off in groups, and what each adds is found by itself.
template <class Real> upper_tail<Real> tail_of_factors(std::span<score_factor<Real>> factors, tail_goal goal) {
    constexpr Real most_cancellation = 50;
    const Real unit = factors[0].gap;
    upper_tail<Real> sum;
    Real taken_off = 0;
    while (factors[0].gap > 0) {
        const Real limit = most_cancellation * (taken_off + factors[0].alpha);
        std::size_t faint = 0;
        for (; limit < 1 && factors[faint].gap > 0 && taken_off + factors[faint].alpha <= limit; ++faint)
            taken_off += factors[faint].alpha;
        const Real spare = log(std::clamp<Real>(1 / factors[0].alpha, 1, most_cancellation)); // for what still cancels
        const auto part = contour_integral(factors, faint, {goal.log_accuracy + spare, goal.least_log});
        const Real log_scale = larger(sum.log_scale, part.log_scale);
        const Real of_sum = exp(sum.log_scale - log_scale);
        const Real of_part = exp(part.log_scale - log_scale);
        const Real change_of_unit = smaller(unit / factors[0].gap, largest<Real>());
        sum = {log_scale, of_sum * sum.chance + of_part * part.chance,
               of_sum * sum.density + of_part * part.density * change_of_unit};
        if (faint == 0) break;
        factors = factors.subspan(faint);
    }
    return sum;
}

} // namespace conjugate::detail
