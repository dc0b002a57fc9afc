#include "support/catch.hpp"

#include "support/chart.hpp"
#include "support/report.hpp"

#include <sstream>

using example::report;

TEST_CASE("CSV output keeps text as text and numbers exact") {
    report table({"label", "count", "rate"});
    table.add({"=1+2", std::int64_t{9007199254740993}, 0.1});
    table.add({"a,\"b\"", std::int64_t{0}, -1.0 / 3});
    table.add({"@x\ny", std::int64_t{1}, 1e-300});
    std::ostringstream out;
    table.print_csv(out);
    CHECK(out.str() == "label,count,rate\n"
                       "'=1+2,9007199254740993,0.1\n"
                       "\"a,\"\"b\"\"\",0,-0.3333333333333333\n"
                       "\"'@x\ny\",1,1e-300\n");
}

TEST_CASE("A terminal table is aligned, rounded, thinned and free of control codes") {
    report table({"arm", "the_rate"});
    table.add({"é\x1b[2J", 1.0 / 3});
    table.add({"left out", 0.0});
    table.add({"b", 12345.6});
    std::ostringstream out;
    table.print(out, 2);
    CHECK(out.str() == "  arm    the rate\n"
                       "  é [2J    0.3333\n"
                       "  b         12346\n");
}

TEST_CASE("A rounded number has no exponent, and is not rounded to 1") {
    CHECK(example::rounded(0.000012346) == "0.00001235");
    CHECK(example::rounded(-3.255e-120) == "about 0");
    CHECK(example::rounded(0.9999973) == "0.9999973");
    CHECK(example::rounded(1200) == "1200");
    CHECK(example::rounded(9.99996) == "10");
    CHECK(example::percent(0.95) == "95%");
}

TEST_CASE("Wide characters and combining accents keep a table aligned") {
    report table({"label", "n"});
    table.add({"\u6961\u6728", std::int64_t{1}});
    table.add({"e\u0301lm", std::int64_t{2}});
    std::ostringstream out;
    table.print(out);
    CHECK(out.str() == "  label  n\n  \u6961\u6728   1\n  e\u0301lm    2\n");
}

TEST_CASE("An interval is drawn to scale") {
    CHECK(example::interval_bar({2, 6}, 3, {0, 47}) == "  ─●───" + std::string(41, ' '));
}
