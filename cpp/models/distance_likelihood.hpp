// The latent distance model (Hoff, Raftery and Handcock, JASA 97, 2002): a tie's log-odds fall with
// the distance between its ends. A node's pairs are taken in runs, by vector.
#pragma once

#include "core/csr.hpp"

namespace tiekit {

class DistanceLikelihood {
 public:
  // The arguments are those of latent_likelihood, and must outlive this.
  DistanceLikelihood(const Csr& g, int dimension, std::span<const double> covariates,
                     std::span<const double> parameters, double smoothing, Context& ctx);

  // Must follow a lasting change of u's position in the parameters.
  void note_move(NodeId u);
  // The part from u's pairs, at its position in the parameters.
  double of_node(NodeId u) const { return of_pairs(u, 0, nullptr); }
  // Adds to `gradient`, if given.
  double total(Context& ctx, Buffer<double>* gradient = nullptr) const;

 private:
  struct Run;
  // Of the pairs of u with the nodes from `first` on. `slopes` is laid out as `by_axis_` is, and
  // then holds the coefficients'.
  double of_pairs(NodeId u, NodeId first, double* slopes) const;
  void measure(Run& run) const;
  double add_ties(Run& run, bool incoming, double* slopes) const;
  void add_pulls(Run& run, double* slopes) const;

  const Csr& g_;
  const Csr& reversed_;
  std::size_t n_;
  std::size_t dimension_;
  std::size_t stride_;
  std::span<const double> covariates_;
  std::span<const double> parameters_;
  std::span<const double> coefficients_;
  double smoothing_;
  Buffer<double> by_axis_;  // Each axis's coordinates, padded to `stride_`.
};

}  // namespace tiekit
