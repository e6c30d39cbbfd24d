// Linear regression with Huber's loss and a ridge, by iteratively reweighted least squares.
//
// A pass or a wipe-out just within a search's reach changes its value by tens of discs, where the rest differ by a
// fraction of one. Plain least squares would fit those few labels and little else.
#pragma once

#include <Eigen/Cholesky>
#include <algorithm>

namespace othorro {

struct RobustFit {
  Eigen::VectorXd weights;
  /// How much each row counted, from 0 to 1.
  Eigen::ArrayXd trust;

  [[nodiscard]] double mean(const Eigen::ArrayXd& values) const { return (values * trust).sum() / trust.sum(); }
};

inline double median(Eigen::ArrayXd values) {
  std::nth_element(values.begin(), values.begin() + values.size() / 2, values.end());
  return values[values.size() / 2];
}

/// The ridge pulls the weights towards `prior`. An error within `tolerance` is never an outlier. The constant term is
/// free, and left to the caller.
inline RobustFit fit_robustly(const Eigen::MatrixXd& features, const Eigen::VectorXd& labels,
                              const Eigen::VectorXd& prior, double tolerance) {
  constexpr double ridge = 20;
  constexpr double outlier_in_medians = 3;
  RobustFit fit{prior, {}};
  for (int round = 0; round < 4; ++round) {
    const Eigen::ArrayXd offsets = labels - features * fit.weights;
    const Eigen::ArrayXd errors = (offsets - median(offsets)).abs();
    fit.trust = ((outlier_in_medians * median(errors) + tolerance) / (errors + 1)).min(1);
    const Eigen::MatrixXd centred = features.rowwise() - fit.trust.matrix().transpose() * features / fit.trust.sum();
    const Eigen::MatrixXd trusted = centred.transpose() * fit.trust.matrix().asDiagonal();
    Eigen::MatrixXd normal = trusted * centred;
    normal.diagonal().array() += ridge;
    fit.weights = prior + normal.ldlt().solve(trusted * (labels - features * prior));
  }
  return fit;
}

}  // namespace othorro
