//===- LaunchLimits.cpp - What a chip can launch --------------------------===//

#include "LaunchLimits.h"

#include "rota/Dialect/TargetAttr.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace rota;
using llvm::formatv;

static constexpr int64_t kMaxGrid[] = {INT32_MAX, 65535, 65535};
static constexpr int64_t kMaxBlockDepth = 64;
static constexpr char kAxes[] = "xyz";

int64_t LaunchShape::getKnownSharedBytes() const {
  return dynamicShared ? getConstantIntValue(dynamicShared).value_or(0) : 0;
}

llvm::Expected<Target> rota::getGpuTarget(Operation *op) {
  Target target = getTarget(op).value_or(Target());
  if (!target.isGpu())
    return refuse(op->getLoc(), "the target is a CPU",
                  "name a GPU, as in -t sm_80");
  return target;
}

/// The least that `size` can be in a launch that does something.
static int64_t getLeast(Value size) {
  return getConstantIntValue(size).value_or(1);
}

/// Checks a block or a cluster: a `whole` of at most `limit` `parts`.
static llvm::Error checkGroup(Location loc, ArrayRef<Value> sizes,
                              StringRef whole, StringRef parts, int64_t limit,
                              StringRef chips) {
  uint64_t total = 1;
  for (auto [size, axis] : llvm::zip(sizes, kAxes)) {
    if (getLeast(size) < 1)
      return refuse(loc, formatv("a {0} has {1} {2} along {3}, and needs at "
                                 "least 1",
                                 whole, getLeast(size), parts, axis));
    total = llvm::SaturatingMultiply<uint64_t>(total, getLeast(size));
  }
  if (std::cmp_greater(total, limit))
    return refuse(loc, formatv("a {0} has {1} {2}, and {3} allows {4}", whole,
                               total, parts, chips, limit));
  return llvm::Error::success();
}

static llvm::Error checkClusters(const LaunchShape &shape, const Target &target,
                                 StringRef chips) {
  if (target.maxClusterSize == 0)
    return refuse(shape.loc,
                  "the launch has clusters, which " + target.chips.front() +
                      " lacks",
                  "clusters need sm_90 or later");
  if (llvm::Error error = checkGroup(shape.loc, shape.cluster, "cluster",
                                     "blocks", target.maxClusterSize, chips))
    return error;
  for (auto [grid, cluster, axis] : llvm::zip(shape.grid, shape.cluster, kAxes))
    if (getConstantIntValue(grid).value_or(0) % getLeast(cluster) != 0)
      return refuse(shape.loc,
                    formatv("the grid has {0} blocks along {1}, which the "
                            "cluster's {2} does not divide",
                            getLeast(grid), axis, getLeast(cluster)));
  return llvm::Error::success();
}

llvm::Error rota::checkLimits(const LaunchShape &shape, const Target &target,
                              int64_t staticSharedBytes) {
  std::string chips = llvm::join(target.chips, ",");
  if (llvm::Error error = checkGroup(shape.loc, shape.block, "block", "threads",
                                     target.maxThreads, chips))
    return error;
  if (int64_t depth = getLeast(shape.block.back()); depth > kMaxBlockDepth)
    return refuse(shape.loc,
                  formatv("a block has {0} threads along z, and {1} allows {2}",
                          depth, chips, kMaxBlockDepth));

  for (auto [size, limit, axis] : llvm::zip(shape.grid, kMaxGrid, kAxes))
    if (getLeast(size) > limit)
      return refuse(shape.loc,
                    formatv("the grid has {0} blocks along {1}, and {2} allows "
                            "{3}",
                            getLeast(size), axis, chips, limit));

  int64_t shared = staticSharedBytes + shape.getKnownSharedBytes();
  if (shared < 0 || shared > target.sharedBytes)
    return refuse(shape.loc, formatv("a block needs {0} bytes of shared "
                                     "memory, and {1} allows {2}",
                                     shared, chips, target.sharedBytes));
  return shape.cluster.empty() ? llvm::Error::success()
                               : checkClusters(shape, target, chips);
}
