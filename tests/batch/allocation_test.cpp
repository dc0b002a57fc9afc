// The batch forms allocate nothing for each element, and bounded memory whatever the counts.
#include "support/checks.hpp"

#include <conjugate/conjugate.hpp>

#include <atomic>
#include <cstdlib>

namespace {

std::atomic<std::size_t> bytes_allocated = 0; // New compilers assume that operator new changes no plain variable.

/// What each batch form allocates over `size` elements with counts up to `most`.
std::vector<std::size_t> allocations(std::size_t size, std::int64_t most) {
    inputs random;
    const std::vector<double> halves(2 * size, 0.5);
    const std::span xs(halves.data(), size);
    std::vector<std::int64_t> cells = random.wholes(2 * size, most);
    if (most < 100) cells[0] = cells[1] = cells[size] = most; // so that the tables grow in the same steps
    std::vector<cj::trials> groups;
    for (std::size_t i = 0; i < size; ++i) groups.emplace_back(cj::successes(cells[i]), cj::failures(cells[size + i]));
    const cj::beta_distribution coin(2.5, 7.3);
    const cj::dirichlet_distribution die{2.5, 0.3};
    std::vector<double> out(size);

    std::vector<std::size_t> sizes;
    sizes.reserve(16);
    const auto measure = [&](auto batch) {
        const std::size_t before = bytes_allocated;
        batch();
        sizes.push_back(bytes_allocated - before);
    };
    measure([&] { cj::batch::log_beta(xs, xs, out); });
    measure([&] { cj::batch::logpdf(coin, xs, out); });
    measure([&] { cj::batch::logpdf(die, cj::table_view(halves, 2), out); });
    measure([&] { cj::batch::binomial_logpdf(0.3, groups, out); });
    measure([&] { cj::batch::log_marginal_likelihood_ratio(1000, 10, 10, cj::evidence::labelled, 1, out); });
    measure([&] { cj::batch::log_counts_evidence(coin, groups, out); });
    measure([&] { cj::batch::log_counts_evidence(die, cj::table_view(cells, 2), out); });
    measure([&] { out[0] = cj::batch::total_log_counts_evidence(coin, groups); });
    measure([&] { cj::batch::sample(coin, random.engine, out); });
    measure([&] { cj::batch::sample(die, random.engine, out); });
    const std::vector arms(size, coin);
    measure([&] {
        cj::batch::sample(std::span(arms).first(size / 256 * 256), random.engine,
                          std::span(out).first(size / 256 * 256));
    });
    measure([&] { cj::batch::quantile(std::span(arms).first(size / 100), 0.05, std::span(out).first(size / 100)); });
    return sizes;
}

} // namespace

// Not inlined, so that the compiler does not pair malloc with delete.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    bytes_allocated += size;
    return std::malloc(size);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
    if (void* const memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

TEST_CASE("Ten times the elements take no more memory") { CHECK(allocations(10'000, 20) == allocations(100'000, 20)); }

TEST_CASE("Memory stays bounded as the counts grow") {
    const std::vector<std::size_t> sizes =
        allocations(400'000, GENERATE(std::int64_t{1000}, 30'000, 1'000'000'000'000));
    for (const std::size_t bytes : sizes) CHECK(bytes < 6'000'000);
}

TEST_CASE("The evidence of a list of integers, and a Gibbs step, allocate nothing") {
    const auto prior = cj::dirichlet_distribution<>::symmetric(100, 0.5);
    const std::vector<int> row(100, 3);
    cj::counts seen(row);
    const std::size_t before = bytes_allocated;
    seen.forget(7);
    const double sum = log_sequence_evidence(prior, row) + log_counts_evidence(prior, std::span(row)) +
                       std::log(predictive_probability(prior, seen, 7));
    CHECK((bytes_allocated == before && sum < 0));
}
