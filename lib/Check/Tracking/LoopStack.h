//===- LoopStack.h - Which accesses nothing orders --------------*- C++ -*-===//
//
// Parallel loops run one iteration after another, and a clock ticks as each
// starts. So the iterations of a running loop that came before its current one
// fill an interval of time, and what happened then is unordered with now:
//
//   outer   |  0  |  1  |          2 ...
//   inner               | |  0  |  1  |  2 ...
//           ^^^^^^^^^^^^^ ^^^^^^^^^^^^^  now
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_CHECK_TRACKING_LOOPSTACK_H
#define ROTA_LIB_CHECK_TRACKING_LOOPSTACK_H

#include "rota/Transforms/Tracking/Site.h"

#include <vector>

namespace rota::tracking {

using Time = uint64_t;

class LoopStack {
public:
  struct Loop {
    const Site *site;
    SmallVector<LoopRange, 4> ranges;
    /// When each iteration so far has started.
    std::vector<Time> starts;

    bool hasFinished(Time time) const {
      return !starts.empty() && time >= starts.front() && time < starts.back();
    }
    /// The induction variables of the iteration that ran at `time`.
    SmallVector<int64_t> getIteration(Time time) const;
  };

  void enter(const Site &site, ArrayRef<LoopRange> ranges) {
    loops.push_back({&site, SmallVector<LoopRange, 4>(ranges), {}});
  }
  void startIteration() { loops.back().starts.push_back(++now); }
  void leave() { loops.pop_back(); }

  Time getTime() const { return now; }
  /// The running loops, outermost first.
  ArrayRef<Loop> getLoops() const { return loops; }

  /// The loop in which `time` and now are different iterations, or null.
  const Loop *findUnordered(Time time) const {
    for (const Loop &loop : loops)
      if (loop.hasFinished(time))
        return &loop;
    return nullptr;
  }

  /// Whether another iteration can see a buffer that appeared at `time`.
  bool isShared(Time time) const {
    return !loops.empty() && time < loops.back().starts.back();
  }

private:
  std::vector<Loop> loops;
  Time now = 0;
};

} // namespace rota::tracking

#endif // ROTA_LIB_CHECK_TRACKING_LOOPSTACK_H
