// The header names that have one usual meaning, in the form that comparable() gives.
#pragma once

#include "text.hpp"

namespace example::names {

using list = std::string_view; ///< Of words, separated by spaces.
using cell = std::string_view;

/// The options that give a column.
inline constexpr list options = "label successes failures trials outcome value count times tally ignore by";
inline constexpr list arm = "label arm variant variation version group treatment class";
inline constexpr list category = "label category species taxon otu asv word term token item otuid asvid featureid";
inline constexpr list code = "label otuid asvid featureid"; ///< Labels, even when they are numbers.
inline constexpr list word = "word term token";
inline constexpr list sample = "plot site sample quadrat transect station plotid siteid sampleid";
/// Never a label, unless an option says so.
inline constexpr list remark = "remark remarks note notes comment comments status taxonomy lineage consensuslineage";
/// Never counts, unless an option says so.
inline constexpr list setting = "id userid index date time timestamp year month week day lat latitude lon long "
                                "longitude elevation altitude depth area ph temperature replicate taxid";
inline constexpr list mothur_size = "numotus numasvs numphylos"; ///< The number of categories, in a shared file.
inline constexpr list units = "plot plots unit units sample samples site sites quadrats transects traps nplots nt";
inline constexpr list count = "count counts n abundance frequency freq individuals occurrences reads readcount";
inline constexpr list times_seen = "timesseen timesobserved timescaught timescaptured";
/// Clicks are the successes of impressions, and the trials of conversions.
inline constexpr list successes = "successes success conversions converted purchases clicks hits wins heads yes true "
                                  "events cases positive positives passed survived alive";
inline constexpr list failures = "failures failure failed misses losses tails negative negatives";
inline constexpr list trials = "trials n total outof attempts samplesize littersize atbats aboard visitors visits "
                               "users players participants impressions clicks views sessions patients";
/// These are failures only beside their opposites: "No." may number the rows, and deaths may be what is studied.
inline constexpr list denial = "no false 0 died dead deaths";
inline constexpr list affirmation = "yes true 1 survived alive";
inline constexpr list score = "rating ratings stars score nps value";
/// A name that ends in one of these counts people or events, as "total_users" does.
inline constexpr cell crowds[] = {"users",       "visitors", "visits",  "sessions",     "views",
                                  "impressions", "clicks",   "players", "participants", "patients",
                                  "customers",   "buyers",   "orders",  "respondents"};
inline constexpr list total = "total totals grandtotal sum all overall summe gesamt totale totaal suma soma "
                              "Итого итого Всего всего 合計 合计 总计 합계";
inline constexpr list total_in_phrase = "total totals subtotal subtotals totale totales totaal";
inline constexpr list missing_value = "na nan null none inf nd div0 value ref";

inline bool is_in(cell name, std::initializer_list<list> lists) {
    return any_of(lists, [&](list words) { return is_one_of(name, words); });
}
inline bool mentions_total(cell s) { return is_one_of(s, total) || has_word(s, total_in_phrase); }
/// "Sum", "East total" or "Total: Account", but not "Total Eclipse".
inline bool is_total(cell s) {
    const cell lead = trimmed(s.substr(0, s.find_first_of(":("))), last_word = s.substr(s.find_last_of(" _-") + 1);
    return is_one_of(s, total) || is_one_of(lead, total_in_phrase) || is_one_of(last_word, total_in_phrase);
}
inline bool is_size(cell name) {
    const std::string letters = comparable(name);
    return is_in(name, {count, trials}) || has_word(name, "count") ||
           any_of(crowds, [&](cell crowd) { return letters.ends_with(crowd) || has_word(name, crowd); });
}
inline bool is_label(cell name) { return is_in(name, {category, arm, sample}); }
inline bool is_role(cell name) { return is_in(name, {successes, failures, trials, "no false 0 1"}); }
inline bool is_known(cell s) { return is_label(s) || is_in(s, {count, times_seen, successes, failures, trials}); }

} // namespace example::names
