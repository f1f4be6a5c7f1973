//===- SpecialRegisters.cpp - Registers such as %tid ----------------------===//

#include "Program/SpecialRegisters.h"

#include "Machine/Cluster.h"

using namespace rota;
using namespace rota::sim;

namespace {
struct Entry {
  std::string_view name;
  bool hasAxes;
  decltype(SpecialRegister::read) read;
};
} // namespace

#define READ(EXPRESSION)                                                       \
  [](const Warp &warp, unsigned lane, unsigned axis) -> uint64_t {             \
    [[maybe_unused]] const LaunchShape &shape = warp.launch.shape;             \
    return EXPRESSION;                                                         \
  }

static constexpr Entry kEntries[] = {
    {"%tid", true,
     READ(shape.block.locate(warp.index * kWarpSize + lane)[axis])},
    {"%ntid", true, READ(shape.block[axis])},
    {"%ctaid", true, READ(warp.block.position[axis])},
    {"%nctaid", true, READ(shape.grid[axis])},
    {"%clusterid", true, READ(warp.block.position[axis] / shape.cluster[axis])},
    {"%nclusterid", true, READ(shape.getClusterGrid()[axis])},
    {"%cluster_ctaid", true,
     READ(warp.block.position[axis] % shape.cluster[axis])},
    {"%cluster_nctaid", true, READ(shape.cluster[axis])},
    {"%cluster_ctarank", false, READ(warp.block.rank)},
    {"%cluster_nctarank", false, READ(shape.cluster.getCount())},
    {"%is_explicit_cluster", false, READ(shape.hasExplicitCluster)},
    {"%laneid", false, READ(lane)},
    {"%warpid", false, READ(warp.index)},
    {"%nwarpid", false,
     READ(warp.launch.getChip().maxThreadsPerMultiprocessor / kWarpSize)},
    {"%smid", false,
     READ((warp.cluster.index * shape.cluster.getCount() + warp.block.rank) %
          warp.launch.getChip().multiprocessors)},
    {"%nsmid", false, READ(warp.launch.getChip().multiprocessors)},
    {"%gridid", false, READ(warp.launch.number)},
    {"%lanemask_eq", false, READ(getLaneBit(lane))},
    {"%lanemask_lt", false, READ(getLowMask(lane))},
    {"%lanemask_le", false, READ(getLowMask(lane + 1))},
    {"%lanemask_ge", false, READ(kAllLanes & ~getLowMask(lane))},
    {"%lanemask_gt", false, READ(kAllLanes & ~getLowMask(lane + 1))},
    // Cooperative groups name these even where they do not use them.
    {"%reserved_smem_offset_0", false, READ(0)},
    {"%reserved_smem_offset_1", false, READ(0)},
    {"%envreg1", false, READ(0)},
    {"%envreg2", false, READ(0)},
    {"%dynamic_smem_size", false, READ(shape.dynamicSharedBytes)},
    {"%total_smem_size", false, READ(warp.block.shared.size())},
};

#undef READ

std::optional<SpecialRegister> sim::findSpecialRegister(std::string_view name) {
  bool hasAxis =
      name.ends_with(".x") || name.ends_with(".y") || name.ends_with(".z");
  unsigned axis = hasAxis ? name.back() - 'x' : 0;
  if (hasAxis)
    name.remove_suffix(2);
  for (const Entry &entry : kEntries)
    if (entry.name == name && entry.hasAxes == hasAxis)
      return SpecialRegister{kNoReg, entry.read, axis};
  return std::nullopt;
}

bool sim::isClockRegister(std::string_view name) {
  return name == "%clock" || name == "%clock64" || name == "%globaltimer" ||
         name == "%globaltimer_lo";
}
