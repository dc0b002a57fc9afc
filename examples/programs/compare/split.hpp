// Were the trials shared out as planned? If not, users are being lost or misassigned.
#pragma once

#include "support/report.hpp"

#include <conjugate/distributions/multinomial.hpp>
#include <conjugate/inference/evidence.hpp>

#include <numeric>
#include <ostream>

namespace example {

class split_check {
public:
    /// There is a share for each arm. Any more are of arms that were planned, and are absent.
    split_check(std::vector<std::string> labels, std::vector<std::int64_t> trials, std::vector<double> shares)
        : labels_(std::move(labels)), trials_(std::move(trials)), planned_(std::move(shares)) {
        const double total = std::accumulate(planned_.begin(), planned_.end(), 0.0);
        if (!(total > 0 && std::isfinite(total)))
            throw std::invalid_argument("--split needs shares with a sum above 0");
        for (double& share : planned_) share /= total;
        for (std::size_t i = trials_.size(); i < planned_.size(); ++i) lacks_an_arm_ = lacks_an_arm_ || planned_[i] > 0;
        labels_.resize(planned_.size(), "(absent)");
        trials_.resize(planned_.size());
        p_value_ = std::min(1.0, std::exp(-log_bayes_factor()));
    }

    [[nodiscard]] double planned(std::size_t arm) const { return planned_[arm]; }
    [[nodiscard]] double p_value() const { return p_value_; }
    [[nodiscard]] bool has_failed() const { return lacks_an_arm_ || p_value_ < least_p_value; }

    /// @param units What the trials are called.
    void print(std::ostream& out, const std::string& units) const {
        report table({"arm", units, "planned"});
        const double total = std::accumulate(trials_.begin(), trials_.end(), 0.0,
                                             [](double sum, std::int64_t n) { return sum + static_cast<double>(n); });
        for (std::size_t i = 0; i < planned_.size(); ++i) table.add({labels_[i], trials_[i], total * planned_[i]});
        constexpr double least_shown = 0.0001;
        const std::string p = p_value_ < least_shown ? "p < 0.0001" : "p = " + rounded(p_value_);
        out << "The split " << (has_failed() ? "does not fit" : "fits") << " the plan ("
            << (lacks_an_arm_ ? "a planned arm is absent" : p + ", however often you look") << "):\n\n";
        table.print(out);
        out << '\n';
    }

private:
    static constexpr double least_p_value = 0.01;

    /// Of unknown shares against the planned ones. As in anytime_interval, it is an evidence over a likelihood, so its
    /// inverse is a p-value that stays valid however often one looks (Lindon and Malek 2022).
    [[nodiscard]] double log_bayes_factor() const {
        constexpr double concentration = 100; // Expects a faulty split to be some points off. Any value is valid.
        std::vector<double> alphas;
        for (const double share : planned_) alphas.push_back(std::max(concentration * share, 1e-300));
        const conjugate::counts seen(trials_);
        return log_counts_evidence(conjugate::dirichlet_distribution(alphas), seen) -
               logpdf(conjugate::multinomial_distribution(seen.total(), planned_), seen);
    }

    std::vector<std::string> labels_;
    std::vector<std::int64_t> trials_;
    std::vector<double> planned_;
    bool lacks_an_arm_ = false;
    double p_value_ = 1;
};

} // namespace example
