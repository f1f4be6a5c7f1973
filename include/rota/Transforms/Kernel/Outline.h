//===- Outline.h - A kernel's ops, shapes and types -------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_KERNEL_OUTLINE_H
#define ROTA_TRANSFORMS_KERNEL_OUTLINE_H

#include "rota/Support/LLVM.h"

#include <string>
#include <vector>

namespace mlir {
class Operation;
} // namespace mlir

namespace rota {

/// A line for each op of a kernel or a function that does work. It leaves out
/// names, locations and the values of constants, on which speed seldom depends.
///
/// Tuned schedules hold these lines, so their spelling must never change.
std::vector<std::string> getOutline(Operation *kernel);

} // namespace rota

#endif // ROTA_TRANSFORMS_KERNEL_OUTLINE_H
