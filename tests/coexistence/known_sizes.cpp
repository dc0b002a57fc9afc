// A small program, in which the optimiser inlines a kernel and knows each array's size. It must find no fault there.
#include <conjugate/batch/evidence.hpp>

#include <cmath>
#include <vector>

int main() {
    constexpr std::size_t rows = 10'000;
    constexpr std::size_t columns = 100;
    const auto flat = conjugate::dirichlet_distribution<>::symmetric(columns, 1);
    std::vector<std::int64_t> cells(rows * columns);
    cells[0] = 1;
    const conjugate::table_view table(cells, columns);
    std::vector<double> logs(rows);
    for (int pass = 0; pass < 1000 && logs[0] == 0; ++pass) // It runs once, but more is inlined into a long loop.
        conjugate::batch::log_counts_evidence(flat, table, logs);
    return std::abs(logs[0] + std::log(100.0)) < 1e-13 ? 0 : 1; // One draw has 100 equally likely places.
}
