// The kernels of the batch densities. Each is the formula of its scalar form, over arguments that are already checked.

template <class Unused> struct density_kernels {
    /// See log_beta_of in gamma/log_beta.hpp.
    static void log_beta_kernel(const double* as, const double* bs, std::span<double> out, scalar_form scalar) {
        fill(out, scalar, [=](auto at) CONJUGATE_INLINE_LAMBDA {
            const vec a = at.load(as);
            const vec b = at.load(bs);
            const vec both = a + 1 + b;
            const vec root =
                half_log(two_pi_over_e_squared * ((a + 1) * (b + 1)) * ((a + b) * (a + b)), both * ((a * b) * (a * b)));
            const vec result = (root - stirling_remainder(both)) + (log_beta_part(a, b) + log_beta_part(b, a));
            return unless_above(unless_above(result, both, splat(most_in_lane)), splat(least_in_lane), smaller(a, b));
        });
    }

    /// (a - 1) log x + (b - 1) log(1 - x) - log B, for shapes so small that these terms cannot cancel much.
    static void plain_beta_kernel(double a, double b, double log_b, const double* xs, std::span<double> out,
                                  scalar_form scalar) {
        fill(out, scalar, [=](auto at) CONJUGATE_INLINE_LAMBDA {
            const vec x = at.load(xs);
            const vec sum = multiply_add(splat(2 * (a - 1)), half_log(x, splat(1)),
                                         multiply_add(splat(2 * (b - 1)), half_log(1 - x, splat(1)), splat(-log_b)));
            return unless_above(sum, splat(least_in_lane), x * (1 - x));
        });
    }

    /// See beta_density in densities/beta_density.hpp.
    static void saddle_beta_kernel(double a, double b, compensated_double total, double log_at_mean, const double* xs,
                                   std::span<double> out, scalar_form scalar) {
        const double bulk = detail::smaller(a, b) / 3;
        fill(out, scalar, [=](auto at) CONJUGATE_INLINE_LAMBDA {
            const vec x = at.load(xs);
            const vec residual = compensated<vec>{splat(total.hi), splat(total.lo)}.residual(splat(a), x);
            const tracked<vec> at_mean(splat(log_at_mean));
            if (!any_above(abs(residual), splat(bulk))) // as nearly all the points of a large posterior are
                return unless_cancelled(
                    at_mean + (log_saddle_in_bulk(splat(a), residual) + log_saddle_in_bulk(splat(b), -residual)));
            const tracked<vec> sum = at_mean + log_saddle<saddle::density>(splat(a), total.hi * x, residual) +
                                     log_saddle<saddle::density>(splat(b), total.hi * (1 - x), -residual);
            return unless_above(unless_cancelled(sum), splat(least_in_lane), smaller(x, 1 - x));
        });
    }

    /// The log-density of a Dirichlet, as its value at the mean plus sum (alpha - 1) log(x A / alpha) - (A - K) log(sum
    /// x). Each lane takes a row. That needs one short log for each cell, but its terms grow as the roots of the
    /// shapes, and a row in which they cancel is declined.
    static void dirichlet_kernel(std::span<const double> alphas, compensated_double total,
                                 const tracked_double& at_mean, const double* table, std::span<double> out,
                                 scalar_form scalar) {
        constexpr double least_coordinate = 1e-200; // its products with the shapes are still normal numbers
        const std::size_t columns = alphas.size();
        fill(out, scalar, [&](auto at) CONJUGATE_INLINE_LAMBDA {
            unit_sum row_sum{};
            tracked<vec> half_sum(vec{});
            vec least = splat(1);
            std::array<reduced_log, most_kernel_columns> logs;
            for (std::size_t j = 0; j < columns; ++j) { // all the divisions first, so that none is waited for
                const vec x = at.gather([=](std::size_t row) { return table[row * columns + j]; });
                row_sum += x;
                least = smaller(least, x);
                logs[j] = reduce_log_of_product(x, splat(total.hi), splat(alphas[j]));
            }
            for (std::size_t j = 0; j < columns; ++j) half_sum = half_sum + (alphas[j] - 1) * logs[j].half();
            const vec excess = row_sum.coarse - 1 + row_sum.fine;
            const double power = total.hi - static_cast<double>(columns);
            const vec rescaling = power * (total.lo / total.hi - excess * (1 - excess / 2));
            const tracked<vec> sum(multiply_add(splat(2), half_sum.value, at_mean.value + rescaling),
                                   multiply_add(splat(2), half_sum.magnitude, splat(at_mean.magnitude)));
            return unless_above(unless_cancelled(sum), splat(least_coordinate), least);
        });
    }

    /// See log_binomial_mass in densities/cell_densities.hpp. cell(i, 0) is a group's successes, and cell(i, 1) its
    /// failures.
    template <class Cell> static void binomial_kernel(double p, Cell cell, std::span<double> out, scalar_form scalar) {
        const double log_p = std::log(p);
        const double log_q = log_one_plus<double>(-p);
        fill(out, scalar, [=](auto at) CONJUGATE_INLINE_LAMBDA {
            const vec s = at.gather([=](std::size_t i) { return cell(i, 0); });
            const vec f = at.gather([=](std::size_t i) { return cell(i, 1); });
            const vec n = s + f;
            const vec residual = minus_product(s, n, splat(p));
            const vec peak = half_log(n, 2 * std::numbers::pi * (s * f)) +
                             (stirling_remainder(n) - stirling_remainder(s) - stirling_remainder(f));
            // Every term is negative, so the sum cannot cancel.
            const vec mixed = peak + log_saddle<saddle::mass>(s, n * p, residual).value +
                              log_saddle<saddle::mass>(f, n * (1 - p), -residual).value;
            return unless_above(s * f == 0 ? s * log_p + f * log_q : mixed, n, splat(most_in_lane));
        });
    }

    /// See log_compound_mass in densities/cell_densities.hpp. Each lane takes a row, whose counts are cell(row,
    /// column).
    template <class Cell>
    static void compound_kernel(std::span<const double> alphas, compensated_double total, Cell cell,
                                std::span<double> out, scalar_form scalar) {
        fill(out, scalar, [&](auto at) CONJUGATE_INLINE_LAMBDA {
            vec n{};
            for (std::size_t j = 0; j < alphas.size(); ++j)
                n += at.gather([=](std::size_t row) { return cell(row, j); });
            const compound_row row_sums(n, {splat(total.hi), splat(total.lo)});
            const vec per_unseen_alpha = -2 * half_log_growth(n, splat(total.hi));

            const tracked<vec> whole = log_reduced_compound_coefficient(splat(total.hi), n);
            compensated<vec> sum{-whole.value};
            vec magnitude = whole.magnitude;
            for (std::size_t j = 0; j < alphas.size(); ++j) {
                const vec c = at.gather([=](std::size_t row) { return cell(row, j); });
                const vec alpha = splat(alphas[j]);
                tracked<vec> term(alpha * per_unseen_alpha);
                if (any_above(c, vec{})) // some row has a count here
                    term = where_positive(
                        c, row_sums.saddle_terms(alpha, c) + log_reduced_compound_coefficient(alpha, c), term);
                sum += term.value;
                magnitude += term.magnitude;
            }
            const vec result = unless_cancelled({smaller(sum.value(), vec{}), magnitude});
            return unless_above(n == 0 ? vec{} : result, n, splat(most_in_lane));
        });
    }

    /// log_labelled_ratio(u, n, alpha e) for e = first_extra, first_extra + 1, ...; plus log C(k + e, k) if `choose` is
    /// k > 0. That coefficient is the inverse of the labelled ratio at u = 1 and n = k.
    static void ratio_kernel(double u, double n, double alpha, double first_extra, double choose, std::span<double> out,
                             scalar_form scalar) {
        const double base = u < 1 ? u + 1 : u;
        const double constant = detail::stirling_remainder<double>(base + n) - detail::stirling_remainder<double>(base);
        const double choose_constant =
            detail::stirling_remainder<double>(1 + choose) - detail::stirling_remainder<double>(1);
        const vec offsets = whole_window{0}.gather([](std::size_t lane) { return lane; });
        fill(out, scalar, [=](auto at) CONJUGATE_INLINE_LAMBDA {
            // A signed integer converts in one instruction.
            const vec extra = (first_extra + static_cast<double>(static_cast<std::int64_t>(at.first))) + offsets;
            const vec d = alpha * extra;
            vec result = log_labelled_ratio(splat(base), splat(n), d, splat(constant));
            if (u < 1) result -= 2 * half_log_growth(n * d, u * (u + n + d));
            if (choose > 0)
                result = unless_cancelled(tracked<vec>(result) -
                                          log_labelled_ratio(splat(1), splat(choose), extra, splat(choose_constant)));
            return unless_above(extra == 0 ? vec{} : result, larger(d, extra), splat(most_in_lane));
        });
    }
};
