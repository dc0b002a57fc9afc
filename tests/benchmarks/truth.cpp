#include "truth.hpp"

#include <conjugate/distributions/binomial.hpp>
#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/marginal_likelihood_ratio.hpp>

#include <boost/multiprecision/cpp_bin_float.hpp>

namespace cj = conjugate;
using exact = boost::multiprecision::cpp_bin_float_50;
using beta = cj::beta_distribution<exact>;

double truth::log_beta(double a, double b) { return double(cj::log_beta(exact(a), b)); }
double truth::beta_logpdf(double a, double b, double x) { return double(logpdf(beta(a, b), x)); }
double truth::beta_cdf(double a, double b, double x) { return double(cdf(beta(a, b), x)); }
double truth::beta_quantile(double a, double b, double p) { return double(quantile(beta(a, b), p)); }

double truth::binomial_logpdf(std::int64_t k, std::int64_t n, double p) {
    return double(logpdf(cj::binomial_distribution<exact>(n, p), k));
}

double truth::log_rising_factorial(double x, std::int64_t n) { return double(cj::log_rising_factorial(exact(x), n)); }

double truth::log_sequence_evidence(const std::vector<double>& alphas, const cj::counts& data) {
    return double(cj::log_sequence_evidence(cj::dirichlet_distribution<exact>(alphas), data));
}

double truth::log_counts_evidence(const std::vector<double>& alphas, const cj::counts& data) {
    return double(cj::log_counts_evidence(cj::dirichlet_distribution<exact>(alphas), data));
}

double truth::log_replicate_ratio(std::int64_t n, std::int64_t k, std::size_t assumed) {
    return double(cj::log_marginal_likelihood_ratio(n, k, assumed, cj::evidence::replicate, exact(1)));
}
