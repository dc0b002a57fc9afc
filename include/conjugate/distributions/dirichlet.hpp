#pragma once

#include <conjugate/distributions/beta.hpp>
#include <conjugate/detail/densities/cell_densities.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// Checked shapes, and their sum.
template <class Real> struct shape_list {
    template <class List>
    shape_list(const char* function, const List& list)
        : alphas(checked_shapes<Real>(function, list)), total(exact_sum<working<Real>>(alphas)) {
        check_total_shape(function, static_cast<Real>(total.hi));
    }

    [[nodiscard]] cell_moments<Real> moments() const { return {alphas, total}; }

    /// The shapes of category i and of all the others.
    [[nodiscard]] std::array<Real, 2> against_rest(count i) const {
        const std::size_t index = i.index("marginal", "i", alphas.size());
        if (alphas.size() == 1) fail("marginal", "the only category is certain; supply at least two");
        return {alphas[index], static_cast<Real>(moments().rest(index))};
    }

    std::vector<Real> alphas;
    extended<working<Real>> total;
};

/// The same, and the normaliser.
template <class Real> struct dirichlet_density : shape_list<Real> {
    template <class List>
    explicit dirichlet_density(const List& list)
        : shape_list<Real>("dirichlet_distribution", list),
          log_at_mean(log_dirichlet_at_mean(this->alphas, this->total.hi)) {}

    estimate<working<Real>> log_at_mean;
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate {

/// The density x_1^(alpha_1 - 1) ... x_K^(alpha_K - 1) / B(alpha) on the simplex: belief about a die.
template <real Real = double> class dirichlet_distribution {
public:
    using real_type = Real;

    template <number_list List>
    CONJUGATE_PER_TARGET explicit dirichlet_distribution(const List& alphas) : cache_(alphas) {}

    CONJUGATE_PER_TARGET dirichlet_distribution(std::initializer_list<std::type_identity_t<Real>> alphas)
        : cache_(alphas) {}

    /// That many categories, each with the same alpha.
    CONJUGATE_PER_TARGET static dirichlet_distribution symmetric(count categories, const Real& alpha) {
        constexpr const char* function = "dirichlet_distribution::symmetric";
        const auto size = static_cast<std::size_t>(categories.checked(function, "categories"));
        if (size == 0) detail::fail(function, "categories must be at least 1, but is 0");
        detail::check_shape(function, "alpha", alpha);
        return dirichlet_distribution(std::vector<Real>(size, alpha));
    }

    [[nodiscard]] const std::vector<Real>& alphas() const& { return cache_.alphas; }
    [[nodiscard]] std::vector<Real> alphas() && { return cache_.alphas; }
    [[nodiscard]] std::size_t size() const { return cache_.alphas.size(); }

    friend bool operator==(const dirichlet_distribution& p, const dirichlet_distribution& q) {
        return p.alphas() == q.alphas();
    }

    CONJUGATE_COPIES_PER_TARGET(dirichlet_distribution);

private:
    friend cache_access;
    detail::dirichlet_density<Real> cache_;
};

template <number_list List>
dirichlet_distribution(List) -> dirichlet_distribution<detail::promoted<detail::element<List>>>;
template <real Real> dirichlet_distribution(std::initializer_list<Real>) -> dirichlet_distribution<Real>;
dirichlet_distribution(std::initializer_list<double>)->dirichlet_distribution<double>;

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

template <class Real> const std::vector<Real>& shapes_of(const dirichlet_distribution<Real>& d) { return d.alphas(); }

/// Whether a point lies on the simplex; an error if the density has no value there. `what` names the point.
template <class Real, class Point>
bool check_point(const char* function, argument what, const dirichlet_distribution<Real>& d, const Point& x) {
    check_size(function, what.name, size_of(x), d.size());
    bool inside = true;
    std::optional<std::size_t> vanishing;
    std::optional<std::size_t> unbounded;
    std::size_t i = 0;
    for (const auto& cell : x) {
        const Real coordinate = to<Real>(cell);
        if (!(coordinate > 0)) [[unlikely]] {
            check_number(function, what[i], coordinate);
            if (coordinate < 0)
                inside = false;
            else if (d.alphas()[i] != 1)
                (d.alphas()[i] > 1 ? vanishing : unbounded) = i;
        }
        ++i;
    }
    check_unit_sum<Real>(function, what, x);
    if (inside && vanishing && unbounded)
        fail(function, "the density has no limit where ", what[*vanishing], " and ", what[*unbounded],
             " are both 0, since one's alpha is above 1 and the other's below");
    return inside;
}

/// At a point that check_point found on the simplex.
template <class Real, class Point> working<Real> log_dirichlet(const dirichlet_distribution<Real>& d, const Point& x) {
    if (d.size() == 1) return working<Real>(0);
    return or_wider(cache(d).log_at_mean + log_dirichlet_drop(d.alphas(), cache(d).total, x), [&]<class Wide>(Wide) {
        const extended<Wide> total = exact_sum<Wide>(d.alphas());
        return log_dirichlet_at_mean(d.alphas(), total.hi) + log_dirichlet_drop(d.alphas(), total, x);
    });
}

template <class Real, class Point>
working<Real> log_density(const char* function, const dirichlet_distribution<Real>& d, const Point& x) {
    return check_point(function, "x", d, x) ? log_dirichlet(d, x) : working<Real>(-infinity<working<Real>>());
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

/// x must sum to 1 within sqrt(epsilon), and is read as x / sum(x).
template <real Real, number_list Point = std::initializer_list<Real>>
[[nodiscard]] Real logpdf(const dirichlet_distribution<Real>& d, const Point& x) {
    return static_cast<Real>(detail::log_density("logpdf", d, x));
}

template <real Real, number_list Point = std::initializer_list<Real>>
[[nodiscard]] Real pdf(const dirichlet_distribution<Real>& d, const Point& x) {
    return detail::from_log<Real>(detail::log_density("pdf", d, x));
}

template <real Real> [[nodiscard]] std::vector<Real> mean(const dirichlet_distribution<Real>& d) {
    return detail::cache(d).moments().means(1);
}

template <real Real> [[nodiscard]] std::vector<Real> variance(const dirichlet_distribution<Real>& d) {
    return detail::cache(d).moments().variances(1 / (detail::cache(d).total.hi + 1));
}

template <real Real> [[nodiscard]] Real covariance(const dirichlet_distribution<Real>& d, count i, count j) {
    return detail::cache(d).moments().covariance(1 / (detail::cache(d).total.hi + 1), i, j);
}

/// The share of category i.
template <real Real> [[nodiscard]] beta_distribution<Real> marginal(const dirichlet_distribution<Real>& d, count i) {
    const auto [alpha, rest] = detail::cache(d).against_rest(i);
    return {alpha, rest};
}

/// The one densest point, (alpha - 1) / sum(alpha - 1). There is none if the density is flat, or infinite along a face.
template <real Real> [[nodiscard]] std::optional<std::vector<Real>> mode(const dirichlet_distribution<Real>& d) {
    if (d.size() == 1) return std::vector{Real(1)};
    if (d.size() == 2) {
        const auto first = mode(marginal(d, 0));
        if (!first) return std::nullopt;
        return std::vector{*first, *mode(marginal(d, 1))};
    }
    const auto excess = detail::tabulate<Real>(d.size(), [&](std::size_t i) -> Real { return d.alphas()[i] - 1; });
    const auto total = detail::exact_sum<detail::working<Real>>(excess);
    if (*std::min_element(excess.begin(), excess.end()) < 0 || total.hi == 0) return std::nullopt;
    return detail::cell_moments<Real>(excess, total).means(1);
}

/// Differential entropy, in nats.
template <plain_real Real> [[nodiscard]] Real entropy(const dirichlet_distribution<Real>& d) {
    return detail::entropy_of<Real>(d.alphas());
}

/// E[log(p / q)] under p, in nats.
template <plain_real Real>
[[nodiscard]] Real kl_divergence(const dirichlet_distribution<Real>& p, const dirichlet_distribution<Real>& q) {
    detail::check_size("kl_divergence", "q", q.size(), p.size());
    return detail::divergence_of<Real>(p.alphas(), q.alphas());
}

} // namespace conjugate::inline CONJUGATE_TARGET
