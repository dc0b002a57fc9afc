// Threads share one distribution and one array, and all make their first calls at once.

#include "tour.hpp"

#include <future>
#include <span>

int main() {
    constexpr std::size_t threads = 4, share = 1001;
    const cj::beta_distribution belief(2, 2);
    const std::vector<double> halves(share, 0.5);
    std::vector<double> out(threads * share);

    std::vector<std::future<bool>> results(threads);
    for (std::size_t i = 0; i < threads; ++i) {
        results[i] = std::async(std::launch::async, [&, i] {
            cj::batch::logpdf(belief, halves, std::span(out).subspan(i * share, share));
            return tour().passes();
        });
    }
    bool passed = true;
    for (auto& result : results) passed = result.get() && passed;
    for (const double value : out) passed = passed && std::abs(value - std::log(1.5)) < 1e-14;
    return passed ? 0 : 1;
}
