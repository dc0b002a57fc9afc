// The shapes of groups of trials.

#include "reading.hpp"

using namespace reading;

TEST_CASE("Groups read the same however they were saved") {
    for (const auto* text : {
             "arm,successes,trials\nA,30,40\nB,5,60\n",
             "Trials;Successes;Arm\n40;30;A\n60;5;B\n",
             "arm,failures,successes\nA,10,30\nB,55,5\n",
             "arm,failures,trials\nA,10,40\nB,55,60\n",
             "arm,failures,trials,successes\nA,10,40,30\nB,55,60,5\n",
             "ward,died,survived\nA,10,30\nB,55,5\n",
             "name,Hits,At Bats,average\nA,30,40,0.75\nB,5,60,0.083\n",
             "ad,impressions,clicks\nA,40,30\nB,60,5\n",
             "ad,clicks,conversions\nA,40,30\nB,60,5\n",
             "arm,visitors,conversions,conversions %,95% lower\nA,40,30,75,59\nB,60,5,8,3\n",
             "A,30,40\nB,5,60\n",
             "A,30,40\nB,5,60\nTotal,35,100\n",
             "Results, week one\nDetails,Values,\narm,successes,trials\nA,30,40\nB,5,60\nTotal,35,100\n",
             "A/B test, week 3, 2024\narm,successes,trials\nA,30,40\nB,5,60\n",
             "Experiment,42\narm,successes,trials\nA,30,40\nB,5,60\n",
             "day,arm,successes,trials\n2024-01-01,A,10,15\n2024-01-01,B,5,60\n2024-01-02,A,20,25\n",
             "\"trials\" \"successes\"\n\"A\" 40 30\n\"B\" 60 5\n",
             "arm\ttrials\tsuccesses\n1\tA\t40\t30\n2\tB\t60\t5\n",
             "variant,False,True,All\nA,10,30,40\nB,55,5,60\nAll,65,35,100\n",
             "\"\",\"no\",\"yes\"\n\"A\",10,30\n\"B\",55,5\n",
         }) {
        CAPTURE(text);
        CHECK(groups(text) == "A 30/40; B 5/60");
    }
    CHECK(groups("1,10\n4,11\n") == "row 1 1/10; row 2 4/11");
    CHECK(groups("wins,n,notes\n1,10,seen\n4,11,seen\n") == "row 1 1/10; row 2 4/11");
}

TEST_CASE("Where each row is a group, --label adds up rows, and a label that comes again is asked about") {
    const auto* text = "word,wins,n\nA,1,10\nA,4,11\n";
    CHECK(offers(groups(text, {}, false, false), "--label word"));
    CHECK(groups(text, {{"--label", "word"}}, false, false) == "A 5/21");
    CHECK(groups(text, {{"--label", "none"}}, false, false) == "row 1 1/10; row 2 4/11");
}

TEST_CASE("One row's count may pass its trials, but not a group's") {
    CHECK(groups("arm,wins,n\nA,2,0\nA,5,90\n") == "A 7/90");
    CHECK(groups("arm,losses,n\nA,2,0\nA,5,90\n") == "A 83/90");
    CHECK(refuses(groups("arm,wins,n\nA,1,1\nA,3,0\nA,1,2\n"), "line 3: in \"wins\", the count is more than"));
    CHECK(refuses(groups("arm,losses,n\nA,1,1\nA,3,0\n"), "line 3: in \"losses\", the count is more than"));
    CHECK(refuses(groups("arm,wins,n\nA,9e18,0\nA,9e18,0\n"), "2^63"));
}

