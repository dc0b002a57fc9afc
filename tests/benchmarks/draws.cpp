// Our draws are from std::mt19937_64, and GSL's from its own Mersenne Twister.
#include "harness.hpp"
#include "peers.hpp"
#include "sparse_table.hpp"

#include <conjugate/batch/sample.hpp>

void add_draw_workloads() {
    static std::mt19937_64 engine;
    static const cj::beta_distribution coin(2.5, 7.3);
    static const cj::dirichlet_distribution die = sparse_prior();

    workload beta("Ratios", "Beta(2.5, 7.3) draws", 200'000, "GSL");
    workload dirichlet("Ratios", "Dirichlet draws, 100 alphas, for each share", 200'000, "GSL");
#ifdef WITH_GSL
    static gsl_rng* const generator = gsl_rng_alloc(gsl_rng_mt19937);
    beta.loop("GSL", [](std::size_t) { return gsl_ran_beta(generator, coin.alpha(), coin.beta()); });
    dirichlet.side("GSL", [](std::span<double> out) {
        for (std::size_t i = 0; i < out.size(); i += die.size())
            gsl_ran_dirichlet(generator, die.size(), die.alphas().data(), &out[i]);
    });
#endif
    beta.kernels([](isa set, auto out) { cj::detail::batch_sample(set, coin, engine, out); })
        .loop("scalar", [](std::size_t) { return sample(coin, engine); });
    dirichlet.kernels([](isa set, auto out) { cj::detail::batch_sample(set, die, engine, out); });

    workload binomial("Growth", "binomial at p = 0.3, by n", 1000, "");
    for (const int power : {3, 9, 15}) {
        const cj::binomial_distribution d(std::llround(std::pow(10, power)), 0.3);
        const std::string n = ", 1e" + std::to_string(power);
        binomial.loop("draw" + n, [d](std::size_t) { return double(sample(d, engine)); })
            .loop("quantile" + n, [d](std::size_t i) { return double(quantile(d, (double(i) + 0.5) / 1000)); });
    }
}
