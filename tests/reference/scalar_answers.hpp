// The library's answer to a row of the tables, in any number type.
#pragma once

#include "reference/table.hpp"

#include <conjugate/distributions/dirichlet_multinomial.hpp>
#include <conjugate/distributions/multinomial.hpp>
#include <conjugate/inference/marginal_likelihood_ratio.hpp>

inline conjugate::evidence kind_of(const std::string& name) {
    using conjugate::evidence;
    return name == "replicate" ? evidence::replicate : name == "labelled" ? evidence::labelled : evidence::unlabelled;
}

template <class Real> Real scalar_answer(const reference_row& row) {
    namespace cj = conjugate;
    const row_arguments<Real> x{row.arguments};
    const std::string& name = row.function;
    const auto beta = [&](std::size_t i = 0) { return cj::beta_distribution<Real>(x[i], x[i + 1]); };
    const auto binomial = [&] { return cj::binomial_distribution<Real>(x.whole(1), x[2]); };
    const auto beta_binomial = [&] { return cj::beta_binomial_distribution<Real>(x.whole(1), x[2], x[3]); };
    const auto cells = [&] { return cj::counts(x.template front<std::int64_t>()); };
    using dirichlet = cj::dirichlet_distribution<Real>;

    if (name == "log_beta") return x.all.size() == 2 ? cj::log_beta(x[0], x[1]) : cj::log_multivariate_beta(x.list());
    if (name == "log_rising_factorial") return cj::log_rising_factorial(x[0], x.whole(1));
    if (name == "log_multinomial_coefficient")
        return cj::log_multinomial_coefficient<Real>(x.template list<std::int64_t>());
    if (name == "beta_logpdf") return logpdf(beta(), x[2]);
    if (name == "binomial_logpdf") return logpdf(binomial(), x.whole(0));
    if (name == "beta_binomial_logpdf") return logpdf(beta_binomial(), x.whole(0));
    if (name == "dirichlet_logpdf") return logpdf(dirichlet(x.front()), x.back());
    if (name == "multinomial_logpdf") return logpdf(cj::multinomial_distribution(cells().total(), x.back()), cells());
    if (name == "dirichlet_multinomial_logpdf")
        return logpdf(cj::dirichlet_multinomial_distribution(cells().total(), x.back()), cells());
    if (name == "beta_cdf") return cdf(beta(), x[2]);
    if (name == "beta_survival") return survival(beta(), x[2]);
    if (name == "beta_logcdf") return logcdf(beta(), x[2]);
    if (name == "beta_quantile") return quantile(beta(), x[2]);
    if (name == "binomial_cdf") return cdf(binomial(), x.whole(0));
    if (name == "beta_binomial_cdf") return cdf(beta_binomial(), x.whole(0));
    if (name == "entropy") return x.all.size() == 2 ? entropy(beta()) : entropy(dirichlet(x.list()));
    if (name == "kl_divergence")
        return x.all.size() == 4 ? kl_divergence(beta(), beta(2))
                                 : kl_divergence(dirichlet(x.front()), dirichlet(x.back()));
    return cj::log_marginal_likelihood_ratio(x.whole(0), x.whole(1), x.whole(2), kind_of(name), x[3]);
}
