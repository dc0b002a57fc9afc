// The elementary and special functions without branches, lane by lane, with the scalar forms' coefficients.
// This is included once for each vector type, in a namespace that defines `vec`, `multiply_add` and `has_fma`.

using bits [[gnu::vector_size(sizeof(vec))]] = std::uint64_t;

CONJUGATE_LANEWISE vec splat(double x) { return x - vec{}; }
CONJUGATE_LANEWISE bits as_bits(vec x) { return reinterpret_cast<bits>(x); }
CONJUGATE_LANEWISE vec as_vec(bits x) { return reinterpret_cast<vec>(x); }
CONJUGATE_LANEWISE vec magnitude(vec x) { return as_vec(as_bits(x) & ~as_bits(splat(-0.0))); }
CONJUGATE_LANEWISE vec lesser(vec x, vec y) { return x < y ? x : y; }
CONJUGATE_LANEWISE vec greater(vec x, vec y) { return x > y ? x : y; }

/// The result, but NaN (all bits set) wherever x > limit. That declines the lane, which then goes to the scalar form.
CONJUGATE_LANEWISE vec unless_above(vec result, vec x, vec limit) {
    return as_vec(as_bits(result) | reinterpret_cast<bits>(x > limit));
}

/// c[First] + c[First + Step] x + c[First + 2 Step] x^2 + ..., for as long as c lasts.
template <std::size_t First, std::size_t Step, std::size_t Size>
CONJUGATE_LANEWISE vec horner(const std::array<double, Size>& c, vec x) {
    if constexpr (First + Step >= Size)
        return splat(c[First]);
    else
        return multiply_add(horner<First + Step, Step>(c, x), x, splat(c[First]));
}

/// x^N, for N a power of 2.
template <std::size_t N> CONJUGATE_LANEWISE vec raised(vec x) {
    if constexpr (N == 1)
        return x;
    else
        return raised<N / 2>(x * x);
}

/// Count terms of c[First] + c[First + 1] x + ..., split in two again and again (Estrin's scheme).
template <std::size_t First, std::size_t Count, std::size_t Size>
CONJUGATE_LANEWISE vec estrin(const std::array<double, Size>& c, vec x) {
    constexpr std::size_t low = std::bit_floor(Count - 1);
    if constexpr (Count == 1)
        return splat(c[First]);
    else
        return multiply_add(estrin<First + low, Count - low>(c, x), raised<low>(x), estrin<First, low>(c, x));
}

/// c[0] + c[1] x + ..., in parts that the CPU works on side by side. With fused multiply-adds, two are enough.
template <std::size_t Size> CONJUGATE_LANEWISE vec polynomial(const std::array<double, Size>& c, vec x) {
    if constexpr (!has_fma) return estrin<0, Size>(c, x);
    return multiply_add(horner<1, 2>(c, x * x), x, horner<0, 2>(c, x * x));
}

/// x - a b, where x and a b nearly agree, rounded only at the end.
CONJUGATE_LANEWISE vec minus_product(vec x, vec a, vec b) {
    if constexpr (has_fma) return multiply_add(-a, b, x);
    const vec a_hi = as_vec(as_bits(a) & (~0ULL << 27)); // halves whose products are exact
    const vec b_hi = as_vec(as_bits(b) & (~0ULL << 27));
    return ((x - a_hi * b_hi) - a_hi * (b - b_hi) - (a - a_hi) * b_hi) - (a - a_hi) * (b - b_hi);
}

/// A sum as hi + lo (Knuth's two-sum).
struct compensated {
    vec hi;
    vec lo;

    CONJUGATE_LANEWISE void add(vec x) {
        const vec sum = hi + x;
        const vec x_part = sum - hi;
        lo += (hi - (sum - x_part)) + (x - x_part);
        hi = sum;
    }
};

/// (x.hi + x.lo) / (y.hi + y.lo)
CONJUGATE_LANEWISE compensated divide(compensated x, compensated y) {
    const vec quotient = x.hi / y.hi;
    return {quotient, (minus_product(x.hi, quotient, y.hi) + x.lo - quotient * y.lo) / y.hi};
}

/// The k for which x / y is within a factor of 1.5 of 2^k, placed where a double has its exponent.
CONJUGATE_LANEWISE bits nearest_power(vec x, vec y) { return (as_bits(x) - as_bits(y) + (1ULL << 51)) & (~0ULL << 52); }

CONJUGATE_LANEWISE vec times_power(vec y, bits power) { return as_vec(as_bits(y) + power); }

/// k, from nearest_power.
CONJUGATE_LANEWISE vec exponent_of(bits power) {
    return as_vec((power >> 52) ^ (as_bits(splat(0x1p52)) + 2048)) - (0x1p52 + 2048);
}

/// T(w) of special/atanh_tail.hpp, for w <= 1/25.
CONJUGATE_LANEWISE vec small_atanh_tail(vec w) {
    // One chain is fewer steps, but without fused multiply-adds it is too long to wait for.
    return has_fma ? horner<0, 1>(atanh_tail_to_fifth, w) : polynomial(atanh_tail_to_fifth, w);
}

