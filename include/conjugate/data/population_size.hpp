/// @file
/// The size of the whole that a sample was taken from.
#pragma once

#include <conjugate/detail/support/checks.hpp>

namespace conjugate {

/// The number of rows of a table, or of members of a population, for a census that is a random sample of them without
/// replacement.
class population_size {
public:
    /// @throws std::domain_error unless there is at least one.
    explicit population_size(count rows) : value_(detail::checked_count("population_size", "rows", rows)) {
        if (value_ == 0) detail::fail("population_size", "rows must be at least 1, but is 0");
    }

    /// The number of rows.
    [[nodiscard]] std::int64_t value() const { return value_; }

private:
    std::int64_t value_;
};

} // namespace conjugate
