// The shapes of a census.

#include "reading.hpp"

using namespace reading;

TEST_CASE("A column with no usual name is not taken for the counts") {
    const auto* heights = "tree,height\noak,30\nelm,12\noak,25\n";
    CHECK(shows(census(heights), "--tally COLUMN"));
    CHECK(shows(census(heights), "--count COLUMN"));
    CHECK(census("species,2024\noak,12\nelm,7\n", {{"--count", "2024"}}) == "7 12");
    CHECK(shows(census("1,oak\n2,elm\n3,oak\n"), "--tally COLUMN"));
    CHECK(shows(census("user\n17\n4\n17\n"), "--tally COLUMN"));
}

TEST_CASE("A row for each individual or token") {
    CHECK(census("tag,tree\n1,oak\n2,elm\n3,oak\n", {{"--tally", "tree"}}) == "1 2");
    CHECK(census("bed;tree\nA;red oak\nA;elm\nB;red oak\n", {{"--tally", "tree"}}) == "1 2");
    CHECK(census("species\nQuercus alba\nQuercus rubra\nQuercus alba\n", {{"--tally", "1"}}) == "1 2");
    CHECK(census("the\nword\n1984\nthe\ntotal\ncount\n", {{"--tally", "1"}}) == "1x4 2");
    CHECK(has(census("oak\nelm\nOak\n", {{"--tally", "1"}}, true), "has a like label"));
    CHECK(census("17\n4\n17\n", {{"--tally", "1"}}) == "1 2");
    CHECK(shows(census("tree\noak\nelm\n"), "--header LINE"));
    CHECK(census("tree\noak\nelm\n", {{"--tally", "1"}, {"--header", "1"}}) == "1x2");
    CHECK(offers(census("tag,tree\n1,oak\n2,\n", {{"--tally", "tree"}}), "--where 'tree!='"));
    CHECK(offers(census("tag,tree\n1,oak\n2,NA\n", {{"--tally", "tree"}}), "--where 'tree!=NA'"));
}

TEST_CASE("A histogram is read if it says what it is, and is never expanded") {
    CHECK(census("times_seen,categories\n1,3\n2,0\n5,1\n") == "1x3 5");
    CHECK(census("times_seen,categories\n1,1e18\n") == "1x1000000000000000000");
    CHECK(census("times_seen,categories\n0,9\n1,3\nTotal,12\n") == "1x3");
    CHECK(census("f,i\n3,1\n1,5\n", {{"--times", "i"}}) == "1x3 5");
    CHECK(refuses(census("times_seen,categories\n1e10,1e10\n"), "2^63"));
}

TEST_CASE("Counts beside only numbers may be a histogram") {
    const std::pair<const char*, const char*> files[] = {
        {"1\t3\n5\t1\n", "1"},
        {"1 3\n5 1\n", "1"},
        {"      3 1\n      1 5\n", "2"},
        {"j,count\n1,3\n5,1\n", "j"},
        {",count\n1,3\n5,1\n", "1"},
        {"\"\",\"Var1\",\"Freq\"\n\"1\",\"1\",3\n\"2\",\"5\",1\n", "Var1"},
        {"frequency,species\n1,3\n5,1\n", "frequency"},
    };
    for (const auto& [text, times] : files) {
        CHECK(shows(census(text), "--times COLUMN"));
        CHECK(census(text, {{"--times", times}}) == "1x3 5");
    }
    CHECK(shows(census("1\t3\n5\t1\n", {{"--count", "2"}}), "--times COLUMN"));
    CHECK(shows(census("j,count,so_far\n1,3,3\n5,1,4\n"), "--times COLUMN"));
    CHECK(census("j,count\n1,3\n5,1\n", {{"--label", "j"}}) == "1 3");
}

