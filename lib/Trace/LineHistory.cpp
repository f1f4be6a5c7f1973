//===- LineHistory.cpp - A text, as a series of edits ---------------------===//
//
// This is patience diff: lines that occur once in each version anchor the
// comparison, which then goes on between the anchors. It suits IR, where most
// lines define a name of their own, and stays quick where most lines change.
//
//===----------------------------------------------------------------------===//

#include "LineHistory.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace rota;
using Text = LineHistory::Text;

namespace {
/// A position in each of the two versions.
struct Pair {
  unsigned before, after;
};
} // namespace

/// The lines between `begin` and `end` that occur once in each version, in the
/// order of the later one.
static std::vector<Pair> findUniqueLines(ArrayRef<Text> before,
                                         ArrayRef<Text> after, Pair begin,
                                         Pair end) {
  struct Occurrences {
    unsigned numBefore = 0, numAfter = 0, positionBefore = 0;
  };
  DenseMap<Text, Occurrences> occurrences;
  for (unsigned i : llvm::seq(begin.before, end.before)) {
    Occurrences &line = occurrences[before[i]];
    ++line.numBefore;
    line.positionBefore = i;
  }
  for (unsigned i : llvm::seq(begin.after, end.after))
    ++occurrences[after[i]].numAfter;

  std::vector<Pair> unique;
  for (unsigned i : llvm::seq(begin.after, end.after))
    if (Occurrences line = occurrences[after[i]];
        line.numBefore == 1 && line.numAfter == 1)
      unique.push_back({line.positionBefore, i});
  return unique;
}

/// The most of `pairs` that are in order in both versions, the last one first.
static std::vector<Pair> keepOrdered(ArrayRef<Pair> pairs) {
  // The best last pair for a chain of each length, and each pair's predecessor.
  std::vector<const Pair *> tails, previous;
  for (const Pair &pair : pairs) {
    auto tail = llvm::partition_point(
        tails, [&](const Pair *other) { return other->before < pair.before; });
    previous.push_back(tail == tails.begin() ? nullptr : *std::prev(tail));
    if (tail == tails.end())
      tails.push_back(&pair);
    else
      *tail = &pair;
  }
  std::vector<Pair> chain;
  for (const Pair *pair = tails.empty() ? nullptr : tails.back(); pair;
       pair = previous[pair - pairs.data()])
    chain.push_back(*pair);
  return chain;
}

/// Calls `keep` for each line that both versions have, in no special order.
static void matchLines(ArrayRef<Text> before, ArrayRef<Text> after,
                       function_ref<void(Pair)> keep) {
  SmallVector<std::pair<Pair, Pair>> gaps = {
      {{0, 0}, {unsigned(before.size()), unsigned(after.size())}}};
  while (!gaps.empty()) {
    auto [begin, end] = gaps.pop_back_val();
    auto hasBoth = [&] {
      return begin.before < end.before && begin.after < end.after;
    };
    while (hasBoth() && before[begin.before] == after[begin.after])
      keep({begin.before++, begin.after++});
    while (hasBoth() && before[end.before - 1] == after[end.after - 1])
      keep({--end.before, --end.after});
    if (!hasBoth())
      continue;

    std::vector<Pair> anchors =
        keepOrdered(findUniqueLines(before, after, begin, end));
    for (Pair anchor : anchors) {
      // The gap begins with its anchor, which the first loop above will keep.
      gaps.emplace_back(anchor, end);
      end = anchor;
    }
    if (!anchors.empty())
      gaps.emplace_back(begin, end);
  }
}

LineHistory::Edit LineHistory::advance(std::vector<Text> next) {
  std::vector<unsigned> nextNumbers(next.size(), 0);
  matchLines(texts, next, [&](Pair kept) {
    nextNumbers[kept.after] = std::exchange(numbers[kept.before], 0);
  });

  Edit edit;
  llvm::copy_if(numbers, std::back_inserter(edit.removed),
                [](unsigned number) { return number != 0; });
  bool followsNewLine = false;
  for (auto [position, number] : llvm::enumerate(nextNumbers)) {
    bool isNew = number == 0;
    if (isNew && !followsNewLine)
      edit.insertions.push_back({position ? nextNumbers[position - 1] : 0, {}});
    if (isNew) {
      number = ++lastNumber;
      edit.insertions.back().texts.push_back(next[position]);
    }
    followsNewLine = isNew;
  }
  texts = std::move(next);
  numbers = std::move(nextNumbers);
  return edit;
}
