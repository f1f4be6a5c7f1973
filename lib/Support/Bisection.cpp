//===- Bisection.cpp - Finds where right turns to wrong -------------------===//

#include "rota/Support/Bisection.h"

#include "llvm/ADT/Sequence.h"

using namespace rota;

Bisection::Bisection(std::vector<unsigned> ranks)
    : ranks(std::move(ranks)), isUnknown(this->ranks.size()),
      firstWrong(this->ranks.size()) {}

std::optional<size_t> Bisection::chooseState() const {
  // States that cannot be judged come in runs, so the best one to try lies
  // farthest from all that were tried.
  std::optional<size_t> best;
  size_t bestDistance = 0;
  for (size_t begin = firstSuspect, end; begin < firstWrong; begin = end + 1) {
    for (end = begin; end < firstWrong && !isUnknown[end];)
      ++end;
    for (size_t state : llvm::seq(begin, end)) {
      size_t distance = std::min(state - begin, end - state - 1);
      if (!best || ranks[state] < ranks[*best] ||
          (ranks[state] == ranks[*best] && distance > bestDistance)) {
        best = state;
        bestDistance = distance;
      }
    }
  }
  return best;
}

void Bisection::record(size_t state, Finding finding) {
  switch (finding) {
  case Finding::Right:
    firstSuspect = state + 1;
    break;
  case Finding::Wrong:
    firstWrong = state;
    break;
  case Finding::Unknown:
    isUnknown[state] = true;
    break;
  }
}
