//===- Grid.cpp - Spreads a launch's clusters over the host's cores -------===//
//
// Clusters start in the order of their indices, and each normally runs to its
// end. One that stalls on a flag is set aside and tried again once another has
// achieved something. As on a GPU, only so many can be resident at once.
//
//===----------------------------------------------------------------------===//

#include "Machine/Grid.h"

#include "Machine/Cluster.h"

#include <cfenv>
#include <condition_variable>
#include <cstdio>
#include <list>
#include <sched.h>
#include <thread>
#include <unistd.h>

using namespace rota;
using namespace rota::sim;

unsigned sim::countResidentBlocks(const Chip &chip, uint64_t threads,
                                  uint64_t sharedBytes) {
  return std::min<uint64_t>(
      {chip.maxBlocksPerMultiprocessor,
       chip.maxThreadsPerMultiprocessor / alignTo(threads, kWarpSize),
       (chip.maxSharedBytes + kReservedSharedBytes) /
           (sharedBytes + kReservedSharedBytes)});
}

static unsigned countHostThreads(const LaunchOptions &options) {
  if (options.threads)
    return options.threads;
  if (const char *text = std::getenv("OMP_NUM_THREADS"))
    if (long count = std::strtol(text, nullptr, 10); count > 0 && count <= 4096)
      return count;
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                         : 1;
}

/// The grid's corners, and others up to `count`, in ascending order.
static std::vector<uint64_t> chooseSample(Dim3 grid, uint64_t count) {
  std::set<uint64_t> chosen;
  for (uint64_t z : {0U, grid.z - 1})
    for (uint64_t y : {0U, grid.y - 1})
      for (uint64_t x : {0U, grid.x - 1})
        chosen.insert(x + grid.x * (y + grid.y * z));
  // An even stride could miss every column but one.
  for (uint64_t draw = 0; chosen.size() < count; ++draw)
    chosen.insert(mix(mix(0, draw), draw) % grid.getCount());
  return {chosen.begin(), chosen.end()};
}

namespace {
class GridRunner {
public:
  explicit GridRunner(Launch &launch);
  void run();

private:
  struct Stalled {
    std::unique_ptr<Cluster> cluster;
    /// The value of `achievements` that it has already seen.
    uint64_t seen;
  };

  void work();
  std::unique_ptr<Cluster> takeCluster(std::unique_lock<std::mutex> &lock);
  bool mayEndByItself() const;
  void finish(const Cluster &cluster);
  void showProgress();

  Launch &launch;
  uint64_t maxResident;

  std::mutex mutex;
  std::condition_variable changed;
  uint64_t total, started = 0, finished = 0;
  /// Empty if every cluster runs.
  std::vector<uint64_t> sample;
  /// Until the first cluster has shown its cost, no other starts.
  bool isMeasuring;
  unsigned running = 0;
  std::list<Stalled> stalled;
  uint64_t achievements = 0;
  /// Warp instructions since any cluster made progress.
  uint64_t idleInstructions = 0;

  std::chrono::steady_clock::time_point nextProgress;
  bool hasShownProgress = false;
};
} // namespace

GridRunner::GridRunner(Launch &launch)
    : launch(launch), total(launch.shape.getClusterGrid().getCount()),
      isMeasuring(launch.options.sampleAboveSteps != 0),
      nextProgress(std::chrono::steady_clock::now() + std::chrono::seconds(3)) {
  const LaunchShape &shape = launch.shape;
  uint64_t blocks =
      launch.getChip().multiprocessors *
      countResidentBlocks(launch.getChip(), shape.block.getCount(),
                          launch.getSharedBytes());
  maxResident = std::max<uint64_t>(blocks / shape.cluster.getCount(), 1);
}

/// A loop that counts its polls may be about to give up, or be no wait at all.
bool GridRunner::mayEndByItself() const {
  constexpr uint64_t kPatience = 20'000'000;
  return idleInstructions < kPatience &&
         std::ranges::any_of(
             stalled,
             [](const Stalled &entry) { return entry.cluster->isCounting; });
}

