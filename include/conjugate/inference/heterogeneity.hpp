// Do the groups differ at all?
#pragma once

#include <conjugate/detail/rows/cells.hpp>
#include <conjugate/inference/evidence.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// The groups' sequence evidences over that of their sum. Those grow with n and would cancel, so each is taken relative
/// to its likelihood at the pooled proportions, which is the same in both hypotheses.
template <class Prior, class Groups, class Data>
typename Prior::real_type log_heterogeneity(const Prior& prior, const Groups& groups, Data pooled) {
    constexpr const char* function = "log_heterogeneity_bayes_factor";
    using Real = typename Prior::real_type;
    std::int64_t total = 0;
    for (const Data& group : groups) {
        check_size(function, "each group", cells_of(group).size(), shapes_of(prior).size());
        total = checked_sum(function, total, group.total());
        pooled += group;
    }
    const auto relative_evidence = [&](const Data& data) -> working<Real> {
        return log_evidence(function, prior, data) -
               log_multinomial<plain<Real>>(cells_of(data), data.total(), cells_of(pooled));
    };
    extended<working<Real>> sum{-relative_evidence(pooled)};
    for (const Data& group : groups) sum += relative_evidence(group);
    return static_cast<Real>(sum.value());
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

/// The log Bayes factor of a rate for each group against one shared rate, all drawn from the prior.
template <real Real, group_list Groups = std::initializer_list<trials>>
[[nodiscard]] Real log_heterogeneity_bayes_factor(const beta_distribution<Real>& prior, const Groups& groups) {
    return detail::log_heterogeneity(prior, groups, trials());
}

/// The same for a range of `counts`: a die for each group against one shared die.
template <real Real, class Groups = std::initializer_list<counts>>
requires std::ranges::forward_range<const Groups> && std::same_as<detail::element<Groups>, counts>
[[nodiscard]] Real log_heterogeneity_bayes_factor(const dirichlet_distribution<Real>& prior, const Groups& groups) {
    return detail::log_heterogeneity(prior, groups, counts::zeros(prior.size()));
}

/// The same for the rows of a table.
template <real Real, integer Cell>
[[nodiscard]] Real log_heterogeneity_bayes_factor(const dirichlet_distribution<Real>& prior,
                                                  const table_view<Cell>& table) {
    constexpr const char* function = "log_heterogeneity_bayes_factor";
    detail::check_size(function, "each row of table", table.columns(), prior.size());
    detail::check_counts(function, table, detail::union_of_bits(table.values()));
    return log_heterogeneity_bayes_factor(
        prior, detail::tabulate<counts>(table.rows(), [&](std::size_t i) { return counts(table.row(i)); }));
}

} // namespace conjugate::inline CONJUGATE_TARGET
