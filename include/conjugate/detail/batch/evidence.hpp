// The batch evidences, on a given instruction set.
#pragma once

#include <conjugate/detail/batch/common.hpp>
#include <conjugate/detail/rows/evidence_table.hpp>
#include <conjugate/detail/rows/sparse_evidence.hpp>
#include <conjugate/detail/rows/tables.hpp>
#include <conjugate/distributions/dirichlet.hpp>

namespace conjugate::detail {

/// Returns use(cells, the number of rows), once they are checked.
template <class Real, class Use>
auto with_checked_rows(const char* /*function*/, const beta_distribution<Real>& /*prior*/,
                       std::span<const trials> groups, Use use) {
    return use(group_cells{groups.data()}, groups.size());
}

template <class Real, class Table, class Use>
auto with_checked_rows(const char* function, const dirichlet_distribution<Real>& prior, const Table& table, Use use) {
    return with_rows(function, table, [&](auto cells, std::size_t rows) {
        check_width(function, cells, rows, prior.size());
        check_counts(function, cells, rows);
        return use(cells, rows);
    });
}

/// The evidences of whole rows: by table where the counts are small, else by kernel, and by the scalar form last.
template <class Prior> class evidence_batch {
public:
    using Real = typename Prior::real_type;
    using W = working<Real>;

    evidence_batch(isa set, const Prior& prior, [[maybe_unused]] std::size_t rows) : prior_(prior) {
        const auto& alphas = cache(prior).shapes();
        if (alphas.size() == 1 || !suit_kernels(alphas)) return;
        set_ = set;
        if constexpr (all_double<Real>) {
            if (rows >= evidence_table::least_rows) table_.emplace(alphas, cache(prior).total, rows);
        }
    }

    template <class Cells, class Out> void store(Cells cells, std::span<Out> out) {
        fill_by_table(table_, cells, out, [this](Cells rows, std::span<Out> part) { compute(rows, part); });
    }

    template <class Cells> W total(Cells cells, std::size_t rows) {
        return total_by_blocks<W>(cells, rows, [this](Cells block, std::span<W> logs) { store(block, logs); });
    }

private:
    template <class Cells, class Out> void compute(Cells cells, std::span<Out> out) const {
        const auto& alphas = cache(prior_).shapes();
        evaluate<all_double<Real, Out>>(
            set_, out,
            [&](std::size_t i) {
                const auto row = cells.row(i);
                return log_compound(row, row_total(row), alphas, cache(prior_).total);
            },
            [&](auto kernels, scalar_form scalar) {
                kernels.compound_kernel(alphas, cache(prior_).total, cells, out, scalar);
            });
    }

    const Prior& prior_;
    isa set_ = isa::scalar;
    std::optional<evidence_table> table_;
};

template <class Prior, class Cells, class Out>
void store_evidences([[maybe_unused]] isa set, const Prior& prior, Cells cells, std::size_t rows, std::span<Out> out) {
    check_size("batch::log_counts_evidence", "out", out.size(), rows);
    if constexpr (sparse_layout<Cells>) {
        sparse_evidence evidence(prior.alphas(), cache(prior).total);
        for (std::size_t i = 0; i < rows; ++i) out[i] = static_cast<Out>(evidence.of_row(cells, i));
    } else {
        evidence_batch<Prior>(set, prior, rows).store(cells, out);
    }
}

template <class Prior, class Cells, class Real = typename Prior::real_type>
Real total_of_rows([[maybe_unused]] isa set, const Prior& prior, Cells cells, std::size_t rows) {
    if constexpr (sparse_layout<Cells>)
        return static_cast<Real>(sparse_evidence(prior.alphas(), cache(prior).total).total(cells, rows));
    else
        return static_cast<Real>(evidence_batch<Prior>(set, prior, rows).total(cells, rows));
}

template <class Prior, class Data, class Out>
void batch_log_evidence(isa set, const Prior& prior, const Data& data, std::span<Out> out) {
    with_checked_rows("batch::log_counts_evidence", prior, data,
                      [&](auto cells, std::size_t rows) { store_evidences(set, prior, cells, rows, out); });
}

template <class Prior, class Data>
typename Prior::real_type batch_total_log_evidence(isa set, const Prior& prior, const Data& data) {
    return with_checked_rows("batch::total_log_counts_evidence", prior, data,
                             [&](auto cells, std::size_t rows) { return total_of_rows(set, prior, cells, rows); });
}

} // namespace conjugate::detail