/// For |v| <= 1/5.
CONJUGATE_LANEWISE vec small_atanh(vec v) {
    const vec tail = small_atanh_tail(v * v);
    return multiply_add(v * (v * v), tail, v);
}

/// log(x / y) / 2 = k log(2) / 2 + atanh(v), where v = (x - 2^k y) / (x + 2^k y) is at most 1/5.
struct reduced_log {
    vec k;
    vec v;

    [[nodiscard]] CONJUGATE_LANEWISE vec half() const {
        return multiply_add(k, splat(std::numbers::ln2 / 2), small_atanh(v));
    }
};

/// For positive x and y.
CONJUGATE_LANEWISE reduced_log reduce_log(vec x, vec y) {
    const bits power = nearest_power(x, y);
    const vec scaled = times_power(y, power);
    return {exponent_of(power), (x - scaled) / (x + scaled)};
}

/// log(x / y) / 2
CONJUGATE_LANEWISE vec half_log(vec x, vec y) { return reduce_log(x, y).half(); }

/// log(1 + x / y) / 2, for x >= 0 and y > 0, with its relative accuracy kept near 0.
CONJUGATE_LANEWISE vec half_log_growth(vec x, vec y) {
    const vec sum = x + y;
    const bits power = nearest_power(sum, y);
    const vec scaled = times_power(y, power);
    return reduced_log{exponent_of(power), (x - (scaled - y)) / (sum + scaled)}.half();
}

inline constexpr auto exp_series = inverse_factorials<13>(0, 1);

/// exp(x), for x <= 0; 0 once the result is no longer a normal number.
CONJUGATE_LANEWISE vec exponential(vec x) {
    constexpr double rounder = 0x1.8p52; // adding it leaves the nearest integer in the low bits
    const vec shifted = multiply_add(x, splat(std::numbers::log2e), splat(rounder));
    const vec rest = multiply_add(shifted - rounder, splat(-std::numbers::ln2), x);
    const vec power = times_power(polynomial(exp_series, rest), as_bits(shifted) << 52);
    return x < -707 ? vec{} : power;
}

/// delta(x), for 1 <= x <= 1e18.
CONJUGATE_LANEWISE vec stirling_remainder(vec x) {
    return horner<0, 1>(stirling_numerator, x * x) / (x * horner<0, 1>(stirling_denominator, x * x));
}

/// a log(A/S) + delta(A): the part of log_beta_of in special/log_beta.hpp that belongs to a.
CONJUGATE_LANEWISE vec log_beta_part(vec a, vec b) {
    return multiply_add(-2 * a, half_log_growth(b, a + 1), stirling_remainder(a + 1));
}

/// A value, and the total size of the terms that made it.
struct lane_estimate {
    vec value;
    vec size;

    /// The value, but declined where its terms have cancelled.
    [[nodiscard]] CONJUGATE_LANEWISE vec if_trusted() const {
        return unless_above(value, size, tolerated_cancellation * (1 + magnitude(value)));
    }
};

CONJUGATE_LANEWISE lane_estimate term(vec x) { return {x, magnitude(x)}; }
CONJUGATE_LANEWISE lane_estimate operator+(lane_estimate x, lane_estimate y) {
    return {x.value + y.value, x.size + y.size};
}

/// (x - Less) log(m / x) + gap, where gap = x - m and both are positive: log_saddle of special/deviance.hpp.
template <int Less> CONJUGATE_LANEWISE lane_estimate log_saddle(vec x, vec m, vec gap) {
    const auto near = 3 * magnitude(x - m) <= x + m;
    const bits power = near ? bits{} : nearest_power(x, m);
    const vec scaled = times_power(m, power);
    const vec v = (near ? gap : x - scaled) / (x + scaled);
    const vec tail = 2 * v * (v * v) * polynomial(atanh_tail_to_third, v * v);
    const vec log_ratio = multiply_add(exponent_of(power), splat(std::numbers::ln2), 2 * v + tail);
    const vec deviance = multiply_add(x, tail, gap * v);
    const vec value = near ? (Less == 0 ? -deviance : log_ratio - deviance) : multiply_add(Less - x, log_ratio, gap);
    return {value, magnitude(value) + (near ? vec{} : 2 * magnitude(gap))};
}

/// log_dilution of special/dilution.hpp, for u >= 1. `constant` is delta(u + n) - delta(u).
CONJUGATE_LANEWISE vec log_dilution(vec u, vec n, vec d, vec constant) {
    const vec all = u + n + d;
    const vec halves =
        (u - 0.5) * half_log_growth(n * d, u * all) - d * half_log_growth(n, u + d) - n * half_log_growth(d, u + n);
    return 2 * halves + (stirling_remainder(u + d) - stirling_remainder(all) + constant);
}
