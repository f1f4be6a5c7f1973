//===- Neighbors.h - The relayouts around a computation ---------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_LAYOUT_NEIGHBORS_H
#define ROTA_TRANSFORMS_LAYOUT_NEIGHBORS_H

#include "rota/Support/LLVM.h"

#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "llvm/ADT/SetVector.h"

namespace rota {

/// Adds the values at which the chains that lead to operands of `op` start.
void findChainStarts(DestinationStyleOpInterface op, SetVector<Value> &starts);

/// The end of the chain that alone takes the result of `op`, directly or after
/// elementwise work. Null if there is none, or if another relayout goes on from
/// there.
Value findChainEnd(DestinationStyleOpInterface op);

/// Adds the gathers and the scatter that `op` can do tile by tile along with
/// its own work, the ops that they need beside them, and the fills of all
/// these.
void findNeighbors(DestinationStyleOpInterface op, SetVector<Operation *> &ops);

} // namespace rota

#endif // ROTA_TRANSFORMS_LAYOUT_NEIGHBORS_H
