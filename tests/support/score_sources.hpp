// Laws of ratings and amounts with known means, for the simulations of scores.
#pragma once

#include <conjugate/data/score_counts.hpp>

#include <boost/random/binomial_distribution.hpp>
#include <boost/random/normal_distribution.hpp>

#include <cmath>
#include <functional>
#include <numeric>
#include <random>
#include <string>

struct score_source {
    std::string name;
    double mean;
    std::function<conjugate::score_counts(int observations, std::mt19937_64&)> draw;
};

/// The weights are those of 1, 2, ... stars. Every sample has the whole scale.
inline score_source star_source(const std::string& name, const std::vector<double>& weights) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    double mean = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) mean += static_cast<double>(i + 1) * weights[i] / total;
    const auto draw = [=](int n, std::mt19937_64& engine) {
        conjugate::score_counts seen;
        double left = total;
        for (std::size_t i = 0; i < weights.size(); left -= weights[i++]) {
            const bool takes_rest = i + 1 == weights.size() || weights[i] >= left;
            const int times = takes_rest ? n : boost::random::binomial_distribution<>(n, weights[i] / left)(engine);
            seen.observe(static_cast<double>(i + 1), times);
            n -= times;
        }
        return seen;
    };
    return {name, mean, draw};
}

/// Stars that are mostly 4 and 5 at a quality of 0. Each is exp(quality) times as likely again as the one below it.
inline score_source stars_of_quality(double quality) {
    std::vector<double> weights{10, 5, 10, 25, 50};
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] *= std::exp(quality * static_cast<double>(i));
    return star_source("stars, mostly 4 and 5", weights);
}

/// That share of visitors spend a log-normal amount, and the others nothing.
inline score_source revenue_source(const std::string& name, double buying, double sigma, double median = 1) {
    const auto draw = [=](int n, std::mt19937_64& engine) {
        conjugate::score_counts seen;
        const int buyers = buying < 1 ? boost::random::binomial_distribution<>(n, buying)(engine) : n;
        if (buying < 1) seen.observe(0, n - buyers);
        boost::random::normal_distribution<> log_amount(std::log(median), sigma);
        for (int i = 0; i < buyers; ++i) seen.observe(std::exp(log_amount(engine)));
        return seen;
    };
    return {name, buying * median * std::exp(sigma * sigma / 2), draw};
}
