//===- LocalBuffers.h - Buffers that die in their block ---------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_LOCALBUFFERS_H
#define ROTA_TRANSFORMS_FINISH_LOCALBUFFERS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/BuiltinOps.h"

namespace rota {

/// A buffer of which no alias leaves the block that allocates it.
struct LocalBuffer {
  /// A `memref.alloc` or a `memref.alloca`.
  Operation *allocation = nullptr;
  /// The op in that block that frees it, or null.
  memref::DeallocOp dealloc;
  /// The last op in that block that uses it, directly or in a region.
  Operation *lastUser = nullptr;
};

/// Returns the local buffers of `module`, in program order.
SmallVector<LocalBuffer> findLocalBuffers(ModuleOp module);

/// Whether the buffer of `allocation` dies in its own block, or in the one that
/// holds the branches around it.
bool diesAfterBranches(Operation *allocation,
                       const BufferViewFlowAnalysis &views);

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_LOCALBUFFERS_H
