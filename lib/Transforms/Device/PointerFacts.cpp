//===- PointerFacts.cpp - What is known of a kernel's buffers -------------===//

#include "PointerFacts.h"

#include "rota/Dialect/TileMoveOps.h"
#include "rota/Target/KernelABI.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;

namespace {
/// The memory that a buffer is a view of.
struct Origin {
  enum Kind : uint8_t {
    Unknown,
    /// A memref of the caller, which may overlap its other memrefs.
    Shared,
    /// A temporary, a global, a result, or a tensor that nothing writes.
    Distinct
  };

  bool mayOverlap(const Origin &other) const {
    return kind == Unknown || other.kind == Unknown || id == other.id ||
           (kind == Shared && other.kind == Shared);
  }

  Kind kind = Unknown;
  const void *id = nullptr;
  /// Whether the view's base is still the origin's.
  bool keepsBase = true;
};
} // namespace

static Origin::Kind classify(BlockArgument argument,
                             const DenseSet<StringAttr> &called) {
  auto function = dyn_cast<func::FuncOp>(argument.getOwner()->getParentOp());
  if (!function || !argument.getOwner()->isEntryBlock() ||
      !function.isPublic() || called.contains(function.getNameAttr()))
    return Origin::Unknown;
  return function.getArgAttr(argument.getArgNumber(),
                             LLVM::LLVMDialect::getNoAliasAttrName())
             ? Origin::Distinct
             : Origin::Shared;
}

static Origin findOrigin(Value buffer, const DenseSet<StringAttr> &called) {
  Origin origin;
  while (auto view = buffer.getDefiningOp<ViewLikeOpInterface>()) {
    origin.keepsBase &= !isa<memref::ViewOp>(view);
    buffer = view.getViewSource();
  }
  origin.id = buffer.getAsOpaquePointer();
  if (auto argument = dyn_cast<BlockArgument>(buffer)) {
    origin.kind = classify(argument, called);
  } else if (auto global = buffer.getDefiningOp<memref::GetGlobalOp>()) {
    origin.kind = Origin::Distinct;
    origin.id = global.getNameAttr().getAsOpaquePointer();
  } else if (isa<memref::AllocOp, memref::AllocaOp, gpu::AllocOp>(
                 buffer.getDefiningOp())) {
    origin.kind = Origin::Distinct;
  }
  return origin;
}

PointerFacts::PointerFacts(ModuleOp host) {
  for (auto function : host.getOps<FunctionOpInterface>())
    if (auto uses = SymbolTable::getSymbolUses(function))
      for (const SymbolTable::SymbolUse &use : *uses)
        called.insert(use.getSymbolRef().getRootReference());
}

void PointerFacts::record(gpu::GPUFuncOp kernel,
                          ArrayRef<gpu::LaunchFuncOp> launches) const {
  BitVector aligned(kernel.getNumArguments(), !launches.empty());
  BitVector distinct = aligned;
  for (gpu::LaunchFuncOp launch : launches) {
    SmallVector<std::pair<size_t, Origin>> origins;
    for (auto [index, operand] : llvm::enumerate(launch.getKernelOperands()))
      if ((!getElementTypeOrSelf(operand).isIntOrIndexOrFloat() &&
           !operand.getDefiningOp<TensorMapOp>()) ||
          isa<BaseMemRefType>(operand.getType()))
        origins.emplace_back(index, findOrigin(operand, called));
    for (auto [index, origin] : origins) {
      if (origin.kind == Origin::Unknown || !origin.keepsBase)
        aligned.reset(index);
      for (auto [otherIndex, other] : origins)
        if (origin.kind == Origin::Unknown ||
            (otherIndex != index && origin.mayOverlap(other)))
          distinct.reset(index);
    }
  }

  Builder builder(kernel);
  for (auto [index, type] : llvm::enumerate(kernel.getArgumentTypes())) {
    if (!isa<MemRefType>(type))
      continue;
    StringRef align = LLVM::LLVMDialect::getAlignAttrName();
    if (aligned[index] && !kernel.getArgAttr(index, align))
      kernel.setArgAttr(index, align,
                        builder.getI64IntegerAttr(abi::kDeviceAlignment));
    if (distinct[index])
      kernel.setArgAttr(index, LLVM::LLVMDialect::getNoAliasAttrName(),
                        builder.getUnitAttr());
  }
}
