// The posterior over K and the three ratios, which take the shares to be a symmetric Dirichlet.
#pragma once

#include "support/chart.hpp"
#include "support/report.hpp"

#include <conjugate/batch/instruction_set.hpp>
#include <conjugate/batch/marginal_likelihood_ratio.hpp>
#include <conjugate/inference/categories.hpp>

#include <algorithm>
#include <optional>
#include <ostream>

namespace example {

/// At most a thousand values of K, from k up.
class ratio_table {
public:
    ratio_table(const conjugate::frequencies& census, const conjugate::category_prior& prior)
        : census_(census), prior_(prior), first_(static_cast<double>(census.observed())), last_(10 * first_) {
        // The posterior's tail can be very long, so the window on it is cut at ten times the categories seen.
        if (census.observed() < census.total() || prior.max_categories) {
            belief_ = conjugate::posterior_categories(census, prior);
            last_ = std::min(std::clamp(quantile(*belief_, 0.975), first_ + 9, last_), belief_->max());
        }
        step_ = 1 + static_cast<std::int64_t>((last_ - first_ + 1) / 1000);
        size_ = static_cast<std::size_t>((last_ - first_) / static_cast<double>(step_)) + 1;
    }

    /// There is none if no category was seen twice and nothing bounds K.
    [[nodiscard]] bool has_posterior() const { return belief_.has_value(); }

    [[nodiscard]] report rows() const {
        const auto replicate = log_ratios(conjugate::evidence::replicate);
        const auto labelled = log_ratios(conjugate::evidence::labelled);
        const auto unlabelled = log_ratios(conjugate::evidence::unlabelled);
        report by_size({"K", "posterior", "log_replicate", "log_labelled", "log_unlabelled"});
        for (std::size_t i = 0; i < size_; ++i) {
            const report::cell posterior = belief_ ? report::cell(pdf(*belief_, categories(i))) : "";
            by_size.add({categories(i), posterior, replicate[i], labelled[i], unlabelled[i]});
        }
        return by_size;
    }

    void print(std::ostream& out) const {
        out << "\nThe rest holds only if the shares are a symmetric Dirichlet, which real ones seldom are.\n";
        if (belief_)
            out << "The posterior over K, with alpha " << (prior_.alpha ? "= " + rounded(alpha()) : "unknown")
                << ", then has its median at " << rounded(quantile(*belief_, 0.5)) << ".\n";
        else
            out << "No category was seen twice, so a posterior over K needs --max-categories.\n";
        out << "The log of each ratio of K categories to k, at alpha = " << rounded(alpha())
            << " (instruction set: " << conjugate::batch::instruction_set() << "):\n\n";
        draw_curves(out,
                    {{'r', log_ratios(conjugate::evidence::replicate)},
                     {'l', log_ratios(conjugate::evidence::labelled)},
                     {'u', log_ratios(conjugate::evidence::unlabelled)}},
                    {first_, last_});
        out << '\n';
        rows().print(out, 10);
        out << R"(
  r  replicate: how much less likely the same counts are to come again, if there are K categories.
  l  labelled: how much less likely these counts were, if all K categories were named beforehand.
  u  unlabelled: how much more or less likely they were, if any k of the K could have been the ones seen.
     Only this one can favour K > k, and it is the one behind the posterior.
)";
    }

private:
    [[nodiscard]] double alpha() const { return prior_.alpha.value_or(1); }

    [[nodiscard]] std::int64_t categories(std::size_t row) const {
        return census_.observed() + static_cast<std::int64_t>(row) * step_;
    }

    /// Each run of neighbouring values of K is one call on the vector path.
    [[nodiscard]] std::vector<double> log_ratios(conjugate::evidence kind) const {
        std::vector<double> logs(size_);
        const std::size_t run = step_ == 1 ? size_ : 1;
        for (std::size_t i = 0; i < size_; i += run)
            conjugate::batch::log_marginal_likelihood_ratio(census_.total(), census_.observed(), categories(i), kind,
                                                            alpha(), std::span(logs).subspan(i, run));
        return logs;
    }

    conjugate::frequencies census_;
    conjugate::category_prior prior_;
    std::optional<conjugate::categories_distribution> belief_;
    double first_;
    double last_;
    std::int64_t step_ = 1;
    std::size_t size_ = 0;
};

} // namespace example
