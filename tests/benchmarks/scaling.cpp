// How the batch forms behave from a few elements to many, and on two threads.
#include "harness.hpp"

#include <conjugate/batch/binomial.hpp>
#include <conjugate/batch/densities.hpp>
#include <conjugate/batch/evidence.hpp>
#include <conjugate/batch/log_beta.hpp>
#include <conjugate/batch/marginal_likelihood_ratio.hpp>
#include <conjugate/batch/sample.hpp>
#include <conjugate/inference/evidence.hpp>

#include <thread>

namespace {

constexpr std::size_t most = 10'000'000;

void add_short_batches(std::span<const double> xs) {
    static std::mt19937_64 engine;
    static const cj::beta_distribution coin(2.5, 7.3);
    static std::vector<cj::trials> groups;
    for (int i = 1; i <= 8; ++i) groups.emplace_back(cj::successes(11 * i), cj::failures(170 - 9 * i));
    const auto pair = [](const char* name, const workload::job& batch, auto scalar) {
        workload("Eight elements", name, 8, "scalar calls").loop("scalar calls", scalar).side("batch", batch);
    };
    pair(
        "Beta logpdf", [=](auto out) { cj::batch::logpdf(coin, xs.first(8), out); },
        [=](std::size_t i) { return logpdf(coin, xs[i]); });
    pair(
        "binomial logpdf", [](auto out) { cj::batch::binomial_logpdf(0.3, groups, out); },
        [](std::size_t i) { return logpdf(cj::binomial_distribution(groups[i].total(), 0.3), groups[i].successes()); });
    pair(
        "beta-binomial evidence", [](auto out) { cj::batch::log_counts_evidence(coin, groups, out); },
        [](std::size_t i) { return log_counts_evidence(coin, groups[i]); });
    pair(
        "ratio",
        [](auto out) { cj::batch::log_marginal_likelihood_ratio(1000, 10, 11, cj::evidence::replicate, 1, out); },
        [](std::size_t i) { return log_marginal_likelihood_ratio(1000, 10, 11 + i, cj::evidence::replicate); });
    pair(
        "Beta draws", [](auto out) { cj::batch::sample(coin, engine, out); },
        [](std::size_t) { return sample(coin, engine); });
}

} // namespace

void add_scaling_workloads() {
    inputs random;
    const std::span as(kept(random.shapes(most, 0.1, 1e4)));
    const std::span bs(kept(random.shapes(most, 0.1, 1e4)));
    const auto part = [=](std::size_t first, std::span<double> out) {
        cj::batch::log_beta(as.subspan(first, out.size()), bs.subspan(first, out.size()), out);
    };
    for (const std::size_t size : {std::size_t{8}, std::size_t{64}, std::size_t{1000}, std::size_t{100'000}, most}) {
        workload("Sizes", "log_beta of " + std::to_string(size), size, "scalar calls")
            .loop("scalar calls", [=](std::size_t i) { return cj::log_beta(as[i], bs[i]); })
            .side("batch", [=](auto out) { part(0, out); })
            .side("copy of both arrays", [=](auto out) {
                for (const auto& array : {as, bs}) std::copy_n(array.begin(), size, out.begin());
            });
    }
    workload("Threads", "log_beta of 1e7", most, "one thread")
        .side("one thread", [=](auto out) { part(0, out); })
        .side("two threads", [=](auto out) {
            std::thread other(part, 0, out.first(most / 2));
            part(most / 2, out.last(most / 2));
            other.join();
        });
    add_short_batches(kept(random.shapes(8, 0.01, 1)));
}