TEST_CASE("An outcome may be a condition") {
    const auto* text = "arm,paid_at,state\nA,9:15,paid\nA,,left\nB,,left\n";
    CHECK(shows(groups(text), "--outcome COLUMN=VALUE"));
    for (const auto* condition : {"paid_at!=", "state=paid", "3!=left"})
        CHECK(groups(text, {{"--outcome", condition}}) == "A 1/2; B 0/1");
    CHECK(groups(text, {{"--outcome", "paid_at="}}) == "A 1/2; B 1/1");
    CHECK(refuses(groups(text, {{"--outcome", "state"}}), "--outcome COLUMN=VALUE"));
    CHECK(shows(groups("Clicks,Purchases\nA,si\nB,non\n"), "--outcome COLUMN=VALUE"));
    CHECK(refuses(groups("arm,n,won\nA,1,oui\nB,1,non\n", {{"--successes", "won"}}), "--outcome COLUMN=VALUE"));
    CHECK(refuses(groups("arm,at\nA,9:15\nA,NA\n", {{"--outcome", "at!="}}), "--outcome 'at!=NA'"));
    CHECK(groups("arm,x=1\nA,1\nA,0\n", {{"--outcome", "x=1"}}) == "A 1/2");
}

TEST_CASE("A question shows every column with some values, and names none whose meaning is in doubt") {
    std::string text = "who,team";
    for (int i = 0; i < 13; ++i) text += ",c" + std::to_string(i);
    text += ",rare";
    for (int row = 0; row < 5; ++row) {
        text += "\np" + std::to_string(row) + ",x";
        for (int i = 0; i < 13; ++i) text += ',' + std::to_string(90 - i - row);
        text += row == 0 ? ",1" : ",0";
    }
    const auto result = groups(text);
    CHECK(has(result, R"(16. "rare", with "1", "0")"));
    CHECK(has(result, R"(3. "c0", with "90", "89", "88")"));
    for (const std::string file :
         {text.c_str(), "book,isbn13,r1,r2,r3\nA,9780000000101,1,2,3\n", "entry,0,1,2\nA,7.0,8.0,\nB,3.0,2.0,4.0\n",
          "arm,died,total\nA,10,40\n", "day,arm,all_users,all_revenue\n1,A,90,18.5\n", "40,30,A\n60,5,B\n",
          "ad,impressions,clicks,conversions\nA,90,20,8\n", "No.,arm,successes\n1,A,3\n"})
        for (const auto* form : {"--successes COLUMN --trials COLUMN", "--outcome COLUMN", "--value COLUMN",
                                 "--scores COLUMN=SCORE,...", "--transpose"})
            CHECK(shows(groups(file), form));
}

TEST_CASE("No column gets a role from its size") {
    const auto* text = "drug,cured,treated\nA,30,40\nB,5,60\n";
    CHECK(shows(groups(text), "--failures COLUMN"));
    CHECK(shows(groups(text, {{"--successes", "cured"}}), "--failures COLUMN"));
    CHECK(groups(text, {{"--successes", "cured"}, {"--trials", "treated"}}) == "A 30/40; B 5/60");
    CHECK(groups(text, {{"--failures", "cured"}, {"--trials", "treated"}}) == "A 10/40; B 55/60");
    CHECK(groups(text, {{"--successes", "cured"}, {"--failures", "treated"}}) == "A 30/70; B 5/65");
}

TEST_CASE("A row for each user") {
    const std::pair<const char*, const char*> files[] = {
        {"user_id,variant,bought\n71,A,1\n72,B,0\n73,A,0\n74,A,1\n", "bought"},
        {"visitor,variant,bought\n71,A,1.0\n72,B,0.0\n73,A,0.0\n74,A,1.0\n", "bought"},
        {"variant,bought\nA,yes\nB,No\nA,no\nA,Yes\n", "bought"},
        {"variant,converted,sessions\nA,1,3\nB,0,2\nA,0,9\nA,1,1\n", "converted"},
        {"when,user,group,bought,spent\n2024-01-01 10:00,u1,A,TRUE,9.5\n2024-01-01 10:02,u2,B,FALSE,\n"
         "2024-01-01 10:03,u3,A,FALSE,\n2024-01-01 10:07,u4,A,TRUE,3\n",
         "bought"},
        {"71,A,1\n72,B,0\n73,A,0\n74,A,1\n", "3"},
        {"A\ttrue\nB\tfalse\nA\tfalse\nA\ttrue\n", "2"},
    };
    for (const auto& [text, outcome] : files) {
        CHECK(shows(groups(text), outcome == std::string("converted") ? "--outcome converted" : "--outcome COLUMN"));
        CHECK(groups(text, {{"--outcome", outcome}}) == "A 2/3; B 0/1");
        CHECK(groups(text, {{"--outcome", outcome}}, false, false) == "A 2/3; B 0/1");
    }
    CHECK(shows(groups("A,1,71\nB,0,72\nA,0,73\nA,1,74\n"), "--outcome COLUMN"));
    CHECK(has(groups("arm,won\nold,1\nOLD,0\n", {{"--outcome", "won"}}, true), "has a like label"));
    CHECK(groups("arm,won\nA,1.000e+00\nA,0E+00\n", {{"--outcome", "won"}}) == "A 1/2");
    CHECK(refuses(groups("arm,won\nA,10\n", {{"--outcome", "won"}}), "is not 0 or 1"));
    CHECK(refuses(groups("arm,won\nA,1\nB,2\n", {{"--outcome", "won"}}), "line 3: in \"won\", \"2\" is not 0 or 1"));
    CHECK(offers(groups("arm,won\nA,1\nB,NA\n", {{"--outcome", "won"}}), "--where 'won!=NA'"));
    CHECK(offers(groups("arm,won\nA,1\n,0\n", {{"--outcome", "won"}}), "--where 'arm!='"));
}

