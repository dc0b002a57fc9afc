// A fitted Beta as a prior.
#pragma once

#include <conjugate/inference/fit_result.hpp>

namespace conjugate::detail {

/// The distribution, or an error if the fit found none.
template <class Real> const beta_distribution<Real>& fitted_prior(const char* function, const beta_fit<Real>& fit) {
    if (!fit.distribution)
        fail(function, "fit has no distribution, since its status is not converged; "
                       "shrunken_rates gives each group's rate for any counts");
    return *fit.distribution;
}

} // namespace conjugate::detail
