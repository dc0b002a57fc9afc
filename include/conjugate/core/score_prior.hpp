/// @file
/// What many groups' scores say of the mean score of one more.
#pragma once

#include <conjugate/detail/platform/config.hpp>

#include <cstdint>
#include <vector>

namespace conjugate {

/// The result of fit_score_prior(). It is plain numbers, which can be stored and put back.
struct score_prior {
    /// The prior of groups with about as many observations. Ratings use its `alphas`, and amounts what follows them.
    struct band {
        std::int64_t least_total = 0; ///< It serves groups with this many observations, up to the next band's.
        std::vector<double> alphas;   ///< How many observations of each score of the scale are added to a group's.
        double mean = 0;              ///< The mean of the groups' true means.
        double between = 0;           ///< The standard deviation of those true means.
        double within = 0;            ///< The standard deviation of the amounts of a group whose mean is `mean`.

        /// Whether all the numbers agree.
        friend bool operator==(const band&, const band&) = default;
    };

    std::vector<double> scale; ///< The scores that a rating can have. It is empty for amounts.
    double origin = 0;         ///< What amounts are measured from: 0, or twice the lowest if that is negative.
    std::vector<band> bands;   ///< By rising `least_total`, from 0. There is one unless the means go with the sizes.

    /// Whether all the numbers agree.
    friend bool operator==(const score_prior&, const score_prior&) = default;
};

} // namespace conjugate
