// Real censuses whose whole is known. The first line of each file in censuses/ credits it.
#pragma once

#include <conjugate/data/frequencies.hpp>

#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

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
