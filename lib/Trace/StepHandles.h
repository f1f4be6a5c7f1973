//===- StepHandles.h - What a step takes and returns ------------*- C++ -*-===//

#ifndef ROTA_LIB_TRACE_STEPHANDLES_H
#define ROTA_LIB_TRACE_STEPHANDLES_H

#include "rota/Interpreter/StepHook.h"

namespace rota {

/// For each handle or param, the ops, values or attributes that it holds.
using HandleContents = SmallVector<SmallVector<transform::MappedValue>>;

/// Call this before the step has run, as it may consume its operands.
HandleContents getOperandContents(Step step);

/// Call this after the step has run. A result that it has not set is empty.
HandleContents getResultContents(Step step);

} // namespace rota

#endif // ROTA_LIB_TRACE_STEPHANDLES_H
