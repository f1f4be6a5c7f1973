//===- ExactLoads.h - Loads that read what they say, and when ---*- C++ -*-===//

#ifndef ROTA_TARGET_EXACTLOADS_H
#define ROTA_TARGET_EXACTLOADS_H

#include "llvm/IR/Function.h"

namespace rota {

/// Keeps LLVM's NVPTX back end from delaying a vector's load, and from reading
/// past its end. Must follow all optimization.
void keepLoadsExact(llvm::Function &function);

} // namespace rota

#endif // ROTA_TARGET_EXACTLOADS_H
