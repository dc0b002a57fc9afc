/// @file
/// The three kinds of ratio of K categories to k.
#pragma once

#include <conjugate/detail/platform/config.hpp>

namespace conjugate {

/// What is being predicted, and from which belief.
enum class evidence {
    replicate, ///< The same counts again, from the posterior. It uses the data twice, so it is no Bayes factor.
    labelled,  ///< The counts, from the prior, with all K categories named beforehand.
    unlabelled ///< The counts, from the prior, with any k of the K being the ones seen.
};

} // namespace conjugate
