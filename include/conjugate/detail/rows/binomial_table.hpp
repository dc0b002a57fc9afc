// Small counts repeat, so the binomial masses of many groups are looked up.
#pragma once

#include <conjugate/detail/rows/cells.hpp>
#include <conjugate/detail/rows/product_table.hpp>

namespace conjugate::detail {

/// log n! - log s! - log f! + s log p + f log q, from split logs. A table of plain doubles would err by 3e-12.
class binomial_table {
public:
    /// With fewer groups, splitting log p and log q costs more than the table saves.
    static constexpr std::size_t least_groups = 256;

    CONJUGATE_ON_DEMAND binomial_table(double p, std::size_t groups)
        : log_p_(finely_split_log({p})), log_q_(finely_split_log(compensated<double>{1} + -p)),
          factorials_({}, 1, smaller(groups / cells_per_entry, entries_in_kilobytes(1024))) {}

    template <class Row> [[nodiscard]] bool can_hold(const Row& group) const {
        return factorials_.can_hold(row_total(group));
    }

    template <class Row> void grow_to_hold(const Row& group) { factorials_.grow_to_hold(row_total(group)); }

    /// Writes each group's log mass, for as long as the table holds it, and returns how many it wrote.
    [[nodiscard]] CONJUGATE_NOINLINE std::size_t look_up(group_cells cells, std::span<double> out) const {
        const split_log log_p = log_p_; // copies, which stay in registers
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
        compensated<double> operator()(std::size_t /*column*/, double c) const { return {c}; }
    };

    split_log log_p_;
    split_log log_q_;
    product_table<step> factorials_;
};

} // namespace conjugate::detail
