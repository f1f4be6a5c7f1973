//===- Passes.td - Rota's passes ---------------------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMS_PASSES_TD
#define ROTA_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def FuseAndHoistPass : Pass<"rota-fuse-and-hoist"> {
  let summary = "Fuse foralls, and hoist them out of serial loops";
  let description = [{
    Does what the schedule `fuse-and-hoist` does, for the module's target.
  }];
  let options = [
    Option<"maxRecompute", "max-recompute", "int64_t", "64",
           "How many times over an op's work may be done, or 0 for any">,
    Option<"explain", "explain", "bool", "false",
           "Say why each rewrite that is left is refused">,
    ListOption<"skip", "skip", "std::string", "The rewrites to leave out">
  ];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect",
    "mlir::scf::SCFDialect", "mlir::tensor::TensorDialect", "rota::RotaDialect"
  ];
}

class CombineLayoutsPass<string side>
    : Pass<"rota-combine-" # side # "-layouts"> {
  let description = "Does what `transform.rota.combine_" # side #
                    "_layouts` does.";
  let options = [
    Option<"anywhere", "anywhere", "bool", "false",
           "Fold the chains between computations too">
  ];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect",
    "mlir::tensor::TensorDialect", "rota::RotaDialect"
  ];
}

def CombineSourceLayoutsPass : CombineLayoutsPass<"source"> {
  let summary = "Fold each chain of relayout ops on a source into one gather";
}

def CombineResultLayoutsPass : CombineLayoutsPass<"result"> {
  let summary = "Fold each chain of relayout ops before a result into one scatter";
}

def LowerRelayoutsPass : Pass<"rota-lower-relayouts"> {
  let summary = "Turn gathers and scatters on buffers into loops";
  let description = [{
    Each becomes a nest of `scf.for` that moves one element at a time.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::memref::MemRefDialect",
    "mlir::scf::SCFDialect"
  ];
}

def LowerStreamsPass : Pass<"rota-lower-streams", "mlir::ModuleOp"> {
  let summary = "Turn `rota.stream` into calls to the support code";
  let description = [{
    A function that streams gets 72 KiB of stack for the ends of lines that wait.
    A stream between buffers that are no plain arrays becomes a `memref.copy`.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::func::FuncDialect",
    "mlir::LLVM::LLVMDialect", "mlir::memref::MemRefDialect"
  ];
}

def AllowNegativeStridesPass : Pass<"rota-allow-negative-strides"> {
  let summary = "Withdraw the promise that an address only goes up";
  let description = [{
    Stock lowering marks the arithmetic of each load and store `nuw`, which a
    negative stride breaks, and LLVM then drops the access. This pass removes
    the mark wherever such a stride is a constant.
  }];
}

def DecomposeTensorOpsPass
    : Pass<"rota-decompose-tensor-ops", "mlir::ModuleOp"> {
  let summary = "Rewrite ops that have no buffer form or no loop form";
  let description = [{
    Turns softmax, the Winograd transforms, pack, unpack, gather, scatter,
    concat and bitcast into structured ops and loops. A large splat constant
    becomes a fill, so that it takes no room in the kernel's file. Affine
    control flow and `scf.parallel` that carry tensors become `scf.for`.
    Diagnoses an op that still cannot be bufferized.
  }];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect",
    "mlir::bufferization::BufferizationDialect", "mlir::linalg::LinalgDialect",
    "mlir::math::MathDialect", "mlir::memref::MemRefDialect",
    "mlir::scf::SCFDialect", "mlir::tensor::TensorDialect",
    "mlir::vector::VectorDialect"
  ];
}

def RaiseOpenMPLoopsPass : Pass<"rota-raise-openmp-loops"> {
  let summary = "Turn OpenMP loops into threaded foralls";
  let description = [{
    Takes what `convert-scf-to-openmp` makes of a loop with no reduction, and
    diagnoses any other `omp.parallel`. The number of threads is the kernel's,
    whatever the op asks for.
  }];
  let dependentDialects = ["mlir::scf::SCFDialect", "rota::RotaDialect"];
}

def OutlineThreadedLoopsPass
    : Pass<"rota-outline-threaded-loops", "mlir::ModuleOp"> {
  let summary = "Move each threaded forall into a function over a range";
  let description = [{
    Each outermost `scf.forall` on buffers that is mapped to `#rota.threads`
    becomes a call of a function that runs the iterations from its first
    argument up to its second. The call is right as it stands; the code
    generator divides its range among threads. `rota.num_threads` becomes a
    call to the kernel's support code.
  }];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect",
    "mlir::func::FuncDialect", "mlir::scf::SCFDialect"
  ];
}

def LowerVectorsPass : Pass<"rota-lower-vectors"> {
  let summary = "Reduce vector ops to those that convert to LLVM";
  let description = [{
    Lowers masks, contractions, reductions, scans and memory accesses of any
    rank and layout.
  }];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect",
    "mlir::memref::MemRefDialect", "mlir::scf::SCFDialect",
    "mlir::ub::UBDialect", "mlir::vector::VectorDialect"
  ];
}

