// The syntax of files: numbers, separators, quotes, titles and limits.

#include "reading.hpp"

#include <random>

using namespace reading;
using namespace std::string_view_literals;

namespace {
std::int64_t parse_count(std::string_view cell) {
    example::notation unknown;
    return example::parse_count(cell, unknown);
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
    const auto check_refusal = [](const std::string& cell, const char* cause) {
        CHECK(refuses(census("label;count\nelm;4\noak;" + cell), cause));
    };
    for (const auto* cell : {"1.234", "1.000", "1,000"}) check_refusal(cell, "thousands mark");
    for (const auto* cell : {"2.5", "2,5", "0.125", "1e-1", "1,234.5"}) check_refusal(cell, "not a whole number");
    check_refusal("1234,567", "not a whole number"); // No group of thousands has four digits.
    for (const auto* cell : {"-3", "\u22123"}) check_refusal(cell, "negative");
    for (const auto* cell : {"9223372036854775808", "1e19", "1e999"}) check_refusal(cell, "more than 2^63");
    for (const auto* cell : {"nan", "12%", "1 2", "1,2,3", "0x10", "1e", "3.", "1,234,0", "1234 567", "2024-01-01"})
        check_refusal(cell, "not a number");
    check_refusal("", "missing");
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
             "Trees, north slope\nspecies,count\noak,1200\nelm,7\nash,1\n",
             "Tree census, 2024\nlabel,count\noak,1200\nelm,7\nash,1\n",
             "Exported,2024-01-05\nspecies,count\noak,1200\nelm,7\nash,1\n",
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
             ",tree,count\n0,oak,1200\n1,elm,7\n2,ash,1\n",
             "label,count\noak,1200\nelm,7\nash,1\nTOTAL:,1208\n",
             "label,count\nTotal trees,1208\noak,1200\nelm,7\nash,1\n",
             "plot,species,count\nA,oak,1000\nA,elm,7\nB,oak,200\nB,ash,1\nB,yew,0\n",
             "1200\n7\n1\n",
             "count\n1200\n7\n1\n",
             "   1200 oak\n      7 elm\n      1 ash\n",
             "   1200 red oak, tall\n      7 \"elm\n      1 1984\n",
             "1200 oak\n7 elm\n1 ash\n",
             "# species,count\noak,1200\nelm,7\nash,1\n",
             ",,\n,species,count\n,oak,1200\n,elm,7\n,ash,1\n",
             "label,count\noak,1200\nlabel,count\nelm,7\nash,1\n",
             "\"count\"\n\"oak\" 1200\n\"elm\" 7\n\"ash\" 1\n",
             "species,count\noak,1200\nelm,7\nash,1\n,1208\n",
         }) {
        CAPTURE(text);
        CHECK(census(text) == "1 7 1200");
    }
}

TEST_CASE("A bad file is refused with its line and cause") {
    CHECK(refuses(census("label,count\noak,12\n\nelm,seven\n"), "line 4: in \"count\", \"seven\" is not a number"));
    CHECK(refuses(census("label,count\noak,twelve\nelm,7\n"), "line 2"));
    CHECK(refuses(census("label,count,year\noak,many,2020\nelm,few,2021\n"), "line 2: in \"count\""));
    CHECK(refuses(census("oak,n/a\nelm,7\nash,1\n"), "line 1"));
    CHECK(refuses(census("oak,12x\nelm,7\nash,1\n"), "line 1"));
    CHECK(refuses(census("label,count\n\"oak\nred\",3\nelm,\n"), "line 4: in \"count\", the count is missing"));
    CHECK(refuses(census("label,count\noak,1,200\nelm,7,000\n"), "line 2: there are 3 cells"));
    CHECK(refuses(census("label,count\noak,1\n\"elm,7\nash,1\n"), "line 3: a quote"));
    CHECK(refuses(census("oak,12\n\nelm,no\nash,1\n"), "line 3: in column 2"));
    CHECK(refuses(census("label,count\nch\xEAne,12\n"), "line 2: this is not UTF-8"));
    CHECK(refuses(census("label,count\nelm,1\xE2\x82"), "line 2: this is not UTF-8"));
    CHECK(refuses(census("a\0,\0001\0"sv), "line 1: this is not UTF-8"));
    CHECK(refuses(census("a,9223372036854775807\nb,1\n"), "add up to more than"));
    CHECK(refuses(census("a,0\n"), "every count is zero"));
    CHECK(refuses(census("label,count\n"), "no rows"));
    CHECK(refuses(census(""), "empty"));
}

