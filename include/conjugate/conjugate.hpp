// The whole library. A narrower header, such as distributions/beta.hpp, compiles faster.
#pragma once

#include <conjugate/core/version.hpp>
#include <conjugate/data/counts.hpp>
#include <conjugate/data/table_view.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/distributions/bernoulli.hpp>
#include <conjugate/distributions/beta.hpp>
#include <conjugate/distributions/beta_binomial.hpp>
#include <conjugate/distributions/binomial.hpp>
#include <conjugate/distributions/categorical.hpp>
#include <conjugate/distributions/dirichlet.hpp>
#include <conjugate/distributions/dirichlet_multinomial.hpp>
#include <conjugate/distributions/multinomial.hpp>
#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/likelihood.hpp>
#include <conjugate/inference/marginal_likelihood_ratio.hpp>
#include <conjugate/inference/posterior.hpp>
#include <conjugate/print.hpp>
#include <conjugate/random/sample.hpp>
#include <conjugate/special/factorials.hpp>
#include <conjugate/special/log_beta.hpp>