TEST_CASE("Neither a user nor a day is taken for an arm") {
    const choices won{{"--outcome", "won"}};
    CHECK(shows(groups("user,page,won\nu1,A,1\nu2,B,0\nu3,A,0\n", won), "--label COLUMN"));
    CHECK(shows(groups("user,cell,won\nu1,1,1\nu2,2,0\nu3,1,0\n", won), "--label COLUMN"));
    CHECK(shows(groups("date,cell,wins,n\nMon,1,3,9\nMon,2,4,9\n"), "--label COLUMN"));
    const auto* doses = "wins,n,dose\n1,10,5\n4,11,5\n";
    CHECK(shows(groups(doses), "--label COLUMN"));
    CHECK(groups(doses, {{"--label", "dose"}}) == "5 5/21");
    CHECK(groups(doses, {{"--label", "none"}}) == "row 1 1/10; row 2 4/11");
}

TEST_CASE("Crosstabs") {
    for (const auto* text : {"page,0,1\nA,10,30\nB,55,5\n", "\"0\" \"1\"\n\"A\" 10 30\n\"B\" 55 5\n",
                             ",0,1,Sum\nA,10,30,40\nB,55,5,60\nSum,65,35,100\n"}) {
        CHECK(shows(groups(text), "--failures COLUMN"));
        CHECK(groups(text, {{"--successes", "1"}, {"--failures", "0"}}) == "A 30/40; B 5/60");
    }
    CHECK(shows(groups("A,0,1\nB,5,60\n"), "--header LINE"));
    const auto* long_form = "arm,won,Freq\nA,0,10\nB,0,55\nA,1,30\nB,1,5\n";
    CHECK(shows(groups(long_form, {{"--outcome", "won"}}), "--trials Freq"));
    CHECK(groups(long_form, {{"--outcome", "won"}, {"--trials", "Freq"}}) == "A 30/40; B 5/60");
}

TEST_CASE("Arms as columns") {
    for (const auto* text : {",A,B\nVisitors,40,60\nConversions,30,5\n", "arm;A;B;Total\nyes;30;5;35\nno;10;55;65\n",
                             "Metric,A,B\nUsers,40,60\nPurchases,30,5\nRate,75%,8.3%\n"}) {
        CHECK(shows(groups(text), "--transpose"));
        CHECK(groups(text, {{"--transpose", ""}}) == "A 30/40; B 5/60");
    }
    CHECK(shows(groups(",Old,New\nShown,40,60\nBought,3,5\n"), "--transpose"));
    CHECK(shows(groups("converted,A,B\n0,10,55\n1,30,5\n"), "--transpose"));
    CHECK(shows(groups("smoker,ill,examined\nyes,30,40\nno,5,60\n"), "--transpose"));
    CHECK(shows(groups("Visitors,40,60\nConversions,30,5\n"), "--transpose"));
    CHECK(refuses(groups(",A,B\nn,40,60\nwins,30,x\n", {{"--transpose", ""}}), "column 3: in \"wins\""));
}

