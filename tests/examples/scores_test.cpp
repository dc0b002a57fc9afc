#include "reading.hpp"

using reading::offers;
using reading::refuses;
using reading::scores;

TEST_CASE("amounts are read as people write them") {
    using example::parse_amount;
    const std::pair<const char*, double> cases[] = {{"4.5", 4.5},    {".5", 0.5},          {"-.25", -0.25},
                                                    {"12,50", 12.5}, {"1,234.50", 1234.5}, {"1.234,5", 1234.5},
                                                    {"1,234", 1234}, {"1.234", 1.234},     {"2e-3", 0.002}};
    for (const auto& [text, value] : cases) CHECK(parse_amount(text) == value);
    for (const char* text : {"", "-", "nan", "inf", "1e101", "4 stars", "1,2,3", "5%"})
        CHECK_THROWS(parse_amount(text));
    for (const char* text : {"1,234", "1.234"}) CHECK_THROWS(parse_amount(text, true));

    const example::choices spent{{"--value", "spent"}};
    CHECK(scores("arm,spent\nA,$4.50\nA,-$2\nB,\"$1,200.00\"\nB,0\n", spent) == "A -2 4.5; B 0 1200");
    CHECK(scores("arm;spent\nA;4,50 €\nA;4,5 €\nB;3 €\n", spent) == "A 4.5x2; B 3");
    CHECK(refuses(scores("arm,spent\nA,$4\nA,£2\n", spent), "line 3: in \"spent\", there are two currencies"));
    CHECK(offers(scores("arm,spent\nA,4\nA,\nB,1\n", spent), "--blank zero"));
    CHECK(scores("arm,spent\nA,4\nA,\nB,1\n", {{"--value", "spent"}, {"--blank", "zero"}}) == "A 0 4; B 1");
}

TEST_CASE("a row for each rating, or for each item and score") {
    const char* log = "user,item,rating\nu1,A,5\nu2,B,3\nu3,A,5\nu4,A,1\n";
    CHECK(offers(scores(log), "--value rating"));
    CHECK(scores(log, {{"--value", "rating"}, {"--label", "item"}}, false) == "A 1 5x2; B 3");
    const char* counted = "item,stars,count\nA,5,20\nA,1,2\nB,3,7\n";
    CHECK(offers(scores(counted, {{"--value", "stars"}}), "--trials count"));
    CHECK(scores(counted, {{"--value", "stars"}, {"--trials", "count"}}) == "A 1x2 5x20; B 3x7");
    for (const char* summary : {"arm,x,n\nA,4.5,90\nB,4.5,7\n", "arm,x,n\nA,510,90\nB,620,97\nA,480,88\nB,700,99\n"})
        CHECK(refuses(scores(summary, {{"--value", "x"}, {"--trials", "n"}}), "averages or totals"));
    CHECK(offers(scores("user,arm,spent\n1,A,5\n2,A,3\nTotal,A,8\n", {{"--value", "spent"}}), "--where 'user!=Total'"));
}

TEST_CASE("a column for each score") {
    for (const std::string header : {"item,1,2,3", "item,1 star,2 stars,3 stars", "item,stars_1,stars_2,stars_3"})
        CHECK(reading::has(scores(header + "\nA,4,0,9\nB,6,7,8\n"), "--scores '"));
    CHECK(scores("item,1st,2nd\nA,4,9\nB,6,0\nTotal,10,9\n", {{"--scores", "1st=2, 2nd=-0.5"}}) ==
          "A -0.5x9 2x4; B 2x6");
    CHECK(offers(scores("film,4,3,2\nA,4,0,9\nB,6,7,8\n", {{"--scores", "4=4,3=3,2=2"}}), "--header 1"));

    CHECK(offers(scores("film,5,4,3,2,1\nA,9,4,0,0,1\nB,6,7,8,0,2\n"), "--scores '5=5,4=4,3=3,2=2,1=1'"));
    const example::choices turned{{"--scores", "2=2,3=3"}, {"--transpose", ""}};
    CHECK(scores("stars,A,B\n2,4,6\n3,9,7\n", turned) == "A 2x4 3x9; B 2x6 3x7");
    CHECK(refuses(scores("x,A,B\n2,4,6\n3,9,7\n", turned), "name the column of scores"));

    const char* text = "item,bad,good\nA,4,9\nA,6,0\n";
    CHECK(offers(scores(text, {{"--scores", "bad=0,good=1"}}, false), "--label item"));
    CHECK(refuses(scores(text, {{"--scores", "bad=0,bad=1"}}), "chosen twice"));
    CHECK(refuses(scores(text, {{"--scores", "bad=0"}}), "two or more columns"));
    CHECK(refuses(scores(text, {{"--scores", "bad,good"}}), "needs COLUMN=SCORE"));
    CHECK(refuses(scores(text, {{"--scores", "bad=0,good=1"}, {"--value", "bad"}}), "--value cannot go with --scores"));
    CHECK(refuses(scores(text, {{"--outcome", "good"}, {"--value", "bad"}}), "--outcome cannot go with --value"));
    CHECK(refuses(scores("item,bad,good\nA,0,0\n", {{"--scores", "bad=0,good=1"}}), "every count is zero"));
}
