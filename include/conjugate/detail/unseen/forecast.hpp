// The value of the curve past the sample. `effort` is the further sampling, as a multiple of what was done.
//
// The model gives the curve's slope, which starts at Good and Turing's f1 and may never rise. The number found is
// its integral. So the curve is concave, and always climbs as fast as its own coverage says.
#pragma once

#include <conjugate/detail/unseen/even_tables.hpp>
#include <conjugate/detail/unseen/misfit.hpp>

namespace conjugate::detail {

/// The typical population that fits a census, which must have a singleton and must not be a whole table.
class population_model {
public:
    CONJUGATE_ON_DEMAND population_model(const survey& data, const abundance_grid& grid,
                                         population_family<population_shape> shapes)
        : grid_(grid), categories_(typical_categories(shapes, grid)), misfit_(categories_, grid) {
        if (data.rows) table_.emplace(data, to<double>(*data.rows - data.unit_count), grid, shapes);
    }

    /// New categories for each unit of effort.
    [[nodiscard]] double slope(double effort) const {
        double plain = 0;
        double correction = 0;
        for (std::size_t i = 0; i < categories_.size(); ++i) {
            const double hazard = grid_.nodes[i].hazard;
            const double part = categories_[i] * hazard * exp_or_zero(-(1 + effort) * hazard);
            plain += part;
            correction += part * misfit_.at_nodes[i];
        }
        // A linear correction can take away more than there is. So past nine tenths, it goes on as an exponential.
        constexpr double least_linear = 0.1;
        double factor = 1 + correction / larger(plain, negligible_amount);
        if (factor < least_linear) factor = least_linear * exp_or_zero(factor / least_linear - 1);
        const double corrected = larger(plain * factor - proven_excess(effort), 0.0);
        return table_ ? std::lerp(corrected, table_->slope(effort), table_->chance()) : corrected;
    }

private:
    /// No shape fits a census that is more even than independent draws, such as half of a table of pairs. But up to an
    /// effort of 1, the slope is sum j (-effort)^(j - 1) f_j for any population (Good and Toulmin 1956). That sum over
    /// the residuals shows how far the model is too high, beyond three standard errors.
    [[nodiscard]] double proven_excess(double effort) const {
        if (effort > 1) return 0;
        double shortfall = 0;
        double variance = 0;
        double power = 1;
        for (std::size_t j = 1; j <= grid_.last_class && std::abs(power) > negligible_amount; ++j, power *= -effort) {
            shortfall += to<double>(j) * power * misfit_.residuals[j];
            variance += std::pow(to<double>(j) * power, 2) * (grid_.seen[j] + 1);
        }
        return larger(-shortfall - 3 * std::sqrt(variance), 0.0);
    }

    const abundance_grid& grid_;
    std::vector<double> categories_; ///< at each node
    misfit misfit_;
    std::optional<even_table> table_;
};

/// Efforts from 0 to `last`, evenly spaced in log(1 + effort), and so close that a slope is straight between them to
/// about 1 part in 10,000.
CONJUGATE_ON_DEMAND inline std::vector<double> efforts_up_to(double last) {
    constexpr double widest_step = 1.0 / 32;
    constexpr int fewest_steps = 64;
    const double span = std::log1p(last);
    const int steps = larger(static_cast<int>(span / widest_step), fewest_steps);
    std::vector<double> efforts(static_cast<std::size_t>(steps) + 1, last);
    for (int i = 0; i < steps; ++i) efforts[static_cast<std::size_t>(i)] = std::expm1(span * i / steps);
    return efforts;
}

/// The model's curve, kept as a table so that a prediction is quick.
class forecast {
public:
    CONJUGATE_ON_DEMAND explicit forecast(const survey& data) {
        constexpr double hazard_that_finds_all = 40;
        const abundance_grid grid(data);
        efforts_ = efforts_up_to(data.rows ? to<double>(*data.rows - data.unit_count) / data.units
                                           : hazard_that_finds_all / grid.nodes[0].abundance);
        slopes_.resize(efforts_.size());
        found_.resize(efforts_.size());
        if (data.singletons == 0 || last_effort() == 0) return;
        const population_model model(data, grid, weigh_shapes(grid));
        slopes_[0] = data.singletons;
        for (std::size_t i = 1; i < efforts_.size(); ++i) {
            slopes_[i] = smaller(model.slope(efforts_[i]), slopes_[i - 1]);
            found_[i] = found_[i - 1] + (efforts_[i] - efforts_[i - 1]) * (slopes_[i - 1] + slopes_[i]) / 2;
        }
    }

    /// The expected number of new categories.
    [[nodiscard]] double found(double effort) const {
        if (effort >= last_effort()) return found_.back();
        const std::size_t i = step_of(effort);
        return found_[i] + (effort - efforts_[i]) * (slopes_[i] + slope(effort)) / 2;
    }

    [[nodiscard]] double slope(double effort) const {
        if (effort >= last_effort()) return 0;
        const std::size_t i = step_of(effort);
        return std::lerp(slopes_[i], slopes_[i + 1], (effort - efforts_[i]) / (efforts_[i + 1] - efforts_[i]));
    }

    /// The effort that ends the table, or finds all of the model's categories.
    [[nodiscard]] double last_effort() const { return efforts_.back(); }

private:
    [[nodiscard]] std::size_t step_of(double effort) const {
        return static_cast<std::size_t>(std::ranges::upper_bound(efforts_, effort) - efforts_.begin()) - 1;
    }

    std::vector<double> efforts_;
    std::vector<double> slopes_;
    std::vector<double> found_;
};

} // namespace conjugate::detail
