// A libFuzzer target: whatever the bytes, the reader gives sound counts or an input_error. tests/examples/fuzz runs it.

#include "reader/census.hpp"
#include "reader/groups.hpp"
#include "reader/input_error.hpp"
#include "reader/text.hpp"

#include <cstdlib>

namespace {

void require(bool condition) {
    if (!condition) std::abort();
}

template <class Check> void check_or_refuse(std::string_view text, Check check) {
    try {
        example::table source(text);
        check(source);
    } catch (const example::input_error& error) {
        require(example::printable(error.what()) == error.what());
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    const std::string_view text(bytes, size);
    for (const auto& choices : {example::census_choices{}, example::census_choices{.row = "all"}}) {
        check_or_refuse(text, [&](example::table& source) {
            for (const auto count : read_census(source, choices)) require(count > 0);
        });
    }
    check_or_refuse(text, [](example::table& source) {
        for (const auto& [label, successes, trials] : read_merged_groups(source))
            require(!label.empty() && example::is_utf8(label) && successes >= 0 && successes <= trials);
    });
    return 0;
}
