#include "harness.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <utility>

struct workload::record {
    struct timed_side {
        std::string name;
        job run;
    };

    std::string table;
    std::string name;
    std::size_t elements;
    std::string peer;
    std::function<double(std::size_t)> truth;
    bool relative;
    std::vector<timed_side> sides;
};

namespace {

std::vector<std::shared_ptr<workload::record>> records;

/// Keeps each benchmark's best repetition, which is the least disturbed by the rest of the machine.
struct best_times : benchmark::BenchmarkReporter {
    std::map<std::string, double> nanoseconds;

    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            double& best = nanoseconds.try_emplace(run.run_name.function_name, HUGE_VAL).first->second;
            best = std::min(best, run.GetAdjustedRealTime());
        }
    }
};

std::string full_name(const workload::record& work, const std::string& side) {
    return work.table + "/" + work.name + "/" + side;
}

double worst_error(const workload::record& work, const workload::job& run, const std::vector<double>& truths) {
    std::vector<double> out(work.elements);
    run(out);
    double worst = 0;
    for (std::size_t i = 0; i < truths.size(); ++i) {
        const double error = std::abs(out[i] - truths[i]) / (std::abs(truths[i]) + (work.relative ? 1e-290 : 1));
        worst = std::max(worst, std::isnan(error) ? HUGE_VAL : error);
    }
    return worst;
}

void print_rows(const workload::record& work, const best_times& times, std::string& table) {
    const auto peer = times.nanoseconds.find(full_name(work, work.peer));
    std::vector<double> truths;
    const char* label = work.name.c_str();
    for (const auto& [side, run] : work.sides) {
        const auto time = times.nanoseconds.find(full_name(work, side));
        if (time == times.nanoseconds.end()) continue;
        if (std::exchange(table, work.table) != work.table)
            std::printf("\n## %s\n\n| Workload | Side | ns each | Speed over peer | Error |\n|---|---|---|---|---|\n",
                        table.c_str());
        std::printf("| %s | %s | %.2f | ", std::exchange(label, ""), side.c_str(),
                    time->second / static_cast<double>(work.elements));
        if (side == work.peer)
            std::printf("peer");
        else if (peer != times.nanoseconds.end())
            std::printf(peer->second < time->second / 10 ? "%.3f" : "%.2f", peer->second / time->second);
        while (work.truth && truths.size() < std::min<std::size_t>(work.elements, 500))
            truths.push_back(work.truth(truths.size()));
        if (truths.empty())
            std::printf(" | |\n");
        else
            std::printf(" | %.0e |\n", worst_error(work, run, truths));
    }
}

} // namespace

workload::workload(std::string table, std::string name, std::size_t elements, std::string peer)
    : record_(records.emplace_back(
          new record{std::move(table), std::move(name), elements, std::move(peer), {}, false, {}})) {}

workload& workload::truth(std::function<double(std::size_t)> value, bool relative) {
    record_->truth = std::move(value);
    record_->relative = relative;
    return *this;
}

workload& workload::side(const std::string& name, job run) {
    record_->sides.push_back({name, run});
    const auto timed = [run = std::move(run), elements = record_->elements](benchmark::State& state) {
        std::vector<double> out(elements);
        for ([[maybe_unused]] auto iteration : state) {
            run(out);
            benchmark::ClobberMemory();
        }
    };
    benchmark::RegisterBenchmark(full_name(*record_, name).c_str(), timed)->UseRealTime();
    return *this;
}

workload& workload::kernels(const std::function<void(isa, std::span<double>)>& run) {
    for (const isa set : supported_instruction_sets())
        if (set != isa::scalar || !CONJUGATE_SIMD)
            side(set == isa::scalar ? "plain" : std::string(name_of(set)),
                 [=](std::span<double> out) { run(set, out); });
    return *this;
}

int main(int argc, char** argv) {
    std::vector<std::string> flags{argv[0], "--benchmark_repetitions=40", "--benchmark_min_time=0.005",
                                   "--benchmark_enable_random_interleaving=true"};
    flags.insert(flags.end(), argv + 1, argv + argc);
    std::vector<char*> arguments;
    arguments.reserve(flags.size());
    for (std::string& flag : flags) arguments.push_back(flag.data());
    auto size = static_cast<int>(arguments.size());
    benchmark::Initialize(&size, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(size, arguments.data())) return 1;

    add_density_workloads();
    add_evidence_workloads();
    add_draw_workloads();
    add_tail_workloads();
    add_scaling_workloads();
    add_inference_workloads();
    add_decision_workloads();
    add_verdict_workloads();
    add_shrink_workloads();
    add_score_workloads();
    add_discovery_workloads();
    add_fit_workloads();
    add_online_workloads();
    add_everyday_coin_workloads();
    add_everyday_dice_workloads();
    best_times times;
    benchmark::RunSpecifiedBenchmarks(&times);
    std::ranges::stable_sort(records, {}, [](const auto& work) { return work->table; });
    std::string table;
    for (const auto& work : records) print_rows(*work, times, table);
}
