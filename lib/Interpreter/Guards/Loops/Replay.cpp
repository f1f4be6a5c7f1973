//===- Replay.cpp - Plays a trace on names in place of values -------------===//

#include "Replay.h"

#include <unordered_set>

using namespace rota;
using llvm::hash_combine;

static size_t locate(const Access &access, const Element &element) {
  return hash_combine(access.buffer, access.generation,
                      llvm::hash_combine_range(element));
}

static size_t flatten(const Contents &contents) {
  return hash_combine(contents.base, contents.kind, contents.updates);
}

static SmallVector<size_t> getOrder(const AccessTrace &trace,
                                    const Reordering &reordering) {
  auto order = llvm::to_vector(llvm::seq(trace.accesses.size()));
  if (!reordering.getTime)
    return order;
  auto times = llvm::map_to_vector(trace.accesses, reordering.getTime);
  llvm::sort(order, [&](size_t a, size_t b) {
    return std::tie(times[a], a) < std::tie(times[b], b);
  });
  return order;
}

Replay::Replay(const AccessTrace &trace, const Reordering &reordering,
               const DenseSet<Value> &opaque)
    : trace(trace), opaque(opaque), found(trace.accesses.size()),
      names(trace.terms.size()) {
  DenseMap<std::pair<size_t, int64_t>, Contents> memory;
  std::unordered_set<size_t> copiedBack;
  for (size_t position : getOrder(trace, reordering)) {
    const Access &access = trace.accesses[position];
    int64_t copy = reordering.getCopy ? reordering.getCopy(access) : 0;
    for (auto [lane, element] : llvm::enumerate(access.elements)) {
      size_t place = locate(access, element);
      Contents &contents =
          memory.try_emplace({place, copy}, Contents{place}).first->second;
      if (!access.isWrite) {
        found[position].push_back(contents);
        continue;
      }
      contents = getWritten(access, lane);
      if (copy != 0)
        copiedBack.insert(place);
      if (copy != 0 || !copiedBack.contains(place))
        finals[place] = contents;
    }
  }
}

Contents Replay::getFinal(const Access &write, const Element &element) const {
  return finals.at(locate(write, element));
}

Contents Replay::getWritten(const Access &write, size_t lane) {
  // A scalar that is only moved keeps its name.
  if (std::optional<size_t> read = trace.terms[write.value].read;
      read && found[*read].size() == 1 &&
      !opaque.contains(trace.accesses[*read].buffer))
    return found[*read].front();

  size_t name = hash_combine(getName(write.value), write.isUniform ? 0 : lane);
  if (!write.update || lane >= found[write.updatedRead].size())
    return {name};
  const Contents &old = found[write.updatedRead][lane];
  if (old.kind == write.update)
    return {old.base, old.kind, old.updates + name};
  return {flatten(old), write.update, name};
}

size_t Replay::getNameOfRead(size_t position) const {
  const Access &read = trace.accesses[position];
  // An update is named for what it adds, not for what it adds to.
  if (read.update || opaque.contains(read.buffer))
    return position;
  return llvm::hash_combine_range(
      llvm::map_to_vector(found[position], flatten));
}

size_t Replay::getName(Term::Id root) {
  // A carried value makes a chain as long as its loop, too long for recursion.
  SmallVector<Term::Id> pending = {root};
  while (!pending.empty()) {
    Term::Id id = pending.back();
    const Term &term = trace.terms[id];
    size_t depth = pending.size();
    llvm::copy_if(term.operands, std::back_inserter(pending),
                  [&](Term::Id operand) { return !names[operand]; });
    if (pending.size() != depth)
      continue;
    pending.pop_back();
    if (names[id])
      continue;
    names[id] = term.read ? getNameOfRead(*term.read) : term.work;
    for (Term::Id operand : term.operands)
      names[id] = hash_combine(*names[id], *names[operand]);
  }
  return *names[root];
}
