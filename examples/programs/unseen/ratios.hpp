// The three ratios of K categories to k, and the posterior over K. They take the shares to be a symmetric Dirichlet.
#pragma once

#include "support/report.hpp"
#include "unseen/findings.hpp"

#include <conjugate/inference/categories.hpp>
#include <conjugate/inference/marginal_likelihood_ratio.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <ostream>
#include <set>

namespace example {

/// A ratio from its log. One with many zeros is given as a power of ten.
inline std::string ratio_text(double log_ratio) {
    constexpr double most_zeros = 6;
    const double exponent = log_ratio / std::log(10.0);
    return std::abs(exponent) > most_zeros ? "about 10^" + rounded(std::round(exponent)) : rounded(std::exp(log_ratio));
}

class ratio_table {
public:
    /// There is a posterior only if the prior has an alpha. Without one, the ratios take alpha = 1.
    ratio_table(conjugate::frequencies census, const conjugate::category_prior& prior)
        : census_(std::move(census)), alpha_(prior.alpha.value_or(1)), seen_(census_.observed()),
          room_(prior.max_categories.value_or(INT64_MAX) - seen_) {
        if (prior.alpha) belief_ = conjugate::posterior_categories(census_, prior);
    }

    /// At most a thousand values of K, from k to 10 k, or to the upper end of the posterior's interval.
    void print_csv(std::ostream& out) const {
        const auto k = static_cast<double>(seen_);
        const double unseen = std::clamp(belief_ ? quantile(*belief_, 0.975) - k : 9 * k, 9.0, 9 * k);
        const auto most_unseen = unseen < static_cast<double>(room_) ? static_cast<std::int64_t>(unseen) : room_;
        report by_size({"K", "posterior", "log_replicate", "log_labelled", "log_unlabelled"});
        const std::int64_t step = 1 + most_unseen / 1000;
        for (std::int64_t row = 0; row <= most_unseen / step; ++row) {
            const std::int64_t K = seen_ + row * step;
            by_size.add({K, belief_ ? report::cell(pdf(*belief_, K)) : "", log_ratio(K, evidence::replicate),
                         log_ratio(K, evidence::labelled), log_ratio(K, evidence::unlabelled)});
        }
        by_size.print_csv(out);
    }

    void print(std::ostream& out) const {
        out << "\nHow many times as likely are these counts if there are K categories, and not just the " << seen_
            << " seen?\nThis takes the shares to be a symmetric Dirichlet with alpha = " << rounded(alpha_)
            << ", which real ones seldom are.\n\n";
        report table({"K", "unlabelled", "labelled", "replicate"});
        for (const std::int64_t unseen : std::set<std::int64_t>{1, 2, seen_ / 10, seen_ / 4, seen_ / 2, seen_}) {
            if (unseen == 0 || unseen > room_) continue;
            const auto ratio = [&](evidence kind) { return ratio_text(log_ratio(seen_ + unseen, kind)); };
            table.add(
                {seen_ + unseen, ratio(evidence::unlabelled), ratio(evidence::labelled), ratio(evidence::replicate)});
        }
        table.print(out);
        out << R"(
  unlabelled  if categories get their names by being seen, as species do. Only this one can favour a larger K.
  labelled    if all K were named beforehand, as the options on a form are.
  replicate   for the same counts to come a second time, after learning from the first.
)";
        if (belief_) {
            const auto [lower, upper] = equal_tailed_interval(*belief_, 0.95);
            out << "\nAt that alpha, the posterior over K has its median at "
                << with_range({quantile(*belief_, 0.5), lower, upper}) << ".\n";
        }
    }

private:
    using evidence = conjugate::evidence;

    [[nodiscard]] double log_ratio(std::int64_t K, evidence kind) const {
        return log_marginal_likelihood_ratio(census_, K, kind, alpha_);
    }

    conjugate::frequencies census_;
    double alpha_;
    std::int64_t seen_;
    std::int64_t room_; ///< as many unseen categories as the prior allows and a count can hold
    std::optional<conjugate::categories_distribution> belief_;
};

} // namespace example
