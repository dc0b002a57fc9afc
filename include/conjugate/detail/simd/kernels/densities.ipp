// The kernels of the batch densities. Each is the formula of its scalar form, over arguments that are already checked.

/// See log_beta_of in special/log_beta.hpp.
inline void log_beta_kernel(kernels, const double* as, const double* bs, std::span<double> out, scalar_form scalar) {
    fill(out, scalar, [=](auto at) CONJUGATE_INLINED {
        constexpr double constant = 2 * std::numbers::pi / (std::numbers::e * std::numbers::e);
        const vec a = at.load(as);
        const vec b = at.load(bs);
        const vec both = a + 1 + b;
        const vec root = half_log(constant * ((a + 1) * (b + 1)) * ((a + b) * (a + b)), both * ((a * b) * (a * b)));
        const vec result = (root - stirling_remainder(both)) + (log_beta_part(a, b) + log_beta_part(b, a));
        return unless_above(unless_above(result, both, splat(most_in_lane)), splat(least_in_lane), lesser(a, b));
    });
}

/// (a - 1) log x + (b - 1) log(1 - x) - log B, for shapes so small that these terms cannot cancel much.
inline void plain_beta_kernel(kernels, double a, double b, double log_b, const double* xs, std::span<double> out,
                              scalar_form scalar) {
    const auto reduce = [=](auto at) CONJUGATE_INLINED {
        const vec x = at.load(xs);
        const reduced_log log_x = reduce_log(x, splat(1));
        const reduced_log log_y = reduce_log(1 - x, splat(1));
        const vec rest = multiply_add(log_x.k, splat((a - 1) * std::numbers::ln2),
                                      multiply_add(log_y.k, splat((b - 1) * std::numbers::ln2), splat(-log_b)));
        return std::array{log_x.v, log_y.v, unless_above(rest, splat(std::numeric_limits<double>::min()), x * (1 - x))};
    };
    fill(out, scalar, reduce, [=](const auto& parts) CONJUGATE_INLINED {
        const auto& [v_x, v_y, rest] = parts;
        return multiply_add(splat(2 * (a - 1)), small_atanh(v_x),
                            multiply_add(splat(2 * (b - 1)), small_atanh(v_y), rest));
    });
}

/// log_saddle<1>, for |gap| <= x / 3. That keeps v within 1/5, and needs no reduction of the log.
CONJUGATE_LANEWISE vec bulk_drop(vec x, vec gap) {
    const vec v = gap / (2 * x - gap);
    return multiply_add(v * (v * v) * (2 - 2 * x), small_atanh_tail(v * v), v * (2 - gap));
}

/// See beta_density in special/beta_density.hpp.
inline void saddle_beta_kernel(kernels, double a, double b, extended<double> total, double log_at_mean,
                               const double* xs, std::span<double> out, scalar_form scalar) {
    const double bulk = std::min(a, b) / 3;
    fill(out, scalar, [=](auto at) CONJUGATE_INLINED {
        const vec x = at.load(xs);
        const vec gap = minus_product(splat(a), splat(total.hi), x) - total.lo * x;
        const lane_estimate peak = term(splat(log_at_mean));
        if (!any_above(magnitude(gap), splat(bulk))) // as nearly all the points of a large posterior are
            return (peak + term(bulk_drop(splat(a), gap) + bulk_drop(splat(b), -gap))).if_trusted();
        const lane_estimate sum =
            peak + log_saddle<1>(splat(a), total.hi * x, gap) + log_saddle<1>(splat(b), total.hi * (1 - x), -gap);
        return unless_above(sum.if_trusted(), splat(least_in_lane), lesser(x, 1 - x));
    });
}

/// See log_dirichlet_drop in special/cell_densities.hpp. Each lane takes a row.
inline void dirichlet_kernel(kernels, std::span<const double> alphas, extended<double> total,
                             const estimate<double>& at_mean, const double* table, std::span<double> out,
                             scalar_form scalar) {
    fill(out, scalar, [&](auto at) CONJUGATE_INLINED {
        const std::size_t columns = alphas.size();
        compensated row_sum{};
        vec least = splat(1);
        for (std::size_t j = 0; j < columns; ++j) {
            const vec x = at.gather([=](std::size_t row) { return table[row * columns + j]; });
            row_sum.add(x);
            least = lesser(least, x);
        }
        const compensated scale = divide({splat(total.hi), splat(total.lo)}, row_sum);
        compensated sum{splat(at_mean.value), vec{}};
        vec size = splat(at_mean.magnitude);
        for (std::size_t j = 0; j < columns; ++j) {
            const vec x = at.gather([=](std::size_t row) { return table[row * columns + j]; });
            const vec alpha = splat(alphas[j]);
            const lane_estimate drop =
                log_saddle<1>(alpha, (scale.hi + scale.lo) * x, minus_product(alpha, scale.hi, x) - scale.lo * x);
            sum.add(drop.value);
            size += drop.size;
        }
        return unless_above(lane_estimate{sum.hi + sum.lo, size}.if_trusted(), splat(1e-200), least);
    });
}

