//===- MemoryAccess.cpp - Finds the bytes that an address means -----------===//

#include "Machine/MemoryAccess.h"

#include "Machine/Traffic.h"
#include "Memory/AddressMap.h"

using namespace rota;
using namespace rota::sim;

MemoryAccess::MemoryAccess(Warp &warp, AccessKind kind, Space space)
    : warp(warp), space(space),
      access{warp.cluster.getTag(), kind, warp.cluster.time, 0,
             std::min(warp.getPc(), Access::kUnknownPc)} {}

std::string MemoryAccess::describe(uint64_t address, uint64_t size) const {
  bool isShared = (address & kWindowMask) == kSharedWindow;
  return join({isWrite(access.kind) ? "writes " : "reads ", size,
               size == 1 ? " byte at " : " bytes at ",
               isShared ? "shared address " : "",
               Hex{isShared ? address & kSharedOffsetMask : address}});
}

bool MemoryAccess::failOutside(Fault fault, unsigned lane, uint64_t address,
                               uint64_t size, std::string_view what) {
  warp.fail(fault, lane,
            {describe(address, size), ", at offset ",
             static_cast<int64_t>(address - region.address), " of ", what,
             ", which has ", region.size, " bytes"});
  return false;
}

bool MemoryAccess::enterGlobal(unsigned lane, uint64_t address, uint64_t size) {
  Allocation *allocation = warp.launch.memory.findNearest(address);
  if (!allocation) {
    warp.fail(Fault::GlobalOutOfBounds, lane,
              {describe(address, size), ", outside every allocation"});
    return false;
  }
  region = {allocation->address, allocation->size, allocation->bytes.get(),
            allocation->isConstant ? nullptr : &allocation->getShadow(),
            &allocation->unwritten};
  if (allocation->isConstant && isWrite(access.kind)) {
    warp.fail(Fault::InvalidOperand, lane,
              {"writes to the constant '", allocation->variable, "'"});
    return false;
  }
  return region.contains(address, size) ||
         failOutside(Fault::GlobalOutOfBounds, lane, address, size,
                     allocation->variable.empty()
                         ? "an allocation"
                         : join({"'", allocation->variable, "'"}));
}

bool MemoryAccess::enterShared(unsigned lane, uint64_t address, uint64_t size) {
  uint64_t slot = (address - kSharedWindow) >> kSharedRankShift;
  if (slot > warp.cluster.blocks.size()) {
    warp.fail(Fault::SharedOutOfBounds, lane,
              {"uses the shared address ", Hex{address - kSharedWindow},
               ", which is in no block of its cluster"});
    return false;
  }
  Block &block = slot == 0 ? warp.block : warp.cluster.blocks[slot - 1];
  bool isRemote = &block != &warp.block;
  if (isRemote && (space == Space::Shared || block.hasExited())) {
    warp.fail(
        block.hasExited() ? Fault::ExitedBlock : Fault::SharedOutOfBounds, lane,
        {"uses the shared memory of block ", block.position.formatPosition(),
         block.hasExited() ? ", which has exited"
                           : " without .shared::cluster"});
    return false;
  }
  region = {kSharedWindow + (slot << kSharedRankShift) + kReservedSharedBytes,
            block.shared.size(),
            block.shared.data(),
            &block.shadow,
            &block.unwritten,
            &block};
  return region.contains(address, size) ||
         failOutside(Fault::SharedOutOfBounds, lane, address, size,
                     "the block's shared memory");
}

bool MemoryAccess::enterRegion(unsigned lane, uint64_t address, uint64_t size) {
  uint64_t window = address & kWindowMask;
  if (space == Space::Global || space == Space::Constant)
    return enterGlobal(lane, address, size);
  if (window == kSharedWindow)
    return enterShared(lane, address, size);
  if (window == kLocalWindow || space == Space::Local) {
    std::vector<char> &bytes = warp.stacks[lane].bytes;
    region = {kLocalWindow, bytes.size(), bytes.data()};
    return region.contains(address, size) ||
           failOutside(Fault::LocalOutOfBounds, lane, address, size,
                       "its local memory");
  }
  if (window != kParameterWindow)
    return enterGlobal(lane, address, size);

  std::vector<char> &bytes = warp.launch.parameters;
  region = {kParameterWindow, bytes.size(), bytes.data()};
  if (isWrite(access.kind)) {
    warp.fail(Fault::InvalidOperand, lane, {"writes to a kernel parameter"});
    return false;
  }
  return region.contains(address, size) ||
         failOutside(Fault::LocalOutOfBounds, lane, address, size,
                     "the kernel's parameter list");
}

char *MemoryAccess::touchPart(unsigned lane, uint64_t address, unsigned size,
                              unsigned whole, const void *newBytes) {
  // Each lane has its own memory behind a local address.
  if ((!region.contains(address, size) || region.address == kLocalWindow) &&
      !enterRegion(lane, address, size))
    return nullptr;
  if (address & (whole - 1)) {
    warp.fail(
        Fault::MisalignedAddress, lane,
        {describe(address, size), ", which is not a multiple of ", whole});
    return nullptr;
  }
  uint64_t offset = address - region.address;
  if (!region.shadow)
    return region.bytes + offset;
  addresses[lane] = address;
  (region.block ? sharedLanes : globalLanes) |= getLaneBit(lane);
  // In a broadcast, two readers stand for all.
  if (access.kind == AccessKind::Read && lane >= 2 &&
      ((sharedLanes | globalLanes) >> (lane - 2) & 3) == 3 &&
      addresses[lane - 1] == address && addresses[lane - 2] == address &&
      size == whole) {
    warp.lastAccessPcs[lane] = access.pc;
    return region.bytes + offset;
  }
  return track(lane, offset, size, newBytes) ? region.bytes + offset : nullptr;
}

char *MemoryAccess::touchRange(unsigned lane, uint64_t address, uint64_t size) {
  if (!region.contains(address, size) && !enterRegion(lane, address, size))
    return nullptr;
  uint64_t first = address - region.address;
  for (uint64_t offset = first; region.shadow && offset < first + size;) {
    uint64_t end =
        std::min(first + size, alignTo(offset + 1, ShadowPage::kBytes));
    if (!track(lane, offset, end - offset, nullptr))
      return nullptr;
    offset = end;
  }
  return region.bytes + first;
}

void MemoryAccess::countRequest(unsigned size) {
  unlock();
  RotaSimCounters &counters = warp.cluster.counters;
  if (globalLanes) {
    SectorCount sectors = countSectors(addresses, globalLanes, size);
    bool isStore = isWrite(access.kind);
    ++(isStore ? counters.globalStoreRequests : counters.globalLoadRequests);
    (isStore ? counters.globalStoreSectors : counters.globalLoadSectors) +=
        sectors.touched;
    counters.idealGlobalSectors += sectors.ideal;
  }
  if (sharedLanes) {
    ++counters.sharedRequests;
    counters.bankConflicts += countBankConflicts(addresses, sharedLanes, size);
  }
  globalLanes = sharedLanes = 0;
}

void MemoryAccess::unlock() {
  if (lockedPage)
    std::exchange(lockedPage, nullptr)->unlock();
}
