// The checked shapes of a Dirichlet, and its density.
#pragma once

#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/densities/proportions.hpp>

#include <algorithm>
#include <optional>

namespace conjugate::detail {

/// Checked shapes, and their sum.
template <class Real> struct shape_list {
    template <class List>
    shape_list(const char* function, const List& list)
        : alphas(checked_shapes<Real>(function, list)), total(exact_sum<working<Real>>(alphas)) {
        check_total_shape(function, static_cast<Real>(total.hi));
    }

    [[nodiscard]] const std::vector<Real>& shapes() const { return alphas; }
    [[nodiscard]] cell_moments<Real> moments() const { return {alphas, total}; }

    /// The shapes of category i and of all the others.
    [[nodiscard]] std::array<Real, 2> against_others(count i) const {
        const std::size_t index = checked_index("marginal", "i", i, alphas.size());
        if (alphas.size() == 1) fail("marginal", "the only category is certain; supply at least two");
        return {alphas[index], static_cast<Real>(moments().others(index))};
    }

    [[nodiscard]] working<Real> covariance_factor(std::int64_t n) const {
        return compound_variance_factor(n, total.hi);
    }

    std::vector<Real> alphas;
    compensated<working<Real>> total;
};

/// The same, and the normaliser.
template <class Real> struct dirichlet_density : shape_list<Real> {
    using W = working<Real>;
    using shape_list<Real>::alphas;
    using shape_list<Real>::total;

    template <class List>
    dirichlet_density(const char* function, const List& list)
        : shape_list<Real>(function, list), log_at_mean(find_log_at_mean()) {}

    /// Whether a point lies on the simplex; an error if the density has no value there. `what` names the point.
    template <class Point> bool check_point(const char* function, argument what, const Point& x) const {
        check_size(function, what.name, size_of(x), alphas.size());
        bool inside = true;
        std::optional<std::size_t> vanishing;
        std::optional<std::size_t> unbounded;
        std::size_t i = 0;
        for (const auto& cell : x) {
            const Real coordinate = to<Real>(cell);
            if (!(coordinate > 0)) [[unlikely]] {
                check_number(function, what[i], coordinate);
                if (coordinate < 0) inside = false;
                if (alphas[i] > 1) vanishing = i;
                if (alphas[i] < 1) unbounded = i;
            }
            ++i;
        }
        check_unit_sum<Real>(function, what, exact_sum<W>(x).hi);
        if (inside && vanishing && unbounded)
            fail(function, "the density has no limit where ", what[*vanishing], " and ", what[*unbounded],
                 " are both 0, since one's alpha is above 1 and the other's below");
        return inside;
    }

    /// At a point that lies on the simplex.
    template <class Point> [[nodiscard]] W log_on_simplex(const Point& x) const {
        if (alphas.size() == 1) return W(0);
        const auto in_more_digits = [&]<class T>(T) {
            const compensated<T> sum = exact_sum<T>(alphas);
            return log_dirichlet_at_mean(alphas, sum.hi) + log_dirichlet_over_mean(alphas, sum, x);
        };
        return retried_if_cancelled(log_at_mean + log_dirichlet_over_mean(alphas, total, x), in_more_digits);
    }

    /// At any point. The lanes decline one that is not plainly inside the simplex, so only such a one is checked.
    template <class Point> [[nodiscard]] W log_at(const char* function, const Point& x) const {
        const auto carefully = [&] { return check_point(function, "x", x) ? log_on_simplex(x) : W(-infinity<W>()); };
        if (size_of(x) != alphas.size() || alphas.size() == 1) return out_of_line(carefully);
        return in_lanes_or<has_lane_form<Real, Point>>(
            total.hi, total.hi,
            [&](auto lanes) { return log_at_mean + log_dirichlet_over_mean(lanes, alphas, total, x); }, carefully);
    }

    /// (alpha - 1) / sum(alpha - 1), for three or more categories.
    [[nodiscard]] std::optional<std::vector<Real>> mode() const {
        const auto excess = tabulate<Real>(alphas.size(), [&](std::size_t i) -> Real { return alphas[i] - 1; });
        const compensated<W> sum = exact_sum<W>(excess);
        if (*std::min_element(excess.begin(), excess.end()) < 0 || sum.hi == 0) return std::nullopt;
        return cell_moments<Real>(excess, sum).shares();
    }

    tracked<W> log_at_mean;

private:
    [[nodiscard]] tracked<W> find_log_at_mean() const {
        return tracked_in_lanes_or<has_lane_form<W>>(
            total.hi, total.hi, [&](auto lanes) { return log_dirichlet_at_mean(lanes, alphas, total.hi); },
            [&] { return log_dirichlet_at_mean(alphas, total.hi); });
    }
};

} // namespace conjugate::detail
