// A kernel computes every lane, also those whose result it then discards, and marks a lane that it declines with NaN.
// That must not stop a program which traps floating-point exceptions.
#pragma once

#include <conjugate/detail/simd/config.hpp>

#if CONJUGATE_SIMD && defined(__x86_64__)
#include <xmmintrin.h>
#elif CONJUGATE_SIMD
#include <cfenv>
#endif

namespace conjugate::detail {

#if CONJUGATE_SIMD && defined(__x86_64__)

/// For as long as it lives, nothing traps; afterwards no invalid operation or division by zero is left on record.
/// <cfenv> would also save the x87's state, which takes longer than a short batch.
class quiet_exceptions {
public:
    quiet_exceptions() {
        if ((saved_ & _MM_MASK_MASK) != _MM_MASK_MASK) _mm_setcsr(saved_ | _MM_MASK_MASK);
    }

    ~quiet_exceptions() {
        const unsigned changed = _mm_getcsr() ^ saved_;
        if ((changed & (_MM_MASK_MASK | _MM_EXCEPT_INVALID | _MM_EXCEPT_DIV_ZERO)) != 0) _mm_setcsr(saved_);
    }

    quiet_exceptions(const quiet_exceptions&) = delete;
    quiet_exceptions& operator=(const quiet_exceptions&) = delete;

private:
    unsigned saved_ = _mm_getcsr();
};

#elif CONJUGATE_SIMD

class quiet_exceptions {
public:
    quiet_exceptions() { std::feholdexcept(&saved_); }
    ~quiet_exceptions() { std::fesetenv(&saved_); }

    quiet_exceptions(const quiet_exceptions&) = delete;
    quiet_exceptions& operator=(const quiet_exceptions&) = delete;

private:
    std::fenv_t saved_{};
};

#endif

} // namespace conjugate::detail
