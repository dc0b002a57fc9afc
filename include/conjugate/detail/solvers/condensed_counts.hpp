// Fits and rarefaction sum smooth functions of the counts again and again. Where one doubling of the count holds many
// distinct values, a few weighted nodes give every such sum as well.
#pragma once

#include <conjugate/core/frequency_class.hpp>
#include <conjugate/detail/arithmetic/double_double.hpp>

#include <iterator>
#include <numbers>
#include <vector>

namespace conjugate::detail {

/// A frequency class whose numbers need not be whole. `categories` may even be negative.
template <class Real> struct weighted_class {
    Real times;
    Real categories;
};

/// Chebyshev's nodes on an interval, weighted so that every polynomial of a lower degree has the same sum over them as
/// over the classes that were added.
template <class Real> class chebyshev_weights {
public:
    /// Over a doubling, and with no singularity nearer than a count of 0, each node gains a factor of 3 + sqrt(8).
    static constexpr std::size_t size = std::numeric_limits<Real>::digits10 * 4 / 3 + 1;

    chebyshev_weights(const Real& least, const Real& most) : middle_((least + most) / 2), radius_((most - least) / 2) {}

    void add(const frequency_class& group) {
        const auto terms = polynomials((to<Real>(group.times) - middle_) / radius_, to<Real>(group.categories));
        for (std::size_t degree = 0; degree < weighty_degrees; ++degree) moments_[degree] += terms[degree];
        for (std::size_t degree = weighty_degrees; degree < size; ++degree) moments_[degree].hi += terms[degree];
    }

    /// In rising order.
    void append_to(std::vector<weighted_class<Real>>& classes) const {
        for (std::size_t j = 0; j < size; ++j) {
            const Real x = node(j);
            const auto terms = polynomials(x, 1);
            compensated<Real> weight{moments_[0].value()};
            for (std::size_t degree = 1; degree < size; ++degree)
                weight += 2 * moments_[degree].value() * terms[degree];
            classes.push_back({middle_ + radius_ * x, weight.value() / to<Real>(size)});
        }
    }

private:
    /// A smooth function has so little of the higher degrees that their moments need no compensation.
    static constexpr std::size_t weighty_degrees = 3;

    /// The weight times T_0(x), ..., T_size(x).
    static std::array<Real, size + 1> polynomials(const Real& x, const Real& weight) {
        std::array<Real, size + 1> terms{weight, weight * x};
        for (std::size_t degree = 2; degree <= size; ++degree)
            terms[degree] = 2 * x * terms[degree - 1] - terms[degree - 2];
        return terms;
    }

    /// A root of T_size. Newton steps bring a double's cosine to the digits of Real.
    static Real node(std::size_t j) {
        Real x = -std::cos(std::numbers::pi * (to<double>(j) + 0.5) / size);
        for (int step = 0; step < 2 && !std::same_as<Real, double>; ++step) {
            const auto terms = polynomials(x, 1);
            x -= terms[size] * (1 - x * x) / (to<Real>(size) * terms[size - 1]);
        }
        return x;
    }

    Real middle_;
    Real radius_;
    std::array<compensated<Real>, size> moments_{};
};

/// The classes, in rising order, with each crowded doubling replaced by its nodes. Counts above `smooth_until` stay as
/// they are.
template <class Real, class Classes>
std::vector<weighted_class<Real>> condensed(const Classes& groups,
                                            std::int64_t smooth_until = (std::numeric_limits<std::int64_t>::max)()) {
    std::vector<weighted_class<Real>> classes;
    for (auto first = groups.begin(); first != groups.end();) {
        const std::int64_t least = first->times;
        const std::int64_t most = least > smooth_until ? least : least + smaller(least, smooth_until - least);
        auto past = std::next(first);
        std::size_t distinct = 1;
        for (; past != groups.end() && past->times <= most; ++past) ++distinct;
        if (distinct > chebyshev_weights<Real>::size && to<Real>(most) > to<Real>(least)) {
            chebyshev_weights<Real> nodes(to<Real>(least), to<Real>(most));
            for (; first != past; ++first) nodes.add(*first);
            nodes.append_to(classes);
        }
        for (; first != past; ++first) classes.push_back({to<Real>(first->times), to<Real>(first->categories)});
    }
    return classes;
}

} // namespace conjugate::detail