TEST_CASE("Rows are added up only by a column that is known to name the categories") {
    const auto* texts = "bed,tree,count\nA,oak,2\nA,elm,3\nB,oak,4\n";
    CHECK(shows(census(texts), "--label COLUMN"));
    CHECK(census(texts, {{"--label", "tree"}}) == "3 6");
    CHECK(census(texts, {{"--label", "none"}}) == "2 3 4");
    CHECK(shows(census("genus,species,count\nQuercus,alba,3\nBetula,alba,2\nQuercus,rubra,1\n"), "--label none"));
    CHECK(shows(census("name,Species,count\nOTU1,coli,5\nOTU2,coli,2\n"), "--label COLUMN"));
    CHECK(shows(census("plot,code,count\nA,7,2\nA,8,3\nB,7,4\n"), "--label COLUMN"));
    CHECK(shows(census("plot,species,count\n1,7,2\n1,8,3\n2,7,4\n"), "--label COLUMN"));
}

TEST_CASE("A table of categories by samples") {
    for (const auto* text : {
             "# Made from a biom file\n#OTU ID\tgut\tskin\ttaxonomy\n11\t6\t1\tk__B; g__x\n12\t2\t0\tk__B; g__x\n",
             "#OTU ID,gut,skin,Genus,Species\n11,6,1,x,y\n12,2,0,x,y\n",
             "species,gut,skin,total\nx,6,1,7\ny,2,0,2\nTotal,8,1,9\n",
             "\"gut\" \"skin\"\n\"x\" 6 1\n\"y\" 2 0\n",
             "id,gut,skin,lineage\n11,6,1,x\n12,2,0,x\n",
         }) {
        CAPTURE(text);
        CHECK(shows(census(text), "--count all"));
        CHECK(census(text, {{"--count", "all"}}) == "2 7");
        CHECK(census(text, {{"--count", "gut"}}) == "2 6");
    }
    const auto* numbered = "#OTU ID\t17\t4\n11\t6\t1\n12\t2\t0\n";
    CHECK(census(numbered, {{"--count", "all"}}) == "2 7");
    CHECK(census(numbered, {{"--transpose", ""}, {"--row", "17"}}) == "2 6");
    CHECK(refuses(census(numbered, {{"--row", "all"}}), "--count all"));
}

TEST_CASE("A table of samples by categories") {
    for (const auto* text : {
             "plot,oak,elm\n1,6,1\n2,2,0\n",
             "plot,year,oak,elm,total,notes\n1,2020,6,1,7,\n2,2020,2,0,2,\nTotal,,8,1,9,\n",
             "\"oak\"\t\"elm\"\n\"1\"\t6\t1\n\"2\"\t2\t0\n",
             "oak elm\n1 6 1\n2 2 0\n",
             ",oak,elm\n1,6,1\n2,2,0\n",
             "oak,elm\n6,1\n2,0\n",
             "region,plot,oak,elm\nN,1,6,1\nN,2,2,0\n",
             "label\tGroup\tnumOtus\tOtu01\tOtu02\n1\t1\t2\t6\t1\n1\t2\t2\t2\t0\n",
         }) {
        CAPTURE(text);
        CHECK(shows(census(text), "--row all"));
        CHECK(census(text, {{"--row", "all"}}) == "1 8");
        CHECK(census(text, {{"--row", "1"}}) == "1 6");
        CHECK(refuses(census(text, {{"--row", "3"}}), "no row is labelled \"3\""));
    }
    const auto* ponds = "pond,newt,frog,shade\n7,6,1,80\n9,2,0,20\n";
    CHECK(shows(census(ponds), "--label COLUMN"));
    CHECK(census(ponds, {{"--row", "all"}, {"--label", "pond"}, {"--ignore", "shade"}}) == "1 8");
    CHECK(!has(census("plot,oak,elm\nA,3,\nB,2,1\n", {{"--row", "all"}}), "--where"));
    CHECK(refuses(census(ponds, {{"--row", "all"}, {"--count", "newt"}}), "only one of"));
}

