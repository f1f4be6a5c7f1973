//===- AsyncQueue.cpp - Asynchronous work that is still in flight ---------===//

#include "Machine/AsyncQueue.h"

#include <mutex>

using namespace rota;
using namespace rota::sim;

/// An mbarrier and a wait can both complete one copy, and by the second the
/// cell may belong to another.
static bool isSameIssue(const Access &a, const Access &b) {
  return a.kind == b.kind && a.time == b.time && a.agent == b.agent;
}

bool PendingRange::isPending() const {
  return isSameIssue(page->getCells(offset, size).front().write, issue);
}

void PendingRange::complete(unsigned agent, uint32_t time,
                            AccessKind kind) const {
  Access done = issue;
  done.kind = isWrite() ? kind : AccessKind::Read;
  done.agent = agent;
  done.time = time;

  std::lock_guard guard(*page);
  for (Cell &cell : page->getCells(offset, size)) {
    if (isWrite()) {
      if (isSameIssue(cell.write, issue))
        cell.write = done;
      continue;
    }
    --cell.pendingReads;
    bool isFirst = cell.reads[0].agent == issue.agent;
    if (isFirst || cell.reads[1].agent == issue.agent || cell.pendingReads == 0)
      cell.reads[isFirst ? 0 : 1] = done;
  }
}

void AsyncQueue::commit(LaneMask lanes) {
  for (unsigned lane : EachLane{lanes})
    ++committed[lane];
}

void AsyncQueue::retire(LaneMask lanes, uint64_t keep, uint32_t time,
                        AccessKind writeKind, bool onlyReads) {
  std::erase_if(entries, [&](const Entry &entry) {
    if (!(lanes & getLaneBit(entry.lane)) ||
        committed[entry.lane] - entry.group <= keep ||
        (onlyReads && entry.range.isWrite()))
      return false;
    entry.range.complete(entry.range.issue.agent, time, writeKind);
    return true;
  });
}
