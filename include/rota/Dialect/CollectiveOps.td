//===- CollectiveOps.td - Tensors filled together ---------*- tablegen -*-===//

#ifndef ROTA_DIALECT_COLLECTIVEOPS_TD
#define ROTA_DIALECT_COLLECTIVEOPS_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "rota/Dialect/RotaDialect.td"

def Rota_CollectiveOp : Op<Rota_Dialect, "collective",
    [AttrSizedOperandSegments, AutomaticAllocationScope, RecursiveMemoryEffects,
     SingleBlockImplicitTerminator<"InParallelOp">,
     DeclareOpInterfaceMethods<LoopLikeOpInterface,
       ["getLoopInductionVars", "getLoopLowerBounds", "getLoopSteps",
        "getLoopUpperBounds"]>,
     DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
     DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface,
       ["reifyResultShapes"]>]> {
  let summary = "Tensors that the workers of the loop around it fill together";
  let description = [{
    Its results are those of an `scf.forall` whose induction variables run from
    0 up to the counts. A count of 0 or less leaves the inits as they are.

    It differs in who does the work. In a loop mapped to threads or lanes, the
    iterations are dealt to all threads of the team, with the last dimension
    varying fastest, and each thread then sees every write. Wherever the
    workers might disagree on what the op computes, each runs all iterations
    for itself, as on a CPU. The values are the same either way.

    The op owns a new buffer for each result. An init is only read, and is not
    copied if its contents are undefined. A worker that writes to a result gets
    a copy of its own.

    The op's only effect is to allocate its results. So it is neither merged
    nor moved out of its loop, and it is erased when it has no use.

    ```mlir
    %tile = rota.collective (%i) in (16) shared_outs(%dest = %empty) -> (tensor<64xf32>) {
      %at = affine.apply affine_map<(i) -> (i * 4)>(%i)
      %run = tensor.extract_slice %x[%at] [4] [1] : tensor<64xf32> to tensor<4xf32>
      rota.in_parallel {
        tensor.parallel_insert_slice %run into %dest[%at] [4] [1] : tensor<4xf32> into tensor<64xf32>
      }
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$dynamicCounts,
                       DenseI64ArrayAttr:$staticCounts,
                       Variadic<AnyRankedTensor>:$outputs);
  let results = (outs Variadic<AnyRankedTensor>:$results);
  let regions = (region SizedRegion<1>:$region);

  let skipDefaultBuilders = 1;
  let builders = [
    // The body holds only an empty terminator.
    OpBuilder<(ins "::llvm::ArrayRef<::mlir::OpFoldResult>":$counts,
                   "::mlir::ValueRange":$inits)>
  ];
  let hasCanonicalizer = 1;
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasRegionVerifier = 1;

  let extraClassDeclaration = [{
    unsigned getRank() { return getStaticCounts().size(); }
    ::llvm::SmallVector<::mlir::OpFoldResult> getMixedCounts();

    ::mlir::Block::BlockArgListType getInductionVars() {
      return getBody()->getArguments().take_front(getRank());
    }
    /// Not those of the loop interface, since no iteration hands a value on.
    ::mlir::OperandRange getInits() { return getOutputs(); }
    /// What stands for each result in the body.
    ::mlir::Block::BlockArgListType getRegionOutArgs() {
      return getBody()->getArguments().drop_front(getRank());
    }
    /// The init of a result, or of the argument that stands for one.
    ::mlir::Value getTiedInit(::mlir::Value value);

    InParallelOp getTerminator();
  }];
}

def Rota_InParallelOp : Op<Rota_Dialect, "in_parallel",
    [HasParent<"CollectiveOp">, NoRegionArguments, Pure, Terminator,
     DeclareOpInterfaceMethods<InParallelOpInterface>]
    # GraphRegionNoTerminator.traits> {
  let summary = "Holds the inserts of one iteration of a collective";
  let description = [{
    Each op in it is a `tensor.parallel_insert_slice` into one of the
    collective's `shared_outs`.
  }];
  let regions = (region SizedRegion<1>:$region);

  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins), [{ $_state.addRegion()->emplaceBlock(); }]>];
  let assemblyFormat = "$region attr-dict";

  let extraClassDeclaration = [{
    ::llvm::iterator_range<::mlir::Block::iterator> getYieldingOps();
    ::mlir::OpResult getParentResult(int64_t index);
  }];
}

#endif // ROTA_DIALECT_COLLECTIVEOPS_TD
