// Many Beta or Dirichlet draws. The engine seeds eight lane generators, which supply all the randomness.
#pragma once

#include <conjugate/detail/batch/common.hpp>
#include <conjugate/random/sample.hpp>

#include <numeric>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// Makes rows of gamma variates, each row known up to a factor, a cache-sized block at a time.
class gamma_rows {
public:
    /// Fewer variates than this are drawn faster one by one.
    static constexpr std::size_t least_variates = 32;

    template <class Engine>
    gamma_rows(std::span<const double> alphas, std::size_t rows, Engine& engine)
        : columns_(alphas.size()), rows_(std::clamp<std::size_t>(512 / columns_, 1, rows)),
          size_((rows_ * columns_ + 15) / 16 * 16), storage_(size_ * arrays),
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
        const auto undecided = [&](std::size_t i) {
            const gamma_method<double> method{array(ds)[i], array(cs)[i]};
            double variate = method.candidate(array(normals)[i], array(uniforms)[i]);
            for (; variate == 0; variate = method.candidate(spare_normals_[spares_], spare_uniforms_[spares_])) {
                if (spares_ == 0) draw_attempts(kernels, spare_normals_, spare_uniforms_);
                spares_ = (spares_ == 0 ? spare_normals_.size() : spares_) - 1;
            }
            return variate;
        };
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
    enum name : std::size_t { ds, cs, rates, normals, uniforms, sizes, arrays };

    std::span<double> array(name which) { return {storage_.data() + which * size_, size_}; }

    template <class Kernels> void draw_attempts(Kernels kernels, std::span<double> zs, std::span<double> us) {
        uniform_kernel(kernels, generators_, zs);
        normal_kernel(kernels, zs);
        uniform_kernel(kernels, generators_, us);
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
    std::array<double, 32> spare_normals_{}; // further attempts, for the few variates that are rejected
    std::array<double, 32> spare_uniforms_{};
    std::size_t spares_ = 0;
};

/// Calls store(i, variates) for each of the rows, and returns whether it did: it needs kernels, and enough rows.
template <class Engine, class Store>
bool draw_gamma_rows(isa set, std::span<const double> alphas, std::size_t rows, Engine& engine, Store store) {
    if (rows * alphas.size() < gamma_rows::least_variates) return false;
    return with_kernels(set, [&](auto kernels) {
        gamma_rows source(alphas, rows, engine);
        for (std::size_t i = 0; i < rows;) {
            const std::span<const double> block = source.next(kernels);
            for (std::size_t at = 0; at < block.size() && i < rows; at += alphas.size())
                store(i++, block.subspan(at, alphas.size()));
        }
    });
}

template <class Real, class Engine, class Out>
void batch_sample(isa set, const beta_distribution<Real>& d, Engine& engine, std::span<Out> out) {
    if constexpr (all_double<working<Real>>) {
        const auto store = [out](std::size_t i, std::span<const double> pair) {
            out[i] = static_cast<Out>(pair[0] / (pair[0] + pair[1]));
        };
        if (draw_gamma_rows(set, std::array{cache(d).a, cache(d).b}, out.size(), engine, store)) return;
    }
    for (Out& x : out) x = static_cast<Out>(conjugate::sample(d, engine));
}

template <class Real, class Engine, class Out>
void batch_sample(isa set, const dirichlet_distribution<Real>& d, Engine& engine, std::span<Out> out) {
    using W = working<Real>;
    const std::size_t columns = d.size();
    if (out.size() % columns != 0)
        fail("batch::sample", "out must hold whole rows of ", columns, ", but has size ", out.size());
    if constexpr (all_double<W>) {
        const auto store = [=](std::size_t i, std::span<const double> row) {
            const double total = std::reduce(row.begin(), row.end());
            const double inverse = 1 / total;
            for (std::size_t j = 0; j < columns; ++j)
                out[i * columns + j] = static_cast<Out>(row[j] == total ? 1 : row[j] * inverse);
        };
        if (draw_gamma_rows(set, to_vector<double>(d.alphas()), out.size() / columns, engine, store)) return;
    }
    std::vector<gamma_variate<W>> variates(columns); // for all rows, so that none allocates
    for (std::size_t first = 0; first < out.size(); first += columns) {
        for (std::size_t j = 0; j < columns; ++j) variates[j] = draw_gamma<W>(d.alphas()[j], engine);
        store_shares<W>(variates, out.subspan(first, columns));
    }
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET::batch {

/// Fills `out` with independent draws. They are not the ones that scalar calls would make from the same seed.
template <plain_real Real, random_engine Engine, contiguous_output Out>
void sample(const beta_distribution<Real>& d, Engine& engine, Out&& out) {
    detail::batch_sample(detail::best_isa(), d, engine, detail::span_of(out));
}

/// Fills each row of `out` with an independent draw.
template <plain_real Real, random_engine Engine, contiguous_output Out>
void sample(const dirichlet_distribution<Real>& d, Engine& engine, Out&& out) {
    detail::batch_sample(detail::best_isa(), d, engine, detail::span_of(out));
}

} // namespace conjugate::inline CONJUGATE_TARGET::batch