TEST_CASE("Counts do not run on past a column of text") {
    const auto* text = "sample,oak,elm,soil,visit\nA,6,1,clay,14\nB,2,0,sand,3\n";
    CHECK(refuses(census(text, {{"--row", "all"}}), R"("soil" stands before "visit")"));
    CHECK(census(text, {{"--row", "all"}, {"--ignore", "visit"}}) == "1 8");
    CHECK(census(text, {{"--row", "all"}, {"--ignore", "soil"}}) == "1 8 17");
    CHECK(shows(census("species,length,gc,A,B\noak,250,0.41,6,1\nelm,253,0.52,2,0\n", {{"--count", "all"}}),
                "--ignore COLUMN"));
}

TEST_CASE("A column's number does not land on the rows' names unasked") {
    for (const auto* text : {"\"\",\"j\",\"f\"\n\"1\",1,3\n\"2\",5,1\n", "\"j\" \"f\"\n\"1\" 1 3\n\"2\" 5 1\n"}) {
        CHECK(refuses(census(text, {{"--times", "1"}}), "--times 1 gives the names of the rows"));
        CHECK(refuses(census(text, {{"--count", "1"}}), "--count 1 gives the names of the rows"));
        CHECK(census(text, {{"--times", "j"}}) == "1x3 5");
        CHECK(census(text, {{"--times", "#1"}, {"--count", "f"}}) == "1x3 2");
    }
}

TEST_CASE("mothur's cut-offs are not added to one another") {
    const auto* text = "label\tGroup\tnumOtus\tOtu1\tOtu2\n0.03\ta\t2\t6\t1\n0.05\ta\t2\t7\t0\n";
    CHECK(offers(census(text, {{"--row", "all"}}), "--where '1=0.03'"));
    CHECK(census(text, {{"--row", "all"}, {"--where", "1=0.03"}}) == "1 6");
}

TEST_CASE("mothur's own columns are neither categories nor samples") {
    for (const std::string size : {"numOtus", "numASVs", "numPhylos", "numTaxa"}) {
        const auto text = "label\tGroup\t" + size + "\tx1\tx2\n1\ta\t2\t6\t1\n1\tb\t2\t3\t0\n";
        CHECK(census(text, {{"--row", "all"}}) == "1 9");
        CHECK(census(text, {{"--row", "a"}}) == "1 6");
        CHECK(!has(census(text), "--count"));
        CHECK(refuses(census(text, {{"--count", "all"}}), "--row all"));
        CHECK(refuses(census(text, {{"--count", "x1"}}), "--row all"));
    }
    std::string late = "label\tGroup\tnumOtus\tx1\n";
    for (int i = 0; i < 300; ++i) late += (i < 250 ? "0.03\ts" : "0.05\ts") + std::to_string(i) + "\t1\t1\n";
    CHECK(offers(census(late, {{"--row", "all"}}), "--where '1=0.03'"));
}

TEST_CASE("iNEXT's number of sampling units is not a category") {
    CHECK(offers(census("species,count\nplot.no,9\noak,6\nelm,1\n"), "--skip 2 --units 9"));
    CHECK(offers(census("species,count\nT,9\noak,6\n", {{"--units", "9"}}), "--skip 2"));
    CHECK(offers(census("9\n6\n1\n", {{"--units", "9"}}), "--skip 1"));
    const auto* with_common = "count\n9\n9\n9\n1\n"; // Two species are in all nine plots.
    CHECK(offers(census(with_common, {{"--units", "9"}}), "--skip 2"));
    CHECK(census(with_common, {{"--units", "9"}, {"--skip", "2"}}) == "1 9x2");
    CHECK(refuses(census(with_common, {{"--skip", "9"}}), "--skip needs"));
    CHECK(census("species,count\noak,9\nelm,1\n", {{"--units", "9"}}) == "1 9");
    CHECK(census("label,count\nSite 1,9\nSite 2,1\n") == "1 9");
}

