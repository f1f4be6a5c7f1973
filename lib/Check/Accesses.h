//===- Accesses.h - The access tracker, as a check uses it ------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_ACCESSES_H
#define ROTA_LIB_CHECK_ACCESSES_H

#include "Blame/Attempt.h"
#include "rota/Check/Variation.h"

namespace rota {

/// Tracks the accesses of `state`, a form of the program's payload, on each of
/// `variations` from `current` on, and leaves `current` at the one that fails.
/// The attempt accuses the schedule only of a fault that the tracker has named.
Attempt trackAccesses(Engine &engine, const Program &program, ModuleOp state,
                      ArrayRef<Variation> variations, size_t &current);

} // namespace rota

#endif // ROTA_LIB_CHECK_ACCESSES_H
