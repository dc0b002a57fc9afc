#include "reading.hpp"

using reading::offers;
using reading::refuses;
using reading::scores;
using reading::shows;

TEST_CASE("amounts are read as people write them") {
    const auto parse_amount = [](const char* text, bool may_have_commas = false) {
        example::notation known{0, may_have_commas};
        return example::parse_amount(text, known);
    };
    const std::pair<const char*, double> cases[] = {{"4.5", 4.5},    {".5", 0.5},          {"-.25", -0.25},
                                                    {"12,50", 12.5}, {"1,234.50", 1234.5}, {"1.234,5", 1234.5},
                                                    {"1,234", 1234}, {"1.234", 1.234},     {"2e-3", 0.002}};
    for (const auto& [text, value] : cases) CHECK(parse_amount(text) == value);
    for (const char* text : {"", "-", "nan", "inf", "1e101", "1e-101", "4 stars", "1,2,3", "5%"})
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
    CHECK(scores(log, {{"--value", "rating"}, {"--label", "item"}}, false) == "A 1 5x2; B 3");
    const char* counted = "item,stars,count\nA,5,20\nA,1,2\nB,3,7\n";
    CHECK(shows(scores(counted, {{"--value", "stars"}}), "--trials count"));
    CHECK(scores(counted, {{"--value", "stars"}, {"--trials", "count"}}) == "A 1x2 5x20; B 3x7");
    for (const char* summary : {"arm,x,n\nA,4.5,90\nB,4.5,7\n", "arm,x,n\nA,510,90\nB,620,97\nA,480,88\nB,700,99\n"})
        CHECK(refuses(scores(summary, {{"--value", "x"}, {"--trials", "n"}}), "averages or totals"));
    CHECK(offers(scores("user,arm,spent\n1,A,5\n2,A,3\nTotal,A,8\n", {{"--value", "spent"}}), "--where 'user!=Total'"));
}

TEST_CASE("a column for each score") {
    CHECK(scores("item,1st,2nd\nA,4,9\nB,6,0\nTotal,10,9\n", {{"--scores", "1st=2, 2nd=-0.5"}}) ==
          "A -0.5x9 2x4; B 2x6");
    CHECK(offers(scores("film,4,3,2\nA,4,0,9\nB,6,7,8\n", {{"--scores", "4=4,3=3,2=2"}}), "--header 1"));

    CHECK(scores("film,5,4,3,2,1\nA,9,4,0,0,1\nB,6,7,8,0,2\n", {{"--scores", "5=5,4=4,1=1"}}) ==
          "A 1 4x4 5x9; B 1x2 4x7 5x6");
    const example::choices turned{{"--scores", "2=2,3=3"}, {"--transpose", ""}};
    CHECK(scores("stars,A,B\n2,4,6\n3,9,7\n", turned) == "A 2x4 3x9; B 2x6 3x7");
    CHECK(refuses(scores("x,A,B\n2,4,6\n3,9,7\n", turned), "name the column of scores"));

    const char* text = "item,bad,good\nA,4,9\nA,6,0\n";
    CHECK(offers(scores(text, {{"--scores", "bad=0,good=1"}}, false), "--label item"));
    CHECK(refuses(scores(text, {{"--scores", "bad=0,bad=1"}}), "a name twice"));
    CHECK(refuses(scores(text, {{"--scores", "bad=0"}}), "two or more names"));
    CHECK(refuses(scores(text, {{"--scores", "bad,good"}}), "needs NAME=SCORE"));
    CHECK(refuses(scores(text, {{"--outcome", "good"}, {"--value", "bad"}}), "--outcome cannot go with --value"));
    CHECK(refuses(scores("item,bad,good\nA,0,0\n", {{"--scores", "bad=0,good=1"}}), "every count is zero"));
}

TEST_CASE("A column whose marks disagree is asked about, in either order") {
    const auto times = [](const std::string& cells, example::choices given = {}) {
        given.emplace("--value", "time");
        return scores("arm\ttime\nA\t" + cells + "\nB\t7\n", given);
    };
    for (const auto* cells : {"1,125\nA\t1,25", "1,25\nA\t1,125", "1.125\nA\t1,25", "1.125\nA\t1.000.000"})
        CHECK(refuses(times(cells), "--decimal comma"));
    CHECK(times("1,125\nA\t1,25", {{"--decimal", "comma"}}) == "A 1.125 1.25; B 7");
    CHECK(times("1.125\nA\t1,25", {{"--decimal", "comma"}}) == "A 1.25 1125; B 7");
    CHECK(times("1,125\nA\t1.25") == "A 1.25 1125; B 7");
    CHECK(reading::census("oak;1.234\nelm;7\n", {{"--decimal", "comma"}}) == "7 1234");
    CHECK(refuses(times("1", {{"--decimal", "dot"}}), "--decimal needs"));
}

TEST_CASE("A value beside a size may be a total") {
    for (const std::string size : {"total_users", "Visitors", "activeUsers", "Orders (net)", "n"}) {
        const auto text = "arm," + size + ",revenue\nA,900,1800\nB,100,300\nA,880,1700\nB,90,310\n";
        CHECK(shows(scores(text, {{"--value", "revenue"}}), "--trials none"));
        CHECK(refuses(scores(text, {{"--value", "revenue"}, {"--trials", size}}), "averages or totals"));
        CHECK(scores(text, {{"--value", "revenue"}, {"--trials", "none"}}) == "A 1700 1800; B 300 310");
    }
    CHECK(scores("user_id,discount,arm,order_total\n7,3,A,5\n8,4,B,6\n", {{"--value", "order_total"}}) == "A 5; B 6");
}

TEST_CASE("Answers in words get scores") {
    const auto* text = "team,answer\nA,Good\nA,\"No, never\"\nB,good\nB,A+\n";
    const auto with = [&](const char* list) { return scores(text, {{"--value", "answer"}, {"--scores", list}}); };
    CHECK(refuses(scores(text, {{"--value", "answer"}}), "--scores WORD=SCORE"));
    CHECK(with("No, never=-1, Good=2,A+=5,A=4") == "A -1 2; B 2 5");
    CHECK(refuses(with("Good=2,A+=5"), R"(line 3: in "answer", "No, never" has no score)"));
    CHECK(scores("arm,answer,n\nA,bad,7\nB,good,2\n",
                 {{"--value", "answer"}, {"--scores", "bad=0,good=1"}, {"--trials", "n"}}) == "A 0x7; B 1x2");
}
