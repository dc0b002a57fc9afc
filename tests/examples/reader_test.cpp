#include "support/catch.hpp"

#include "reader/census.hpp"
#include "reader/groups.hpp"
#include "reader/input_error.hpp"
#include "reader/numbers.hpp"

#include <algorithm>

using namespace example;
using namespace std::string_view_literals;

namespace {

using numbers = std::vector<std::int64_t>;
using groups = std::vector<group>;

numbers census_of(std::string_view text, const census_choices& choices = {}) {
    table source(text);
    return read_census(source, choices);
}

groups groups_of(std::string_view text, const group_choices& choices = {}) {
    table source(text);
    return read_merged_groups(source, choices);
}

template <class Read> void check_refusal(Read read, std::string_view text, std::string_view cause) {
    std::string message = "(accepted)";
    try {
        read(text);
    } catch (const input_error& error) {
        message = error.what();
    }
    CAPTURE(std::string(text), message, std::string(cause));
    CHECK(message.find(cause) != std::string::npos);
}

bool notes_mention(const table& source, std::string_view words) {
    return std::any_of(source.notes.begin(), source.notes.end(),
                       [&](const std::string& note) { return note.find(words) != std::string::npos; });
}

} // namespace

TEST_CASE("A count is read exactly, however it is written") {
    for (const auto* cell :
         {"1234567", "+1234567", "1234567.0", "1234567,00", "1.234567E+06", "12345670e-1", "1,234,567", "1.234.567",
          "1 234 567", "1\u00A0234\u00A0567", "1'234'567", "12,34,567", "1,234,567.00", "1.234.567,0", "001234567"}) {
        CAPTURE(cell);
        CHECK(parse_count(cell) == 1234567);
    }
    CHECK(parse_count("1,234") == 1234);
    CHECK(parse_count("0.000") == 0);
    CHECK(parse_count("9007199254740993") == 9007199254740993);
    CHECK(parse_count("9223372036854775807") == INT64_MAX);
}

TEST_CASE("What is not certainly a count is refused, with the reason") {
    const auto read = [](std::string_view cell) { return parse_count(cell, true); };
    for (const auto* cell : {"1.234", "1.000", "1,000"}) check_refusal(read, cell, "thousands mark");
    for (const auto* cell : {"2.5", "2,5", "0.125", "1e-1", "1,234.5"}) check_refusal(read, cell, "not a whole number");
    for (const auto* cell : {"-3", "\u22123"}) check_refusal(read, cell, "negative");
    for (const auto* cell : {"9223372036854775808", "1e19", "1e999"}) check_refusal(read, cell, "more than 2^63");
    for (const auto* cell : {"nan", "12%", "1 2", "1,2,3", "0x10", "1e", "3.", "1,234,0", "2024-01-01"})
        check_refusal(read, cell, "not a number");
    check_refusal(read, "", "missing");
}

