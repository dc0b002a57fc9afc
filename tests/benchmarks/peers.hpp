// The libraries to compare with. GSL and libRmath are optional.
#pragma once

#include <boost/math/policies/policy.hpp>

/// By default Boost.Math computes doubles in long double.
using unpromoted = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

#ifdef WITH_GSL
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sf_gamma.h>
#endif

#ifdef WITH_RMATH
// Declared here, since Rmath.h defines macros with names like these.
extern "C" {
double lbeta(double a, double b);
double dbeta(double x, double a, double b, int log);
double dbinom(double k, double n, double p, int log);
double pbeta(double x, double a, double b, int lower_tail, int log);
double pbinom(double k, double n, double p, int lower_tail, int log);
double qbinom(double q, double n, double p, int lower_tail, int log);
double qbeta(double p, double a, double b, int lower_tail, int log);
}
#endif
