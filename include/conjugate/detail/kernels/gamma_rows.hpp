// Many gamma variates at once. The engine seeds eight lane generators, which supply all the randomness.
#pragma once

#include <conjugate/detail/kernels/dispatch.hpp>
#include <conjugate/detail/samplers/gamma.hpp>
#include <conjugate/distributions/beta.hpp>

namespace conjugate::detail {

/// A variate for each of a cache-sized block of shapes.
class gamma_block {
public:
    /// With room for at least that many variates.
    template <class Engine>
    gamma_block(std::size_t wanted, Engine& engine)
        : size_((wanted + granule - 1) / granule * granule), storage_(size_ * arrays, 1) {
        for (auto& word : generators_.word)
            for (std::uint64_t& lane : word) lane = random_bits(engine);
    }

    [[nodiscard]] std::span<double> shapes() { return array(given_shapes); }

    /// It must follow any change of the shapes.
    template <class Kernels> void prepare(Kernels kernels) {
        has_small_shape_ = !kernels.all_within(shapes(), 1, infinity<double>());
        kernels.method_kernel(shapes(), array(ds), array(cs));
    }

    template <class Kernels> std::span<const double> draw(Kernels kernels) {
        draw_attempts(kernels, array(normals), array(uniforms));
        const auto undecided = [&](std::size_t i) { return decide(kernels, i); };
        kernels.gamma_kernel(array(ds).data(), array(cs).data(), array(normals).data(), array(uniforms).data(),
                             array(variates), scalar_form(undecided));
        if (has_small_shape_) {
            kernels.uniform_kernel(generators_, array(uniforms));
            kernels.damping_kernel(shapes().data(), array(uniforms).data(), array(variates));
        }
        return array(variates);
    }

private:
    static constexpr std::size_t granule = 2 * lane_generators::lanes; // normal variates come in pairs
    enum name : std::size_t { given_shapes, ds, cs, normals, uniforms, variates, arrays };

    std::span<double> array(name which) { return {storage_.data() + which * size_, size_}; }

    template <class Kernels> void draw_attempts(Kernels kernels, std::span<double> zs, std::span<double> us) {
        kernels.uniform_kernel(generators_, zs);
        kernels.normal_kernel(zs);
        kernels.uniform_kernel(generators_, us);
    }

    /// The variate that the squeeze did not accept: by the full test, and then by further attempts.
    template <class Kernels> double decide(Kernels kernels, std::size_t i) {
        const gamma_method<double> method{array(ds)[i], array(cs)[i]};
        double variate = method.candidate(array(normals)[i], array(uniforms)[i]);
        for (int attempt = 0; variate == 0; ++attempt) {
            if (attempt == most_attempts) refuse_engine();
            if (spares_ == 0) {
                draw_attempts(kernels, spare_normals_, spare_uniforms_);
                spares_ = spare_normals_.size();
            }
            --spares_;
            variate = method.candidate(spare_normals_[spares_], spare_uniforms_[spares_]);
        }
        return variate;
    }

    std::size_t size_;
    std::vector<double> storage_;
    bool has_small_shape_ = false;
    lane_generators generators_{};
    std::array<double, 2 * granule> spare_normals_{}; // further attempts, for the few variates that are rejected
    std::array<double, 2 * granule> spare_uniforms_{};
    std::size_t spares_ = 0;
};

/// The kernels let a variate underflow. With a shape of at least this, the chance of that is below 1e-30.
inline constexpr double least_sure_shape = 0.1;

/// Fewer variates than 32 are drawn faster one by one.
inline bool worth_kernels(isa set, std::size_t variates) { return set != isa::scalar && variates >= 32; }

/// Calls store(i, variates) for each of the rows. next_shapes() gives those of a row, and is asked for each row only if
/// they differ.
template <class Engine, class Shapes, class Store>
void draw_gamma_rows(isa set, std::size_t rows, bool rows_differ, std::size_t columns, Shapes next_shapes,
                     Engine& engine, Store store) {
    constexpr std::size_t usual_size = 512; // whose arrays fit the first-level cache
    const std::size_t rows_in_block = std::clamp<std::size_t>(usual_size / columns, 1, rows);
    with_kernels(set, [&](auto kernels) {
        gamma_block block(rows_in_block * columns, engine);
        for (std::size_t first = 0; first < rows; first += rows_in_block) {
            const std::size_t here = smaller(rows_in_block, rows - first);
            if (first == 0 || rows_differ) {
                for (std::size_t i = 0; i < here; ++i) std::ranges::copy(next_shapes(), &block.shapes()[i * columns]);
                block.prepare(kernels);
            }
            const std::span<const double> variates = block.draw(kernels);
            for (std::size_t i = 0; i < here; ++i) store(first + i, variates.subspan(i * columns, columns));
        }
    });
}

/// Calls store(i, the two variates of arm i), if the kernels suit the arms, and returns whether they do.
template <class Arms, class Engine, class Store>
bool draw_for_arms([[maybe_unused]] isa set, const Arms& arms, Engine& engine, [[maybe_unused]] Store store) {
    if constexpr (std::same_as<working<real_type_of<Arms>>, double>) {
        const auto has_sure_odds = [](const auto& arm) {
            return smaller(cache(arm).a, cache(arm).b) >= least_sure_shape && cache(arm).total.hi <= most_in_lane;
        };
        if (!worth_kernels(set, 2 * size_of(arms)) || !std::ranges::all_of(arms, has_sure_odds)) return false;
        const auto next_shapes = [arm = std::ranges::begin(arms)]() mutable { return cache(*arm++).shapes(); };
        draw_gamma_rows(set, size_of(arms), true, 2, next_shapes, engine, store);
        return true;
    }
    return false;
}

} // namespace conjugate::detail
