// Many gamma variates at once. The engine seeds eight lane generators, which supply all the randomness.
#pragma once

#include <conjugate/detail/kernels/dispatch.hpp>
#include <conjugate/detail/samplers/gamma.hpp>

namespace conjugate::detail {

/// A variate for each of a cache-sized block of shapes, as the sizes and the dampings of gamma_variate.
class gamma_block {
public:
    static constexpr std::size_t usual_size = 512; // whose arrays fit the first-level cache

    /// Fewer variates than this are drawn faster one by one.
    static constexpr std::size_t least_variates = 32;

    /// With room for at least that many variates.
    template <class Engine>
    gamma_block(std::size_t variates, Engine& engine)
        : size_((variates + granule - 1) / granule * granule), storage_(size_ * arrays) {
        for (auto& word : generators_.word)
            for (std::uint64_t& lane : word) lane = random_bits(engine);
    }

    /// Calls fill(shapes), which must set them all. They hold for every draw until the next such call.
    template <class Kernels, class Fill> void set_shapes(Kernels kernels, Fill fill) {
        fill(array(ds));
        is_damped_ = !kernels.all_within(array(ds), 1, infinity<double>());
        if (is_damped_) kernels.damping_rate_kernel(gamma_variate<double>::damping_unit(), array(ds), array(rates));
        kernels.method_kernel(array(ds), array(cs));
    }

    template <class Kernels> void draw(Kernels kernels) {
        draw_attempts(kernels, array(normals), array(uniforms));
        const auto undecided = [&](std::size_t i) { return decide(kernels, i); };
        kernels.gamma_kernel(array(ds).data(), array(cs).data(), array(normals).data(), array(uniforms).data(), sizes(),
                             scalar_form(undecided));
        if (!is_damped_) return;
        kernels.uniform_kernel(generators_, dampings());
        kernels.damping_kernel(array(rates).data(), dampings());
    }

    [[nodiscard]] std::span<double> sizes() { return array(variate_sizes); }

    /// Empty unless some shape is below 1.
    [[nodiscard]] std::span<double> dampings() { return array(uniforms).first(is_damped_ ? size_ : 0); }

private:
    static constexpr std::size_t granule = 2 * lane_generators::lanes; // normal variates come in pairs

    enum name : std::size_t { ds, cs, rates, normals, uniforms, variate_sizes, arrays };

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
    bool is_damped_ = false;
    lane_generators generators_{};
    std::array<double, 2 * granule> spare_normals_{}; // further attempts, for the few variates that are rejected
    std::array<double, 2 * granule> spare_uniforms_{};
    std::size_t spares_ = 0;
};

inline bool worth_kernels(isa set, std::size_t variates) {
    return set != isa::scalar && variates >= gamma_block::least_variates;
}

} // namespace conjugate::detail
