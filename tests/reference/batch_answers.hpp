// A batch form's answer to a row of the tables.
#pragma once

#include "reference/scalar_answers.hpp"
#include "support/tables.hpp"

#include <conjugate/batch/binomial.hpp>
#include <conjugate/batch/densities.hpp>
#include <conjugate/batch/evidence.hpp>
#include <conjugate/batch/log_beta.hpp>
#include <conjugate/batch/marginal_likelihood_ratio.hpp>

#include <optional>

/// The first result of a batch that asks the row's question `size` times; nothing if the function has no batch form.
inline std::optional<double> batch_answer(conjugate::detail::isa set, const reference_row& row, std::size_t size) {
    namespace cj = conjugate;
    const row_arguments<double> x{row.arguments};
    const std::string& name = row.function;
    std::vector<double> results(size);
    const std::span out(results);
    const auto repeated = [&]<class T>(const std::vector<T>& values) {
        std::vector<T> all;
        for (std::size_t i = 0; i < size; ++i) all.insert(all.end(), values.begin(), values.end());
        return all;
    };
    const auto groups = [&] {
        return std::vector(size, cj::trials{cj::successes(x.whole(0)), cj::out_of(x.whole(1))});
    };

    if (name == "log_beta" && x.all.size() == 2) {
        const std::vector as(size, x[0]);
        const std::vector bs(size, x[1]);
        cj::detail::batch_log_beta(set, std::span(as), std::span(bs), out);
    } else if (name == "beta_logpdf") {
        const std::vector xs(size, x[2]);
        cj::detail::batch_logpdf(set, cj::beta_distribution(x[0], x[1]), std::span(xs), out);
    } else if (name == "binomial_logpdf") {
        cj::detail::batch_binomial_logpdf(set, x[2], groups(), out);
    } else if (name == "beta_binomial_logpdf") {
        cj::detail::batch_log_evidence(set, cj::beta_distribution(x[2], x[3]), groups(), out);
    } else if (name == "dirichlet_logpdf") {
        cj::detail::batch_logpdf(set, cj::dirichlet_distribution(x.front()),
                                 table_of(repeated(x.back()), x.all.size() / 2), out);
    } else if (name == "dirichlet_multinomial_logpdf") {
        cj::detail::batch_log_evidence(set, cj::dirichlet_distribution(x.back()),
                                       table_of(repeated(x.front<std::int64_t>()), x.all.size() / 2), out);
    } else if (name == "replicate" || name.ends_with("labelled")) {
        cj::detail::batch_log_ratio(set, x.whole(0), x.whole(1), x.whole(2), kind_of(name), x[3], out);
    } else {
        return std::nullopt;
    }
    return results[0];
}
