//===- GlobalMemory.cpp - The device's allocations ------------------------===//

#include "Memory/GlobalMemory.h"

#include "Memory/AddressMap.h"

using namespace rota;
using namespace rota::sim;

static constexpr unsigned kSlotShift = 38;
static constexpr size_t kSlotCount = kGlobalWindow >> kSlotShift;

Shadow &Allocation::getShadow() {
  if (!hasShadow.load(std::memory_order_acquire)) {
    std::lock_guard guard(mutex);
    if (!shadow)
      shadow = std::make_unique<Shadow>(size);
    hasShadow.store(true, std::memory_order_release);
  }
  return *shadow;
}

Allocation *GlobalMemory::allocate(uint64_t size, const void *owner,
                                   uint64_t alignment) {
  if (size > capacity - usedBytes)
    return nullptr;
  // Slots are reused as late as possible, so that a stale pointer faults.
  for (size_t tries = 0; tries < kSlotCount; ++tries) {
    size_t slot = nextSlot++ % kSlotCount;
    if (slot == slots.size())
      slots.emplace_back();
    if (slots[slot])
      continue;

    auto allocation = std::make_unique<Allocation>();
    allocation->bytes.reset(new (std::nothrow) char[size]);
    if (!allocation->bytes)
      return nullptr;
    allocation->unwritten.start({allocation->bytes.get(), size}, filler);
    allocation->address = kGlobalWindow + ((2 * slot + 1) << (kSlotShift - 1)) +
                          std::max(alignment, kAlignment);
    allocation->size = size;
    allocation->owner = owner;
    usedBytes += size;
    slots[slot] = std::move(allocation);
    return slots[slot].get();
  }
  return nullptr;
}

void GlobalMemory::free(const Allocation &allocation) {
  usedBytes -= allocation.size;
  slots[(allocation.address - kGlobalWindow) >> kSlotShift].reset();
}

void GlobalMemory::freeAllOf(const void *owner) {
  for (const std::unique_ptr<Allocation> &allocation : slots)
    if (allocation && allocation->owner == owner)
      free(*allocation);
}

Allocation *GlobalMemory::findNearest(uint64_t address) const {
  uint64_t slot = (address - kGlobalWindow) >> kSlotShift;
  return slot < slots.size() ? slots[slot].get() : nullptr;
}

Allocation *GlobalMemory::find(uint64_t address, uint64_t size) const {
  Allocation *allocation = findNearest(address);
  return allocation && allocation->contains(address, size) ? allocation
                                                           : nullptr;
}

void GlobalMemory::noteCopy(uint64_t address, uint64_t size) const {
  if (Allocation *allocation = find(address, size))
    allocation->unwritten.noteCopy(address - allocation->address,
                                   {allocation->getBytes(address), size});
}

void GlobalMemory::forgetAccesses() {
  for (const std::unique_ptr<Allocation> &allocation : slots) {
    if (!allocation)
      continue;
    allocation->shadow.reset();
    allocation->hasShadow = false;
  }
}
