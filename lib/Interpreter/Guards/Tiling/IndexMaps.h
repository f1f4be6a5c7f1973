//===- IndexMaps.h - Maps that tiling does not preserve ---------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_TILING_INDEXMAPS_H
#define ROTA_LIB_INTERPRETER_GUARDS_TILING_INDEXMAPS_H

#include "Tiling.h"

namespace rota {

/// Computing the tiles costs more than most checks do, and few ops need them.
using TileSource = function_ref<SmallVector<SampleTile>()>;
using ProducerFilter = function_ref<bool(Operation *)>;

/// Refuses if one of the tiles of `op`'s iterations would access other elements
/// than `op` does. So would the producers that `isFused` accepts, and theirs.
llvm::Error checkIndexMaps(Operation *op, Scenario &scenario,
                           TileSource getTiles,
                           ProducerFilter isFused = nullptr);

/// Likewise, for the op that computes these tiles of `result`.
llvm::Error checkIndexMaps(OpResult result, Scenario &scenario,
                           TileSource getTiles, ProducerFilter isFused);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_TILING_INDEXMAPS_H
