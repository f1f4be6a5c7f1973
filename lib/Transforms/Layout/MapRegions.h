//===- MapRegions.h - Index maps as regions ---------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_LAYOUT_MAPREGIONS_H
#define ROTA_LIB_TRANSFORMS_LAYOUT_MAPREGIONS_H

#include "IndexMap.h"

namespace rota {

/// Whether `op` is a gather or a scatter whose region can be read as formulas.
bool hasReadableMap(Operation *op);

/// What that region chooses for the element at `position`.
Cases readCases(IndexAlgebra &algebra, Operation *op,
                ArrayRef<IndexExpr> position);

/// A constant as its attribute, so that equal ones compare equal.
OpFoldResult getPadding(Value scalar);

/// Builds a gather into `dest`, in which `coordinates` are the index.
Operation *buildGather(OpBuilder &builder, Location loc,
                       const IndexAlgebra &algebra,
                       ArrayRef<IndexExpr> coordinates, const Cases &cases,
                       Value dest);

/// Likewise. Each case that has a target goes to `dest`.
Operation *buildScatter(OpBuilder &builder, Location loc,
                        const IndexAlgebra &algebra,
                        ArrayRef<IndexExpr> coordinates, const Cases &cases,
                        Value input, Value dest);

/// A `tensor.empty` of `type`, whose dynamic sizes are among `sizes`.
Value buildEmpty(OpBuilder &builder, Location loc, const IndexAlgebra &algebra,
                 Type type, ArrayRef<IndexExpr> sizes);

/// The static shape of a tensor of `sizes`.
SmallVector<int64_t> getShape(ArrayRef<IndexExpr> sizes);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_LAYOUT_MAPREGIONS_H
