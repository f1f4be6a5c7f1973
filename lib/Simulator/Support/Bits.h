//===- Bits.h - Bit fields, and sets of lanes -------------------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_SUPPORT_BITS_H
#define ROTA_LIB_SIMULATOR_SUPPORT_BITS_H

#include <bit>
#include <cstdint>

namespace rota::sim {

/// The low `count` bits, for a count from 0 to 64.
constexpr uint64_t getLowMask(unsigned count) {
  return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

constexpr int64_t signExtend(uint64_t value, unsigned bits) {
  return static_cast<int64_t>(value << (64 - bits)) >> (64 - bits);
}

constexpr uint64_t alignTo(uint64_t value, uint64_t alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

/// Adds `value` to a hash.
constexpr uint64_t mix(uint64_t digest, uint64_t value) {
  digest = (digest ^ value) * 0x9e3779b97f4a7c15 + 1;
  return digest ^ digest >> 32;
}

using LaneMask = uint32_t;
constexpr LaneMask kAllLanes = ~LaneMask{0};

constexpr LaneMask getLaneBit(unsigned lane) { return LaneMask{1} << lane; }
constexpr unsigned getFirstLane(LaneMask lanes) {
  return std::countr_zero(lanes);
}

/// The lanes of a mask, for a range-based loop.
struct EachLane {
  LaneMask rest;

  EachLane begin() const { return *this; }
  EachLane end() const { return {0}; }
  unsigned operator*() const { return getFirstLane(rest); }
  void operator++() { rest &= rest - 1; }
  bool operator==(const EachLane &) const = default;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_SUPPORT_BITS_H
