// The evidences of many rows, on a given instruction set.
#pragma once

#include <conjugate/detail/kernels/evaluate.hpp>
#include <conjugate/detail/rows/mass_table.hpp>
#include <conjugate/detail/rows/packed_row.hpp>
#include <conjugate/detail/rows/tables.hpp>
#include <conjugate/distributions/dirichlet.hpp>

namespace conjugate::detail {

/// A function that writes the evidences of any run of those rows, which this checks: by table where the counts are
/// small, by kernel for other whole rows, and else by the scalar form. The shapes must outlive it.
template <class Shapes, class W, class Cells>
auto evidence_writer(const char* function, isa set, const Shapes& shapes, const compensated<W>& total, Cells all,
                     std::size_t rows) {
    using Real = element_of<Shapes>;
    check_width(function, all, rows, shapes.size());
    mass_table table;
    if constexpr (all_double<Real>) table = {all, rows, shapes, total, 1};
    if constexpr (!std::same_as<Cells, group_cells>) {
        if (!table.has_every_row()) check_counts(function, all, rows); // else they are all small
    }
    set = sparse_layout<Cells> || shapes.size() == 1 ? isa::scalar : if_suited(set, shapes);
    return [&shapes, total, set, table = std::move(table)]<class Out>(Cells cells, std::span<Out> out) {
        packed_row<W> row;
        const auto directly = [&](std::size_t i) { return row.log_evidence(cells, i, shapes, total); };
        if (!table.empty()) return table.look_up(cells, out, directly);
        evaluate<all_double<Real, Out> && !sparse_layout<Cells>>(
            set, out, directly,
            [&](auto kernels, scalar_form scalar) { kernels.compound_kernel(shapes, total, cells, out, scalar); });
    };
}

template <class Prior, class Data, class Out>
void batch_log_evidence(isa set, const Prior& prior, const Data& data, std::span<Out> out) {
    constexpr const char* function = "batch::log_counts_evidence";
    const auto& shapes = cache(prior).shapes();
    with_rows(function, data, [&](auto cells, std::size_t rows) {
        const auto write = evidence_writer(function, set, shapes, cache(prior).total, cells, rows);
        check_size(function, "out", out.size(), rows);
        write(cells, out);
    });
}

template <class Prior, class Data, class Real = typename Prior::real_type>
Real batch_total_log_evidence(isa set, const Prior& prior, const Data& data) {
    constexpr const char* function = "batch::total_log_counts_evidence";
    const auto& shapes = cache(prior).shapes();
    return with_rows(function, data, [&](auto cells, std::size_t rows) {
        return static_cast<Real>(total_by_blocks<working<Real>>(
            cells, rows, evidence_writer(function, set, shapes, cache(prior).total, cells, rows)));
    });
}

} // namespace conjugate::detail
