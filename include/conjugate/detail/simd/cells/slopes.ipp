// The derivatives of a log evidence, with a cell in each lane.

/// e(x) - 1 / 2x, for x >= 1. It is about 1 / 12x^2, which is too small for its cancellation to matter.
CONJUGATE_INLINE vec second_digamma_remainder(vec x) {
    return polynomial(digamma_numerator, x * x) / (x * x * polynomial(digamma_denominator, x * x));
}

/// e(x) - e(x + c). Where x is below 1, c must be whole.
CONJUGATE_INLINE vec remainder_fall_over(vec x, vec c) {
    // Below 1, e(x) = e(x + 1) + 1/x - log(1 + 1/x).
    const auto is_stepped = (x < 1) & (c > 0);
    const vec from = is_stepped ? x + 1 : x;
    const vec length = is_stepped ? c - 1 : c;
    const vec fall = length / (2 * from * (x + c)) + (second_digamma_remainder(from) - second_digamma_remainder(x + c));
    if (!any_lane(is_stepped)) return fall;
    return is_stepped ? fall + (1 / x - 2 * half_log(x + 1, x)) : fall;
}

/// See gamma/evidence_slopes.hpp.
/// Writes each shape's derivative, unless a shape is below the lanes' bounds, and returns whether it has.
template <class Cells, class Shapes>
bool store_evidence_slopes(lanes_tag, const Cells& cells, double n, const Shapes& alphas, scalar_total total,
                           double* slopes) {
    const std::size_t size = alphas.size();
    const vec if_unseen = size > lanes ? -2 * half_log_growth(splat(n), splat(total.hi)) : vec{};
    double total_fall = 0;
    // From the last window back, since the whole rides in that one, and every cell needs its fall.
    for (std::size_t windows = size / lanes + 1; windows > 0; --windows) {
        const cell_window at{(windows - 1) * lanes, size};
        const vec c = at.load(cells, n);
        vec slope = if_unseen;
        if (size <= lanes || any_lane(c > 0)) {
            const vec alpha = at.load(alphas, total.hi);
            if (any_lane(alpha < least_in_lane)) return false;
            const vec rounded = alpha * n;
            const vec excess = (minus_product(rounded, alpha, splat(n)) - minus_product(rounded, c, splat(total.hi))) +
                               at.signs(0) * c * total.lo; // c A - alpha n
            slope =
                2 * half_log((alpha + c) * total.hi, alpha * (total.hi + n), excess) + remainder_fall_over(alpha, c);
        }
        if (at.first + lanes > size) total_fall = slope[size - at.first];
        at.store(slope - total_fall, slopes);
    }
    return true;
}

/// rising_sums_past_first_few in fit/rising_sums.hpp: the score, its complement and the information.
template <class Classes>
std::array<double, 3> rising_sums_from(lanes_tag, const Classes& classes, double alpha, double first_term) {
    const vec x = splat(alpha + first_term);
    compensated<vec> score{vec{}, vec{}};
    compensated<vec> complement{vec{}, vec{}};
    vec information{};
    for (std::size_t first = 0; first < classes.size(); first += lanes) {
        vec length = splat(1);
        vec weight{};
#pragma GCC unroll 4
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (first + lane >= classes.size()) break;
            length[lane] = classes[first + lane].times - first_term;
            weight[lane] = classes[first + lane].categories;
        }
        const vec growth = 2 * half_log_growth(length, x);
        const vec fall = alpha * remainder_fall_over(x, length);
        const vec deviance = -log_saddle<saddle::mass>(x, x + length, -length).value;
        score += weight * (alpha * growth + fall);
        complement += weight * (first_term * growth + deviance - fall);
        information += weight * (alpha * alpha * length / ((x - 0.5) * (x + length - 0.5)));
    }
    return {sum_of_lanes(score.value()), sum_of_lanes(complement.value()), sum_of_lanes(information)};
}
