// The quantiles of many Betas, one in each lane. This is the search of densities/beta_quantile.hpp without its bracket,
// so it takes only bell-shaped Betas, whose first guess is near, and declines any lane that does not then converge.

/// A point of (0, 1) as x and y = 1 - x, of which the smaller is taken as exact.
struct lane_point {
    vec x;
    vec y;

    /// The point whose logit is greater by a moderate step.
    [[nodiscard]] CONJUGATE_INLINE lane_point moved(vec step) const {
        const vec grown = x * exponential(step);
        return {grown / (grown + y), y / (grown + y)};
    }
};

template <class Unused> struct quantile_kernels {
    /// See guess_from_normal. z is the normal deviate of the tail.
    CONJUGATE_INLINE static lane_point guess_from_normal(vec a, vec b, double z) {
        const double lambda = (z * z - 3) / 6;
        const vec first = 1 / (2 * a - 1);
        const vec second = 1 / (2 * b - 1);
        const vec inverse_h = (first + second) / 2;
        const vec w = z * square_root(inverse_h * (1 + lambda * inverse_h)) -
                      (second - first) * (lambda + (5 - 4 * inverse_h) * (1.0 / 6));
        return lane_point{a, b}.moved(-2 * w);
    }

    /// See beta_fraction in densities/incomplete_beta.hpp. A lane that has not converged is declined.
    CONJUGATE_INLINE static vec beta_fraction(vec a, vec b, lane_point at, vec residual, double tolerance) {
        constexpr int steps_in_stride = 4; // between two tests of convergence
        constexpr int most_strides = 100;
        beta_convergents<vec> fraction{a, b, at.x, at.y, residual};
        vec allowed{};
        for (int stride = 0; stride < most_strides && any_above(abs(fraction.determinant), allowed); ++stride) {
            for (int step = 0; step < steps_in_stride; ++step) fraction.advance();
            fraction.shrink_by(times_power(splat(1), nearest_power(splat(1), abs(fraction.bottom))));
            allowed = tolerance * abs(fraction.top * fraction.previous_bottom);
        }
        return unless_above(fraction.value(), abs(fraction.determinant), allowed);
    }

    /// The points where I_x(a, b) = p, for shapes of 1 or more and p <= 1/2.
    CONJUGATE_INLINE static lane_point lower_beta_quantile(vec a, vec b, double p, double z) {
        constexpr int most_rounds = 4;
        constexpr double epsilon = std::numeric_limits<double>::epsilon();
        constexpr double rough_tolerance = 1e-5; // enough for the first step, which is never the last
        constexpr double least_residual = -0.5;  // further past the mean the fraction is slow, and no median lies there
        const compensated<vec> total = compensated<vec>{a} + b;
        const vec remainder = stirling_remainder(total.hi) - stirling_remainder(a) - stirling_remainder(b);
        const vec scale = square_root(a * b / (2 * std::numbers::pi * total.hi));

        lane_point at = guess_from_normal(a, b, z);
        vec error = splat(1);
        for (int round = 0; round < most_rounds && any_above(error, splat(epsilon / 4)); ++round) {
            const vec residual = at.x <= at.y ? total.residual(a, at.x) : -total.residual(b, at.y);
            const vec fraction = beta_fraction(a, b, at, residual, round == 0 ? rough_tolerance : epsilon);
            const vec excess = remainder + log_saddle<saddle::mass>(a, total.hi * at.x, residual).value +
                               log_saddle<saddle::mass>(b, total.hi * at.y, -residual).value +
                               2 * half_log(scale * fraction, splat(p));

            // See step_to_quantile, whose r is 1 / fraction.
            const vec newton = -excess * fraction;
            const vec second = (residual * newton + excess) / 2;
            const vec curvature = total.hi * at.x * at.y * newton * newton;
            const vec third = (2 * second * (2 * second + excess) - curvature) * (1.0 / 6);
            const vec step = newton * (1 - second + 2 * second * second - third);
            const vec term_ratio = abs(second) + abs(excess) + square_root(curvature) + abs(newton);
            const vec first_omitted = term_ratio * term_ratio * term_ratio * abs(newton);
            if (round > 0) error = unless_above(first_omitted, splat(least_residual), residual);
            at = at.moved(larger(smaller(step, splat(1)), splat(-1)));
        }
        const vec declined = error <= epsilon / 4 ? vec{} : splat(std::numeric_limits<double>::quiet_NaN());
        return {at.x + declined, at.y + declined};
    }

    /// out[i] is the p-quantile of Beta(as[i], bs[i]), for 0 < p < 1. z is the normal deviate of the smaller tail.
    /// Shapes outside [least, most] are declined.
    static void quantile_kernel(const double* as, const double* bs, double p, double z, double least, double most,
                                std::span<double> out, scalar_form scalar) {
        const bool is_upper = 2 * p > 1;
        const double tail = is_upper ? 1 - p : p;
        fill(out, scalar, [=](auto at) CONJUGATE_INLINE_LAMBDA {
            const vec a = at.load(is_upper ? bs : as);
            const vec b = at.load(is_upper ? as : bs);
            const auto suits = (smaller(a, b) >= least) & (smaller(a, b) <= most) & (a + b <= most_in_lane);
            const vec declined = splat(std::numeric_limits<double>::quiet_NaN());
            if (!any_lane(suits)) return declined;
            const vec stand_in = splat(least + 1); // so that a declined lane does not hold the others up
            const lane_point point = lower_beta_quantile(suits ? a : stand_in, suits ? b : stand_in, tail, z);
            return suits ? (is_upper ? point.y : point.x) : declined;
        });
    }
};
