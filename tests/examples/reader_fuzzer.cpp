// A libFuzzer target: whatever the bytes, the reader gives sound counts or an input_error. tests/examples/fuzz runs it.

#include "reader/census.hpp"
#include "reader/scores.hpp"

#include <cstdlib>
#include <sstream>

namespace {

using example::choices;

void require(bool condition) {
    if (!condition) std::abort();
}

void check_or_refuse(const std::string& text, const choices& given, void (*check)(example::sheet&)) {
    try {
        std::istringstream input(text);
        example::sheet source(input, given);
        check(source);
    } catch (const example::input_error& error) {
        std::istringstream message(error.what());
        for (std::string line; std::getline(message, line);) require(example::printable(line) == line);
    } catch (const std::domain_error& error) {
        require(std::string_view(error.what()).find("2^63") != std::string_view::npos);
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const std::vector<choices> shapes{
        {},
        {{"--row", "all"}, {"--outcome", "2"}},
        {{"--count", "all"}, {"--failures", "2"}},
        {{"--times", "1"}, {"--trials", "3"}},
        {{"--tally", "1"}, {"--header", "1"}},
        {{"--outcome", "2!="}, {"--blank", "zero"}, {"--units", "1"}},
        {{"--header", "2"}, {"--blank", "zero"}},
        {{"--transpose", ""}},
        {{"--transpose", ""}, {"--header", "none"}, {"--row", "1"}},
        {{"--where", "1!=a"}, {"--label", "none"}, {"--keep-totals", ""}},
    };
    const std::string text(bytes, size);
    const choices& given = shapes[size % shapes.size()];
    check_or_refuse(text, given, [](example::sheet& source) { require(read_census(source).observed() > 0); });
    check_or_refuse(text, given, [](example::sheet& source) {
        const auto groups = read_groups(source, true);
        require(!groups.empty());
        for (const auto& [label, successes, trials] : groups)
            require(!label.empty() && example::is_utf8(label) && successes >= 0 && successes <= trials);
    });
    const choices scored = size % 3 == 0   ? choices{{"--scores", "2=-1,3=0.5"}}
                           : size % 3 == 1 ? choices{{"--value", "2"}}
                                           : choices{{"--value", "2"}, {"--scores", "a=1,b=2"}};
    check_or_refuse(text, scored, [](example::sheet& source) {
        const auto [groups, counts, range] = read_scores(source, true);
        require(groups.size() == counts.size() && std::isfinite(range.lower) && std::isfinite(range.upper));
    });
    return 0;
}
