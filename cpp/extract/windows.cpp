#include "extract/windows.hpp"

#include <iterator>

namespace tiekit {

std::tuple<Buffer<NodeId>, Buffer<NodePair>> window_members(std::span<const NodeId> actor_of_record,
                                                            NodeId actors,
                                                            std::span<const EdgeId> begins,
                                                            std::span<const EdgeId> ends,
                                                            NodeId max_size, Context& ctx) {
  Buffer<NodeId> sizes(begins.size());
  Buffer<NodePair> members;
  Buffer<EdgeId> records_inside(actors, 0);
  Buffer<NodeId> present;
  Buffer<NodeId> slot(actors);
  EdgeId entered = 0;
  EdgeId left = 0;
  for (NodeId window = 0; window < std::ssize(begins); ++window) {
    ctx.checkpoint();
    for (; entered < ends[window]; ++entered) {
      const NodeId actor = actor_of_record[entered];
      if (records_inside[actor]++ > 0) continue;
      slot[actor] = static_cast<NodeId>(present.size());
      present.push_back(actor);
    }
    for (; left < begins[window]; ++left) {
      const NodeId actor = actor_of_record[left];
      if (--records_inside[actor] > 0) continue;
      slot[present.back()] = slot[actor];
      present[slot[actor]] = present.back();
      present.pop_back();
    }
    sizes[window] = static_cast<NodeId>(present.size());
    if (sizes[window] < 2 || sizes[window] > max_size) continue;
    for (const NodeId actor : present) members.push_back({actor, window});
  }
  return {std::move(sizes), std::move(members)};
}

}  // namespace tiekit
