//===- Multiply.h - The matrix instructions ---------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_TENSORCORES_MULTIPLY_H
#define ROTA_LIB_TRANSFORMS_TENSORCORES_MULTIPLY_H

#include "Lanes.h"

namespace rota {

/// A factor: a `rota.fetch_tile`, or else fragments whose padding is zeros.
struct FactorSource {
  Value tile;
  Fragments fragments;
};

/// Adds the product to `sums`. `loops` are those of its op.
void multiply(ThreadCode &code, const Lanes &lanes, const ProductPlan &product,
              ArrayRef<Side> loops, const FactorSource &left,
              const FactorSource &right, Fragments &sums);

/// The same for two fetched tiles of f32, without the tensor cores.
void multiplyExactly(ThreadCode &code, const Lanes &lanes,
                     const ProductPlan &product, ArrayRef<Side> loops,
                     Value left, Value right, Fragments &sums);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_TENSORCORES_MULTIPLY_H
