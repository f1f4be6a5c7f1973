//===- TilingGuards.h - Guards of tiling, fusion and sizes ------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_TILING_TILINGGUARDS_H
#define ROTA_LIB_INTERPRETER_GUARDS_TILING_TILINGGUARDS_H

#include "../GuardSet.h"

namespace rota {

void addTileGuards(GuardSet &guards);
void addRegroupGuards(GuardSet &guards);
void addFusionGuards(GuardSet &guards);
void addNumberGuards(GuardSet &guards);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_TILING_TILINGGUARDS_H
