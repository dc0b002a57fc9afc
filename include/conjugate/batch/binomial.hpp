#pragma once

#include <conjugate/detail/batch/common.hpp>
#include <conjugate/distributions/binomial.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// log n! - log s! - log f! + s log p + f log q, from split logs. A table of plain doubles would err by 3e-12.
class binomial_table {
public:
    /// An entry costs about as much as four groups computed directly. The table stops at 1 MB.
    binomial_table(double p, std::size_t groups)
        : log_p_(finely_split_log({p})), log_q_(finely_split_log(extended<double>{1} + -p)),
          factorials_({}, 1, std::min<std::size_t>(groups / 4, 1U << 16)) {}

    /// Grows to hold the group, if the limit allows.
    bool reach(const std::array<std::int64_t, 2>& group) { return factorials_.reach(row_total(group)); }

    /// Writes each group's log mass, for as long as the table holds it, and returns how many it wrote.
    [[nodiscard, gnu::noinline]] std::size_t look_up(group_cells cells, std::span<double> out) const {
        const split_log log_p = log_p_;
        const split_log log_q = log_q_;
        const table_reader table = factorials_.reader();
        std::size_t i = 0;
        for (; i < out.size() && table.holds(cells.groups[i].total()); ++i) {
            const auto [s, f] = cells.row(i);
            const split_log arrangements = table.at(s + f) - table.at(s) - table.at(f);
            out[i] = (arrangements + (to<double>(s) * log_p + to<double>(f) * log_q)).log_probability();
        }
        return i;
    }

private:
    struct step {
        extended<double> operator()(std::size_t /*column*/, double c) const { return {c}; }
    };

    split_log log_p_;
    split_log log_q_;
    product_table<step> factorials_;
};

template <class Real, class Out>
void batch_binomial_logpdf(isa set, const Real& p, std::span<const trials> groups, std::span<Out> out) {
    check_probability("batch::binomial_logpdf", "p", p);
    check_size("batch::binomial_logpdf", "out", out.size(), groups.size());
    const bool moderate = p >= least_in_lane && p < 1;
    std::optional<binomial_table> table;
    if constexpr (all_double<Real>) {
        if (moderate && groups.size() >= 256) table.emplace(p, groups.size());
    }
    fill_by_table(table, group_cells{groups.data()}, out, [&](group_cells cells, std::span<Out> part) {
        evaluate<all_double<Real, Out>>(
            moderate ? set : isa::scalar, part,
            [&](std::size_t i) { return log_binomial(cells.groups[i].total(), p, cells(i, 0)); },
            [&](auto kernels, scalar_form scalar) { binomial_kernel(kernels, p, cells, part, scalar); });
    });
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET::batch {

/// out[i] = logpdf(binomial_distribution(groups[i].total(), p), groups[i].successes())
template <number P, contiguous_groups Groups = std::initializer_list<trials>, contiguous_output Out>
void binomial_logpdf(const P& p, const Groups& groups, Out&& out) {
    using Real = detail::promoted<P, detail::element<Out>>;
    detail::batch_binomial_logpdf(detail::best_isa(), detail::to<Real>(p), detail::span_of(groups),
                                  detail::span_of(out));
}

} // namespace conjugate::inline CONJUGATE_TARGET::batch
