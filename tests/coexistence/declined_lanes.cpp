// These shapes are too small for the kernels, which mark them with NaN for the scalar form to do.
#include <conjugate/batch/log_beta.hpp>

int main() {
    const std::vector<double> tiny(16, 1e-72);
    const std::vector<double> ones(16, 1);
    std::vector<double> logs(16);
    conjugate::batch::log_beta(tiny, ones, logs);
    return std::llround(logs[0]) == 166 ? 0 : 1; // B(a, 1) = 1 / a
}