TEST_CASE("A name may start with a digit") {
    CHECK(groups("Who,AB,H,2B,3B\nA,40,12,3,1\n", {{"--successes", "2B"}, {"--trials", "AB"}}) == "A 3/40");
    CHECK(groups("Who,1st,2nd\nA,40,12\n", {{"--successes", "2nd"}, {"--trials", "1st"}}) == "A 12/40");
}

TEST_CASE("--where keeps and leaves out rows") {
    const auto* text = "arm,os,wins,n\nA,ios,1,4\nB,ios,2,5\nC,ios,,\nA,web,3,6\n";
    CHECK(offers(groups(text), "--where 'wins!='"));
    CHECK(groups(text, {{"--where", "wins!="}}) == "A 4/10; B 2/5");
    CHECK(groups(text, {{"--where", "arm=A"}, {"--where", "arm=B"}, {"--where", "os!=web"}}) == "A 1/4; B 2/5");
    CHECK(refuses(groups(text, {{"--where", "arm=D"}}), "leaves no rows"));
    CHECK(refuses(groups(text, {{"--where", "arm"}}), "COLUMN=VALUE"));
}

TEST_CASE("A row labelled like a total is never silently a group") {
    const auto* text = "team,wins,n\nA,1,4\nB,2,5\nEast total,3,9\nC,3,6\nGrand Total,6,15\n";
    CHECK(offers(groups(text), "--where 'team!=East total'"));
    CHECK(groups(text, {{"--where", "team!=East total"}}) == "A 1/4; B 2/5; C 3/6");
    CHECK(has(groups(text, {{"--where", "team!=East total"}}, true), "line 6: skipped \"Grand Total\""));
    CHECK(groups("shop,wins,n\nTotal Tools,1,4\nB,2,5\n", {{"--keep-totals", ""}}) == "Total Tools 1/4; B 2/5");
    const auto* devices = "arm,os,wins,n\nA,ios,1,4\nA,web,2,5\nA,All,3,9\n";
    CHECK(groups(devices) == "A 3/9");
    CHECK(groups(devices, {{"--where", "os=All"}}) == "A 3/9");
}

TEST_CASE("A title or a budget that mentions a total is data, unless it adds up other rows") {
    CHECK(groups("film,wins,n\nTotal Recall,30,50\nB,2,6\nC,5,9\n") == "Total Recall 30/50; B 2/6; C 5/9");
    for (const std::string budget : {"Campaign Total", "Total"}) {
        const auto text =
            "state,arm,budget,wins,n\non,A," + budget + ",4,20\non,B,Daily,1,30\nTotal: Account,--,,5,50\n";
        CHECK(groups(text) == "A 4/20; B 1/30");
    }
    CHECK(groups("arm,wins,n\nA,1,4\nB,2,5\nTotal users,3,9\n") == "A 1/4; B 2/5");
    CHECK(groups("day,arm,wins,n\nMon,A,1,4\nMon,B,2,5\nTotal,Both,3,9\n") == "A 1/4; B 2/5");
    for (const auto* text : {"team,wins,n\nA,1,4\nB,2,5\nTotal East,3,9\nC,3,6\n",
                             "team,wins,n\nTotal East,3,9\nA,1,4\nB,2,5\nTotal West,4,8\nC,3,6\nD,1,2\n"})
        CHECK(has(groups(text), "--where 'team!=Total East'"));
    CHECK(offers(groups("arm,wins,n\nAll,1,4\nB,2,5\nTotal,3,9\n"), "--keep-totals --where 'arm!=Total'"));
}

TEST_CASE("Bad groups are refused with the line and cause") {
    CHECK(refuses(groups("arm,successes,trials\nA,3,4\nB,7,6\n"), "line 3: in \"successes\", the count is more than"));
    CHECK(refuses(groups("arm,successes,trials\nA,3,4\nB,-1,6\n"), "line 3: in \"successes\", \"-1\" is negative"));
    CHECK(refuses(groups("A,1,4,5\n", {{"--successes", "2"}, {"--failures", "3"}, {"--trials", "4"}}), "only two"));
}
