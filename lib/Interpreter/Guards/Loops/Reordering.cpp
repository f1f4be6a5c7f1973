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

#include "llvm/Support/FormatVariadic.h"

using namespace rota;

namespace {
/// The name of a value, and of the updates that have been made to it.
struct Contents {
  size_t base = 0;
  std::optional<vector::CombiningKind> kind = std::nullopt;
  /// A sum, so that the order of the updates does not show.
  size_t updates = 0;

  Contents update(vector::CombiningKind next, size_t term) const {
    if (kind == next)
      return {base, kind, updates + term};
    return {llvm::hash_combine(base, kind, updates), next, term};
  }
  bool operator==(const Contents &) const = default;
};

/// One play of a trace.
class Replay {
public:
  Replay(const AccessTrace &trace, const Reordering &reordering);

  /// What the caller finds in `element` of the buffer of `access`.
  Contents getFinal(const Access &access, const Element &element) const {
    return finals.lookup(locate(access, element));
  }

  /// What each access of the trace found in each of its elements.
  SmallVector<SmallVector<Contents, 1>, 0> found;

private:
  using Address = std::tuple<Value, unsigned, size_t>;
  static Address locate(const Access &access, const Element &element) {
    return {access.buffer, access.generation,
            llvm::hash_combine_range(element)};
  }

  DenseMap<Address, Contents> finals;
};
} // namespace

Replay::Replay(const AccessTrace &trace, const Reordering &reordering)
    : found(trace.accesses.size()) {
  auto order = llvm::to_vector(llvm::seq(trace.accesses.size()));
  if (reordering.getTime) {
    auto times = llvm::map_to_vector(trace.accesses, reordering.getTime);
    llvm::sort(order, [&](size_t a, size_t b) {
      return std::tie(times[a], a) < std::tie(times[b], b);
    });
  }

  DenseMap<std::pair<Address, int64_t>, Contents> memory;
  DenseSet<Address> copiedBack;
  for (size_t position : order) {
    const Access &access = trace.accesses[position];
    int64_t copy = reordering.getCopy ? reordering.getCopy(access) : 0;
    for (auto [lane, element] : llvm::enumerate(access.elements)) {
      Address address = locate(access, element);
      Contents &contents = memory[{address, copy}];
      found[position].push_back(contents);
      if (!access.isWrite)
        continue;
      if (access.update && lane < found[access.updatedRead].size())
        contents = found[access.updatedRead][lane].update(
            *access.update, llvm::hash_value(position));
      else
        contents = {
            llvm::hash_combine(access.value, access.isUniform ? 0 : lane)};
      if (copy != 0)
        copiedBack.insert(address);
      if (copy != 0 || !copiedBack.contains(address))
        finals[address] = contents;
    }
  }
}

/// The buffers whose replay tells the truth. In a sample, a write that is left
/// out might hide the change, unless one op makes all the writes.
static DenseSet<Value> findTellingBuffers(const AccessTrace &trace) {
  DenseMap<Value, SmallPtrSet<Operation *, 2>> writers;
  for (const Access &access : trace.accesses)
    if (access.isWrite)
      writers[access.buffer].insert(access.getOp());
  DenseSet<Value> buffers;
  for (const auto &[buffer, ops] : writers)
    if ((trace.isComplete || ops.size() == 1) &&
        !trace.unknownBuffers.contains(buffer))
      buffers.insert(buffer);
  return buffers;
}

static std::string describe(Value buffer, const Element &element) {
  auto argument = dyn_cast<BlockArgument>(buffer);
  return llvm::formatv("element [{0}] of {1}", llvm::iterator_range(element),
                       argument ? "argument " +
                                      std::to_string(argument.getArgNumber())
                                : "a local buffer");
}

llvm::Error rota::checkReordering(const AccessTrace &trace, Operation *last,
                                  const Reordering &reordering) {
  DenseSet<Value> telling = findTellingBuffers(trace);
  if (telling.empty())
    return llvm::Error::success();
  Replay before(trace, {}), after(trace, reordering);

  for (auto [access, wanted, found] :
       llvm::zip_equal(trace.accesses, before.found, after.found)) {
    if (access.isWrite || access.update || !telling.contains(access.buffer))
      continue;
    auto changed =
        llvm::filter_to_vector(llvm::seq(wanted.size()), [&](size_t lane) {
          return wanted[lane] != found[lane];
        });
    if (changed.empty() ||
        (reordering.allowsStaleLanes && changed.size() != wanted.size()))
      continue;
    return refuse(
        access.getOp()->getLoc(),
        "a read of " +
            describe(access.buffer, access.elements[changed.front()]) +
            " would see another value, " + reordering.cause,
        reordering.remedy);
  }

  auto outputs = llvm::filter_to_vector(telling, [&](Value buffer) {
    return isa<BlockArgument>(buffer) && !mayBeWrittenAfter(buffer, last);
  });
  for (const Access &access : trace.accesses)
    if (access.isWrite && llvm::is_contained(outputs, access.buffer) &&
        (trace.isComplete || access.update))
      for (const Element &element : access.elements)
        if (before.getFinal(access, element) != after.getFinal(access, element))
          return refuse(access.getOp()->getLoc(),
                        describe(access.buffer, element) +
                            " would end up with another value, " +
                            reordering.cause,
                        reordering.remedy);
  return llvm::Error::success();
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