TEST_CASE("A census reads the same however it was saved") {
    for (const auto* text : {
             "label,count\noak,1200\nelm,7\nash,1\n",
             "label;count\noak;1200\nelm;7\nash;1",
             "label\tcount\noak, red\t1200\nelm; old\t7\nash\t1\n",
             "label|count\noak|1200\nelm|7\nash|1\n",
             "\uFEFFLABEL,Count \r\noak,1200\r\nelm,7\r\nash,1\r\n",
             "label,count\roak,1200\relm,7\rash,1\r",
             "\"label\", \"count\"\n\"oak, \"\"red\"\"\", \"1,200\"\n\"elm\nold\",7\n5\" ash,1\n",
             "\n\nlabel,count,\noak,1200,\n \n,,\nelm,7,\nash,1,\n,,\n",
             "Survey of 2020\n\nlabel,count\noak,1200\nelm,7\nash,1\n",
             "Trees, north slope\nspecies,stems\noak,1200\nelm,7\nash,1\n",
             "Tree census, 2024\nlabel,count\noak,1200\nelm,7\nash,1\n",
             "Exported,2024-01-05\nspecies,stems\noak,1200\nelm,7\nash,1\n",
             "Site,North\nPlot,4\n\nspecies,count\noak,1200\nelm,7\nash,1\n",
             "2024\ncount\n1200\n7\n1\n",
             "# Source: a survey, 2020\nlabel,count\noak,1200\n# yew,3\nelm,7\nash,1\n",
             "sep=;\nlabel;count\noak;1 200\nelm;7,0\nash;1\n",
             "oak,1200\nelm,7\nash,1\n",
             "A title\noak,1200\nelm,7\nash,1\n",
             "дуб,1200\n楡,7\nمران,1\n",
             "#oak,1200\n#elm,7\n#ash,1\n",
             "plants;oak,1200\nplants;elm,7\nplants;ash,1\n",
             "count,remark,label\n1200,,oak\n7,checked,elm\n1,,ash\n",
             "label,count\n101,1200\n102,7\n103,1\n",
             "species,2024\noak,1200\nelm,7\nash,1\n",
             ",tree,stems\n0,oak,1200\n1,elm,7\n2,ash,1\n",
             "label,count\noak,1200\nelm,7\nash,1\nTOTAL:,1208\n",
             "label,count\nTotal trees,1208\noak,1200\nelm,7\nash,1\n",
             "plot,species,count\nA,oak,1000\nA,elm,7\nB,oak,200\nB,ash,1\nB,yew,0\n",
             "1200\n7\n1\n",
             "count\n1200\n7\n1\n",
             "   1200 oak\n      7 elm\n      1 ash\n",
             "oak,elm,ash\n1200,7,1\n",
             "plot,oak,elm,ash,total\n1,1000,7,0,1007\n2,200,0,1,201\n",
         }) {
        CAPTURE(text);
        CHECK(census_of(text) == numbers{1200, 7, 1});
    }
}

TEST_CASE("A census can be a table of frequencies, or a chosen row or column") {
    CHECK(census_of("times_seen,categories\n1,3\n2,0\n5,1\n") == numbers{1, 1, 1, 5});
    CHECK(census_of("f,i\n3,1\n1,5\n", {.times = "i"}) == numbers{1, 1, 1, 5});
    const auto* cross = "hair,brown,blue\nblack,68,20\nred,26,17\n";
    CHECK(census_of(cross, {.count = "Blue"}) == numbers{20, 17});
    CHECK(census_of(cross, {.count = "2"}) == numbers{68, 26});
    CHECK(census_of(cross, {.row = "red"}) == numbers{26, 17});
    CHECK(census_of(cross, {.row = "all"}) == numbers{94, 37});
    check_refusal([](auto text) { return census_of(text, {.row = "grey"}); }, cross, "no row is labelled \"grey\"");
    check_refusal([](auto text) { return census_of(text, {.count = "x"}); }, cross,
                  "are \"hair\", \"brown\", \"blue\"");
}

TEST_CASE("A bad or ambiguous census is refused with its line and cause") {
    const auto read = [](std::string_view text) { return census_of(text); };
    check_refusal(read, "label,count\noak,12\n\nelm,seven\n", "line 4: in \"count\", \"seven\" is not a number");
    check_refusal(read, "label,count\noak,twelve\nelm,7\n", "line 2");
    check_refusal(read, "label,count,year\noak,many,2020\nelm,few,2021\n", "line 2: in \"count\"");
    check_refusal(read, "oak,n/a\nelm,7\nash,1\n", "line 1");
    check_refusal(read, "oak,12x\nelm,7\nash,1\n", "line 1");
    check_refusal(read, "label,count\n\"oak\nred\",3\nelm,\n", "line 4: in \"count\", the count is missing");
    check_refusal(read, "label;count\noak;1.200\n", "line 2");
    check_refusal(read, "label,count\noak,1,200\nelm,7,000\n", "line 2: there are 3 cells");
    check_refusal(read, "label,count\noak,1\n\"elm,7\nash,1\n", "line 3: a quote");
    check_refusal(read, "label,count\noak,12\nelm,7\nTotal,20\n", "line 4: this looks like a total");
    check_refusal(read, "ash,1\nelm,7\nlabel,count\noak,12\n", "line 3: this looks like the header, but line 1");
    check_refusal(read, "Tree census, 2024\n\noak,12\nelm,7\n", "line 1: this could be a title or data");
    check_refusal(read, "oak,12\n\nelm,no\nash,1\n", "line 3: in column 2");
    check_refusal(read, "label,count\noak,12\n\nlabel,count\nelm,7\n", "line 4: in \"count\"");
    check_refusal(read, "label,count\nch\xEAne,12\n", "line 2: this is not UTF-8");
    check_refusal(read, "a\0,\0001\0"sv, "line 1: this is not UTF-8");
    check_refusal(read, "hair,brown,blue\nblack,68,20\nred,26,17\n", "--count");
    check_refusal(read, "a,9223372036854775807\nb,1\n", "add up to more than");
    check_refusal(read, "times_seen,categories\n1,1e18\n", "line 2: there are more than");
    check_refusal(read, "a,0\n", "every count is zero");
    check_refusal(read, "label,count\n", "holds a count");
    check_refusal(read, "", "empty");
}

