// The evidence of a row from its nonzero cells. With W(alpha, c) = alpha (alpha + 1) ... (alpha + c - 1) / c!, it is
// the product of the cells' W, over W(total shape, n).
#pragma once

#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/gamma/factorials.hpp>
#include <conjugate/detail/gamma/log_beta.hpp>
#include <conjugate/detail/rows/packed_row.hpp>

namespace conjugate::detail {

/// 1 / c!, for the counts c whose W is multiplied out, which needs no log.
inline constexpr std::array inverse_factorials{1.0,       1.0,       1.0 / 2,    1.0 / 6,    1.0 / 24,
                                               1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320};

/// log W(alpha, c) = -log c - log B(alpha, c), for c >= 1.
CONJUGATE_NOINLINE inline tracked<double> log_count_weight(double alpha, double c) {
    return -(tracked<double>(log(c)) + log_beta_of(alpha, c));
}

/// The log evidence of a row of n >= 1 draws as that product, for a total shape up to `most_in_lane`, below which no
/// polynomial overflows. The terms cancel where the counts are large, and the result tells by how much.
template <class Cells>
tracked<double> log_evidence_by_product(Cells cells, std::size_t row, std::int64_t n, const double* alphas,
                                        double total) {
    constexpr double moderate = 1e150; // the product of two numbers within this factor of 1 is a normal number
    compensated<double> logs;
    double magnitude = 0;
    const auto add = [&](const tracked<double>& term) {
        logs += term.value;
        magnitude += term.magnitude;
    };
    double product = 1;
    for_each_nonzero(cells, row, [&](std::size_t column, auto cell) {
        const double alpha = alphas[column];
        if (static_cast<std::uint64_t>(cell) >= inverse_factorials.size()) [[unlikely]]
            return add(log_count_weight(alpha, to<double>(cell)));
        const double polynomial = rising_product(alpha + 1, static_cast<std::int64_t>(cell) - 1) *
                                  inverse_factorials[static_cast<std::size_t>(cell)]; // W / alpha
        const double longer = product * (alpha * polynomial);
        if (longer < 1 / moderate || longer > moderate) [[unlikely]] {
            add(tracked<double>(log(product * polynomial)) + log(alpha));
            product = 1;
        } else {
            product = longer;
        }
    });
    add(tracked<double>(log(product)) - log_count_weight(total, to<double>(n)));
    return {logs.value(), magnitude};
}

/// The evidences of rows of checked counts under one prior.
template <class Real> class sparse_evidence {
public:
    using W = working<Real>;

    sparse_evidence(const std::vector<Real>& alphas, const compensated<W>& total) : alphas_(alphas), total_(total) {}

    template <class Cells> W of_row(Cells cells, std::size_t row) {
        if constexpr (std::same_as<Real, double>) {
            constexpr std::int64_t largest_mean_count = 4; // past it, too many cells are beyond the polynomials
            const std::int64_t n = row_total(cells.row(row));
            if (n == 0 || alphas_.size() == 1) return 0;
            if (total_.hi <= most_in_lane && n / largest_mean_count <= std::ssize(cells.row(row))) {
                const tracked<double> quick = log_evidence_by_product(cells, row, n, alphas_.data(), total_.hi);
                if (quick.magnitude <= quick.tolerated()) return at_most_certain(quick.value);
            }
        }
        packed_.pack(cells, row, alphas_, total_);
        return log_compound<W>(packed_.cells, packed_.total, packed_.weights);
    }

    template <class Cells> W total(Cells cells, std::size_t rows) {
        compensated<W> sum;
        for (std::size_t row = 0; row < rows; ++row) sum += of_row(cells, row);
        return sum.value();
    }

private:
    const std::vector<Real>& alphas_;
    compensated<W> total_;
    packed_row<W> packed_;
};

} // namespace conjugate::detail
