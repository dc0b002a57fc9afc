// Rank a catalogue by its stars, and then score an item that comes later.

#include <conjugate/inference/shrunken_means.hpp>

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

namespace cj = conjugate;

cj::score_counts stars(int one, int two, int three, int four, int five) {
    return {{1, one}, {2, two}, {3, three}, {4, four}, {5, five}};
}

void print(const std::string& name, const cj::score_counts& ratings, const cj::estimate& shrunken) {
    std::cout << std::left << std::setw(8) << name << std::right << std::setw(4) << ratings.total() << " ratings, mean "
              << mean(ratings) << ", shrunken " << shrunken.value << " [" << shrunken.lower << ", " << shrunken.upper
              << "]\n";
}

int main() {
    const std::vector<std::string> names{"kettle", "toaster", "blender", "mixer", "grill"};
    const std::vector<cj::score_counts> catalogue{stars(0, 0, 0, 0, 2), stars(9, 4, 20, 110, 260),
                                                  stars(6, 3, 4, 9, 18), stars(1, 0, 2, 9, 30),
                                                  stars(40, 22, 35, 60, 71)};
    std::cout << std::fixed << std::setprecision(2);

    // Rank by the lower end of each interval, so that two lucky ratings do not lead.
    const std::vector<cj::estimate> means = shrunken_means(catalogue);
    std::vector<std::size_t> order(catalogue.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, std::greater(), [&](std::size_t i) { return means[i].lower; });
    for (const std::size_t i : order) print(names[i], catalogue[i], means[i]);

    // A service fits the prior once, and stores its numbers.
    const cj::score_prior prior = fit_score_prior(catalogue);
    std::cout << "\nThe prior adds this many ratings of 1 to 5 stars:";
    for (const double alpha : prior.bands[0].alphas) std::cout << ' ' << alpha;
    std::cout << "\n\n";

    // A new item needs only the prior. It may have a score that no other had.
    cj::score_counts juicer;
    juicer.observe(5, 3);
    juicer.observe(4.5);
    print("juicer", juicer, shrunken_mean(prior, juicer));
}
