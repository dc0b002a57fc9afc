// The posterior over the number of categories, normalised, and its discrete law; see densities/discrete_tails.hpp.
#pragma once

#include <conjugate/detail/densities/discrete_tails.hpp>
#include <conjugate/detail/unseen/category_weights.hpp>

namespace conjugate::detail {

struct categories_posterior {
    template <counts_or_frequencies Census>
    categories_posterior(const Census& data, const category_prior& prior)
        : weights(data, prior), log_total(weights.log_sum(0, weights.most_unseen())), no_data(data.total() == 0) {}

    /// At any number K.
    CONJUGATE_ON_DEMAND [[nodiscard]] double log_mass(double K) const {
        const double k = weights.observed();
        if (K != floor(K) || K < k || K > k + weights.most_unseen() || !is_finite(K)) return -infinity<double>();
        return at_most_certain(weights.log_at(K - k) - log_total);
    }

    CONJUGATE_ON_DEMAND [[nodiscard]] double expected(weighted_by factor) const {
        return exp(weights.log_sum(0, weights.most_unseen(), factor) - log_total);
    }

    CONJUGATE_ON_DEMAND [[nodiscard]] std::optional<double> mode() const {
        constexpr double tie_in_logs = 1e-13;    // their rounding error
        constexpr double largest_resolved = 1e4; // beyond it, neighbours are that close without a tie
        const double best = weights.observed() + weights.peak();
        const auto ties = [&](double K) { return abs(log_mass(K) - log_mass(best)) < tie_in_logs; };
        if (best < largest_resolved && (ties(best - 1) || ties(best + 1))) return std::nullopt;
        return best;
    }

    category_weights weights;
    double log_total;
    bool no_data;
};

class categories_law {
public:
    using point = double;
    using real_type = double;

    CONJUGATE_ON_DEMAND explicit categories_law(const categories_posterior& posterior) : posterior_(posterior) {}

    [[nodiscard]] point first() const { return weights().observed(); }
    [[nodiscard]] point last() const { return smaller(first() + weights().most_unseen(), endless); }
    [[nodiscard]] std::optional<point> peak() const { return first() + weights().peak(); }
    CONJUGATE_ON_DEMAND [[nodiscard]] double log_mass(point K) const { return posterior_.log_mass(K); }

    CONJUGATE_ON_DEMAND [[nodiscard]] tails<double> tails_at(point K) const {
        const double log_lower = weights().log_sum(0, K - first()) - posterior_.log_total;
        if (log_lower < -std::numbers::ln2) return {side::lower, log_lower};
        const double log_upper = weights().log_sum(K - first() + 1, weights().most_unseen()) - posterior_.log_total;
        return {side::upper, at_most_certain(log_upper)};
    }

    [[nodiscard]] point guess(side /*s*/, double /*tail*/) const { return *peak(); }

private:
    [[nodiscard]] const category_weights& weights() const { return posterior_.weights; }

    const categories_posterior& posterior_;
};

} // namespace conjugate::detail
