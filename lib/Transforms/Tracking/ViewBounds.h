//===- ViewBounds.h - Where a view lies, and how much exists ----*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_TRACKING_VIEWBOUNDS_H
#define ROTA_LIB_TRANSFORMS_TRACKING_VIEWBOUNDS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Value.h"

#include <unordered_map>

namespace rota::tracking {

/// The values of `AccessOperands` and `Axis` that depend only on the view.
struct ViewBounds {
  Value base, offset;
  SmallVector<Value> lowers, uppers, strides;
};

/// Builds each view's bounds once, just after its definition.
///
/// A subview may reach beyond its source, as long as nothing accesses that
/// part. So its bounds leave the part out.
class ViewBoundsCache {
public:
  /// `view` must be ranked and strided.
  ViewBounds get(Value view);

private:
  DenseMap<Value, ViewBounds> cache;
};

} // namespace rota::tracking

#endif // ROTA_LIB_TRANSFORMS_TRACKING_VIEWBOUNDS_H
