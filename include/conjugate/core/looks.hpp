/// @file
/// How often an experiment is looked at.
#pragma once

#include <conjugate/detail/platform/config.hpp>

namespace conjugate {

/// The more looks there are, the more chances equal arms have to seem unequal. Only you know which holds, so no
/// function has a default.
enum class looks {
    one, ///< Once, at a size or a time that was fixed before the results were seen.
    any, ///< As often as you like, stopping whenever you like.
};

} // namespace conjugate
