#include <pybind11/native_enum.h>

#include "bindings/bind.hpp"
#include "models/actor_model.hpp"
#include "models/ergm.hpp"
#include "models/latent_space.hpp"
#include "models/stability.hpp"

namespace tiekit::bindings {
namespace {

using Numbers = Argument<std::span<const double>>;

std::vector<double> copied(Numbers::Python array) {
  const auto numbers = Numbers::get(array);
  return {numbers.begin(), numbers.end()};
}

Game make_game(GameKind kind, Numbers::Python settings, Numbers::Python costs,
               Numbers::Python values, Numbers::Python sides, Numbers::Python places,
               const py::object& custom) {
  const auto call = [custom](Buffer<NodePair> edges) {
    const py::gil_scoped_acquire locked;
    return copied(custom(to_python(std::move(edges))));
  };
  return {kind,          copied(settings), copied(costs), copied(values),
          copied(sides), copied(places),   call};
}

}  // namespace

TIEKIT_BINDINGS(models, m) {
  py::native_enum<TermKind>(m, "TermKind", "enum.Enum")
      .value("SUM", TermKind::kSum)
      .value("MATCH", TermKind::kMatch)
      .value("GAP", TermKind::kGap)
      .value("MATRIX", TermKind::kMatrix)
      .value("MUTUAL", TermKind::kMutual)
      .value("DEGREE", TermKind::kDegree)
      .value("ISOLATES", TermKind::kIsolates)
      .value("TRIPLES", TermKind::kTriples)
      .value("EDGEWISE", TermKind::kEdgewise)
      .value("DYADWISE", TermKind::kDyadwise)
      .value("TRIPLETS", TermKind::kTriplets)
      .value("CYCLES", TermKind::kCycles)
      .value("POPULARITY", TermKind::kPopularity)
      .value("ACTIVITY", TermKind::kActivity)
      .finalize();
  py::class_<Terms>(m, "Terms", py::is_final())
      .def(py::init())
      .def("add", [](Terms& terms, TermKind kind, Numbers::Python data) {
        terms.items.push_back({kind, copied(data)});
      });
  py::native_enum<GameKind>(m, "GameKind", "enum.Enum")
      .value("CONNECTIONS", GameKind::kConnections)
      .value("COAUTHOR", GameKind::kCoauthor)
      .value("FREE_TRADE", GameKind::kFreeTrade)
      .value("MARKET_SHARING", GameKind::kMarketSharing)
      .value("LABOR_MARKET", GameKind::kLaborMarket)
      .value("AUCTION", GameKind::kAuction)
      .value("CUSTOM", GameKind::kCustom)
      .finalize();
  py::class_<Game>(m, "Game", py::is_final()).def(py::init(&make_game));

  m.def("ergm_statistics", kernel(&ergm_statistics));
  m.def("shared_partners", kernel(&shared_partners));
  m.def("ergm_pair_table", kernel(&ergm_pair_table));
  m.def("ergm_sample", kernel(&ergm_sample));
  m.def("actor_statistics", kernel(&actor_statistics));
  m.def("actor_evolve", kernel(&actor_evolve));
  m.def("actor_moments", kernel(&actor_moments));
  m.def("latent_likelihood", kernel(&latent_likelihood));
  m.def("latent_posterior", kernel(&latent_posterior));
  m.def("radius_likelihood", kernel(&radius_likelihood));
  m.def("radius_probabilities", kernel(&radius_probabilities));
  m.def("game_utilities", kernel(&game_utilities));
  m.def("improving_moves", kernel(&improving_moves));
  m.def("improving_path", kernel(&improving_path));
  m.def("tabulate_game", kernel(&tabulate_game));
  m.def("stable_graphs", kernel(&stable_graphs));
}

}  // namespace tiekit::bindings
