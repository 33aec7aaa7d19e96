// The core without Python: the betweenness of two triangles that share node 2.
#include <cstdio>
#include <vector>

#include "centrality/betweenness.hpp"
#include "core/build.hpp"

int main() {
  using namespace tiekit;
  const std::vector<NodePair> edges{{0, 1}, {1, 2}, {2, 0}, {2, 3}, {3, 4}, {4, 2}};
  Context ctx(/*threads=*/2);
  const Csr g = build_csr(5, edges, /*values=*/{}, /*directed=*/false, Combine::kSum, ctx);
  for (const double score : betweenness(g, {}, ctx)) std::printf("%g ", score);
  std::puts("");
}
