//===- KernelArguments.cpp - How a buffer reaches a kernel ----------------===//
//
// A stock descriptor has two pointers, so neither can be `noalias`. It also
// passes the strides of a dense buffer, which hides what they are multiples of.
//
//===----------------------------------------------------------------------===//

#include "KernelArguments.h"

#include "rota/Transforms/Finish/DenseView.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace rota {
#define GEN_PASS_DEF_FLATTENKERNELARGUMENTSPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

/// The offset, the sizes and the strides.
static SmallVector<int64_t> getParts(MemRefType type) {
  auto [strides, offset] = type.getStridesAndOffset();
  SmallVector<int64_t> parts = {offset};
  llvm::append_range(parts, type.getShape());
  llvm::append_range(parts, strides);
  return parts;
}

SmallVector<bool> rota::getPassedParts(MemRefType type) {
  SmallVector<bool> passed =
      llvm::map_to_vector(getParts(type), ShapedType::isDynamic);
  if (type.getLayout().isIdentity())
    std::fill(passed.end() - type.getRank(), passed.end(), false);
  return passed;
}

Type rota::getPassedType(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector || !vector.getElementType().isInteger() ||
      vector.getElementTypeBitWidth() >= 8)
    return type;
  return vector.clone(IntegerType::get(type.getContext(), 8));
}

static void widen(gpu::GPUFuncOp kernel, BlockArgument argument) {
  Type type = argument.getType(), passed = getPassedType(type);
  if (passed == type)
    return;
  unsigned original = argument.getArgNumber();
  (void)kernel.insertArgument(original + 1, passed, nullptr, argument.getLoc());
  auto builder = OpBuilder::atBlockBegin(&kernel.front());
  argument.replaceAllUsesWith(arith::TruncIOp::create(
      builder, argument.getLoc(), type, kernel.getArgument(original + 1)));
  (void)kernel.eraseArgument(original);
}

static void flatten(gpu::GPUFuncOp kernel, BlockArgument argument) {
  auto type = dyn_cast<MemRefType>(argument.getType());
  if (!type || !type.isStrided() ||
      !llvm::is_contained(getPassedParts(type), true))
    return;
  auto builder = OpBuilder::atBlockBegin(&kernel.front());
  Location loc = argument.getLoc();
  unsigned original = argument.getArgNumber(), last = original;
  auto addArgument = [&](Type added, DictionaryAttr attributes) {
    (void)kernel.insertArgument(++last, added, attributes, loc);
    return kernel.getArgument(last);
  };

  Value base = addArgument(MemRefType::get({}, type.getElementType(),
                                           AffineMap(), type.getMemorySpace()),
                           kernel.getArgAttrDict(original));
  SmallVector<OpFoldResult> parts;
  for (auto [known, isPassed] :
       llvm::zip_equal(getParts(type), getPassedParts(type)))
    parts.push_back(isPassed ? addArgument(builder.getIndexType(), nullptr)
                             : OpFoldResult(builder.getIndexAttr(known)));

  auto sizes = ArrayRef(parts).slice(1, type.getRank());
  auto strides = ArrayRef(parts).take_back(type.getRank());
  argument.replaceAllUsesWith(
      type.getLayout().isIdentity()
          ? createDenseView(builder, loc, base, type, sizes)
          : memref::ReinterpretCastOp::create(builder, loc, type, base,
                                              parts.front(), sizes, strides));
  (void)kernel.eraseArgument(original);
}

namespace {
struct FlattenKernelArguments
    : rota::impl::FlattenKernelArgumentsPassBase<FlattenKernelArguments> {
  void runOnOperation() override {
    getOperation()->walk([](gpu::GPUFuncOp function) {
      if (!function.isKernel())
        return;
      for (unsigned index :
           llvm::reverse(llvm::seq(function.getNumArguments()))) {
        widen(function, function.getArgument(index));
        flatten(function, function.getArgument(index));
      }
    });
  }
};
} // namespace
