//===- LoopRoles.h - Loops by layout ----------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_STRUCTURED_LOOPROLES_H
#define ROTA_TRANSFORMS_STRUCTURED_LOOPROLES_H

#include "rota/Transforms/Structured/Loops.h"

namespace rota {

/// A loop that the op lacks, or that has one iteration, is -1.
struct LoopRoles {
  /// The loop along which the elements lie closest: those of a reduction's
  /// largest input, and else the result's.
  int64_t fastest = -1;
  /// The result's innermost parallel loop other than that.
  int64_t next = -1;
  /// Another loop, along which an input of an elementwise op lies closest.
  int64_t crossing = -1;
  /// The longest reduction.
  int64_t depth = -1;
  /// Whether the fastest loop is a reduction.
  bool reducesRows = false;
  /// Whether a reduction moves a window over an input.
  bool slides = false;
};

LoopRoles findLoopRoles(Operation *op);

} // namespace rota

#endif // ROTA_TRANSFORMS_STRUCTURED_LOOPROLES_H
