/// @file
/// The data of a coin. Its counts are named, so that 7 out of 10 cannot be taken for 7 and 10.
#pragma once

#include <conjugate/detail/support/checks.hpp>

#include <new>

namespace conjugate {

/// A number of successes.
struct successes {
    /// @throws std::domain_error if n is negative.
    explicit successes(count n) : value(detail::checked_count("successes", "the count", n)) {}
    /// A copy.
    successes(const successes&) = default;
    /// Replaces the whole object, since its number is const.
    successes& operator=(successes other) noexcept { return *new (this) successes(other); }

    const std::int64_t value; ///< The number, which cannot change after its check.
};

/// A number of failures.
struct failures {
    /// @throws std::domain_error if n is negative.
    explicit failures(count n) : value(detail::checked_count("failures", "the count", n)) {}
    /// A copy.
    failures(const failures&) = default;
    /// Replaces the whole object, since its number is const.
    failures& operator=(failures other) noexcept { return *new (this) failures(other); }

    const std::int64_t value; ///< The number, which cannot change after its check.
};

/// A number of trials in all.
struct out_of {
    /// @throws std::domain_error if n is negative.
    explicit out_of(count n) : value(detail::checked_count("out_of", "the count", n)) {}
    /// A copy.
    out_of(const out_of&) = default;
    /// Replaces the whole object, since its number is const.
    out_of& operator=(out_of other) noexcept { return *new (this) out_of(other); }

    const std::int64_t value; ///< The number, which cannot change after its check.
};

/// The numbers of successes and of failures in a run of yes-or-no trials. A change that is refused leaves the value as
/// it was.
class trials {
public:
    /// No trials.
    trials() = default;

    /// s successes and f failures.
    /// @throws std::domain_error if their sum is past 2^63 - 1.
    trials(conjugate::successes s, conjugate::failures f) : successes_(s.value), failures_(f.value) {
        detail::checked_sum("trials", s.value, f.value);
    }

    /// s successes in n trials.
    /// @throws std::domain_error if s is more than n.
    trials(conjugate::successes s, out_of n) : successes_(s.value), failures_(n.value - s.value) {
        if (failures_ < 0) detail::fail("trials", "successes must be at most out_of = ", n.value, ", but is ", s.value);
    }

    /// Bare numbers do not compile: the second could be the failures, or the total.
    template <number First, number Second>
    trials(First, Second) = delete; // name the counts: {successes(7), out_of(10)}, or {successes(7), failures(3)}

    /// Nor does a bare second number.
    template <number Second>
    trials(conjugate::successes, Second) = delete; // name the second count too: out_of(10), or failures(3)

    /// The number of successes, s.
    [[nodiscard]] std::int64_t successes() const { return successes_; }

    /// The number of failures, f.
    [[nodiscard]] std::int64_t failures() const { return failures_; }

    /// The number of trials, n.
    [[nodiscard]] std::int64_t total() const { return successes_ + failures_; }

    /// Records one trial.
    /// @param success True or 1 for a success, false or 0 for a failure.
    /// @throws std::domain_error for any other integer, or if the total would pass 2^63 - 1.
    template <std::convertible_to<bool> Outcome>
    requires(!real<Outcome> && !std::floating_point<Outcome> &&
             !std::is_pointer_v<Outcome>) void observe(Outcome success) {
        if constexpr (integer<Outcome>) detail::checked_index("trials::observe", "success", success, 2);
        detail::checked_sum("trials::observe", total(), 1);
        if (success)
            ++successes_;
        else
            ++failures_;
    }

    /// Adds more trials.
    /// @throws std::domain_error if the total would pass 2^63 - 1.
    trials& operator+=(const trials& more) {
        detail::checked_sum("trials::operator+=", total(), more.total());
        successes_ += more.successes_;
        failures_ += more.failures_;
        return *this;
    }

    /// Takes some of the trials away.
    /// @throws std::domain_error if the part has more successes, or more failures, than this.
    trials& operator-=(const trials& part) {
        if (part.successes_ > successes_)
            detail::fail("trials::operator-=", "cannot take ", part.successes_, " successes from ", successes_);
        if (part.failures_ > failures_)
            detail::fail("trials::operator-=", "cannot take ", part.failures_, " failures from ", failures_);
        successes_ -= part.successes_;
        failures_ -= part.failures_;
        return *this;
    }

    /// Whether both counts agree.
    friend bool operator==(const trials&, const trials&) = default;

private:
    std::int64_t successes_ = 0;
    std::int64_t failures_ = 0;
};

/// The trials of both, as by `+=`.
[[nodiscard]] inline trials operator+(trials left, const trials& right) { return left += right; }

/// The trials that are left, as by `-=`.
[[nodiscard]] inline trials operator-(trials left, const trials& right) { return left -= right; }

/// A list of groups, each one a `trials`.
template <class Range>
concept group_list = any_list<Range> && std::is_same_v<element_of<Range>, trials>;

/// Groups side by side in memory.
template <class Range>
concept contiguous_groups = contiguous_list<Range> && group_list<Range>;

} // namespace conjugate
