//===- Dim3.h - A size or a position in three dimensions --------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_SUPPORT_DIM3_H
#define ROTA_LIB_SIMULATOR_SUPPORT_DIM3_H

#include "Support/Text.h"

namespace rota::sim {

struct Dim3 {
  uint32_t x = 1, y = 1, z = 1;

  bool operator==(const Dim3 &) const = default;
  uint32_t operator[](unsigned axis) const {
    return axis == 0 ? x : axis == 1 ? y : z;
  }
  uint64_t getCount() const { return uint64_t{x} * y * z; }

  /// The position of the element `index` in this size; x varies fastest.
  Dim3 locate(uint64_t index) const {
    return {static_cast<uint32_t>(index % x),
            static_cast<uint32_t>(index / x % y),
            static_cast<uint32_t>(index / x / y)};
  }

  std::string formatSize() const { return join({x, "x", y, "x", z}); }
  std::string formatPosition() const {
    return join({"(", x, ", ", y, ", ", z, ")"});
  }
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_SUPPORT_DIM3_H
