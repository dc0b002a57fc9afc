#pragma once

#include <string_view>

/// The words that the reader knows, in the form that comparable() gives.
namespace example::names {

inline constexpr std::string_view category = "label category species taxon otu word term token item name";
inline constexpr std::string_view arm = "arm variant variation version group class treatment id";
inline constexpr std::string_view sample = "plot site sample quadrat transect station";
inline constexpr std::string_view remark = "remark remarks note notes comment comments status";

inline constexpr std::string_view count = "count counts n abundance frequency freq individuals occurrences";
inline constexpr std::string_view times_seen = "timesseen timesobserved timescaught timescaptured";

inline constexpr std::string_view successes = "successes success conversions converted clicks hits wins heads yes "
                                              "events cases positive positives passed survived alive dead died deaths";
inline constexpr std::string_view failures = "failures failure failed misses losses tails no negative negatives";
inline constexpr std::string_view trials = "trials n total outof attempts size samplesize littersize atbats aboard "
                                           "visitors visits users players impressions views sessions patients";

inline constexpr std::string_view total = "total totals grandtotal subtotal sum all overall summe gesamt totale totaal "
                                          "suma soma Итого итого Всего всего 合計 合计 总计 합계";
inline constexpr std::string_view missing_value = "na nan null none inf nd div0 value ref";

} // namespace example::names
