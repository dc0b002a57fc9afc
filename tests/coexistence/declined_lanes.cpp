// These shapes are too small for the kernels, which mark them with NaN for the scalar form to do.
#include "../support/instruction_sets.hpp"

#include <conjugate/batch/log_beta.hpp>

int main() {
    const std::vector<double> tiny(17, 1e-72);
    const std::vector<double> ones(17, 1);
    for (const auto set : supported_instruction_sets()) {
        std::vector<double> logs(17);
        conjugate::detail::batch_log_beta(set, std::span(tiny), std::span(ones), std::span(logs));
        for (const double log_beta : logs)
            if (std::llround(log_beta) != 166) return 1; // B(a, 1) = 1 / a
    }
}