TEST_CASE("Where a title could be data, --header decides") {
    const auto* sorted = "ash,1\nelm,7\nlabel,count\noak,12\n";
    CHECK(offers(census(sorted), "--header 3"));
    CHECK(census(sorted, {{"--header", "3"}}) == "12");
    const auto* dated = "Tree census, 2024\n\noak,12\nelm,7\n";
    CHECK(refuses(census(dated), "add --header none"));
    CHECK(census(dated, {{"--header", "none"}}) == "7 12 2024");
    CHECK(refuses(census(dated, {{"--header", "2"}}), "--header needs"));
    CHECK(has(census("A title\nlabel,count\noak,12\n", {}, true), "line 1: skipped \"A title\""));
}

TEST_CASE("Of several tables, --header picks one") {
    for (const auto* gap : {"\n", "# Countries\n", ",,\n", "\nBy country\n"}) {
        const auto text = std::string("town,users\nAyr,5\nEly,2\n") + gap + "country,users,new\nPeru,8,6\nChad,1,1\n";
        const auto second = std::to_string(4 + std::ranges::count(std::string(gap), '\n'));
        CAPTURE(text);
        CHECK(offers(census(text, {{"--count", "users"}}), "--header 1"));
        CHECK(offers(census(text), "--header " + second));
        CHECK(census(text, {{"--count", "users"}, {"--header", "1"}}) == "2 5");
        CHECK(census(text, {{"--count", "users"}, {"--header", second}}) == "1 8");
    }
    CHECK(offers(census("town,count\nAyr,5\n\ncountry,count\nPeru,8\n"), "--header 4"));
    std::string long_first = "town,count\n";
    for (int i = 0; i < 300; ++i) long_first += 't' + std::to_string(i) + ",1\n";
    long_first += "\ncountry,count\nPeru,8\n";
    CHECK(offers(census(long_first), "--header 303"));
    CHECK(census(long_first, {{"--header", "1"}}) == "1x300");
    CHECK(census(long_first, {{"--header", "303"}}) == "8");
    CHECK(census("town,count\nAyr,5\nEly,2\n\ntown,count\nAyr,1\n") == "2 6");
    CHECK(offers(census("bird,count\nowl,5\njay,2\n\nwren,X\ntit,1\n"), "--where 'count!=X'"));
}

TEST_CASE("A second line of names is offered as the header") {
    const auto* text = "range #tries #hits\nr m k\n5 20 18\n9 30 12\n";
    const choices by_first_line{{"--successes", "#hits"}, {"--trials", "#tries"}, {"--label", "range"}};
    CHECK(offers(groups(text), "--header 2"));
    CHECK(offers(groups(text, by_first_line), "--header 2"));
    CHECK(!has(census("bird,count\nowl,X\njay,2\n"), "--header"));
    CHECK(census("id\treads\n#q2:types\tnumeric\nx\t5\ny\t2\n") == "2 5");
}

TEST_CASE("A blank count is 0 only if the user says so") {
    for (const std::string blank : {"", "--"}) {
        const auto text = "arm,views,clicks\nA,100,6\nA,900," + blank + "\nB,1000,20\n";
        CHECK(offers(groups(text), "--blank zero"));
        CHECK(offers(groups(text), "--where 'clicks!=" + blank + "'"));
        CHECK(groups(text, {{"--blank", "zero"}}) == "A 6/1000; B 20/1000");
    }
    CHECK(census("plot,oak,elm\nA,3,\nB,2,1\n", {{"--row", "all"}, {"--blank", "zero"}}) == "1 5");
    CHECK(groups("arm,won\nA,1\nA,\n", {{"--outcome", "won"}, {"--blank", "zero"}}) == "A 1/2");
    CHECK(refuses(census("oak,3\n", {{"--blank", "one"}}), "--blank needs"));
    CHECK(!has(census("species,count\noak,3\nelm,2.5\n"), "--where"));
}

