// The three operations of a 256- or 512-bit `vec`. This is included once for each, in its namespace.
//
// They use builtins, since <immintrin.h> takes longer to compile than a distribution. But compilers rename builtins and
// change their arguments, and __has_builtin does not see past a target pragma. So each call is first tried in a
// requires-expression, and where none is valid the lanes are done one by one.

inline constexpr bool has_fma = true;
inline constexpr bool is_256 = sizeof(vec) == 32;
inline constexpr unsigned char all_lanes = 0xff; // the last arguments of the 512-bit builtins
inline constexpr int usual_rounding = 4;

template <class V> CONJUGATE_INLINE V multiply_add(V a, V b, V c) {
    if constexpr (requires { __builtin_elementwise_fma(a, b, c); })
        a = __builtin_elementwise_fma(a, b, c);
    else if constexpr (is_256 && requires { __builtin_ia32_vfmaddpd256(a, b, c); })
        a = __builtin_ia32_vfmaddpd256(a, b, c);
    else if constexpr (!is_256 && requires { __builtin_ia32_vfmaddpd512_mask(a, b, c, all_lanes, usual_rounding); })
        a = __builtin_ia32_vfmaddpd512_mask(a, b, c, all_lanes, usual_rounding);
    else
        for (std::size_t i = 0; i < sizeof(V) / sizeof(double); ++i) a[i] = std::fma(a[i], b[i], c[i]);
    return a;
}

template <class V> CONJUGATE_INLINE V square_root(V x) {
    if constexpr (requires { __builtin_elementwise_sqrt(x); })
        x = __builtin_elementwise_sqrt(x);
    else if constexpr (is_256 && requires { __builtin_ia32_sqrtpd256(x); })
        x = __builtin_ia32_sqrtpd256(x);
#if defined(__clang__) // nvcc knows this name with other arguments, and objects even to trying it
    else if constexpr (!is_256 && requires { __builtin_ia32_sqrtpd512(x, usual_rounding); })
        x = __builtin_ia32_sqrtpd512(x, usual_rounding);
#endif
    else if constexpr (!is_256 && requires { __builtin_ia32_sqrtpd512_mask(x, x, -1, usual_rounding); })
        x = __builtin_ia32_sqrtpd512_mask(x, x, -1, usual_rounding);
    else
        for (std::size_t i = 0; i < sizeof(V) / sizeof(double); ++i) x[i] = std::sqrt(x[i]);
    return x;
}

template <class V> CONJUGATE_INLINE bool any_nan(V x) {
    constexpr int unordered = 3;
    bool any = false;
    if constexpr (is_256 && requires { __builtin_ia32_movmskpd256(__builtin_ia32_cmppd256(x, x, unordered)); })
        any = __builtin_ia32_movmskpd256(__builtin_ia32_cmppd256(x, x, unordered)) != 0;
    else if constexpr (!is_256 &&
                       requires { __builtin_ia32_cmppd512_mask(x, x, unordered, all_lanes, usual_rounding); })
        any = __builtin_ia32_cmppd512_mask(x, x, unordered, all_lanes, usual_rounding) != 0;
    else
        for (std::size_t i = 0; i < sizeof(V) / sizeof(double); ++i) any |= std::isnan(x[i]);
    return any;
}

#include <conjugate/detail/simd/arrays.ipp>
