// A new page against the old one, from the plan to the decision: do more visitors buy, and do they spend more?

#include <conjugate/inference/verdict.hpp>
#include <conjugate/print.hpp>

#include <array>
#include <iostream>
#include <vector>

namespace cj = conjugate;

/// One page's visitors on one day, and how many of them bought the basket of 20, of 50 and of 200.
struct visits {
    int visitors, cheap, middling, dear;

    [[nodiscard]] int buyers() const { return cheap + middling + dear; }
    [[nodiscard]] cj::trials purchases() const { return {cj::successes(buyers()), cj::out_of(visitors)}; }
    [[nodiscard]] cj::score_counts amounts() const {
        return {{0, visitors - buyers()}, {20, cheap}, {50, middling}, {200, dear}};
    }
};

// Made-up data. The new page starts with a tenth of the visitors, and more people buy at the weekend.
const visits last_month{100'000, 3800, 1100, 100};
const std::vector<std::array<visits, 2>> days{
    {{{7190, 270, 81, 7}, {810, 37, 12, 1}}},   {{{7215, 281, 75, 8}, {785, 33, 10, 2}}},
    {{{4020, 149, 46, 4}, {3980, 178, 55, 5}}}, {{{3965, 155, 41, 5}, {4035, 181, 58, 4}}},
    {{{4011, 148, 47, 3}, {3989, 176, 51, 6}}}, {{{3990, 221, 64, 6}, {4010, 262, 80, 8}}},
    {{{4032, 230, 61, 7}, {3968, 268, 77, 7}}}};

int main() {
    std::cout.precision(3);
    std::cout << "To find a lift of 15% at one look, each page needs " << cj::trials_to_detect(0.05, 0.15)
              << " visitors for purchases, and " << trials_to_detect(last_month.amounts(), 0.15) << " for revenue.\n";

    // Each day is a stratum, since both the split and the rate change from day to day.
    std::vector<std::vector<cj::trials>> purchases;
    std::vector<std::vector<cj::score_counts>> revenue;
    for (const auto& [old_page, new_page] : days) {
        const double planned = purchases.size() < 2 ? 0.1 : 0.5;
        if (cj::split_p_value({old_page.visitors, new_page.visitors}, {1 - planned, planned}) < 0.01) {
            std::cout << "Visitors are being lost or misassigned, so trust nothing.\n";
            return 1;
        }
        purchases.push_back({old_page.purchases(), new_page.purchases()});
        revenue.push_back({old_page.amounts(), new_page.amounts()});

        // With looks::any we may look every day, and stop at the first winner.
        const auto name = [](auto winner) { return !winner ? "too soon to say" : *winner == 0 ? "old" : "new"; };
        const auto earns_more = clear_winner(revenue, cj::looks::any);
        std::cout << "Day " << revenue.size() << ". More purchases: " << name(clear_winner(purchases, cj::looks::any))
                  << ". More revenue: " << name(earns_more) << ".\n";
        if (earns_more) break;
    }

    const cj::contrast bought = contrast_of(purchases, 1, 0), spent = contrast_of(revenue, 1, 0);
    std::cout << "The lift in purchases: " << bought.lift.value() << '\n'
              << "The lift in revenue: " << spent.lift.value() << '\n'
              << "The gain for each visitor: " << spent.difference << '\n';
}
