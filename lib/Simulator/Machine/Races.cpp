//===- Races.cpp - Checks an access against the earlier ones --------------===//

#include "Machine/MemoryAccess.h"

#include <cstring>

using namespace rota;
using namespace rota::sim;

[[gnu::always_inline]] inline bool
MemoryAccess::isOrdered(const Access &earlier, Access now) const {
  if (earlier.kind == AccessKind::None)
    return true;
  if (earlier.cluster == now.cluster)
    return earlier.agent == now.agent ||
           warp.clock.covers(earlier.agent, earlier.time);
  return warp.cluster.hasAcquired && warp.launch.isPublished(earlier);
}

/// How far apart two threads are: in one warp, one cluster, or neither.
static int getDistance(const Access &a, const Access &b) {
  return a.cluster != b.cluster ? 2
                                : a.agent / kWarpSize != b.agent / kWarpSize;
}

/// Returns the access that this one conflicts with, if there is one.
[[gnu::always_inline]] inline const Access *
MemoryAccess::trackRead(Cell &cell, Access now) {
  const Access &write = cell.write;
  if (write.kind == AccessKind::PendingWrite ||
      !(isOrdered(write, now) || write.kind == AccessKind::RepeatedWrite ||
        (isStrong(write.kind) && isStrong(now.kind))))
    return &write;

  // A read that is ordered before this one needs no record of its own.
  auto &[first, second] = cell.reads;
  if (isOrdered(first, now))
    first = now;
  else if (second.kind == AccessKind::None ||
           getDistance(first, now) >= getDistance(first, second))
    second = now;
  cell.pendingReads += now.kind == AccessKind::AsyncRead;
  return nullptr;
}

[[gnu::always_inline]] inline const Access *
MemoryAccess::trackWrite(Cell &cell, Access now, bool isSameValue) {
  auto conflicts = [&](const Access &earlier) {
    return !(isStrong(earlier.kind) && isStrong(now.kind)) &&
           !isOrdered(earlier, now);
  };
  if (cell.write.kind == AccessKind::PendingWrite)
    return &cell.write;
  if (cell.pendingReads)
    return &cell.reads[cell.reads[1].kind == AccessKind::AsyncRead];

  // Threads may store one value together: no order of them changes anything.
  if (isSameValue &&
      (cell.write.kind == AccessKind::RepeatedWrite || conflicts(cell.write))) {
    cell.write = now;
    cell.write.kind = AccessKind::RepeatedWrite;
    return nullptr;
  }
  if (conflicts(cell.write))
    return &cell.write;
  for (Access &read : cell.reads) {
    if (conflicts(read))
      return &read;
    read.kind = AccessKind::None;
  }
  cell.write = now;
  return nullptr;
}

void MemoryAccess::reportConflict(unsigned lane, uint64_t offset, unsigned size,
                                  const Cell &cell, const Access &earlier) {
  std::string what = describe(region.address + offset, size);
  std::string other =
      warp.cluster.describeAgent(earlier.cluster, earlier.agent);
  const char *verb = isWrite(earlier.kind) ? "writes" : "reads";
  bool isPending = isWrite(earlier.kind)
                       ? earlier.kind == AccessKind::PendingWrite
                       : cell.pendingReads > 0;
  if (isPending && earlier.cluster == access.cluster)
    return warp.fail(
        isWrite(access.kind) ? Fault::AsyncWriteBeforeWait
                             : Fault::AsyncReadBeforeWait,
        lane, {what, ", which an asynchronous operation still ", verb},
        warp.launch.makeNote(
            earlier.pc,
            join({other, " starts it here, and it has not been waited for"})));
  warp.fail(region.block ? Fault::SharedRace : Fault::GlobalRace, lane,
            {what, ", in a data race with ", other},
            warp.launch.makeNote(
                earlier.pc,
                join({"which ", verb, " it here, with no barrier between"})));
}

void MemoryAccess::checkProxyFence(unsigned lane, const Access &write) {
  if (write.kind == AccessKind::None || write.kind == AccessKind::BulkWrite ||
      write.cluster != access.cluster ||
      warp.clock.coversForAsyncProxy(write.agent, write.time) ||
      warp.cluster.warned.contains({Fault::MissingProxyFence, warp.getPc()}))
    return;
  warp.warn(
      Fault::MissingProxyFence, lane,
      {"reads through the async proxy what an ordinary instruction wrote, with "
       "no fence.proxy.async between"},
      warp.launch.makeNote(write.pc, "written here"));
}

void MemoryAccess::watchUnwritten(unsigned lane, uint64_t offset,
                                  unsigned size) {
  // A strong write may be an atomic, which reads too.
  bool reads = !isWrite(access.kind) || isStrong(access.kind);
  // Such a read may be harmless, so even in strict mode it is only a warning.
  if (reads && region.unwritten->hasAny(offset, size) &&
      warp.cluster.warned.emplace(Fault::UnwrittenRead, warp.getPc()).second)
    warp.launch.report(
        /*isError=*/false, Fault::UnwrittenRead, warp.getPc(),
        join({warp.describeThread(lane), " ",
              describe(region.address + offset, size),
              ", which nothing has written"}),
        "");
  if (isWrite(access.kind))
    region.unwritten->noteWrite(offset, size);
}

bool MemoryAccess::track(unsigned lane, uint64_t offset, unsigned size,
                         const void *newBytes) {
  Access now = access;
  now.agent = warp.firstAgent + lane;
  warp.lastAccessPcs[lane] = access.pc;
  ShadowPage &page = region.shadow->getPage(offset);
  if (!region.block && &page != lockedPage) {
    unlock();
    page.lock();
    lockedPage = &page;
  }
  if (region.block && region.block != &warp.block && !isAsyncProxy)
    region.block->visits[now.agent] = now;

  uint16_t offsetInPage = offset % ShadowPage::kBytes;
  bool writes = isWrite(access.kind);
  bool isSameValue =
      newBytes && std::memcmp(newBytes, region.bytes + offset, size) == 0;
  for (Cell &cell : page.getCells(offsetInPage, size)) {
    if (const Access *earlier = writes ? trackWrite(cell, now, isSameValue)
                                       : trackRead(cell, now)) {
      reportConflict(lane, offset, size, cell, *earlier);
      return false;
    }
    if (isAsyncProxy && !writes)
      checkProxyFence(lane, cell.write);
  }
  if (region.unwritten->isWatching())
    watchUnwritten(lane, offset, size);
  if (newBytes && !isSameValue)
    ++warp.cluster.progress;
  if (pending)
    pending->push_back({&page, offsetInPage, static_cast<uint16_t>(size), now});
  return true;
}
