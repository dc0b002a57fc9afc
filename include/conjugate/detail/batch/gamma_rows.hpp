// Many gamma variates. The engine seeds eight lane generators, which supply all the randomness.
#pragma once

#include <conjugate/detail/samplers/gamma.hpp>
#include <conjugate/detail/simd/kernels/dispatch.hpp>

namespace conjugate::detail {

/// Makes rows of gamma variates, each row known up to a factor, a cache-sized block at a time.
class gamma_rows {
public:
    /// Fewer variates than this are drawn faster one by one.
    static constexpr std::size_t least_variates = 32;

    template <class Engine>
    gamma_rows(std::span<const double> alphas, std::size_t rows, Engine& engine)
        : columns_(alphas.size()), rows_(std::clamp<std::size_t>(variates_in_block / columns_, 1, rows)),
          size_((rows_ * columns_ + granule - 1) / granule * granule), storage_(size_ * arrays),
          some_damped_(*std::min_element(alphas.begin(), alphas.end()) < 1),
          all_damped_(*std::max_element(alphas.begin(), alphas.end()) < 1) {
        for (auto& word : generators_.word)
            for (std::uint64_t& lane : word) lane = random_bits(engine);
        for (std::size_t j = 0; j < columns_; ++j) {
            const bool damped = alphas[j] < 1;
            const auto method = gamma_method<double>::of(damped ? alphas[j] + 1 : alphas[j]);
            const double rate = damped ? gamma_variate<double>::damping_unit() / alphas[j] : 0;
            for (std::size_t i = j; i < size_; i += columns_) {
                array(ds)[i] = method.d;
                array(cs)[i] = method.c;
                array(rates)[i] = rate;
            }
        }
    }

    /// The next block of whole rows.
    template <class Kernels> std::span<const double> next(Kernels kernels) {
        draw_attempts(kernels, array(normals), array(uniforms));
        const auto undecided = [&](std::size_t i) { return decide(kernels, i); };
        gamma_kernel(kernels, array(ds).data(), array(cs).data(), array(normals).data(), array(uniforms).data(),
                     array(sizes), scalar_form(undecided));
        if (some_damped_) {
            const std::span<double> dampings = array(uniforms);
            uniform_kernel(kernels, generators_, dampings);
            damping_kernel(kernels, array(rates).data(), dampings);
            if (all_damped_) lift_each_row(dampings);
            weight_kernel(kernels, dampings.data(), gamma_variate<double>::damping_unit(), array(sizes));
        }
        return array(sizes).first(rows_ * columns_);
    }

private:
    static constexpr std::size_t variates_in_block = 512;              // whose arrays fit the first-level cache
    static constexpr std::size_t granule = 2 * lane_generators::lanes; // normal variates come in pairs

    enum name : std::size_t { ds, cs, rates, normals, uniforms, sizes, arrays };

    std::span<double> array(name which) { return {storage_.data() + which * size_, size_}; }

    template <class Kernels> void draw_attempts(Kernels kernels, std::span<double> zs, std::span<double> us) {
        uniform_kernel(kernels, generators_, zs);
        normal_kernel(kernels, zs);
        uniform_kernel(kernels, generators_, us);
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

    /// Leaves one variate of each row undamped, so that the row cannot underflow whole.
    void lift_each_row(std::span<double> dampings) const {
        for (std::size_t i = 0; i < rows_; ++i) {
            const std::span<double> row = dampings.subspan(i * columns_, columns_);
            const double least = *std::min_element(row.begin(), row.end());
            for (double& damping : row) damping -= least;
        }
    }

    std::size_t columns_;
    std::size_t rows_;
    std::size_t size_;
    std::vector<double> storage_;
    bool some_damped_;
    bool all_damped_;
    lane_generators generators_{};
    std::array<double, 2 * granule> spare_normals_{}; // further attempts, for the few variates that are rejected
    std::array<double, 2 * granule> spare_uniforms_{};
    std::size_t spares_ = 0;
};

inline bool worth_kernels(isa set, std::size_t variates) {
    return set != isa::scalar && variates >= gamma_rows::least_variates;
}

/// Calls store(i, variates) for each of the rows.
template <class Engine, class Store>
void draw_gamma_rows(isa set, std::span<const double> alphas, std::size_t rows, Engine& engine, Store store) {
    with_kernels(set, [&](auto kernels) {
        gamma_rows source(alphas, rows, engine);
        for (std::size_t i = 0; i < rows;) {
            const std::span<const double> block = source.next(kernels);
            for (std::size_t at = 0; at < block.size() && i < rows; at += alphas.size(), ++i)
                store(i, block.subspan(at, alphas.size()));
        }
    });
}

} // namespace conjugate::detail
