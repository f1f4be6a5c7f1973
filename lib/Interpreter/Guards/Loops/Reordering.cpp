//===- Reordering.cpp - What moving accesses does to the values -----------===//
//
// To reverse a dependence is not always wrong: sums commute, a scratch buffer
// is rewritten before each read, and two writes may store the same value. So
// the trace is played twice, in the old order and in the new one, on a memory
// that holds names in place of values. Only a read that finds another name
// counts.
//
//===----------------------------------------------------------------------===//

#include "Reordering.h"

#include "../Witness/Buffers.h"
#include "Replay.h"

#include "llvm/Support/FormatVariadic.h"

using namespace rota;

/// The buffers whose replay may not tell the truth. In a sample, a write that
/// is left out might hide a change, unless one op makes all the writes.
static DenseSet<Value> findOpaqueBuffers(const AccessTrace &trace) {
  DenseSet<Value> opaque = trace.unknownBuffers;
  DenseMap<Value, Operation *> writers;
  for (const Access &access : trace.accesses)
    if (access.isWrite && !trace.isComplete &&
        writers.try_emplace(access.buffer, access.getOp()).first->second !=
            access.getOp())
      opaque.insert(access.buffer);
  return opaque;
}

namespace {
/// An element that an access finds or leaves with another value.
struct Change {
  const Access *access;
  const Element *element;
};

class Comparison {
public:
  Comparison(const AccessTrace &trace, const Reordering &reordering)
      : trace(trace), opaque(findOpaqueBuffers(trace)),
        before(trace, {}, opaque), after(trace, reordering, opaque) {}

  std::optional<Change> findChangedRead(bool allowsStaleLanes);
  std::optional<Change>
  findChangedFinal(function_ref<bool(const Access &)> counts);
  bool changesResults() {
    return llvm::any_of(trace.results, [&](Term::Id result) {
      return before.getName(result) != after.getName(result);
    });
  }

private:
  const AccessTrace &trace;
  DenseSet<Value> opaque;
  Replay before, after;
};
} // namespace

std::optional<Change> Comparison::findChangedRead(bool allowsStaleLanes) {
  for (auto [position, access] : llvm::enumerate(trace.accesses)) {
    if (access.isWrite || access.update || opaque.contains(access.buffer))
      continue;
    ArrayRef<Contents> wanted = before.getFound(position),
                       found = after.getFound(position);
    auto lanes =
        llvm::filter_to_vector(llvm::seq(wanted.size()), [&](size_t lane) {
          return wanted[lane] != found[lane];
        });
    if (!lanes.empty() && (!allowsStaleLanes || lanes.size() == wanted.size()))
      return Change{&access, &access.elements[lanes.front()]};
  }
  return std::nullopt;
}

std::optional<Change>
Comparison::findChangedFinal(function_ref<bool(const Access &)> counts) {
  for (const Access &access : trace.accesses)
    if (access.isWrite && !opaque.contains(access.buffer))
      for (const Element &element : access.elements)
        if (before.getFinal(access, element) !=
                after.getFinal(access, element) &&
            counts(access))
          return Change{&access, &element};
  return std::nullopt;
}

static std::string describe(Change change) {
  auto argument = dyn_cast<BlockArgument>(change.access->buffer);
  return llvm::formatv(
      "element [{0}] of {1}", llvm::iterator_range(*change.element),
      argument ? "argument " + std::to_string(argument.getArgNumber())
               : "a local buffer");
}

llvm::Error rota::checkReordering(const AccessTrace &trace, Operation *last,
                                  const Reordering &reordering) {
  Comparison comparison(trace, reordering);
  if (std::optional<Change> read =
          comparison.findChangedRead(reordering.allowsStaleLanes)) {
    // What was read may be overwritten before it matters.
    auto outlastsTrace = [](const Access &write) {
      return write.generation == 0;
    };
    if (trace.isComplete && !comparison.changesResults() &&
        !comparison.findChangedFinal(outlastsTrace))
      return llvm::Error::success();
    return refuse(read->access->getOp()->getLoc(),
                  "a read of " + describe(*read) +
                      " would see another value, " + reordering.cause,
                  reordering.remedy);
  }

  auto reachesCaller = [&](const Access &write) {
    return (trace.isComplete || write.update) &&
           isa<BlockArgument>(write.buffer) &&
           !mayBeWrittenAfter(write.buffer, last);
  };
  std::optional<Change> left = comparison.findChangedFinal(reachesCaller);
  if (!left || reordering.allowsStaleLanes)
    return llvm::Error::success();
  return refuse(left->access->getOp()->getLoc(),
                describe(*left) + " would end up with another value, " +
                    reordering.cause,
                reordering.remedy);
}

static bool writesMemrefs(Operation *op) {
  return op
      ->walk([](Operation *inner) {
        return hasEffect<MemoryEffects::Write>(inner) ? WalkResult::interrupt()
                                                      : WalkResult::advance();
      })
      .wasInterrupted();
}

llvm::Error rota::checkTraces(
    ArrayRef<Operation *> ops, bool triesElements,
    function_ref<llvm::Error(const AccessTrace &, Scenario &)> check) {
  if (llvm::none_of(ops, writesMemrefs))
    return llvm::Error::success();
  // An index argument may have to stay below a static size.
  for (auto [size, element] : {std::pair(16, 0.0), {4, 1000.0}, {1, -1.0}}) {
    SampleInputs inputs = {size};
    if (triesElements)
      inputs.elements = {element, element};
    bool isTraced = false, usedInputs = false;
    if (llvm::Error refusal = checkVisits(
            ops.front(), inputs, [&](Scenario &scenario) -> llvm::Error {
              if (isTraced)
                return llvm::Error::success();
              AccessTrace trace = traceAccesses(ops, scenario);
              isTraced = !trace.accesses.empty();
              usedInputs |= scenario.usedInputs();
              return check(trace, scenario);
            }))
      return refusal;
    if (isTraced && !usedInputs)
      break;
  }
  return llvm::Error::success();
}
