// Latent space models, on graphs without self-loops. Positions are given node by node.
#pragma once

#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// `parameters` holds the positions, the intercept, and a coefficient for each n x n matrix in
// `covariates`. Returns the log-likelihood and its gradient, for which `smoothing`, added to each
// squared distance, must be above zero.
std::tuple<double, Buffer<double>> latent_likelihood(const Csr& g, int dimension,
                                                     std::span<const double> covariates,
                                                     std::span<const double> parameters,
                                                     double smoothing, Context& ctx);

// Draws of the parameters from their posterior, one for every `interval` sweeps.
Buffer<double> latent_posterior(const Csr& g, int dimension, std::span<const double> covariates,
                                std::span<const double> parameters, double position_variance,
                                std::int64_t burn_in, std::int64_t interval, std::int64_t draws,
                                std::uint64_t seed, Context& ctx);

// The log-likelihood of an undirected snapshot, and its gradient in the positions. A pair's radius
// is the larger of its nodes'.
std::tuple<double, Buffer<double>> radius_likelihood(const Csr& g, int dimension,
                                                     std::span<const double> positions,
                                                     std::span<const double> radii, double noise,
                                                     Context& ctx);

Buffer<double> radius_probabilities(std::span<const double> distances,
                                    std::span<const double> radii, double noise, Context& ctx);

}  // namespace tiekit
