// Arithmetic and elementary functions without branches, lane by lane.
// This is included once for each vector type, in a namespace that defines `vec`, `multiply_add` and `has_fma`,
// and also `fused_multiply_add`, which must round only once where `has_fma` is true. Without vector code, `vec` is a
// plain double.

#if CONJUGATE_SIMD
using bits [[gnu::vector_size(sizeof(vec))]] = std::uint64_t;
CONJUGATE_INLINE bits as_bits(vec x) { return reinterpret_cast<bits>(x); }
CONJUGATE_INLINE vec as_vec(bits x) { return reinterpret_cast<vec>(x); }
#else
using bits = std::uint64_t;
CONJUGATE_INLINE bits as_bits(vec x) { return std::bit_cast<bits>(x); }
CONJUGATE_INLINE vec as_vec(bits x) { return std::bit_cast<vec>(x); }
#endif

inline constexpr std::size_t lanes = sizeof(vec) / sizeof(double);

/// x in every lane.
CONJUGATE_INLINE vec splat(double x) { return x - vec{}; }

CONJUGATE_INLINE vec abs(vec x) { return as_vec(as_bits(x) & ~as_bits(splat(-0.0))); }

// Each gives y where x is NaN.
CONJUGATE_INLINE vec smaller(vec x, vec y) { return x < y ? x : y; }
CONJUGATE_INLINE vec larger(vec x, vec y) { return x > y ? x : y; }

/// x - a b, where x and a b nearly agree, rounded only at the end.
CONJUGATE_INLINE vec minus_product(vec x, vec a, vec b) {
    if constexpr (has_fma) return fused_multiply_add(-a, b, x);
    const vec a_hi = as_vec(as_bits(a) & upper_half_mask);
    const vec b_hi = as_vec(as_bits(b) & upper_half_mask);
    return ((x - a_hi * b_hi) - a_hi * (b - b_hi) - (a - a_hi) * b_hi) - (a - a_hi) * (b - b_hi);
}

/// Nothing overflows within the lanes' bounds.
CONJUGATE_INLINE bool overflowed(vec /*sum*/) { return false; }

#include <conjugate/detail/arithmetic/compensated.ipp>
#include <conjugate/detail/arithmetic/horner.ipp>
#include <conjugate/detail/arithmetic/tracked.ipp>

/// A sum of proportions, to twice the precision. Each is cut into a multiple of 2^-40 and the rest. The first parts add
/// up exactly, and the others are too small for their rounding to show.
struct unit_sum {
    vec coarse{};
    vec fine{};

    CONJUGATE_INLINE void operator+=(vec x) {
        constexpr double rounder = 0x1p12; // its last digit is 2^-40
        const vec rounded = (x + rounder) - rounder;
        coarse += rounded;
        fine += x - rounded;
    }
};

/// Whether a comparison holds in any lane.
template <class Mask> CONJUGATE_INLINE bool any_lane(Mask holds) {
    if constexpr (std::integral<Mask>) {
        return holds != 0;
    } else {
        auto any = holds[0];
        CONJUGATE_UNROLL(8)
        for (std::size_t lane = 1; lane < lanes; ++lane) any |= holds[lane];
        return any != 0;
    }
}

/// One term where x > 0, and the other elsewhere.
CONJUGATE_INLINE tracked<vec> where_positive(vec x, const tracked<vec>& then, const tracked<vec>& otherwise) {
    return {x > 0 ? then.value : otherwise.value, x > 0 ? then.magnitude : otherwise.magnitude};
}

/// c[0] + c[1] x + ..., in two halves that the CPU works on side by side.
template <std::size_t Size> CONJUGATE_INLINE vec polynomial(const std::array<double, Size>& c, vec x) {
    return split_horner<vec>(c, x);
}

/// The bits of a double that lie below its exponent.
inline constexpr int fraction_bits = 52;

/// The k for which x / y is within a factor of 1.5 of 2^k, placed where a double has its exponent.
CONJUGATE_INLINE bits nearest_power(vec x, vec y) {
    constexpr std::uint64_t half_step = std::uint64_t{1} << (fraction_bits - 1);
    return (as_bits(x) - as_bits(y) + half_step) & (~std::uint64_t{0} << fraction_bits);
}

CONJUGATE_INLINE vec times_power(vec y, bits power) { return as_vec(as_bits(y) + power); }

