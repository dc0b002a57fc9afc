#pragma once

#include <conjugate/core/count.hpp>

namespace conjugate {

// Named counts, so that 7 out of 10 cannot be taken for 7 and 10.

struct successes {
    explicit successes(count n) : value(n.checked("successes", "the count")) {}
    std::int64_t value;
};

struct failures {
    explicit failures(count n) : value(n.checked("failures", "the count")) {}
    std::int64_t value;
};

struct out_of {
    explicit out_of(count n) : value(n.checked("out_of", "the count")) {}
    std::int64_t value;
};

/// All that matters of a run of yes-or-no trials.
class trials {
public:
    trials() = default;

    CONJUGATE_PER_TARGET trials(conjugate::successes s, conjugate::failures f)
        : successes_(s.value), failures_(f.value) {
        detail::checked_sum("trials", s.value, f.value);
    }

    CONJUGATE_PER_TARGET trials(conjugate::successes s, out_of n) : successes_(s.value), failures_(n.value - s.value) {
        if (failures_ < 0) detail::fail("trials", "successes must be at most out_of = ", n.value, ", but is ", s.value);
    }

    [[nodiscard]] std::int64_t successes() const { return successes_; }
    [[nodiscard]] std::int64_t failures() const { return failures_; }
    [[nodiscard]] std::int64_t total() const { return successes_ + failures_; }

    /// Records one trial: true or 1 for a success, false or 0 for a failure.
    template <std::convertible_to<bool> Outcome>
    requires(!real<Outcome> && !std::is_pointer_v<Outcome>) CONJUGATE_PER_TARGET void observe(Outcome success) {
        if constexpr (integer<Outcome>) count(success).index("trials::observe", "success", 2);
        detail::checked_sum("trials::observe", total(), 1);
        ++(success ? successes_ : failures_);
    }

    CONJUGATE_PER_TARGET trials& operator+=(const trials& more) {
        detail::checked_sum("trials::operator+=", total(), more.total());
        successes_ += more.successes_;
        failures_ += more.failures_;
        return *this;
    }

    CONJUGATE_PER_TARGET trials& operator-=(const trials& part) {
        if (part.successes_ > successes_)
            detail::fail("trials::operator-=", "cannot take ", part.successes_, " successes from ", successes_);
        if (part.failures_ > failures_)
            detail::fail("trials::operator-=", "cannot take ", part.failures_, " failures from ", failures_);
        successes_ -= part.successes_;
        failures_ -= part.failures_;
        return *this;
    }

    friend bool operator==(const trials&, const trials&) = default;

private:
    std::int64_t successes_ = 0;
    std::int64_t failures_ = 0;
};

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET {

[[nodiscard]] inline trials operator+(trials left, const trials& right) { return left += right; }
[[nodiscard]] inline trials operator-(trials left, const trials& right) { return left -= right; }

} // namespace conjugate::inline CONJUGATE_TARGET

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// Trials as the two cells of a die.
inline std::array<std::int64_t, 2> cells_of(const trials& data) { return {data.successes(), data.failures()}; }

} // namespace conjugate::inline CONJUGATE_TARGET::detail
