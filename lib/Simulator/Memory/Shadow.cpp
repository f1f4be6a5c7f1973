//===- Shadow.cpp - Who last touched each piece of memory -----------------===//

#include "Memory/Shadow.h"

#include <thread>

using namespace rota;
using namespace rota::sim;

void ShadowPage::split(unsigned newShift) {
  unsigned count = kBytes >> newShift;
  auto narrower = std::make_unique<Cell[]>(count);
  if (cells)
    for (unsigned i = 0; i < count; ++i)
      narrower[i] = cells[i >> (shift - newShift)];
  cells = std::move(narrower);
  shift = newShift;
}

void ShadowPage::lockSlowly() {
  // A holder keeps the lock for one instruction, unless it was descheduled.
  constexpr unsigned kSpinsBeforeYield = 2000;
  for (unsigned spins = 0; isLocked.load(std::memory_order_relaxed) ||
                           isLocked.exchange(true, std::memory_order_acquire);
       ++spins)
    if (spins > kSpinsBeforeYield)
      std::this_thread::yield();
}
