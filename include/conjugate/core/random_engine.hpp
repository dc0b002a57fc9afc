/// @file
/// The sources of randomness that the samplers accept.
#pragma once

#include <conjugate/detail/platform/config.hpp>

#include <concepts>

namespace conjugate {

/// An engine of the standard library or of Boost.Random, of any width. Unlike `std::uniform_random_bit_generator`, it
/// does not ask for a range that is known at compile time.
template <class Engine>
concept random_engine = requires(Engine& engine) {
    { engine() } -> std::unsigned_integral;
    (Engine::min)() < (Engine::max)();
};

} // namespace conjugate
