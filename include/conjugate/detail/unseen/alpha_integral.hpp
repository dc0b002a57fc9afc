// The evidence for K categories with the symmetric Dirichlet's alpha integrated out, under the prior 1 / (1 + alpha)^2.
#pragma once

#include <conjugate/detail/support/tally.hpp>
#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/solvers/chebyshev.hpp>
#include <conjugate/detail/gamma/labelled_ratio.hpp>
#include <conjugate/detail/solvers/quadrature.hpp>

#include <map>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// The log of the negative binomial mass of c > 0, given its shape and mean.
inline double log_negative_binomial(double c, double shape, double mean) {
    log_sum<double> sum;
    add_compound_residue(sum, +1, shape, c);
    const unit_point<double> p{shape / (shape + mean), mean / (shape + mean)};
    sum.add(log_saddle_pair<0>(shape, c, shape + c, p, p.x * (mean - c)));
    return sum.total().value;
}

/// The logs of a weight, and of that weight times alpha / (K alpha + n), the chance of drawing a given unseen category.
using log_weights = std::array<double, 2>;

class alpha_integral {
public:
    alpha_integral(std::vector<frequency_class> groups, double n, double k)
        : groups_(std::move(groups)), n_(n), k_(k) {}

    /// The evidence of the counts with `unseen` more categories, named beforehand.
    log_weights operator()(double unseen) {
        const auto log_integrand = [&](double t) { // at t = log alpha
            const double alpha = exp(std::clamp(t, -300.0, 300.0));
            const double log_total = log_one_plus<double>(alpha);
            return log_evidence(alpha, t, log_total) + log_dilution(k_ * alpha, n_, unseen * alpha) + t - 2 * log_total;
        };
        const double top = climb(log_integrand);
        const auto sums = integrate(panels(log_integrand, top), 2, 2e-7 + 64 * epsilon<double>() * (abs(top) + k_),
                                    [&](position at, std::span<double> values) {
                                        const auto t = static_cast<double>(at);
                                        values[0] = exp(log_integrand(t) - top);
                                        values[1] = values[0] / (k_ + unseen + n_ * exp(-t));
                                    });
        return {top + log(sums[0]), top + log(sums[1])};
    }

private:
    /// The Dirichlet-multinomial mass over the k observed categories is a quotient of negative binomial masses.
    /// The numerator takes a pass over the groups, so it is interpolated in log(1 + alpha), less its singularity at 0.
    double log_evidence(double alpha, double log_alpha, double log_total) {
        const auto singularity = [&](double a, double log_share) { return k_ * (1 + a) * log_share; };
        const int index = static_cast<int>(log_total / piece_width);
        auto piece = pieces_.find(index);
        if (piece == pieces_.end()) {
            const double begin = index * piece_width;
            chebyshev_piece::samples values{};
            for (std::size_t j = 0; j < values.size(); ++j) {
                const double a = std::expm1(chebyshev_piece::node(begin, begin + piece_width, j));
                extended<double> sum{-singularity(a, log_share<double>(a, 1))};
                for (const auto& [c, categories] : groups_)
                    sum += to<double>(categories) * log_negative_binomial(to<double>(c), a, n_ / k_);
                values[j] = sum.value();
            }
            piece = pieces_.try_emplace(index, begin, begin + piece_width, values).first;
        }
        log_sum<double> whole; // n is its own mean, so there is no deviance
        add_compound_residue(whole, +1, k_ * alpha, n_);
        return piece->second(log_total) - whole.total().value +
               singularity(alpha, alpha < 1 ? log_alpha - log_total : log_share<double>(alpha, 1));
    }

    /// Moves peak_ to within a small drop of the maximum, by steps that double while they gain and shrink when not.
    template <class Function> double climb(const Function& f) {
        double top = f(peak_);
        for (double step = 4 * width_;;) {
            const double above = f(peak_ + step);
            const double below = f(peak_ - step);
            const double best = std::max(above, below);
            if (best > top) {
                peak_ += above > below ? step : -step;
                top = best;
                step *= 2;
            } else if (top - std::min(above, below) > 2 && step > 1e-9) {
                step /= 4;
            } else {
                width_ = std::min(step, 0.5);
                return top;
            }
        }
    }

    /// Outwards from the peak, with a break at about each fourfold fall of the log, until nothing is left.
    template <class Function> std::vector<panel> panels(const Function& f, double top) const {
        std::vector<panel> result;
        for (const double direction : {-1, 1}) {
            double edge = peak_;
            double drop = 0;
            for (double distance = 2 * width_; drop < 34; distance *= 2) {
                const double t = peak_ + direction * distance;
                const double before = std::exchange(drop, top - f(t));
                if (drop < 4 || (drop < 34 && drop < 1.5 * before)) continue;
                result.push_back({std::min(edge, t), std::max(edge, t)});
                edge = t;
            }
        }
        return result;
    }

    static constexpr double piece_width = 2;

    std::vector<frequency_class> groups_;
    double n_;
    double k_;
    std::map<int, chebyshev_piece> pieces_;
    double peak_ = 0; // the last integrand's, and a good start for the next
    double width_ = 0.25;
};

/// The same for any number of unseen categories up to `most`, at the cost of a polynomial.
class alpha_integral_table {
public:
    alpha_integral_table(alpha_integral integral, double n, double most) {
        for (std::size_t unseen = 0; unseen < exact_.size(); ++unseen) exact_[unseen] = integral(to<double>(unseen));
        // Past n^2 the evidence settles into a power law, and the pieces can widen.
        for (double begin = log(to<double>(exact_.size())); begin <= log(most);) {
            const double end = begin + std::max(3.0, begin - 2 * log(n));
            cover(integral, begin, end);
            begin = end;
        }
    }

    /// Component `which` of log_weights. Below 8 it is for whole numbers only.
    double operator()(std::size_t which, double unseen) const {
        if (unseen < to<double>(exact_.size())) return exact_[static_cast<std::size_t>(unseen)][which];
        const double u = log(unseen);
        const auto& pieces = pieces_[which];
        return (*std::partition_point(pieces.begin(), pieces.end() - 1, [u](const auto& p) { return p.end() < u; }))(u);
    }

private:
    void cover(alpha_integral& integral, double begin, double end) {
        std::array<chebyshev_piece::samples, 2> values{};
        double size = 0;
        for (std::size_t j = chebyshev_piece::size; j-- > 0;) {
            const log_weights sample = integral(exp(chebyshev_piece::node(begin, end, j)));
            for (std::size_t which = 0; which < 2; ++which) values[which][j] = sample[which];
            size = std::max(size, abs(sample[0]));
        }
        const std::array<chebyshev_piece, 2> fitted{{{begin, end, values[0]}, {begin, end, values[1]}}};
        if (std::max(fitted[0].error(), fitted[1].error()) > 1e-10 + 1e-13 * size && end - begin > 0.2) {
            cover(integral, begin, (begin + end) / 2);
            cover(integral, (begin + end) / 2, end);
        } else {
            for (std::size_t which = 0; which < 2; ++which) pieces_[which].push_back(fitted[which]);
        }
    }

    std::array<log_weights, 8> exact_{};
    std::array<std::vector<chebyshev_piece>, 2> pieces_;
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail
