// Real censuses whose whole is known. The first line of each file in censuses/ credits it.
#pragma once

#include <conjugate/data/frequencies.hpp>
#include <conjugate/random/sample.hpp>

#include <array>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

inline constexpr std::array real_censuses{
    "trees",        "austen_words",   "names_2015",    "flight_destinations",
    "flight_hours", "flight_numbers", "flight_planes", "flight_planes_and_routes"};

/// The lines of a file, after the two that describe it.
inline std::vector<std::string> census_lines(const std::string& name) {
    std::ifstream file(CONJUGATE_CENSUS_DIR "/" + name);
    std::vector<std::string> lines;
    for (std::string line; std::getline(file, line);) lines.push_back(line);
    if (lines.size() <= 2) throw std::runtime_error("cannot read the census " + name);
    return {lines.begin() + 2, lines.end()};
}

inline conjugate::frequencies whole_census(const std::string& name) {
    conjugate::frequencies census;
    for (const std::string& line : census_lines(name + ".csv"))
        census.add(std::stoll(line), std::stoll(line.substr(line.find(',') + 1)));
    return census;
}

/// Keeps each draw with that chance.
template <class Engine>
conjugate::frequencies random_part(const conjugate::frequencies& whole, double chance, Engine& engine) {
    conjugate::frequencies part;
    for (const auto [times, categories] : whole) {
        const conjugate::binomial_distribution kept(times, chance);
        for (std::int64_t i = 0; i < categories; ++i) part.add(sample(kept, engine));
    }
    return part;
}
