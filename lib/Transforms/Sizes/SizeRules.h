//===- SizeRules.h - What each op does to sizes -----------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_SIZES_SIZERULES_H
#define ROTA_TRANSFORMS_SIZES_SIZERULES_H

#include "SizeBuilder.h"

namespace rota {

/// Sets the facts of the results of `op`, which is no control flow, and checks
/// that its operands' sizes agree.
void applySizeRule(SizeBuilder &builder, Operation *op);

/// If `op` reads or writes one element, checks that it lies in bounds.
void checkElementAccess(SizeBuilder &builder, Operation *op);

} // namespace rota

#endif // ROTA_TRANSFORMS_SIZES_SIZERULES_H
