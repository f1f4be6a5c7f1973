//===- Site.h - A place where a kernel tells what it does -------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_TRACKING_SITE_H
#define ROTA_TRANSFORMS_TRACKING_SITE_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Location.h"

#include <optional>

namespace rota::tracking {

/// What happens at a site, and the operands that describe it. A buffer's `base`
/// is its aligned pointer.
enum class Event : uint8_t {
  /// Before an access: `AccessOperands`, then an `Axis` for each dimension.
  Read,
  Write,
  Atomic,
  /// After a buffer appears: its base, then its sizes. An adopted buffer is an
  /// argument or a global. It holds values, and may have appeared before.
  Allocate,
  AdoptArgument,
  AdoptVariable,
  AdoptConstant,
  /// Before a buffer is freed: its base.
  Free,
  /// Before a parallel loop: a `LoopRange` for each dimension. Its iterations
  /// then start in row-major order.
  EnterLoop,
  StartIteration,
  LeaveLoop
};

struct AccessOperands {
  static constexpr int64_t kAllLanes = -1;

  int64_t base;
  /// In elements.
  int64_t offset;
  /// Bit `i` says whether element `first + i` of the last axis is accessed.
  int64_t mask;
};

struct Axis {
  /// The indices that are accessed.
  int64_t first, count;
  /// The indices that exist, from `lower` to below `upper`.
  int64_t lower, upper;
  int64_t stride;
};

struct LoopRange {
  int64_t lower, upper, step;
};

struct Site {
  Event event;
  Location location;
  /// The sites of one op, which all come before it, have the same number.
  unsigned op;
  /// The position among all sites.
  unsigned id;
  /// The sites in the regions of its op are those from here to just before it.
  unsigned firstNested;
  int64_t elementBytes = 0;
  /// The view that an access's indices refer to, unless it is a whole buffer.
  LocationAttr view = {};
  /// The operands that are constant. The kernel passes the others.
  SmallVector<std::optional<int64_t>> operands = {};
  /// The kernel reads this as it runs. Unless it is positive, an access is told
  /// only if it may be out of bounds.
  int64_t allowance = 0;
};

} // namespace rota::tracking

#endif // ROTA_TRANSFORMS_TRACKING_SITE_H