TEST_CASE("Groups read the same however they were saved") {
    for (const auto* text : {
             "arm,successes,trials\nA,30,40\nB,5,60\n",
             "Trials;Successes;Arm\n40;30;A\n60;5;B\n",
             "arm,failures,successes\nA,10,30\nB,55,5\n",
             "name,Hits,At Bats,average\nA,30,40,0.75\nB,5,60,0.083\n",
             "drug,cured,treated\nA,30,40\nB,5,60\n",
             "A,30,40\nB,5,60\n",
             "40,30,A\n60,5,B\n",
             "Results, week one\nDetails,Values,\narm,successes,trials\nA,30,40\nB,5,60\nTotal,35,100\n",
             "A/B test, week 3, 2024\narm,successes,trials\nA,30,40\nB,5,60\n",
             "Experiment,42\narm,successes,trials\nA,30,40\nB,5,60\n",
             "day,arm,successes,trials\n2024-01-01,A,10,15\n2024-01-01,B,5,60\n2024-01-02,A,20,25\n",
         }) {
        CAPTURE(text);
        CHECK(groups_of(text) == groups{{"A", 30, 40}, {"B", 5, 60}});
    }
    CHECK(groups_of("dead,size,notes\n1,10,seen\n4,11,seen\n") == groups{{"row 1", 1, 10}, {"row 2", 4, 11}});
    CHECK(groups_of("1,10\n4,11\n") == groups{{"row 1", 1, 10}, {"row 2", 4, 11}});
    CHECK(groups_of("dead,size,dose\n1,10,5\n4,11,5\n", {.label = "dose"}) == groups{{"5", 5, 21}});
    CHECK(groups_of("alive,dead\n1,10\n", {.successes = "alive", .failures = "dead"}) == groups{{"row 1", 1, 11}});
}

TEST_CASE("Bad or ambiguous groups are refused with the line and cause") {
    const auto read = [](std::string_view text) { return groups_of(text); };
    check_refusal(read, "arm,successes,trials\nA,3,4\nB,7,6\n", "line 3: there are 7 successes in only 6 trials");
    check_refusal(read, "arm,successes,trials\nA,3,4\nB,-1,6\n", "line 3: in \"successes\", \"-1\" is negative");
    check_refusal(read, "arm,players,day1,day7\nA,40,20,8\n", "any of \"day1\", \"day7\"; choose with --successes");
    check_refusal(read, "ward,alive,dead\nA,3,40\nB,5,60\n", "--failures");
    check_refusal(read, "arm,successes\nA,3\n", "two columns of counts");
}

TEST_CASE("Whatever the reader skips or assumes, it says") {
    table source("A title\ndrug,cured,treated\nA,1,4\nB,2,5\nC,3,6\nThe lot,6,15\n");
    CHECK(read_groups(source).size() == 4);
    CHECK(notes_mention(source, "line 1: skipped \"A title\""));
    CHECK(notes_mention(source, "took \"treated\" for the number of trials"));
    CHECK(notes_mention(source, "line 6: read as data, though it is the sum"));
}