TEST_CASE("Advice leads to a result or to a choice, whatever is wrong with an export") {
    std::mt19937 random(19);
    const auto any = [&](std::initializer_list<const char*> list) {
        return std::string(std::data(list)[random() % list.size()]);
    };
    constexpr int files = 60;
    int with_advice = 0;
    for (int i = 0; i < files; ++i) {
        std::string text = any({"", "Spring report\n", "# Exported\n"}) + "day," + any({"arm", "Ad name", "species"}) +
                           any({",views,", ",Impr.,"}) + any({"clicks\n", "Results\n", "reads\n"});
        text += "Mon,A,\"1,200\",7\nMon,B,900,4\nTue,A,800,3\nTue,B,700,2\n";
        for (int row = 0; row < 3; ++row)
            text +=
                "Wed," + any({"A", "B", "Total Care", "East total"}) + ",50," + any({"0", "5", "", "X", "NA"}) + '\n';
        text += any({"", "Total,,9000,90\n", "\nregion,views,clicks\nNorth,70,9\nSouth,60,2\n"});
        // Each call follows all the advice that it gets, and checks where that ends.
        for (const auto& result : {groups(text), groups(text, {}, false, false), census(text)})
            with_advice +=
                result.find(", add:") != std::string::npos || result.find("Choose from") != std::string::npos ? 1 : 0;
    }
    CHECK(with_advice > 2 * files);
}

TEST_CASE("A column is given by its name, a like name, or its number") {
    const auto* text = "species,S-1,S1,2,Late Count\noak,1,2,3,4\n";
    CHECK(census(text, {{"--count", "S-1"}}) == "1");
    CHECK(census(text, {{"--count", "S1"}}) == "2");
    CHECK(census(text, {{"--count", "2"}}) == "3");
    CHECK(census(text, {{"--count", "#2"}}) == "1");
    CHECK(census(text, {{"--count", "late_count"}}) == "4");
    CHECK(census(text, {{"--count", "5"}}) == "4");
    CHECK(refuses(census(text, {{"--count", "s1"}}), "several columns"));
    CHECK(refuses(census(text, {{"--count", "x"}}), "the columns are \"species\", \"S-1\""));
    CHECK(refuses(census(text, {{"--count", "S1"}, {"--label", "3"}}), "chosen twice"));
}

TEST_CASE("Rows are whole across the blocks of a long file, and keep their line numbers") {
    std::string text = "arm,converted\r\n";
    for (int i = 0; i < 60'000; ++i) text += i % 3 == 0 ? "\"new\r\none\",1\r\n" : "old,0\r\n";
    CHECK(groups(text, {{"--outcome", "converted"}}) == "new\none 20000/20000; old 0/40000");
    CHECK(refuses(groups(text + "old,2\r\n", {{"--outcome", "converted"}}), "line 80002"));
}

TEST_CASE("A quoted header may be longer than a block of the file") {
    for (const std::string separator : {",", "\t", " "}) {
        std::string names = "\"\"", counts = "\n\"s1\"";
        for (int i = 0; i < 1200; ++i) {
            names += separator + '"' + std::string(250, 'A') + std::to_string(i) + '"';
            counts += separator + '2';
        }
        CHECK(census(names + counts, {{"--row", "all"}}) == "2x1200");
    }
}

TEST_CASE("Users' text is shown without its control characters, and is never cut within a character") {
    CHECK(example::printable("a\x1B[0m\xC2\x9Bz\u00A9\u20AC") == "a [0m z\u00A9\u20AC");
    CHECK(example::in_quotes(std::string(59, 'x') + "\u20AC\u20AC") == '"' + std::string(59, 'x') + "\u20AC...\"");
}

TEST_CASE("Too many columns are refused, before or after a turn") {
    CHECK(refuses(census("a,1" + std::string(999'999, ',')), "line 1: the row is over the limit of a million columns"));
    CHECK(refuses(census(std::string(1'000'000, ',')), "a million columns"));
    example::transposer turned(5'000'001);
    turned.add({1, {}});
    CHECK_THROWS_AS(turned.add({2, {}}), example::input_error);
}

TEST_CASE("A turned file may have more rows than are held at first") {
    std::string names = "word", counts = "\ncount";
    for (int i = 0; i < 300; ++i) {
        names += ",w" + std::to_string(i);
        counts += i < 299 ? ",1" : ",7";
    }
    CHECK(census(names + counts, {{"--transpose", ""}}) == "1x299 7");
}

TEST_CASE("A line that never ends is refused at the limit") {
    struct endless : std::streambuf {
        std::string block = std::string(4096, 'x');
        int underflow() override {
            setg(block.data(), block.data(), block.data() + block.size());
            return 'x';
        }
    } bytes;
    std::istream input(&bytes);
    CHECK_THROWS_WITH(example::sheet(input, {}), "line 1: the row is over the limit of 10 MB");
}
