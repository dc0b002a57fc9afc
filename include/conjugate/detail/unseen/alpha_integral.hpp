// The evidence for K categories with the symmetric Dirichlet's alpha integrated out, under the prior 1 / (1 + alpha)^2.
#pragma once

#include <conjugate/data/frequency_class.hpp>
#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/gamma/labelled_ratio.hpp>
#include <conjugate/detail/solvers/chebyshev.hpp>
#include <conjugate/detail/solvers/quadrature.hpp>

#include <algorithm>
#include <map>

namespace conjugate::detail {

/// The log of the negative binomial mass of c > 0, given its shape and mean.
inline double log_negative_binomial(double c, double shape, double mean) {
    log_sum<double> sum;
    reduced_compound_coefficient<double>(shape, c).add_log_to(sum);
    const unit_point<double> p = from_odds(shape, mean);
    sum.add(log_saddle_pair<saddle::mass>(shape, c, shape + c, p, p.x * (mean - c)));
    return sum.total().value;
}

/// The logs of two integrals over alpha, or the samples or interpolants of each.
template <class T> struct evidence_pair {
    T alone;
    T with_new_draw; // times alpha / (K alpha + n), the chance that the next draw is of one given unseen category
};

/// The integrals run over t = log alpha.
class alpha_integral {
public:
    alpha_integral(std::vector<frequency_class> classes, double n, double k)
        : classes_(std::move(classes)), n_(n), k_(k) {}

    /// The evidence of the counts with `unseen` more categories, named beforehand.
    evidence_pair<double> operator()(double unseen) {
        const auto log_integrand = [&](double t) {
            const double alpha = exp(std::clamp(t, -largest_log_alpha, largest_log_alpha));
            const double log_total = log_one_plus<double>(alpha);
            const double log_prior = t - 2 * log_total;
            return log_evidence(alpha, t, log_total) + log_labelled_ratio(k_ * alpha, n_, unseen * alpha) + log_prior;
        };
        const double top = climb(log_integrand);
        const double noise = 64 * epsilon<double>() * (abs(top) + k_);
        const auto sums = integrate(panels(log_integrand, top), 2, gauss_tolerance + noise,
                                    [&](double origin, double offset, std::span<double> values) {
                                        const double t = origin + offset;
                                        values[0] = exp(log_integrand(t) - top);
                                        values[1] = values[0] / (k_ + unseen + n_ * exp(-t));
                                    });
        return {top + log(sums[0]), top + log(sums[1])};
    }

private:
    static constexpr double largest_log_alpha = 300; // beyond it the evidence is a power of alpha, or constant
    static constexpr double gauss_tolerance = 2e-7;  // Kronrod's sum is then right to 1e-10
    static constexpr double piece_width = 2;         // of each interpolant, in log(1 + alpha)

    /// A tail below e^-34 of the peak is under one rounding error of the integral.
    static constexpr double negligible_log_ratio = 34;

    /// k (1 + alpha) log(alpha / (1 + alpha)): the part of the evidence that is singular at alpha = 0.
    [[nodiscard]] double singular_part(double alpha, double log_share) const { return k_ * (1 + alpha) * log_share; }

    /// The sum of the counts' log negative binomial masses, less its singular part.
    [[nodiscard]] chebyshev_piece fit_piece(double begin) const {
        chebyshev_piece::samples values{};
        for (std::size_t j = 0; j < values.size(); ++j) {
            const double alpha = std::expm1(chebyshev_piece::node(begin, begin + piece_width, j));
            compensated<double> sum{-singular_part(alpha, log_share<double>(alpha, 1))};
            for (const auto& [c, categories] : classes_)
                sum += to<double>(categories) * log_negative_binomial(to<double>(c), alpha, n_ / k_);
            values[j] = sum.value();
        }
        return {begin, begin + piece_width, values};
    }

    /// The Dirichlet-multinomial mass over the k observed categories is a quotient of negative binomial masses.
    /// The numerator takes a pass over the classes, so it is interpolated in log_total = log(1 + alpha).
    double log_evidence(double alpha, double log_alpha, double log_total) {
        const int index = static_cast<int>(log_total / piece_width);
        auto piece = pieces_.find(index);
        if (piece == pieces_.end()) piece = pieces_.emplace(index, fit_piece(index * piece_width)).first;
        log_sum<double> denominator; // n is its own mean, so there is no deviance
        reduced_compound_coefficient<double>(k_ * alpha, n_).add_log_to(denominator);
        return piece->second(log_total) - denominator.total().value +
               singular_part(alpha, alpha < 1 ? log_alpha - log_total : log_share<double>(alpha, 1));
    }