TEST_CASE("The ranks of a Kraken report are not added to one another") {
    const auto* text = "  5.00\t1\t1\tU\t0\tunclassified\n 95.00\t19\t0\tR\t1\troot\n 95.00\t19\t3\tG\t20\t  Beta\n"
                       " 50.00\t10\t8\tS\t21\t    Beta prima\n 10.00\t2\t2\tS1\t23\t      Beta prima K\n"
                       " 30.00\t6\t6\tS\t22\t    Beta secunda\n";
    CHECK(offers(census(text), "--where 4=S --count 2 --label 6"));
    CHECK(!has(census(text), "--count all"));
    CHECK(offers(census(text, {{"--count", "2"}, {"--label", "6"}}), "--where 4=S"));
    CHECK(census(text, {{"--count", "2"}, {"--label", "6"}, {"--where", "4=S"}}) == "6 10");
    CHECK(refuses(census(text, {{"--count", "all"}, {"--where", "4=S"}}), "one sample"));
    const auto* minimizers = "100.00\t9\t0\t80\t70\tR\t1\troot\n100.00\t9\t9\t60\t50\tS\t21\t  Beta prima\n";
    CHECK(offers(census(minimizers), "--where 6=S --count 2 --label 8"));
}

TEST_CASE("A total is not a category, but the word total is") {
    CHECK(offers(census("label,count\noak,12\nelm,7\nTotal,20\n"), "--where 'label!=Total'"));
    CHECK(offers(census("label,count\noak,12\nelm,2\nElm total,2\n"), "--where 'label!=Elm total'"));
    CHECK(offers(census("label,count\noak,12\nelm,2\nSubtotal,2\n"), "--where 'label!=Subtotal'"));
    CHECK(census("plot,species,count\nA,oak,3\nA,Total,3\nB,elm,4\nB,Total,4\n") == "3 4");
    for (const auto* text : {"word,count\nthe,9\nall,4\nsum,1\ntotal,1\n", "the,9\nAll,4\ntotally,1\ntotal,1\n"}) {
        CHECK(census(text) == "1x2 4 9");
        CHECK(!has(census(text, {}, true), "line "));
    }
}

TEST_CASE("A total is a whole word") {
    CHECK(census("species,reads\nCrotalus atrox,5\nDesulfotalea,3\nTotal Recall,1\nThe Sum of Us,1\n") == "1x2 3 5");
    CHECK(census("species,reads\nCrotalus atrox,5\nelm,3\nyew,2\n") == "2 3 5");
    CHECK(census("label,count\nTotal Recall,9\nelm,3\nTotal,12\n") == "3 9");
    CHECK(census("plot,oak,elm,Total trees\nA,6,1,7\nB,2,0,2\n", {{"--row", "all"}}) == "1 8");
}

TEST_CASE("Each count comes with its sample, whatever the shape") {
    const std::pair<const char*, choices> files[] = {
        {"plot,oak,elm\nA,2,1\nB,1,0\n", {{"--row", "all"}}},
        {"species,A,B\noak,2,1\nelm,1,0\n", {{"--count", "all"}}},
        {"plot,species,count\nA,oak,2\nA,elm,1\nB,oak,1\n", {}},
        {"plot,species\nA,oak\nA,elm\nB,oak\nA,oak\n", {{"--tally", "species"}}},
    };
    for (const auto& [text, given] : files) {
        std::istringstream input(text);
        example::sheet source(input, given);
        std::map<std::string, std::int64_t> draws;
        std::map<std::string, std::set<std::string>> plots_holding;
        for_each_count(source, [&](auto sample, auto category, std::int64_t count) {
            draws[std::string(sample)] += count;
            if (count > 0) plots_holding[std::string(category)].emplace(sample);
        });
        std::multiset<std::size_t> presence;
        for (const auto& [category, plots] : plots_holding) presence.insert(plots.size());
        CHECK(draws == std::map<std::string, std::int64_t>{{"A", 3}, {"B", 1}});
        CHECK(presence == std::multiset<std::size_t>{1, 2});
    }
}