/// k, from nearest_power. Its 12 bits, with their sign flipped, become the last digits of 2^52.
CONJUGATE_INLINE vec exponent_of(bits power) {
    constexpr int sign_bit = 2048;
    return as_vec((power >> fraction_bits) ^ (as_bits(splat(0x1p52)) + sign_bit)) - (0x1p52 + sign_bit);
}

/// T(w) of arithmetic/atanh_tail.hpp, for w <= 1/25.
CONJUGATE_INLINE vec small_atanh_tail(vec w) {
    // One chain is fewer steps, but without fused multiply-adds it is too long to wait for.
    return has_fma ? horner<vec>(atanh_tail_to_fifth, w) : polynomial(atanh_tail_to_fifth, w);
}

/// For |v| <= 1/5.
CONJUGATE_INLINE vec small_atanh(vec v) {
    const vec tail = small_atanh_tail(v * v);
    return multiply_add(v * (v * v), tail, v);
}

/// log(x / y) / 2 = k log(2) / 2 + atanh(v), where v = (x - 2^k y) / (x + 2^k y) is at most 1/5.
struct reduced_log {
    vec k;
    vec v;

    [[nodiscard]] CONJUGATE_INLINE vec half() const {
        return multiply_add(k, splat(std::numbers::ln2 / 2), small_atanh(v));
    }
};

/// For positive x and y.
CONJUGATE_INLINE reduced_log reduce_log(vec x, vec y) {
    const bits power = nearest_power(x, y);
    const vec scaled = times_power(y, power);
    return {exponent_of(power), (x - scaled) / (x + scaled)};
}

#if CONJUGATE_SIMD

/// log(x / y) / 2
CONJUGATE_INLINE vec half_log(vec x, vec y) { return reduce_log(x, y).half(); }

/// The same, with its relative accuracy kept near 0 by a `difference` x - y that was formed exactly.
CONJUGATE_INLINE vec half_log(vec x, vec y, vec difference) {
    const bits power = nearest_power(x, y);
    const vec scaled = times_power(y, power);
    return reduced_log{exponent_of(power), (scaled == y ? difference : x - scaled) / (x + scaled)}.half();
}

/// log(x factor / y) / 2, without the rounding of that product.
CONJUGATE_INLINE reduced_log reduce_log_of_product(vec x, vec factor, vec y) {
    const vec product = x * factor;
    const bits power = nearest_power(product, y);
    const vec scaled = times_power(y, power);
    return {exponent_of(power), -minus_product(scaled, x, factor) / (product + scaled)};
}

/// log(1 + x / y) / 2, for x >= 0 and y > 0, with its relative accuracy kept near 0.
CONJUGATE_INLINE vec half_log_growth(vec x, vec y) {
    const vec sum = x + y;
    const bits power = nearest_power(sum, y);
    const vec scaled = times_power(y, power);
    return reduced_log{exponent_of(power), (x - (scaled - y)) / (sum + scaled)}.half();
}

#else // With one lane, the C library's log is the quicker.

CONJUGATE_INLINE vec half_log(vec x, vec y) { return std::log(x / y) / 2; }

CONJUGATE_INLINE vec half_log_growth(vec x, vec y) {
    if (x == 0) return 0;
    const vec excess = x / y;
    const vec ratio = 1 + excess;
    return (std::log(ratio) + (excess - (ratio - 1)) / ratio) / 2; // corrected for the rounding of the ratio
}

CONJUGATE_INLINE vec half_log(vec x, vec y, vec difference) {
    const vec half = half_log_growth(abs(difference), smaller(x, y));
    return std::copysign(half, difference);
}

#endif

/// exp(x), for x <= 0; 0 once the result is no longer a normal number.
CONJUGATE_INLINE vec exponential(vec x) {
    constexpr double rounder = 0x1.8p52; // adding it leaves the nearest integer in the low bits
    constexpr double least_normal_log = -707;
    const vec shifted = multiply_add(x, splat(std::numbers::log2e), splat(rounder));
    const vec reduced = multiply_add(shifted - rounder, splat(-std::numbers::ln2), x);
    const vec power = times_power(polynomial(exp_series, reduced), as_bits(shifted) << fraction_bits);
    return x < least_normal_log ? vec{} : power;
}
