//===- DroppedDims.h - Unit dimensions as a reshape -------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_DROPPEDDIMS_H
#define ROTA_TRANSFORMS_DROPPEDDIMS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"
#include "llvm/ADT/SmallBitVector.h"

namespace rota {

/// A dropped dimension joins the next one that is kept, or else the last.
inline SmallVector<ReassociationIndices>
groupDroppedDims(const llvm::SmallBitVector &droppedDims) {
  SmallVector<ReassociationIndices> groups(droppedDims.size() -
                                           droppedDims.count());
  size_t group = 0;
  for (int64_t dim :
       llvm::seq<int64_t>(groups.empty() ? 0 : droppedDims.size())) {
    groups[std::min(group, groups.size() - 1)].push_back(dim);
    group += droppedDims.test(dim) ? 0 : 1;
  }
  return groups;
}

} // namespace rota

#endif // ROTA_TRANSFORMS_DROPPEDDIMS_H
