//===- Factors.h - What tensor cores multiply -------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_TENSORCORES_FACTORS_H
#define ROTA_LIB_TRANSFORMS_TENSORCORES_FACTORS_H

#include "FragmentPlan.h"

namespace rota {

/// Finds the loops and the types of a contraction.
llvm::Expected<ProductPlan> matchFactors(const FragmentPlan &plan,
                                         linalg::LinalgOp op);

/// Completes that with the tiles to fetch, once the plan has the op's loops.
llvm::Error planFetches(FragmentPlan &plan, linalg::LinalgOp op,
                        ProductPlan &product);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_TENSORCORES_FACTORS_H
