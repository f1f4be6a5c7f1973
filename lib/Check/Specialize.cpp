//===- Specialize.cpp - A payload at the sizes of one call ----------------===//

#include "Specialize.h"

#include "rota/Transforms/Finish/AmbiguousSlices.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

using namespace rota;

static void fixArgument(OpBuilder &builder, BlockArgument argument,
                        const Tensor &value) {
  Type type = argument.getType();
  Location location = argument.getLoc();
  if (type.isSignlessIntOrIndex()) {
    auto number = static_cast<int64_t>(value.get(0));
    argument.replaceAllUsesWith(arith::ConstantOp::create(
        builder, location, builder.getIntegerAttr(type, number)));
    return;
  }

  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped || shaped.hasStaticShape())
    return;
  argument.setType(shaped.clone(ArrayRef(value.getShape())));
  Operation *cast =
      isa<TensorType>(type)
          ? tensor::CastOp::create(builder, location, type, argument)
          : memref::CastOp::create(builder, location, type, argument)
                .getOperation();
  argument.replaceAllUsesExcept(cast->getResult(0), cast);
}

OwningOpRef<ModuleOp> rota::isolate(const Program &program) {
  OwningOpRef<ModuleOp> module = program.origin.before.get().clone();
  for (auto symbol : module->getOps<SymbolOpInterface>())
    symbol.setPrivate();
  module->lookupSymbol<func::FuncOp>(program.getSignature().name).setPublic();
  PassManager passes(module->getContext());
  passes.addPass(createSymbolDCEPass());
  if (failed(passes.run(*module)))
    return program.origin.before.get().clone();
  return module;
}

OwningOpRef<ModuleOp> rota::specialize(const Program &program,
                                       ArrayRef<Tensor> arguments) {
  OwningOpRef<ModuleOp> module = isolate(program);
  MLIRContext *context = module->getContext();
  context->loadDialect<arith::ArithDialect, memref::MemRefDialect,
                       tensor::TensorDialect>();

  auto function =
      module->lookupSymbol<func::FuncOp>(program.getSignature().name);
  auto builder = OpBuilder::atBlockBegin(&function.front());
  for (auto [argument, value] :
       llvm::zip_equal(function.getArguments(), arguments))
    fixArgument(builder, argument, value);
  function.setType(builder.getFunctionType(function.front().getArgumentTypes(),
                                           function.getResultTypes()));

  splitAmbiguousSlices(*module, /*sizesMayFold=*/true);
  PassManager passes(context);
  passes.addPass(createInlinerPass());
  passes.addPass(createCanonicalizerPass());
  passes.addPass(memref::createResolveRankedShapeTypeResultDimsPass());
  passes.addPass(createCanonicalizerPass());
  // Constant sizes may make code invalid that this call never reaches, and a
  // function that calls itself needs its old type.
  ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
  if (failed(passes.run(*module)))
    return isolate(program);
  return module;
}
