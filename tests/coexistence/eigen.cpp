// Eigen's vectors, rows and matrices serve as arguments.

#include <conjugate/conjugate.hpp>

#include <Eigen/Core>
#include <Eigen/SparseCore>

#include <cmath>
#include <cstdio>

namespace cj = conjugate;

// A row with gaps is read in place.
static_assert(std::is_reference_v<decltype(cj::detail::readable(std::declval<Eigen::MatrixXi::RowXpr&>()))>);

int main() {
    const Eigen::Vector3d alphas(4, 3, 2);
    const Eigen::Vector3i rolls(3, 2, 1);
    Eigen::MatrixXd points(2, 3); // Stored by column, so a row has gaps.
    points << 0.2, 0.3, 0.5, 0.5, 0.3, 0.2;
    const Eigen::Matrix<double, 2, 3, Eigen::RowMajor> by_row = points;
    const cj::dirichlet_distribution belief(alphas);

    const Eigen::VectorXd twos = Eigen::VectorXd::Constant(20, 2);
    Eigen::VectorXd log_betas(20), log_densities(2);
    cj::batch::log_beta(twos, twos, log_betas);
    cj::batch::logpdf(belief, cj::table_view(std::span(by_row.data(), 6), 3), log_densities);

    // One table in each order, dense and sparse.
    Eigen::MatrixXi table(2, 3);
    table << 2, 0, 1, 0, 1, 0;
    const Eigen::Matrix<int, 2, 3, Eigen::RowMajor> table_by_row = table;
    const Eigen::SparseMatrix<int> sparse = table.sparseView();
    const Eigen::SparseMatrix<int, Eigen::RowMajor> sparse_by_row = sparse;
    const Eigen::SparseMatrix<int> transposed = sparse.transpose();
    const cj::sparse_table_view view(std::span(sparse_by_row.outerIndexPtr(), 3),
                                     std::span(sparse_by_row.innerIndexPtr(), 3),
                                     std::span(sparse_by_row.valuePtr(), 3), 3);
    const auto evidence_error = [&](const auto& rows) {
        return cj::batch::total_log_counts_evidence(belief, rows) - std::log(3.0 * 4 * 5 * 2 / (9 * 10 * 11) * 3 / 9);
    };
    Eigen::VectorXd by_column(2);
    cj::batch::logpdf(belief, points, by_column);

    const double differences[] = {
        pdf(belief, points.row(1)) - 7.56,
        marginal_likelihood_ratio(cj::counts(rolls), 5, cj::evidence::replicate) - 3.0 / 8,
        cj::log_multivariate_beta(alphas) - std::log(12.0 / 40320),
        log_betas[19] + std::log(6.0),
        log_densities[1] - std::log(7.56),
        by_column[1] - std::log(7.56),
        evidence_error(table),
        evidence_error(table_by_row),
        evidence_error(table.topRows(2).array()),
        evidence_error(sparse),
        evidence_error(sparse_by_row),
        evidence_error(view),
        evidence_error(sparse.topRows(2)),
        evidence_error(sparse_by_row.middleRows(0, 2)),
        evidence_error(transposed.transpose()),
        evidence_error(sparse + sparse - sparse),
        evidence_error(table.sparseView()),
        evidence_error(sparse.cast<long>()),
        evidence_error(Eigen::Matrix2i::Identity() * table),
        evidence_error(table.rowwise()),
        log_counts_evidence(belief, sparse.row(1)) - std::log(3.0 / 9),
        log_counts_evidence(belief, transposed.col(1)) - std::log(3.0 / 9),
        marginal_likelihood_ratio(table.colwise().sum() + Eigen::RowVector3i(1, 1, 0), 5, cj::evidence::replicate) -
            3.0 / 8,
        log_counts_evidence(belief, table.row(1)) - std::log(3.0 / 9),
        cj::fit_dirichlet_prior(table).mean[0] - cj::fit_dirichlet_prior(view).mean[0],
    };
    for (const double& difference : differences) {
        if (std::abs(difference) < 1e-13) continue;
        std::printf("value %td is off by %g\n", &difference - differences, difference);
        return 1;
    }
}
