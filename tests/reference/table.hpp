// Reads the tables that generate.py writes.
#pragma once

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

struct reference_row {
    std::string function;
    std::string region;
    std::string written_arguments;
    std::vector<double> arguments;
    std::string value;
    double scale;

    /// In units of the row's scale. NaN counts as infinitely wrong.
    [[nodiscard]] double error(double got) const {
        const long double want = std::strtold(value.c_str(), nullptr);
        if (got == want) return 0;
        const auto scaled = static_cast<double>(std::abs(got - want) / scale);
        return std::isnan(scaled) ? HUGE_VAL : scaled;
    }

    /// What the manual promises for doubles.
    [[nodiscard]] double tolerance() const {
        if (function == "unlabelled") return 1e-12;
        if (function == "beta_logcdf" || function == "kl_divergence") return 2e-13;
        for (const char* part : {"_cdf", "_survival", "_quantile", "replicate", "labelled"})
            if (function.ends_with(part)) return 1e-13;
        return region == "tiny" ? 2e-13 : 1e-14;
    }
};

/// The folder is tests/reference, or that of the environment variable CONJUGATE_REFERENCE_DIR.
inline std::vector<reference_row> read_reference(const std::string& name) {
    const char* const folder = std::getenv("CONJUGATE_REFERENCE_DIR");
    std::ifstream file(std::string(folder != nullptr ? folder : CONJUGATE_REFERENCE_DIR) + "/" + name);
    std::vector<reference_row> rows;
    for (reference_row row; std::getline(file >> std::ws, row.function, '\t'); rows.push_back(row)) {
        std::getline(std::getline(file, row.region, '\t'), row.written_arguments, '\t');
        std::string word;
        file >> row.value >> word;
        row.scale = std::strtod(word.c_str(), nullptr);
        row.arguments.clear();
        for (std::istringstream words(row.written_arguments); words >> word;)
            row.arguments.push_back(std::strtod(word.c_str(), nullptr));
    }
    if (rows.empty()) throw std::runtime_error("cannot read the reference table " + name);
    return rows;
}

/// A row's arguments, as the pieces that functions take.
template <class Real> struct row_arguments {
    const std::vector<double>& all;

    Real operator[](std::size_t i) const { return static_cast<Real>(all[i]); }
    [[nodiscard]] std::int64_t whole(std::size_t i) const { return static_cast<std::int64_t>(all[i]); }

    template <class T = Real> [[nodiscard]] std::vector<T> part(std::size_t begin, std::size_t end) const {
        std::vector<T> values;
        for (std::size_t i = begin; i < end; ++i) values.push_back(static_cast<T>(all[i]));
        return values;
    }
    template <class T = Real> [[nodiscard]] std::vector<T> list() const { return part<T>(0, all.size()); }
    template <class T = Real> [[nodiscard]] std::vector<T> front() const { return part<T>(0, all.size() / 2); }
    template <class T = Real> [[nodiscard]] std::vector<T> back() const { return part<T>(all.size() / 2, all.size()); }
};
