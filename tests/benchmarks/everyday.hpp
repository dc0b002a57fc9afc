// Each public function on everyday arguments, beside what its user would write by hand, or else libRmath or GSL.
#pragma once

#include "harness.hpp"

#include <cmath>

/// Enough different arguments that the CPU cannot learn their branches.
inline constexpr std::size_t everyday_calls = 20'000;

/// Both sides give a number for each i. The peer's "error" is its distance from ours, which shows that they agree.
template <class Ours, class Peer>
void add_everyday(const std::string& name, Ours ours, Peer peer, const char* peer_name = "by hand",
                  std::size_t calls = everyday_calls) {
    workload("Everyday", name, calls, peer_name).truth(ours).loop(peer_name, peer).loop("conjugate", ours);
}

/// The same for random draws, which do not agree.
template <class Ours, class Peer> void add_everyday_draws(const std::string& name, Ours ours, Peer peer) {
    workload("Everyday", name, everyday_calls, "GSL").loop("GSL", peer).loop("conjugate", ours);
}

/// {make(), make(), ...}, kept for as long as the program runs.
template <class Make> const auto& kept_list(Make make, std::size_t size = everyday_calls) {
    std::vector<decltype(make())> values;
    values.reserve(size);
    for (std::size_t i = 0; i < size; ++i) values.push_back(make());
    return kept(std::move(values));
}

inline double plain_log_beta(double a, double b) { return std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b); }

inline double plain_log_choose(double s, double f) {
    return std::lgamma(s + f + 1) - std::lgamma(s + 1) - std::lgamma(f + 1);
}
