// Eigen's vectors, rows and matrices serve as arguments.

#include <conjugate/conjugate.hpp>

#include <Eigen/Core>

#include <cmath>
#include <cstdio>

namespace cj = conjugate;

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

    const double differences[] = {
        pdf(belief, points.row(1)) - 7.56,
        marginal_likelihood_ratio(cj::counts(rolls), 5, cj::evidence::replicate) - 3.0 / 8,
        cj::log_multivariate_beta(alphas) - std::log(12.0 / 40320),
        log_betas[19] + std::log(6.0),
        log_densities[1] - std::log(7.56),
    };
    for (const double& difference : differences) {
        if (std::abs(difference) < 1e-13) continue;
        std::printf("value %td is off by %g\n", &difference - differences, difference);
        return 1;
    }
}
