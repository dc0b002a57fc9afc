#include <conjugate/conjugate.hpp>

#include <cmath>
#include <iostream>

static_assert(CONJUGATE_VERSION >= 100);

int main() {
    const double ratio = marginal_likelihood_ratio(conjugate::counts{3, 2, 1}, 5, conjugate::evidence::replicate);
    std::cout << "conjugate " << CONJUGATE_VERSION_MAJOR << '.' << CONJUGATE_VERSION_MINOR << '.'
              << CONJUGATE_VERSION_PATCH << " gives " << ratio << '\n';
    return std::abs(ratio - 3.0 / 8) < 1e-14 ? 0 : 1;
}
