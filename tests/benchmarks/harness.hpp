// Google Benchmark times each side of each workload; this turns the times into tables of same-run ratios.
#pragma once

#include "support/inputs.hpp"
#include "support/instruction_sets.hpp"

#include <functional>
#include <memory>
#include <span>
#include <string>

namespace cj = conjugate;
using cj::detail::isa;

/// One job, done in several ways. Times are for each of its elements.
class workload {
public:
    using job = std::function<void(std::span<double> out)>;

    /// Ratios in the table are the time of the side named `peer` over that of each other side.
    workload(std::string table, std::string name, std::size_t elements, std::string peer);

    /// Errors are the worst among the first elements: |got - true| / (1 + |true|), or relative.
    workload& truth(std::function<double(std::size_t)> value, bool relative = false);

    workload& side(const std::string& name, job run);

    /// A side that sets out[i] = f(i).
    template <class Function> workload& loop(const std::string& name, Function f) {
        return side(name, [f](std::span<double> out) {
            for (std::size_t i = 0; i < out.size(); ++i) out[i] = f(i);
        });
    }

    /// A side for each vector instruction set that this CPU has, or in a build with none, for the plain code.
    workload& kernels(const std::function<void(isa, std::span<double>)>& run);

    struct record;

private:
    std::shared_ptr<record> record_;
};

/// The data of a workload must outlive its registration.
template <class T> const T& kept(T value) {
    static std::vector<std::unique_ptr<T>> store;
    return *store.emplace_back(std::make_unique<T>(std::move(value)));
}

void add_density_workloads();
void add_evidence_workloads();
void add_draw_workloads();
void add_tail_workloads();
void add_scaling_workloads();
void add_inference_workloads();
void add_decision_workloads();
void add_verdict_workloads();
void add_shrink_workloads();
void add_score_workloads();
void add_discovery_workloads();
void add_fit_workloads();
void add_online_workloads();
void add_everyday_coin_workloads();
void add_everyday_dice_workloads();
