// Printing with <<, in the form that would construct the value. Numbers follow the stream's own settings.
#pragma once

#include <conjugate/data/frequencies.hpp>
#include <conjugate/data/table_view.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/distributions/dirichlet_multinomial.hpp>
#include <conjugate/distributions/multinomial.hpp>
#include <conjugate/inference/fit_result.hpp>
#include <conjugate/inference/marginal_likelihood_ratio.hpp>

#include <ostream>
#include <sstream>

namespace conjugate::inline CONJUGATE_TARGET::detail {

template <class Part> void write(std::ostream& out, const Part& part) {
    if constexpr (std::ranges::range<Part> && !std::is_array_v<Part>) {
        const char* separator = "";
        out << '{';
        for (const auto& value : part) write(out << std::exchange(separator, ", "), value);
        out << '}';
    } else if constexpr (integer<Part>) {
        out << +part; // an 8-bit count is no character
    } else {
        out << part;
    }
}

/// Writes the parts as one field, so that std::setw applies to the whole.
template <class... Parts> std::ostream& print(std::ostream& out, const Parts&... parts) {
    std::ostringstream text;
    text.flags(out.flags());
    text.precision(out.precision());
    text.imbue(out.getloc());
    (write(text, parts), ...);
    return out << text.str();
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

inline std::ostream& operator<<(std::ostream& out, const trials& data) {
    return detail::print(out, "trials{successes(", data.successes(), "), failures(", data.failures(), ")}");
}

inline std::ostream& operator<<(std::ostream& out, const counts& data) { return detail::print(out, "counts", data); }

inline std::ostream& operator<<(std::ostream& out, const frequencies& data) {
    std::vector<std::array<std::int64_t, 2>> classes;
    for (const auto [times, categories] : data) classes.push_back({times, categories});
    return detail::print(out, "frequencies", classes);
}

template <class Cell> std::ostream& operator<<(std::ostream& out, const table_view<Cell>& table) {
    return detail::print(out, "table_view(", table.values(), ", ", table.columns(), ")");
}

template <class T> std::ostream& operator<<(std::ostream& out, const interval<T>& range) {
    return detail::print(out, "[", range.lower, ", ", range.upper, "]");
}

template <class Real> std::ostream& operator<<(std::ostream& out, const bernoulli_distribution<Real>& d) {
    return detail::print(out, "bernoulli_distribution(", d.p(), ")");
}

template <class Real> std::ostream& operator<<(std::ostream& out, const binomial_distribution<Real>& d) {
    return detail::print(out, "binomial_distribution(", d.n(), ", ", d.p(), ")");
}

template <class Real> std::ostream& operator<<(std::ostream& out, const categorical_distribution<Real>& d) {
    return detail::print(out, "categorical_distribution(", d.probabilities(), ")");
}

template <class Real> std::ostream& operator<<(std::ostream& out, const multinomial_distribution<Real>& d) {
    return detail::print(out, "multinomial_distribution(", d.n(), ", ", d.probabilities(), ")");
}

template <class Real> std::ostream& operator<<(std::ostream& out, const beta_distribution<Real>& d) {
    return detail::print(out, "beta_distribution(", d.alpha(), ", ", d.beta(), ")");
}

template <class Real> std::ostream& operator<<(std::ostream& out, const beta_binomial_distribution<Real>& d) {
    return detail::print(out, "beta_binomial_distribution(", d.n(), ", ", d.alpha(), ", ", d.beta(), ")");
}

template <class Real> std::ostream& operator<<(std::ostream& out, const dirichlet_distribution<Real>& d) {
    return detail::print(out, "dirichlet_distribution(", d.alphas(), ")");
}

template <class Real> std::ostream& operator<<(std::ostream& out, const dirichlet_multinomial_distribution<Real>& d) {
    return detail::print(out, "dirichlet_multinomial_distribution(", d.n(), ", ", d.alphas(), ")");
}

inline std::ostream& operator<<(std::ostream& out, evidence kind) {
    constexpr std::array names{"replicate", "labelled", "unlabelled"};
    return out << names.at(static_cast<std::size_t>(kind));
}

inline std::ostream& operator<<(std::ostream& out, fit_status status) {
    constexpr std::array names{"converged", "infinite_concentration", "zero_concentration", "not_identified",
                               "iteration_limit"};
    return out << names.at(static_cast<std::size_t>(status));
}

} // namespace conjugate::inline CONJUGATE_TARGET
