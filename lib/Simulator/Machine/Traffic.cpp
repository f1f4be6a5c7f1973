//===- Traffic.cpp - What a warp's request costs the memory system --------===//

#include "Machine/Traffic.h"

using namespace rota;
using namespace rota::sim;

static constexpr unsigned kSectorBytes = 32;
static constexpr unsigned kBankBytes = 4, kBanks = 32;

/// Leaves the lanes' distinct addresses, divided by `unit`, in ascending order.
static std::span<uint64_t> findDistinct(const Row &addresses, LaneMask lanes,
                                        unsigned unit, Row &storage) {
  size_t count = 0;
  bool isSorted = true;
  for (unsigned lane : EachLane{lanes}) {
    uint64_t value = addresses[lane] >> std::countr_zero(unit);
    if (count > 0 && value == storage[count - 1])
      continue;
    isSorted &= count == 0 || value > storage[count - 1];
    storage[count++] = value;
  }
  uint64_t *end = storage.data() + count;
  if (!isSorted) {
    std::sort(storage.data(), end);
    end = std::unique(storage.data(), end);
  }
  return {storage.data(), end};
}

SectorCount sim::countSectors(const Row &addresses, LaneMask lanes,
                              unsigned size) {
  Row storage;
  std::span<uint64_t> distinct = findDistinct(addresses, lanes, 1, storage);
  unsigned touched = 1;
  for (size_t i = 1; i < distinct.size(); ++i)
    touched += distinct[i] / kSectorBytes != distinct[i - 1] / kSectorBytes;
  return {touched,
          static_cast<unsigned>(alignTo(distinct.size() * size, kSectorBytes) /
                                kSectorBytes)};
}

unsigned sim::countBankConflicts(const Row &addresses, LaneMask lanes,
                                 unsigned size) {
  // One pass serves 128 bytes: a warp of words, or 8 lanes of 16 bytes. Aligned
  // accesses of one size share all of their banks or none.
  unsigned unit = std::max(size, kBankBytes);
  unsigned lanesPerPass = kBanks * kBankBytes / unit;
  unsigned conflicts = 0;
  for (unsigned first = 0; first < kWarpSize; first += lanesPerPass) {
    LaneMask group = lanes & getLowMask(lanesPerPass) << first;
    // Most requests have at most one address for each bank.
    Row storage;
    uint32_t used = 0;
    bool hasConflict = false;
    for (unsigned lane : EachLane{group}) {
      uint64_t value = addresses[lane] >> std::countr_zero(unit);
      unsigned bank = value & (lanesPerPass - 1);
      hasConflict |= (used >> bank & 1) && storage[bank] != value;
      used |= 1U << bank;
      storage[bank] = value;
    }
    if (!hasConflict)
      continue;
    std::array<uint8_t, kBanks> depths = {};
    for (uint64_t value : findDistinct(addresses, group, unit, storage))
      ++depths[value % lanesPerPass];
    conflicts += *std::ranges::max_element(depths) - 1;
  }
  return conflicts;
}
