// True values, from the library in 50 digits. The tests hold that to 60-digit values from mpmath.
#pragma once

#include <conjugate/data/counts.hpp>

namespace truth {

double log_beta(double a, double b);
double beta_logpdf(double a, double b, double x);
double binomial_logpdf(std::int64_t k, std::int64_t n, double p);
double log_rising_factorial(double x, std::int64_t n);
double log_sequence_evidence(const std::vector<double>& alphas, const conjugate::counts& data);
double log_counts_evidence(const std::vector<double>& alphas, const conjugate::counts& data);
double log_replicate_ratio(std::int64_t n, std::int64_t k, std::size_t assumed);
double beta_cdf(double a, double b, double x);
double beta_quantile(double a, double b, double p);

} // namespace truth
