#pragma once

#include <conjugate/batch/common.hpp>
#include <conjugate/distributions/binomial.hpp>
#include <conjugate/special/product_table.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// log n! - log s! - log f! + s log p + f log q, from split logs. A table of plain doubles would err by 3e-12.
class binomial_table {
public:
    /// An entry costs about as much as four groups computed directly. The table stops at 1 MB.
    binomial_table(double p, std::size_t groups)
        : log_p_(finely_split_log({p})), log_q_(finely_split_log(extended<double>{1} + -p)),
          factorials_({}, 1, std::min<std::size_t>(groups / 4, 1U << 16)) {}

    /// Calls use(group, its log mass) for each group in turn, until it meets a total past the limit.
    template <class Use> looked_up look_up(group_cells cells, std::size_t rows, Use use) {
        std::size_t done = 0;
        do done = resume(done, cells, rows, use);
        while (done < rows && factorials_.reach(cells.groups[done].total()));
        return {done, {}};
    }

private:
    struct step {
        extended<double> operator()(std::size_t /*column*/, double c) const { return {c}; }
    };

    /// Goes on for as long as the table need not grow.
    template <class Use>
    [[gnu::noinline]] std::size_t resume(std::size_t i, group_cells cells, std::size_t rows, Use use) const {
        const split_log log_p = log_p_;
        const split_log log_q = log_q_;
        for (const table_reader table = factorials_.reader(); i < rows && table.holds(cells.groups[i].total()); ++i) {
            const auto [s, f] = cells.row(i);
            use(i, (table.at(s + f) - table.at(s) - table.at(f)) + (to<double>(s) * log_p + to<double>(f) * log_q));
        }
        return i;
    }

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
    look_up_or_compute(table, group_cells{groups.data()}, out, [&](group_cells cells, std::span<Out> part) {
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
