// Vectors of doubles: loading them, storing them, and walking an array with them.

inline constexpr std::size_t lanes = sizeof(vec) / sizeof(double);
using bits [[gnu::vector_size(sizeof(vec))]] = std::uint64_t;

CONJUGATE_LANEWISE vec splat(double x) { return x - vec{}; }
CONJUGATE_LANEWISE bits as_bits(vec x) { return reinterpret_cast<bits>(x); }
CONJUGATE_LANEWISE vec as_vec(bits x) { return reinterpret_cast<vec>(x); }
CONJUGATE_LANEWISE vec magnitude(vec x) { return as_vec(as_bits(x) & ~as_bits(splat(-0.0))); }
CONJUGATE_LANEWISE vec lesser(vec x, vec y) { return x < y ? x : y; }
CONJUGATE_LANEWISE vec greater(vec x, vec y) { return x > y ? x : y; }

/// What a formula returns in a lane that it cannot do. `fill` hands such lanes to the scalar form.
CONJUGATE_LANEWISE vec declined() { return splat(std::numeric_limits<double>::quiet_NaN()); }

/// The result, but declined wherever x > limit.
CONJUGATE_LANEWISE vec unless_above(vec result, vec x, vec limit) { return x > limit ? declined() : result; }

/// The elements that one vector covers. Past the end of the array, the last element repeats.
template <bool Whole> struct window {
    std::size_t first;
    std::size_t last;

    [[nodiscard]] CONJUGATE_LANEWISE std::size_t index(std::size_t lane) const {
        return Whole || first + lane < last ? first + lane : last;
    }

    /// {element(first), element(first + 1), ...}
    template <class Element> [[nodiscard]] CONJUGATE_LANEWISE vec gather(const Element& element) const {
        return gather(element, std::make_index_sequence<lanes>());
    }

    template <class Element, std::size_t... Lane>
    [[nodiscard]] CONJUGATE_LANEWISE vec gather(const Element& element, std::index_sequence<Lane...>) const {
        return vec{static_cast<double>(element(index(Lane)))...};
    }

    [[nodiscard]] CONJUGATE_LANEWISE vec load(const double* values) const {
        if constexpr (!Whole) return gather([values](std::size_t i) { return values[i]; });
        vec x;
        std::memcpy(&x, values + first, sizeof x);
        return x;
    }

    CONJUGATE_LANEWISE void store(vec x, double* values) const {
        if constexpr (Whole)
            std::memcpy(values + first, &x, sizeof x);
        else
            for (std::size_t i = first; i <= last; ++i) values[i] = x[i - first];
    }
};

template <bool Whole>
[[gnu::noinline]] void store_with_scalar(window<Whole> at, vec x, double* out, scalar_form scalar) {
    for (std::size_t i = at.first; i <= at.last; ++i)
        out[i] = std::isnan(x[i - at.first]) ? scalar(i) : x[i - at.first];
}

/// out[i] = formula(window), a vector at a time. Each input is read before its output is written, so they may alias.
template <class Formula>
CONJUGATE_LANEWISE void fill(std::span<double> out, scalar_form scalar, const Formula formula) {
    std::size_t i = 0;
    for (; i + lanes <= out.size(); i += lanes) {
        const window<true> at{i, i + lanes - 1};
        const vec x = formula(at);
        if (any_nan(x)) [[unlikely]]
            store_with_scalar(at, x, out.data(), scalar);
        else
            at.store(x, out.data());
    }
    if (i == out.size()) return;
    const window<false> at{i, out.size() - 1};
    store_with_scalar(at, formula(at), out.data(), scalar);
}

/// Whether every value lies in [least, most]. NaN does not.
inline bool all_within(kernels, std::span<const double> values, double least, double most) {
    bits outside{};
    std::size_t i = 0;
    for (; i + lanes <= values.size(); i += lanes) {
        const vec x = window<true>{i, 0}.load(values.data());
        outside |= as_bits(x) ^ as_bits(lesser(greater(x, splat(least)), splat(most)));
    }
    bool within = true;
    for (std::size_t lane = 0; lane < lanes; ++lane) within &= outside[lane] == 0;
    for (; i < values.size(); ++i) within &= values[i] >= least && values[i] <= most;
    return within;
}

/// The bitwise or of all the values.
inline std::uint64_t union_of_bits(kernels, std::span<const std::int64_t> values) {
    std::array<bits, 4> seen{};
    std::size_t i = 0;
    for (; i + 4 * lanes <= values.size(); i += 4 * lanes) {
#pragma GCC unroll 4
        for (std::size_t part = 0; part < 4; ++part) {
            bits next;
            std::memcpy(&next, &values[i + part * lanes], sizeof next);
            seen[part] |= next;
        }
    }
    std::uint64_t all = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) all |= (seen[0] | seen[1] | seen[2] | seen[3])[lane];
    for (; i < values.size(); ++i) all |= static_cast<std::uint64_t>(values[i]);
    return all;
}