    /// Moves peak_ close to the maximum, by steps that double while they gain and shrink when not. Returns f there.
    template <class Function> double climb(const Function& f) {
        constexpr double fall_across_peak = 2; // a step that loses less than this is within the peak's width
        constexpr double least_step = 1e-9;
        constexpr double widest_peak = 0.5;
        constexpr int most_steps = 500;
        double top = f(peak_);
        double step = 4 * width_;
        for (int round = 0; round < most_steps; ++round) {
            const double above = f(peak_ + step);
            const double below = f(peak_ - step);
            if (larger(above, below) > top) {
                peak_ += above > below ? step : -step;
                top = larger(above, below);
                step *= 2;
            } else if (top - smaller(above, below) > fall_across_peak && step > least_step) {
                step /= 4;
            } else {
                break;
            }
        }
        width_ = smaller(step, widest_peak);
        return top;
    }

    /// Outwards from the peak at doubling distances, until nothing is left. A panel ends where the log has fallen well
    /// below the top, and is falling fast.
    template <class Function> std::vector<panel> panels(const Function& f, double top) const {
        constexpr double least_fall = 4;
        constexpr double least_growth_of_fall = 1.5;
        constexpr int most_doublings = 64;
        std::vector<panel> result;
        for (const double direction : {-1, 1}) {
            double edge = 0;
            double fall = 0;
            for (int doubling = 1; doubling <= most_doublings && fall < negligible_log_ratio; ++doubling) {
                const double offset = direction * std::ldexp(width_, doubling);
                const double earlier_fall = fall;
                fall = top - f(peak_ + offset);
                const bool is_steep = fall >= least_fall && fall >= least_growth_of_fall * earlier_fall;
                if (!is_steep && fall < negligible_log_ratio) continue;
                result.push_back(panel::between(peak_, edge, offset));
                edge = offset;
            }
        }
        return result;
    }

    std::vector<frequency_class> classes_;
    double n_;
    double k_;
    std::map<int, chebyshev_piece> pieces_;
    double peak_ = 0; // the last integrand's, and a good start for the next
    double width_ = 0.25;
};

/// The same for any number of unseen categories up to `most`, at the cost of a polynomial in its log.
class alpha_integral_table {
public:
    /// Below this many, the table has only the whole numbers.
    static constexpr int least_interpolated = 8;

    alpha_integral_table(alpha_integral integral, double n, double most) {
        for (std::size_t unseen = 0; unseen < exact_.size(); ++unseen) exact_[unseen] = integral(to<double>(unseen));
        constexpr double usual_width = 3;
        for (double begin = log(double{least_interpolated}); begin <= log(most);) {
            // Past n^2 the evidence settles into a power law, and the pieces can widen.
            const double end = begin + larger(usual_width, begin - 2 * log(n));
            cover(integral, begin, end);
            begin = end;
        }
    }

    [[nodiscard]] double log_at(double unseen, bool with_new_draw) const {
        if (unseen < least_interpolated) {
            const evidence_pair<double>& logs = exact_[static_cast<std::size_t>(unseen)];
            return with_new_draw ? logs.with_new_draw : logs.alone;
        }
        const double u = log(unseen);
        const auto& piece =
            *std::partition_point(pieces_.begin(), pieces_.end() - 1, [u](const auto& p) { return p.alone.end() < u; });
        return with_new_draw ? piece.with_new_draw(u) : piece.alone(u);
    }

private:
    void cover(alpha_integral& integral, double begin, double end) {
        constexpr double absolute_tolerance = 1e-10;
        constexpr double relative_noise = 1e-13;
        constexpr double least_width = 0.2;
        evidence_pair<chebyshev_piece::samples> values{};
        double size = 0;
        for (std::size_t left = chebyshev_piece::size; left > 0; --left) { // in rising order, so the peak moves little
            const std::size_t j = left - 1;
            const evidence_pair<double> sample = integral(exp(chebyshev_piece::node(begin, end, j)));
            values.alone[j] = sample.alone;
            values.with_new_draw[j] = sample.with_new_draw;
            size = larger(size, abs(sample.alone));
        }
        const evidence_pair<chebyshev_piece> fitted{{begin, end, values.alone}, {begin, end, values.with_new_draw}};
        const double error = larger(fitted.alone.error(), fitted.with_new_draw.error());
        if (error > absolute_tolerance + relative_noise * size && end - begin > least_width) {
            cover(integral, begin, (begin + end) / 2);
            cover(integral, (begin + end) / 2, end);
        } else {
            pieces_.push_back(fitted);
        }
    }

    std::array<evidence_pair<double>, least_interpolated> exact_{};
    std::vector<evidence_pair<chebyshev_piece>> pieces_;
};

} // namespace conjugate::detail
