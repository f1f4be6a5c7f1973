//===- LoopStack.cpp - Which accesses nothing orders ----------------------===//

#include "LoopStack.h"

using namespace rota;
using namespace rota::tracking;

SmallVector<int64_t> LoopStack::Loop::getIteration(Time time) const {
  int64_t position = llvm::upper_bound(starts, time) - starts.begin() - 1;
  SmallVector<int64_t> iteration(ranges.size());
  for (auto [value, range] : llvm::reverse(llvm::zip(iteration, ranges))) {
    int64_t count =
        llvm::divideCeilSigned(range.upper - range.lower, range.step);
    value = range.lower + (position % count * range.step);
    position /= count;
  }
  return iteration;
}
