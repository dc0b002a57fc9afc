// Unqualified calls find the right function beside the standard library's names and Boost's.

#include <boost/math/distributions/beta.hpp>
#include <boost/math/distributions/binomial.hpp>

#include <algorithm>
#include <cmath>
#include <random>

using namespace std; // Before the library's headers, where it can do most harm.

#include <conjugate/conjugate.hpp>

using namespace conjugate;

int main() {
    const boost::math::beta_distribution<> theirs(2, 3);
    const beta_distribution ours(2, 3);
    mt19937 rng(1);
    const double differences[] = {
        pdf(ours, 0.25) - pdf(theirs, 0.25),
        cdf(ours, 0.25) - cdf(theirs, 0.25),
        quantile(ours, 0.25) - quantile(theirs, 0.25),
        mean(ours) - mean(theirs),
        variance(ours) - variance(theirs),
        pdf(conjugate::binomial_distribution(9, 0.3), 4) - pdf(boost::math::binomial(9, 0.3), 4),
        exp(log_beta(2.0, 3.0)) - boost::math::beta(2.0, 3.0),
        floor(sample(ours, rng)),
    };
    return all_of(begin(differences), end(differences), [](double x) { return abs(x) < 1e-13; }) ? 0 : 1;
}
