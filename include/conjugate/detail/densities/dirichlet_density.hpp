// The checked shapes of a Dirichlet, and its density.
#pragma once

#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/densities/proportions.hpp>
#include <conjugate/detail/gamma/log_beta.hpp>

#include <algorithm>
#include <optional>

namespace conjugate::detail {

/// The log of the Dirichlet density at its mean.
template <class Real, class Shapes> tracked<Real> log_dirichlet_at_mean(const Shapes& alphas, const Real& total) {
    log_sum<Real> sum;
    sum.add_log(reduced_gamma(total));
    for (const auto& alpha : alphas) {
        sum.subtract_log(reduced_factorial(to<Real>(alpha)));
        sum.add_log(total, Real(1));
    }
    return sum.total();
}

/// The log of the Dirichlet density at point / sum(point), less its log at the mean.
template <class Real, class Shapes, class Point>
tracked<Real> log_dirichlet_over_mean(const Shapes& alphas, const compensated<Real>& total, const Point& point) {
    const compensated<Real> scale = total / exact_sum<Real>(point);
    log_sum<Real> sum;
    auto shape = alphas.begin();
    for (const auto& x : point) {
        const Real alpha = to<Real>(*shape);
        sum.add(log_saddle<saddle::density>(alpha, expect(alpha, scale, to<Real>(x))));
        ++shape;
    }
    return sum.total();
}

/// Proportions whose rounded sum is this near 1 need no closer look. It is under a tenth of what the checks allow.
inline constexpr double plain_unit_sum_error = 1e-9;

CONJUGATE_BEGIN_CELL_TARGET
namespace across_cells {

/// log_dirichlet_at_mean, above. With A the sum of the shapes, a cell has log(A^2 / (2 pi alpha)) / 2 - delta(alpha).
template <class Shapes> tracked_double log_dirichlet_at_mean(const Shapes& alphas, double total) {
    return sum_over_cells<whole_term::subtracted>(alphas.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded alpha(at.load(alphas, total));
        const tracked<vec> root(half_log(splat(total * total), 2 * std::numbers::pi * alpha.value));
        return alpha.guard(root - stirling_remainder_of_shape(alpha.value));
    });
}

/// The sum of some proportions, less 1.
template <class List> CONJUGATE_INLINE double excess_over_one(const List& proportions) {
    unit_sum sum{};
    const auto size = static_cast<std::size_t>(std::ranges::size(proportions));
    for (std::size_t first = 0; first < size; first += lanes) sum += cell_window{first, size}.load(proportions, 0);
    return (sum_of_lanes(sum.coarse) - 1) + sum_of_lanes(sum.fine);
}

/// log_dirichlet_over_mean, above. It declines a point that is not plainly on the simplex.
template <class Shapes, class Point>
tracked_double log_dirichlet_over_mean(const Shapes& alphas, compensated_double total, const Point& point) {
    const double excess = excess_over_one(point);
    if (!(detail::abs(excess) < plain_unit_sum_error)) return {0, infinity<double>()};
    const compensated<vec> scale =
        splat(compensated_double{total.hi, total.lo - total.hi * excess * (1 - excess)}); // A / (1 + excess)
    return sum_over_cells<whole_term::none>(alphas.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded alpha(at.load(alphas, total.hi));
        const bounded x(smaller(at.load(point, 1), splat(2))); // past that, another is negative
        return x.guard(alpha.guard(
            log_saddle<saddle::density>(alpha.value, scale.value() * x.value, scale.residual(alpha.value, x.value))));
    });
}

} // namespace across_cells
CONJUGATE_END_CELL_TARGET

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

/// Checked shapes, with the constant term of their log-density.
template <class Real> struct dirichlet_density : shape_list<Real> {
    using W = working<Real>;
    using shape_list<Real>::alphas;
    using shape_list<Real>::total;

    template <class List>
    dirichlet_density(const char* function, const List& list)
        : shape_list<Real>(function, list), log_at_mean(find_log_at_mean()) {
        if constexpr (std::same_as<Real, double>) {
            if (alphas.size() == 2 && total.hi <= most_in_lane) log_b_of_pair = log_beta_of(alphas[0], alphas[1]);
        }
    }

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
        const auto general = [&] { return check_point(function, "x", x) ? log_on_simplex(x) : W(-infinity<W>()); };
        if (size_of(x) != alphas.size() || alphas.size() == 1) return out_of_line(general);
        const auto in_lanes = [&](auto sum) {
            return log_at_mean + across_cells::log_dirichlet_over_mean(alphas, sum, x);
        };
        return in_lanes_or<Point>(total, 0, in_lanes, general);
    }

    /// (alpha - 1) / sum(alpha - 1), for three or more categories.
    [[nodiscard]] std::optional<std::vector<Real>> mode() const {
        const auto excess = tabulate<Real>(alphas.size(), [&](std::size_t i) -> Real { return alphas[i] - 1; });
        const compensated<W> sum = exact_sum<W>(excess);
        if (*std::min_element(excess.begin(), excess.end()) < 0 || sum.hi == 0) return std::nullopt;
        return cell_moments<Real>(excess, sum).shares();
    }

    tracked<W> log_at_mean;
    std::optional<double> log_b_of_pair; // log B of two doubles, which gives their evidence in one step

private:
    [[nodiscard]] tracked<W> find_log_at_mean() const {
        const auto general = [&] { return log_dirichlet_at_mean(alphas, total.hi); };
        const auto in_lanes = [&](auto sum) { return across_cells::log_dirichlet_at_mean(alphas, sum.hi); };
        return in_lanes_or(total, 0, in_lanes, general);
    }
};

} // namespace conjugate::detail
