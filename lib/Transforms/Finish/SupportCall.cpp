//===- SupportCall.cpp - Calls to the support code ------------------------===//

#include "rota/Transforms/Finish/SupportCall.h"

#include "mlir/IR/BuiltinOps.h"

using namespace rota;

func::CallOp rota::createSupportCall(OpBuilder &builder, Location loc,
                                     StringRef name, TypeRange results,
                                     ValueRange arguments) {
  auto call = func::CallOp::create(builder, loc, name, results, arguments);
  auto module = call->getParentOfType<ModuleOp>();
  if (!module.lookupSymbol(name)) {
    auto moduleBuilder = OpBuilder::atBlockBegin(module.getBody());
    func::FuncOp::create(moduleBuilder, loc, name, call.getCalleeType())
        .setPrivate();
  }
  return call;
}
