// Integrals over mean scores. An arm's mass may lie anywhere, and be very narrow. So each stretch is first halved
// until no mass can hide between the nodes, and the parts that cannot matter are left out.
#pragma once

#include <conjugate/detail/compare/score_stretches.hpp>
#include <conjugate/detail/solvers/quadrature.hpp>

namespace conjugate::detail {

/// Finds where the integrands f(score_place, values) have their mass. It evaluates the arms at the ends of each part of
/// the range, and halves a part whose change in cdf does not agree with the densities at its ends.
template <class Real, class Integrands> class score_survey {
public:
    score_survey(std::span<const score_arm<Real>> arms, std::span<const score_stretch> stretches, std::size_t size,
                 Integrands& f)
        : arms_(arms), stretches_(stretches), f_(f), sizes_(size) {
        for (std::size_t i = 0; i < stretches.size(); ++i) {
            const std::size_t left = add_probe(i, stretches[i].begin);
            parts_.push_back(part_between(i, left, add_probe(i, stretches[i].end)));
        }
        const std::size_t most_parts = parts_.size() + 2000 + 100 * arms.size(); // enough to cross all the doubles
        for (std::size_t before = 0; before < parts_.size();) {
            if (parts_.size() > most_parts) fail_to_converge("score_survey");
            before = parts_.size();
            find_sizes();
            halve_parts();
        }
    }

    /// Those that may matter to some integral. Each one's origin is the index of its stretch.
    [[nodiscard]] std::vector<panel> panels() const {
        std::vector<panel> kept;
        for (const part& p : parts_)
            if (matter(p.bounds))
                kept.push_back({static_cast<double>(p.stretch), probes_[p.left].u, probes_[p.right].u});
        return kept;
    }

private:
    static constexpr Real noise = 1e-9; // of a tail

    /// A thin tail's density can, by chance, suggest the mass of a narrow bulk beside it. So every bulk is split.
    static constexpr Real most_in_one_part = 0.95;

    struct arm_values {
        tails<Real> chances;
        Real below;
        Real above;
        Real density;
    };

    /// The arms and the integrands at one value of u.
    struct probe {
        Real u;
        std::vector<arm_values> arms;
        std::vector<Real> values;
    };

    struct part {
        std::size_t stretch;
        std::size_t left; // the indices of two probes
        std::size_t right;
        std::vector<Real> bounds; // on its share of each integral
        bool may_hide_mass = false;
    };

    std::size_t add_probe(std::size_t stretch, Real u) {
        const score_place at = stretches_[stretch].at(u);
        const auto values_of = [&](std::size_t i) {
            const tails<Real> chances = arms_[i].tails_at(at);
            return arm_values{chances, chances.probability(side::lower), chances.probability(side::upper),
                              exp(arms_[i].log_density_at(at) - log_integrand_scale)};
        };
        probes_.push_back({u, tabulate<arm_values>(arms_.size(), values_of), std::vector<Real>(sizes_.size())});
        f_(at, std::span(probes_.back().values));
        return probes_.size() - 1;
    }

    [[nodiscard]] part part_between(std::size_t stretch, std::size_t left, std::size_t right) const {
        part made{stretch, left, right, std::vector<Real>(sizes_.size())};
        constexpr Real span_of_length = 8; // all of a logarithmic stretch's length lies at a u below this
        made.may_hide_mass =
            stretches_[stretch].reach != 0 && probes_[left].u == 0 && probes_[right].u > span_of_length;
        const bool falls = stretches_[stretch].reach > 0; // x, as u rises
        std::vector<Real> log_masses(arms_.size());
        for (std::size_t i = 0; i < arms_.size(); ++i) {
            const arm_values& first = probes_[falls ? right : left].arms[i];
            const arm_values& second = probes_[falls ? left : right].arms[i];
            const Real mass = second.below < first.above ? second.below - first.below : first.above - second.above;
            const Real rounding = noise * smaller(second.below, first.above);
            log_masses[i] = log_or_minus_infinity<Real>(larger<Real>(mass, 0) + rounding);
            const Real suggested = larger(first.density, second.density) * (probes_[right].u - probes_[left].u);
            made.may_hide_mass |= mass > most_in_one_part || (mass > rounding && are_far_apart(mass, suggested));
        }

        // An integrand is a product of tails, and of a density or a length. A tail is greatest at one end: the same
        // end for all the arms, but perhaps for the last. So those tails, with the masses for densities, bound it.
        const score_place whole = stretches_[stretch].between(probes_[left].u, probes_[right].u);
        std::vector<Real> values(sizes_.size());
        for (const std::size_t for_last : {left, right})
            for (const std::size_t for_others : {left, right}) {
                for (std::size_t i = 0; i < arms_.size(); ++i) {
                    const probe& end = probes_[i + 1 == arms_.size() ? for_last : for_others];
                    arms_[i].suppose(whole, {end.arms[i].chances, log_masses[i]});
                }
                f_(whole, std::span(values));
                for (std::size_t i = 0; i < values.size(); ++i) made.bounds[i] = larger(made.bounds[i], values[i]);
            }
        return made;
    }

    /// Whether an arm's mass is far more or less than its density at the ends suggests. Then it has a peak within, or
    /// is piled against one end. Far out in a tail, a steeper fall is natural.
    static bool are_far_apart(Real mass, Real suggested) {
        constexpr Real allowed_ratio = 3;        // which one Kronrod panel can resolve
        constexpr Real allowed_for_each_log = 3; // a normal tail's density falls at a rate that grows with -log(mass)
        constexpr Real least_mass = 1e-295;      // below it, no digits are promised
        const Real allowed = allowed_ratio - allowed_for_each_log * log(mass);
        return mass > least_mass && (suggested > allowed * mass || mass > allowed * suggested);
    }

    /// A rough size for each integral: its greatest part, to judge by the probes at that part's ends.
    void find_sizes() {
        std::fill(sizes_.begin(), sizes_.end(), 0);
        for (const part& p : parts_) {
            const probe& left = probes_[p.left];
            const probe& right = probes_[p.right];
            for (std::size_t i = 0; i < sizes_.size(); ++i)
                sizes_[i] = larger(sizes_[i],
                                   smaller(larger(left.values[i], right.values[i]) * (right.u - left.u), p.bounds[i]));
        }
    }

    [[nodiscard]] bool matter(const std::vector<Real>& shares) const {
        constexpr Real negligible_share = 1e-12;
        for (std::size_t i = 0; i < sizes_.size(); ++i)
            if (shares[i] > negligible_share * sizes_[i] + least_normal<Real>()) return true;
        return false;
    }

    void halve_parts() {
        std::vector<part> finer;
        for (part& whole : parts_) {
            const Real low = probes_[whole.left].u;
            const Real high = probes_[whole.right].u;
            const Real middle = low + (high - low) / 2;
            if (whole.may_hide_mass && low < middle && middle < high && matter(whole.bounds)) {
                const std::size_t between = add_probe(whole.stretch, middle);
                finer.push_back(part_between(whole.stretch, whole.left, between));
                finer.push_back(part_between(whole.stretch, between, whole.right));
            } else {
                finer.push_back(std::move(whole));
            }
        }
        parts_ = std::move(finer);
    }

    std::span<const score_arm<Real>> arms_;
    std::span<const score_stretch> stretches_;
    Integrands& f_;
    std::vector<Real> sizes_;
    std::vector<probe> probes_;
    std::vector<part> parts_; // in order
};

/// How far Kronrod's rule may differ from Gauss's. The smoother the arms, the more it gains on that one.
/// These leave errors below about 1e-9.
template <class Real> double tolerance_for(std::span<const score_arm<Real>> arms) {
    constexpr Real smoothness_of_flat_stars = 4; // as under a flat prior on five scores
    Real least = infinity<Real>();
    Real rounding = 0; // of a tail, which no rule can get below
    for (const score_arm<Real>& arm : arms) {
        least = smaller(least, arm.shapes().smoothness(arm.shapes().heaviest()));
        rounding = larger(rounding, epsilon<Real>() * sqrt(arm.shapes().total()));
    }
    constexpr double with_poles = 1e-10;
    constexpr double with_kinks = 1e-9;
    constexpr double if_smooth = 3e-8;
    if (least < least_smoothness) return with_poles + rounding;
    return (least < smoothness_of_flat_stars ? with_kinks : if_smooth) + rounding;
}

/// The integrals over u of f(score_place, values), whose features are those of the arms.
template <class Real, class Integrands>
std::vector<double> integrate_over_arms(std::span<const score_arm<Real>> arms, std::size_t size, Integrands f) {
    const std::vector<score_stretch> stretches = stretches_for(arms);
    const std::vector<panel> panels = score_survey<Real, Integrands>(arms, stretches, size, f).panels();
    std::vector<double> integrals =
        integrate(panels, size, tolerance_for(arms), [&](double stretch, double u, std::span<double> values) {
            f(stretches[static_cast<std::size_t>(stretch)].at(u), values);
        });
    for (double& integral : integrals) integral *= exp(-log_integrand_scale);
    return integrals;
}

} // namespace conjugate::detail
