//===- Ptx.h - From the NVVM dialect to PTX ---------------------*- C++ -*-===//

#ifndef ROTA_TARGET_PTX_H
#define ROTA_TARGET_PTX_H

#include "Toolkit.h"

#include "mlir/IR/Operation.h"

namespace rota {

/// Returns self-contained PTX, of `version` times ten, for a `gpu.module`.
llvm::Expected<std::string> generatePtx(mlir::Operation *module,
                                        llvm::StringRef chip, int64_t version,
                                        const Toolkit &toolkit);

} // namespace rota

#endif // ROTA_TARGET_PTX_H