/// The next cluster to run, or null if there will be no more.
std::unique_ptr<Cluster>
GridRunner::takeCluster(std::unique_lock<std::mutex> &lock) {
  while (!launch.hasFailed() && finished < total) {
    bool canStart = started < total && started - finished < maxResident &&
                    !(isMeasuring && started > 0);
    if (canStart) {
      uint64_t index = sample.empty() ? started : sample[started];
      ++started;
      ++running;
      lock.unlock();
      auto cluster = std::make_unique<Cluster>(launch, index);
      lock.lock();
      return cluster;
    }
    auto ready = std::ranges::find_if(stalled, [&](const Stalled &entry) {
      return entry.seen != achievements;
    });
    if (ready != stalled.end()) {
      std::unique_ptr<Cluster> cluster = std::move(ready->cluster);
      stalled.erase(ready);
      ++running;
      return cluster;
    }
    if (running > 0)
      changed.wait(lock);
    else if (mayEndByItself())
      ++achievements;
    else
      stalled.front().cluster->reportDeadlock();
  }
  changed.notify_all();
  return nullptr;
}

void GridRunner::finish(const Cluster &cluster) {
  ++finished;
  addCounters(launch.counters, cluster.counters);
  // Blocks that talk through atomics make no sense without each other.
  if (!isMeasuring || cluster.hasAcquired || cluster.hasCombined)
    return;
  uint64_t steps = cluster.counters.warpInstructions + cluster.extraSteps;
  uint64_t affordable =
      launch.options.sampleAboveSteps / std::max<uint64_t>(steps, 1);
  if (affordable >= total)
    return;
  sample = chooseSample(launch.shape.getClusterGrid(), affordable);
  total = sample.size();
}

void GridRunner::work() {
  // The host program may have chosen to flush subnormals.
  std::fesetenv(FE_DFL_ENV);
  std::unique_lock lock(mutex);
  while (std::unique_ptr<Cluster> cluster = takeCluster(lock)) {
    uint64_t seen = achievements, progress = cluster->progress;
    uint64_t instructions = cluster->counters.warpInstructions;
    lock.unlock();
    Cluster::Outcome outcome = cluster->run();
    lock.lock();

    --running;
    idleInstructions += cluster->counters.warpInstructions - instructions;
    if (cluster->progress != progress) {
      ++achievements;
      idleInstructions = 0;
    }
    if (outcome == Cluster::Outcome::Finished)
      finish(*cluster);
    else
      stalled.push_back({std::move(cluster), seen});
    isMeasuring = false;
    changed.notify_all();
    lock.unlock();
    cluster.reset();
    lock.lock();
  }
}

void GridRunner::showProgress() {
  bool isTerminal = isatty(STDERR_FILENO);
  uint64_t blocks = launch.shape.cluster.getCount();
  std::fputs(join({isTerminal ? "\r" : "", "simulating ",
                   launch.kernel.function->name, ": ", finished * blocks,
                   " of ", total * blocks, " blocks", isTerminal ? "" : "\n"})
                 .c_str(),
             stderr);
  hasShownProgress = isTerminal;
  nextProgress += std::chrono::seconds(isTerminal ? 1 : 10);
}

void GridRunner::run() {
  std::vector<std::thread> workers;
  uint64_t count = std::min<uint64_t>(countHostThreads(launch.options), total);
  std::condition_variable ended;
  uint64_t working = count;
  workers.reserve(count);
  for (uint64_t i = 0; i < count; ++i)
    workers.emplace_back([&] {
      work();
      std::lock_guard guard(mutex);
      --working;
      ended.notify_one();
    });

  std::unique_lock lock(mutex);
  auto hasEnded = [&] { return working == 0; };
  while (launch.options.showsProgress &&
         !ended.wait_until(lock, nextProgress, hasEnded))
    showProgress();
  lock.unlock();
  for (std::thread &worker : workers)
    worker.join();
  if (hasShownProgress)
    std::fputs("\r\033[K", stderr);
}

void sim::runGrid(Launch &launch) {
  launch.memory.forgetAccesses();
  launch.counters.launches = 1;
  launch.counters.blocksLaunched = launch.shape.grid.getCount();
  GridRunner(launch).run();
}