/// See log_binomial_mass in special/cell_densities.hpp. cell(i, 0) is a group's successes and cell(i, 1) its failures.
template <class Cell> void binomial_kernel(kernels, double p, Cell cell, std::span<double> out, scalar_form scalar) {
    const double log_p = std::log(p);
    const double log_q = log_one_plus<double>(-p);
    fill(out, scalar, [=](auto at) CONJUGATE_INLINED {
        const vec s = at.gather([=](std::size_t i) { return cell(i, 0); });
        const vec f = at.gather([=](std::size_t i) { return cell(i, 1); });
        const vec n = s + f;
        const vec gap = minus_product(s, n, splat(p));
        const vec peak = half_log(n, 2 * std::numbers::pi * (s * f)) +
                         (stirling_remainder(n) - stirling_remainder(s) - stirling_remainder(f));
        // Every term is negative, so the sum cannot cancel.
        const vec mixed = peak + log_saddle<0>(s, n * p, gap).value + log_saddle<0>(f, n * (1 - p), -gap).value;
        return unless_above(s * f == 0 ? s * log_p + f * log_q : mixed, n, splat(most_in_lane));
    });
}

/// See add_compound_residue in special/cell_densities.hpp, for c >= 1.
CONJUGATE_LANEWISE lane_estimate compound_residue(double alpha, vec c) {
    const factorial_parts<double> parts(alpha);
    const vec root = half_log(splat(alpha * alpha / parts.base), 2 * std::numbers::pi * c * (alpha + c));
    return term(root + (stirling_remainder(alpha + c) - stirling_remainder(c) - parts.rest));
}

/// See log_compound_mass in special/cell_densities.hpp. Each lane takes a row, whose counts are cell(row, column).
template <class Cell>
void compound_kernel(kernels, std::span<const double> alphas, extended<double> total, Cell cell, std::span<double> out,
                     scalar_form scalar) {
    fill(out, scalar, [&](auto at) CONJUGATE_INLINED {
        vec n{};
        for (std::size_t j = 0; j < alphas.size(); ++j) n += at.gather([=](std::size_t row) { return cell(row, j); });
        compensated grand_total{splat(total.hi), splat(total.lo)};
        grand_total.add(n);
        const compensated data_share = divide({n, vec{}}, grand_total);
        const vec per_unseen_alpha = -2 * half_log_growth(n, splat(total.hi));

        const lane_estimate whole = compound_residue(total.hi, n);
        compensated sum{-whole.value, vec{}};
        vec size = whole.size;
        for (std::size_t j = 0; j < alphas.size(); ++j) {
            const vec c = at.gather([=](std::size_t row) { return cell(row, j); });
            const vec alpha = splat(alphas[j]);
            lane_estimate part = term(alpha * per_unseen_alpha);
            if (any_above(c, vec{})) { // some row has a count here
                compensated pooled{alpha, vec{}};
                pooled.add(c);
                const vec gap = minus_product(c, data_share.hi, pooled.hi) -
                                (data_share.lo * pooled.hi + data_share.hi * pooled.lo);
                const vec p = pooled.hi / grand_total.hi;
                const lane_estimate seen = log_saddle<0>(c, n * p, gap) + log_saddle<0>(alpha, total.hi * p, -gap) +
                                           compound_residue(alphas[j], c);
                part = {c > 0 ? seen.value : part.value, c > 0 ? seen.size : part.size};
            }
            sum.add(part.value);
            size += part.size;
        }
        const vec result = lane_estimate{lesser(sum.hi + sum.lo, vec{}), size}.if_trusted();
        return unless_above(n == 0 ? vec{} : result, n, splat(most_in_lane));
    });
}

/// log_dilution(u, n, alpha e) for e = first_extra, first_extra + 1, ...; plus log C(k + e, k) if `choose` is k > 0.
inline void ratio_kernel(kernels, double u, double n, double alpha, double first_extra, double choose,
                         std::span<double> out, scalar_form scalar) {
    const double base = u < 1 ? u + 1 : u;
    const double constant = detail::stirling_remainder<double>(base + n) - detail::stirling_remainder<double>(base);
    const double choose_constant =
        detail::stirling_remainder<double>(1 + choose) - detail::stirling_remainder<double>(1);
    const vec offsets = window<true>{0, 0}.gather([](std::size_t lane) { return lane; });
    fill(out, scalar, [=](auto at) CONJUGATE_INLINED {
        const vec extra = (first_extra + static_cast<double>(static_cast<std::int64_t>(at.first))) + offsets;
        const vec d = alpha * extra;
        vec result = log_dilution(splat(base), splat(n), d, splat(constant));
        if (u < 1) result -= 2 * half_log_growth(n * d, u * (u + n + d));
        if (choose > 0)
            result = (term(result) + term(-log_dilution(splat(1), splat(choose), extra, splat(choose_constant))))
                         .if_trusted();
        return unless_above(extra == 0 ? vec{} : result, greater(d, extra), splat(most_in_lane));
    });
}
