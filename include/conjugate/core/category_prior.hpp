/// @file
/// The prior of posterior_categories().
#pragma once

#include <conjugate/detail/platform/config.hpp>

#include <cstdint>
#include <optional>

namespace conjugate {

/// The prior over the number of categories K, and over how even they are.
struct category_prior {
    /// The symmetric Dirichlet's shape, from 1e-100 up. It must be given: no one value suits real populations.
    std::optional<double> alpha = std::nullopt;

    /// The prior mass of K goes as K^-power. From 0 to 1e6.
    double power = 1;

    /// The largest possible K, if there is one.
    std::optional<std::int64_t> max_categories = std::nullopt;
};

} // namespace conjugate
