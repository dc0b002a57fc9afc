// How many categories are there, seen or not?
#pragma once

#include <conjugate/detail/unseen/category_weights.hpp>

namespace conjugate {

/// A distribution over K = k, k + 1, ... Its values are whole numbers held in doubles, since quantiles and the mean
/// can be infinite. Its tails, quantiles and intervals are those of distributions/discrete.hpp.
class categories_distribution {
public:
    using real_type = double;

    template <counts_or_frequencies Census = counts>
    CONJUGATE_PER_TARGET categories_distribution(const Census& data, const category_prior& prior)
        : cache_{{data, prior}, 0, data.total() == 0} {
        cache_.log_total = cache_.weights.log_sum(0, cache_.weights.most_unseen());
    }

    /// The least possible K: the number of categories seen, or 1.
    [[nodiscard]] double min() const { return cache_.weights.observed(); }

    /// max_categories, or +inf.
    [[nodiscard]] double max() const { return min() + cache_.weights.most_unseen(); }

    CONJUGATE_COPIES_PER_TARGET(categories_distribution);

private:
    friend cache_access;
    struct {
        detail::category_weights weights;
        double log_total;
        bool no_data;
    } cache_;
};

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// Any number, as a value of K.
struct category_argument {
    template <number T> category_argument(const T& K) : value(static_cast<double>(K)) {}
    double value;
};

inline double to_point(const char* function, category_argument K) {
    check_number(function, "K", K.value);
    return floor(K.value);
}

template <> struct discrete_law<categories_distribution> {
    using point = double;
    using argument = category_argument;

    discrete_law(const char* /*function*/, const categories_distribution& d) : d_(d) {}

    [[nodiscard]] point first() const { return d_.min(); }
    [[nodiscard]] point last() const { return std::min(d_.max(), endless); }
    [[nodiscard]] std::optional<point> peak() const { return first() + cache(d_).weights.peak(); }

    [[nodiscard]] double log_mass(point K) const {
        return at_most_certain(cache(d_).weights.log_at(K - first()) - cache(d_).log_total);
    }

    [[nodiscard]] tails<double> tails_at(point K) const {
        const auto& [weights, log_total, no_data] = cache(d_);
        const double log_lower = weights.log_sum(0, K - first()) - log_total;
        if (log_lower < -std::numbers::ln2) return {side::lower, log_lower};
        return {side::upper, at_most_certain(weights.log_sum(K - first() + 1, weights.most_unseen()) - log_total)};
    }

    /// Each tail costs a sum, so this takes Newton steps from the peak: on the log of the tail against that of
    /// 1 + K - k, where a power law is a straight line.
    [[nodiscard]] point guess(side s, double tail) const {
        if (2 * tail > 1) return guess(opposite(s), 1 - tail);
        point K = first() + cache(d_).weights.peak();
        for (int round = 0; round < 8; ++round) {
            const double log_tail = tails_anywhere(*this, K).log_probability(s);
            const double step = (s == side::upper ? 1 : -1) * (log_tail - log(tail)) * exp(log_tail - log_mass(K));
            if (!(abs(step) >= 1)) break;
            const double distance = 1 + K - first();
            K = std::clamp(K + floor(distance * std::expm1(std::min(step / distance, 10.0))), first(), last());
        }
        return K;
    }

private:
    const categories_distribution& d_;
};

inline double log_density(const char* function, const categories_distribution& d, category_argument K) {
    const double whole = to_point(function, K);
    if (whole != K.value || whole < d.min() || whole > d.max() || !is_finite(whole)) return -infinity<double>();
    return discrete_law<categories_distribution>(function, d).log_mass(whole);
}

inline double expected(const categories_distribution& d, weighted_by factor) {
    return exp(cache(d).weights.log_sum(0, cache(d).weights.most_unseen(), factor) - cache(d).log_total);
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

/// p(K | counts), proportional to K^-power K! / (K - k)! Gamma(K alpha) / Gamma(K alpha + n) times the product of
/// Gamma(alpha + c) / Gamma(alpha). Zero counts are ignored. An improper posterior is an error.
template <counts_or_frequencies Census = counts>
[[nodiscard]] categories_distribution posterior_categories(const Census& data, const category_prior& prior = {}) {
    return {data, prior};
}

[[nodiscard]] inline double logpdf(const categories_distribution& d, detail::category_argument K) {
    return detail::log_density("logpdf", d, K);
}

[[nodiscard]] inline double pdf(const categories_distribution& d, detail::category_argument K) {
    return std::exp(detail::log_density("pdf", d, K));
}

/// +inf when the tail is too heavy, as it is under the default prior.
[[nodiscard]] inline double mean(const categories_distribution& d) {
    return std::clamp(detail::expected(d, detail::weighted_by::categories), d.min(), d.max());
}

/// The most probable K. There is none when two tie.
[[nodiscard]] inline std::optional<double> mode(const categories_distribution& d) {
    const double best = d.min() + detail::cache(d).weights.peak();
    const auto ties = [&](double K) { return std::abs(logpdf(d, K) - logpdf(d, best)) < 1e-13; };
    if (best < 1e4 && (ties(best - 1) || ties(best + 1))) return std::nullopt;
    return best;
}

/// The chance that the next draw is of a category not yet seen: the posterior mean of (K - k) alpha / (K alpha + n).
[[nodiscard]] inline double probability_of_new(const categories_distribution& d) {
    return detail::cache(d).no_data ? 1 : std::min(detail::expected(d, detail::weighted_by::novelty), 1.0);
}

} // namespace conjugate::inline CONJUGATE_TARGET
