#include "reference/batch_answers.hpp"
#include "support/checks.hpp"
#include "support/instruction_sets.hpp"

TEST_CASE("The scalar forms match the reference tables") {
    for (const reference_row& row : read_reference(GENERATE("grid.tsv", "reported.tsv", "precise.tsv"))) {
        const auto got = scalar_answer<double>(row);
        INFO(row.function << " " << row.written_arguments << " = " << row.value << ", got " << got);
        CHECK(row.error(got) <= row.tolerance());
    }
}

TEST_CASE("The batch forms match them on every instruction set") {
    for (const reference_row& row : read_reference(GENERATE("grid.tsv", "reported.tsv"))) {
        // Small counts come from a table once a batch is long enough.
        const bool tabled = row.function.ends_with("nomial_logpdf");
        for (const auto set : supported_instruction_sets()) {
            const std::size_t size = tabled && set == cj::detail::isa::scalar && row.arguments[1] < 1000 ? 4000 : 9;
            if (const auto got = batch_answer(set, row, size)) {
                INFO(name_of(set) << " " << row.function << " " << row.written_arguments << " = " << row.value);
                CHECK(row.error(*got) <= row.tolerance());
            }
        }
    }
}
