//===- ShadowBuffer.cpp - What has happened to each element ---------------===//
//
// A cell remembers one write and one read. One read is enough, if a read that
// is unordered with now keeps its place: loops nest, so whatever is unordered
// with the later read is then unordered with the earlier one too.
//
//===----------------------------------------------------------------------===//

#include "ShadowBuffer.h"

using namespace rota;
using namespace rota::tracking;

ShadowBuffer::ShadowBuffer(Description description)
    : description(std::move(description)) {
  for (int64_t size : get().shape)
    cellCount *= size;
}

std::optional<int64_t> ShadowBuffer::findUnwritten(int64_t begin, int64_t end) {
  if (description.contents != Contents::Unwritten)
    return std::nullopt;
  const bool *isWritten = written.get(cellCount);
  for (int64_t cell = begin; cell < end; ++cell)
    if (!isWritten[cell] && llvm::all_of(getBytes(cell), [](uint8_t byte) {
          return byte == Filling::kUsualByte;
        }))
      return cell;
  return std::nullopt;
}

void ShadowBuffer::markWritten(int64_t begin, int64_t end) {
  if (description.contents == Contents::Unwritten)
    std::fill_n(written.get(cellCount) + begin, end - begin, true);
}

bool ShadowBuffer::recordRead(int64_t begin, int64_t end, Stamp now,
                              const LoopStack &loops, ConflictHandler handle) {
  Stamp *write = writes.get(cellCount), *read = reads.get(cellCount);
  for (int64_t cell = begin; cell < end; ++cell) {
    if (loops.findUnordered(write[cell].time) && !handle({cell, write[cell]}))
      return false;
    if (!loops.findUnordered(read[cell].time))
      read[cell] = now;
  }
  return true;
}

bool ShadowBuffer::recordWrite(int64_t begin, int64_t end, Stamp now,
                               const LoopStack &loops, ConflictHandler handle) {
  Stamp *write = writes.get(cellCount), *read = reads.get(cellCount);
  for (int64_t cell = begin; cell < end; ++cell) {
    // If this repeats an unordered write, it changes nothing for that one's
    // readers. If it does not, it races with that write anyway.
    Stamp earlier =
        loops.findUnordered(write[cell].time) ? write[cell] : read[cell];
    if (loops.findUnordered(earlier.time) && !handle({cell, earlier}))
      return false;
    write[cell] = now;
  }
  return true;
}

bool ShadowBuffer::recordAtomic(int64_t begin, int64_t end, Stamp now,
                                const LoopStack &loops,
                                ConflictHandler handle) {
  Stamp *write = writes.get(cellCount), *read = reads.get(cellCount);
  for (int64_t cell = begin; cell < end; ++cell) {
    for (Stamp earlier : {write[cell], read[cell]})
      if (loops.findUnordered(earlier.time) && !handle({cell, earlier}))
        return false;
    // Like a read, an unordered update keeps its place.
    if (!loops.findUnordered(write[cell].time))
      write[cell] = now;
  }
  return true;
}

void ShadowBuffer::markFreed(const Site &site) {
  freeSite = &site;
  written = {};
  writes = {};
  reads = {};
}
