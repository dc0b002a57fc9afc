// Built twice, with different CPU flags. A distribution must be the same type in both.

#include <conjugate/distributions/dirichlet.hpp>

double total_density(const conjugate::beta_distribution<>& coin, const conjugate::dirichlet_distribution<>& die);

#if defined(CALLER)
int main() { return std::abs(total_density({2, 1}, {1, 1}) - 2) < 1e-14 ? 0 : 1; }
#else
double total_density(const conjugate::beta_distribution<>& coin, const conjugate::dirichlet_distribution<>& die) {
    return pdf(coin, 0.5) + pdf(die, {0.5, 0.5});
}
#endif
