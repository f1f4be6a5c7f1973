//===- Members.h - The ops that make up a relayout --------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_LAYOUT_MEMBERS_H
#define ROTA_LIB_TRANSFORMS_LAYOUT_MEMBERS_H

#include "rota/Transforms/Indices/IndexAlgebra.h"

#include "llvm/ADT/SetVector.h"

namespace rota {

/// Whether `op` is a linalg op on tensors that computes each element of its
/// result on its own, with ops that take vectors and that never trap.
bool isElementwise(Operation *op);

bool canBeRoot(Operation *op);

/// The root, and then the producers that join it, from the last to the first.
SetVector<Operation *> findMembers(IndexAlgebra &algebra, Operation *root);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_LAYOUT_MEMBERS_H
