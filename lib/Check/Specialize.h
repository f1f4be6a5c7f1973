//===- Specialize.h - A payload at the sizes of one call --------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_SPECIALIZE_H
#define ROTA_LIB_CHECK_SPECIALIZE_H

#include "rota/Check/Program.h"

namespace rota {

/// Returns a copy of the unscheduled payload with only the program's function
/// and what that uses.
OwningOpRef<ModuleOp> isolate(const Program &program);

/// Returns such a copy in which calls are inlined, and
/// the shapes and integer scalars of `arguments` are constants wherever they
/// can be followed. The function keeps its name and takes the same arguments.
OwningOpRef<ModuleOp> specialize(const Program &program,
                                 ArrayRef<Tensor> arguments);

} // namespace rota

#endif // ROTA_LIB_CHECK_SPECIALIZE_H
