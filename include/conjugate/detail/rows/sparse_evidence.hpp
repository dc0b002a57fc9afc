// The evidence of a row from its nonzero cells. With W(alpha, c) = alpha (alpha + 1) ... (alpha + c - 1) / c!, it is
// the product of the cells' W, over W(total shape, n).
#pragma once

#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/gamma/log_beta.hpp>
#include <conjugate/detail/rows/packed_row.hpp>

namespace conjugate::detail {

/// Up to this count, W is taken as a polynomial in alpha, which needs neither a log nor a branch on the count.
inline constexpr std::size_t largest_polynomial_count = 8;

/// Element c - 1 has the coefficients of W(alpha, c) / alpha, in pairs of an even power and the next. None is negative,
/// so nothing cancels.
inline constexpr auto count_polynomials = [] {
    std::array<std::array<constant_pair, largest_polynomial_count / 2>, largest_polynomial_count> polynomials{};
    std::array<double, largest_polynomial_count> rising{1}; // (alpha + 1) ... (alpha + c - 1), in whole numbers
    double factorial = 1;
    for (std::size_t c = 1; c <= polynomials.size(); ++c) {
        factorial *= static_cast<double>(c);
        for (std::size_t power = 0; power < c; power += 2)
            polynomials[c - 1][power / 2] = {rising[power] / factorial, rising[power + 1] / factorial};
        for (std::size_t power = rising.size(); power-- > 0;)
            rising[power] = rising[power] * static_cast<double>(c) + (power > 0 ? rising[power - 1] : 0);
    }
    return polynomials;
}();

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
        if (static_cast<std::uint64_t>(cell) > largest_polynomial_count) [[unlikely]]
            return add(log_count_weight(alpha, to<double>(cell)));
        const auto halves = horner<double_pair>(count_polynomials[static_cast<std::size_t>(cell) - 1], alpha * alpha);
        const double polynomial = halves[0] + alpha * halves[1];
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

/// Scores rows of checked counts under one prior.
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
