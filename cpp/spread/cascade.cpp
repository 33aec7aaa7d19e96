#include "spread/cascade.hpp"

#ifdef TIEKIT_X86
#include <immintrin.h>
#endif

namespace tiekit {
namespace {

// Draw number i of a trial is output i of the SplitMix64 stream that starts at its key.
constexpr std::uint64_t kStride = 0x9e3779b97f4a7c15;
constexpr std::int64_t kLanes = 8;

// Writes the targets of u's live arcs to `out`, and returns how many there are.
template <bool kThreshold>
std::int64_t live_targets(const Influence& influence, NodeId u, std::uint64_t key, NodeId* out) {
  const Csr& g = influence.g;
  std::int64_t count = 0;
  for (EdgeId arc = g.begin(u), end = g.end(u); arc < end; ++arc) {
    const NodeId v = g.target(arc);
    const std::uint64_t bits = mix_bits(key + kStride * (kThreshold ? v : arc));
    double draw = static_cast<double>(bits >> 11) * 0x1p-53;
    if constexpr (kThreshold) draw -= influence.starts[arc];
    out[count] = v;
    count += (!kThreshold || draw >= 0) & (draw < influence.chance(arc));
  }
  return count;
}

#ifdef TIEKIT_X86
// The same, eight arcs at a time. It writes up to kLanes entries past those it counts.
template <bool kThreshold>
TIEKIT_AVX512 std::int64_t live_targets_wide(const Influence& influence, NodeId u,
                                             std::uint64_t key, NodeId* out) {
  using Words = std::uint64_t __attribute__((vector_size(64)));
  const Csr& g = influence.g;
  std::int64_t count = 0;
  EdgeId arc = g.begin(u);
  const EdgeId end = g.end(u);
  do {
    const auto present = static_cast<__mmask8>((1U << std::min(end - arc, kLanes)) - 1);
    const __m256i targets = _mm256_maskz_loadu_epi32(present, g.targets().data() + arc);
    Words x = kThreshold ? reinterpret_cast<Words>(_mm512_maskz_cvtepu32_epi64(present, targets))
                         : Words{0, 1, 2, 3, 4, 5, 6, 7} + static_cast<std::uint64_t>(arc);
    x = key + kStride * x;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    __m512d draws = __builtin_convertvector((x ^ (x >> 31)) >> 11, __m512d) * 0x1p-53;
    __mmask8 live = present;
    if constexpr (kThreshold) {
      draws -= _mm512_maskz_loadu_pd(present, influence.starts.data() + arc);
      live = _mm512_mask_cmp_pd_mask(live, draws, _mm512_setzero_pd(), _CMP_GE_OQ);
    }
    const __m512d chances = g.weighted() ? _mm512_maskz_loadu_pd(present, g.values().data() + arc)
                                         : _mm512_set1_pd(influence.common);
    live = _mm512_mask_cmp_pd_mask(live, draws, chances, _CMP_LT_OQ);
    _mm256_storeu_epi32(out + count, _mm256_maskz_compress_epi32(live, targets));
    count += std::popcount(live);
    arc += kLanes;
  } while (arc < end);
  return count;
}
#endif

}  // namespace

Cascade::Cascade(const Influence& influence)
    : influence_(influence),
      active_(influence.g.num_nodes(), 0),
      queue_(influence.g.num_nodes() + 1),
      hit_(4096) {}

void Cascade::activate(std::int64_t count, const std::uint64_t* blocked) {
  std::uint8_t* const active = active_.data();
  NodeId* const queue = queue_.data();
  NodeId size = size_;
  for (const NodeId v : std::span(hit_).first(count)) {
    if (blocked != nullptr && (blocked[v >> 6] >> (v & 63) & 1) != 0) continue;
    queue[size] = v;
    size += 1 - active[v];
    active[v] = 1;
  }
  size_ = size;
}

template <SimdLevel kLevel, bool kThreshold>
TIEKIT_INLINE inline void Cascade::spread(std::uint64_t key, const std::uint64_t* blocked,
                                          Context& ctx) {
  Pacer pacer;
  for (NodeId next = 0; next < size_;) {
    round_ends_.push_back(size_);
    std::int64_t hits = 0;
    for (const NodeId round_end = size_; next < round_end; ++next) {
      const NodeId u = queue_[next];
      const std::int64_t room = influence_.g.degree(u) + kLanes;
      pacer.spend(room, ctx);
      if (hits + room > std::ssize(hit_)) {
        activate(std::exchange(hits, 0), blocked);
        if (room > std::ssize(hit_)) hit_.resize(room);
      }
#ifdef TIEKIT_X86
      if constexpr (kLevel == SimdLevel::kAvx512) {
        hits += live_targets_wide<kThreshold>(influence_, u, key, &hit_[hits]);
        continue;
      }
#endif
      hits += live_targets<kThreshold>(influence_, u, key, &hit_[hits]);
    }
    activate(hits, blocked);
  }
}

void Cascade::run(std::span<const NodeId> seeds, std::uint64_t key, Context& ctx,
                  const std::uint64_t* blocked) {
  std::uint8_t* const active = active_.data();
  for (const NodeId v : reached()) active[v] = 0;
  round_ends_.clear();
  size_ = 0;
  for (const NodeId v : seeds) {
    active[v] = 1;
    queue_[size_++] = v;
  }
  with_simd([&]<SimdLevel kLevel>() TIEKIT_INLINE {
    if (influence_.starts.empty()) {
      spread<kLevel, false>(key, blocked, ctx);
    } else {
      spread<kLevel, true>(key, blocked, ctx);
    }
  });
}

}  // namespace tiekit
