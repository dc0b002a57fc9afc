// From a random part of a real census or a made-up table, predict how many categories the whole of it holds.
#include "censuses.hpp"
#include "support/inputs.hpp"

#include <conjugate/inference/discovery_curve.hpp>
#include <conjugate/random/sample.hpp>

#include <cstdio>

namespace cj = conjugate;

namespace {

constexpr int samples = 40;

/// The extrapolation of Chao et al. 2014, from `units` draws or plots to `whole`.
double inext(const cj::frequencies& part, double units, double whole) {
    const auto k = double(part.observed());
    const auto f1 = double(part[1]);
    const auto f2 = double(part[2]);
    const double unseen = (units - 1) / units * (f2 > 0 ? f1 * f1 / (2 * f2) : f1 * (f1 - 1) / 2);
    return unseen > 0 ? k + unseen * (1 - std::pow(1 - f1 / (units * unseen + f1), whole - units)) : k;
}

/// The estimator of Haas and Stokes 1998 that PostgreSQL's ANALYZE uses.
double postgresql(const cj::frequencies& part, double units, double whole) {
    return double(part.observed()) / (1 - (1 - units / whole) * double(part[1]) / double(part.total()));
}

struct score {
    std::array<double, 3> errors{}; ///< sums of |log(predicted / true)|, for the curve and the two peers
    double log_widths = 0;
    int held = 0;
    int tried = 0;

    void add(const cj::frequencies& part, const cj::discovery_curve& curve, std::int64_t whole, double truth) {
        const cj::estimate ours = predict_categories(curve, whole);
        const auto units = double(curve.draws());
        const std::array predictions{ours.value, inext(part, units, double(whole)),
                                     postgresql(part, units, double(whole))};
        for (std::size_t i = 0; i < errors.size(); ++i) errors[i] += std::abs(std::log(predictions[i] / truth));
        log_widths += std::log(ours.upper / ours.lower);
        held += static_cast<int>(ours.lower <= truth && truth <= ours.upper);
        ++tried;
    }

    void operator+=(const score& other) {
        for (std::size_t i = 0; i < errors.size(); ++i) errors[i] += other.errors[i];
        log_widths += other.log_widths;
        held += other.held;
        tried += other.tried;
    }

    void print(const std::string& name, int factor) const {
        std::printf("| %s | 1/%d | %.3f | %.3f | %.3f | %d%% (%.2f) |\n", name.c_str(), factor, errors[0] / tried,
                    errors[1] / tried, errors[2] / tried, 100 * held / tried, std::exp(log_widths / tried));
    }
};

/// Keeps each draw with chance 1 / factor. The curve of a table is told the size of the whole.
score from_draws(const cj::frequencies& whole, int factor, bool is_table, inputs& random) {
    score result;
    for (int round = 0; round < samples; ++round) {
        const cj::frequencies part = random_part(whole, 1.0 / factor, random.engine);
        const auto curve =
            is_table ? cj::discovery_curve(part, cj::population_size(whole.total())) : cj::discovery_curve(part);
        result.add(part, curve, whole.total(), double(whole.observed()));
    }
    return result;
}

/// Keeps one plot in `factor`. Each plot is a string with a 1 for each species present.
score from_plots(std::vector<std::string> plots, int factor, inputs& random) {
    const auto all = std::ssize(plots);
    const std::int64_t kept = all / factor;
    const std::size_t species = plots[0].size();
    score result;
    for (int round = 0; round < samples; ++round) {
        std::vector<int> present(species);
        for (std::int64_t i = 0; i < kept; ++i) {
            std::string& plot = plots[std::size_t(i)];
            std::swap(plot, plots[std::size_t(i + random.whole(all - 1 - i))]);
            for (std::size_t j = 0; j < species; ++j) present[j] += static_cast<int>(plot[j] == '1');
        }
        const cj::frequencies part{cj::counts(present)};
        result.add(part, cj::discovery_curve(part, cj::sampling_units(kept)), all, double(species));
    }
    return result;
}

} // namespace

int main() {
    inputs random;
    std::printf("| Census | Part seen | conjugate | iNEXT | PostgreSQL | Held |\n|---|---|---|---|---|---|\n");
    for (const int factor : {2, 10, 100}) {
        score all;
        score as_tables;
        for (const char* name : real_censuses) {
            const score one = from_draws(whole_census(name), factor, false, random);
            as_tables += from_draws(whole_census(name), factor, true, random);
            one.print(name, factor);
            all += one;
        }
        all.print("all eight", factor);
        as_tables.print("all eight, with population_size", factor);
    }
    for (const int factor : {5, 10})
        from_plots(census_lines("trees_by_plot.txt"), factor, random).print("trees, by plots", factor);

    cj::frequencies one_to_ten;
    for (int rows = 1; rows <= 10; ++rows) one_to_ten.add(rows, 2000);
    const auto table = [&](const char* name, const cj::frequencies& whole, int factor) {
        from_draws(whole, factor, true, random).print(name, factor);
    };
    table("a key of 200,000 rows", {{1, 200'000}}, 100);
    table("1000 values, each twice", {{2, 1000}}, 3);
    table("20,000 values, each 5 times", {{5, 20'000}}, 10);
    table("the same", {{5, 20'000}}, 100);
    table("20,000 values, 1 to 10 times", one_to_ten, 10);
    table("20,000 values, half once and half 8 times", {{1, 10'000}, {8, 10'000}}, 10);
}
