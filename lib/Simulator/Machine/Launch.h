//===- Launch.h - One run of a kernel over a grid ---------------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_MACHINE_LAUNCH_H
#define ROTA_LIB_SIMULATOR_MACHINE_LAUNCH_H

#include "Program/Module.h"
#include "rota/Simulator/Control.h"

#include <set>

namespace rota::sim {

struct LaunchShape {
  /// `grid` counts blocks.
  Dim3 grid, block, cluster;
  bool hasExplicitCluster = false;
  uint64_t dynamicSharedBytes = 0;

  Dim3 getClusterGrid() const {
    return {grid.x / cluster.x, grid.y / cluster.y, grid.z / cluster.z};
  }
  Dim3 locateBlock(uint64_t clusterIndex, unsigned rank) const;
};

/// See `RotaSimOptions`.
struct LaunchOptions {
  bool isStrict = false, showsProgress = true;
  uint64_t sampleAboveSteps = 0;
  unsigned threads = 0;
};

void addCounters(RotaSimCounters &total, const RotaSimCounters &part);

/// What the clusters of a launch share. Any host thread may call its methods.
class Launch {
public:
  /// Agents of a block beside its threads; its mbarriers take turns with them.
  static constexpr unsigned kMBarrierAgents = 64;

  Launch(const Kernel &kernel, const LaunchShape &shape,
         std::vector<char> parameters, GlobalMemory &memory,
         const LaunchOptions &options, uint64_t number)
      : kernel(kernel), shape(shape), parameters(std::move(parameters)),
        memory(memory), options(options), number(number) {}

  const Chip &getChip() const { return kernel.module->getChip(); }
  unsigned getAgentsPerBlock() const {
    return alignTo(shape.block.getCount(), kWarpSize) +
           (kernel.usesAsyncProxy ? kMBarrierAgents : 0);
  }
  uint64_t getSharedBytes() const {
    return shape.dynamicSharedBytes
               ? kernel.dynamicSharedOffset + shape.dynamicSharedBytes
               : kernel.staticSharedBytes;
  }

  /// Records that a cluster's accesses before `time` were released to the grid.
  void publish(uint32_t cluster, uint32_t time);
  bool isPublished(const Access &access);

  /// Keeps the first fault, and the first warning at each instruction.
  void report(bool isError, Fault fault, uint32_t pc, std::string_view message,
              std::string_view notes);
  std::string makeNote(uint32_t pc, std::string_view message) const;
  bool hasFailed() const { return isFailed.load(std::memory_order_relaxed); }

  const Kernel &kernel;
  const LaunchShape shape;
  std::vector<char> parameters;
  GlobalMemory &memory;
  const LaunchOptions options;
  const uint64_t number;

  /// To be read once the launch is over.
  std::vector<Report> reports;
  std::optional<Fault> firstFault;
  RotaSimCounters counters = {};

private:
  std::mutex mutex;
  std::map<uint32_t, uint32_t> publishedTimes;
  std::set<std::pair<Fault, uint32_t>> warned;
  std::atomic<bool> isFailed = false;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_MACHINE_LAUNCH_H