def WidenNarrowAccessesPass : Pass<"rota-widen-narrow-accesses"> {
  let summary = "Access vectors of `i1` or `i4` as one byte an element";
  let description = [{
    The cast to a buffer of bytes hides the access from alias analysis, so this
    runs once buffers have been placed and freed.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect"];
}

def HoistAllocationsPass : Pass<"rota-hoist-allocations", "mlir::ModuleOp"> {
  let summary = "Move temporary buffers to the stack or out of loops";
  let description = [{
    A small buffer of static size moves to its function's stack frame. Any
    other moves to the heap, above the outermost serial loop in which its size
    has a bound. Both kinds are aligned to 64 bytes. A buffer that outlives its
    block stays where it is. A `memref.alloca_scope` that is left with no
    allocation is inlined.

    For a GPU target the heap is device memory, and the stack takes only buffers
    that nothing but the host's own loads and stores use.
  }];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect"
  ];
}

def PlanBuffersPass : Pass<"rota-plan-buffers", "mlir::ModuleOp"> {
  let summary = "Make a function's temporaries share one buffer";
  let description = [{
    Takes the heap buffers that a function's first block allocates and frees,
    and whose sizes follow from its arguments. Those that are never live together
    get the same place. Does nothing for a GPU target.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect"];
}

def DeallocateBuffersPass : Pass<"rota-deallocate-buffers", "mlir::ModuleOp"> {
  let summary = "Free buffers after their last use";
  let description = [{
    Unlike the stock pipeline, accepts IR that already frees some buffers. It
    falls back on that pipeline only for buffers that outlive their block. What
    neither can free lives until the kernel returns.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::bufferization::BufferizationDialect",
    "mlir::func::FuncDialect", "mlir::memref::MemRefDialect",
    "mlir::scf::SCFDialect"
  ];
}

def GuardAllocationsPass : Pass<"rota-guard-allocations", "mlir::ModuleOp"> {
  let summary = "Fail an allocation whose size in bytes overflows";
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::func::FuncDialect",
    "mlir::scf::SCFDialect"
  ];
}

def ExpandStridedCopiesPass : Pass<"rota-expand-strided-copies"> {
  let summary = "Turn each `memref.copy` that is no `memcpy` into loops or a vector";
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::scf::SCFDialect",
    "mlir::vector::VectorDialect"
  ];
}

def LowerControlFlowPass : Pass<"rota-lower-control-flow"> {
  let summary = "Turn `scf` ops into branches";
  let description = [{
    Does what `convert-scf-to-cf` does, whose time and memory grow with the
    square of the number of loops and conditions in a block.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect",
                           "mlir::cf::ControlFlowDialect"];
}

def LowerExpansionsPass : Pass<"rota-lower-expansions"> {
  let summary = "Turn each dynamic `memref.expand_shape` into a cast";
  let description = [{
    Unlike `expand-strided-metadata`, takes the sizes from the op's output
    shape. So a dimension may expand into several dynamic ones, or empty ones.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect"];
}

def LowerMathPass : Pass<"rota-lower-math", "mlir::ModuleOp"> {
  let summary = "Lower the math ops that LLVM lacks, or computes imprecisely";
  let options = [
    Option<"usesLibm", "libm", "bool", "true",
           "Call the C math library; a GPU's kernels have libdevice instead">
  ];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::func::FuncDialect",
    "mlir::LLVM::LLVMDialect", "mlir::vector::VectorDialect"
  ];
}

def UseOneStreamPass : Pass<"rota-use-one-stream"> {
  let summary = "Drop async tokens, and turn `gpu` memory ops into plain ones";
  let description = [{
    A call queues all its work on the caller's stream, in program order. So
    `gpu.wait` goes, and `gpu.alloc`, `gpu.dealloc`, `gpu.memcpy` and
    `gpu.memset` become their `memref` and `linalg` forms.
  }];
  let dependentDialects = [
    "mlir::linalg::LinalgDialect", "mlir::memref::MemRefDialect",
    "mlir::ub::UBDialect"
  ];
}

def LowerGpuOpsPass : Pass<"rota-lower-gpu-ops", "mlir::ModuleOp"> {
  let summary = "Lower the kernel ops that the conversion to NVVM lacks";
  let description = [{
    In each `gpu.module`, turns dynamic shared memory into an external array,
    subgroup ops into shuffles and arithmetic, copies into structured ops, and
    the names of memory spaces into NVIDIA's numbers.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::index::IndexDialect",
    "mlir::linalg::LinalgDialect", "mlir::memref::MemRefDialect",
    "mlir::vector::VectorDialect"
  ];
}

def PlaceKernelBuffersPass
    : Pass<"rota-place-kernel-buffers", "mlir::ModuleOp"> {
  let summary = "Give each allocation in a `gpu.module` a fixed place";
  let description = [{
    A workgroup buffer becomes a shared variable, and any other a part of the
    thread's frame. Diagnoses a buffer whose size has no constant bound, or that
    outlives an iteration: kernels never use the heap.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect"];
}

def FlattenKernelArgumentsPass : Pass<"rota-flatten-kernel-arguments"> {
  let summary = "Pass a kernel's buffers as one pointer and their dynamic sizes";
  let description = [{
    A buffer of dynamic layout becomes a base of rank 0, followed by its offset,
    sizes and strides where its type does not give them. The strides of a dense
    buffer are computed in the kernel.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::memref::MemRefDialect"
  ];
}

def LowerLaunchesPass : Pass<"rota-lower-launches", "mlir::ModuleOp"> {
  let summary = "Turn each `gpu.launch_func` into a call to the support code";
  let description = [{
    Each `gpu.binary` becomes a constant. Diagnoses a launch whose module has no
    cubin.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::func::FuncDialect", "mlir::LLVM::LLVMDialect"
  ];
}

def VerifyLoweredPass : Pass<"rota-verify-lowered", "mlir::ModuleOp"> {
  let summary = "Diagnose what keeps a module from becoming a kernel";
  let description = [{
    Reports ops outside the LLVM dialect, ops for which LLVM has no correct and
    self-contained code, and uses of symbols that neither the module, the C
    library nor the kernel's support code defines.
  }];
}

#endif // ROTA_TRANSFORMS_PASSES_TD
