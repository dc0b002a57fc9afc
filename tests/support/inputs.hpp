// Seeded random inputs, the same with every standard library.
#pragma once

#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

struct inputs {
    std::mt19937_64 engine{1};

    double uniform() { return (static_cast<double>(engine() >> 12) + 0.5) * 0x1p-52; }
    double log_uniform(double least, double most) {
        return std::exp(std::lerp(std::log(least), std::log(most), uniform()));
    }

    /// From 0 to most.
    std::int64_t whole(std::int64_t most) {
        return static_cast<std::int64_t>(engine() % (static_cast<std::uint64_t>(most) + 1));
    }

    /// From 0 to size - 1.
    std::size_t index(std::size_t size) { return static_cast<std::size_t>(engine() % size); }

    std::vector<double> shapes(std::size_t size, double least, double most) {
        std::vector<double> values(size);
        for (double& value : values) value = log_uniform(least, most);
        return values;
    }

    std::vector<std::int64_t> wholes(std::size_t size, std::int64_t most) {
        std::vector<std::int64_t> values(size);
        for (std::int64_t& value : values) value = whole(most);
        return values;
    }

    std::vector<double> proportions(std::size_t size) {
        std::vector<double> values = shapes(size, 0.01, 1);
        double total = 0;
        for (const double value : values) total += value;
        for (double& value : values) value /= total;
        return values;
    }
};
