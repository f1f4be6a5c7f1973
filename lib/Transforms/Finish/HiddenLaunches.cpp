//===- HiddenLaunches.cpp - Launches that look like calls -----------------===//

#include "HiddenLaunches.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace rota;

HiddenLaunches::HiddenLaunches(ModuleOp module) : module(module) {
  SymbolTable symbols(module);
  module.walk([&](gpu::LaunchFuncOp launch) {
    OpBuilder builder(launch);
    auto standIn = func::FuncOp::create(
        launch.getLoc(), "rota.launch." + std::to_string(launches.size()),
        builder.getFunctionType(launch->getOperandTypes(),
                                launch->getResultTypes()));
    standIn.setPrivate();
    launches[symbols.insert(standIn)] = launch;
    standIns.push_back(standIn);
    launch->replaceAllUsesWith(func::CallOp::create(
        builder, launch.getLoc(), standIn, launch->getOperands()));
    launch->remove();
    launch->dropAllReferences();
  });
}

HiddenLaunches::~HiddenLaunches() {
  module.walk([&](func::CallOp call) {
    auto found = launches.find(call.getCalleeAttr().getAttr());
    if (found == launches.end())
      return;
    IRRewriter rewriter(call);
    found->second->setOperands(call.getOperands());
    rewriter.replaceOp(call, rewriter.insert(found->second));
    launches.erase(found);
  });
  // These were in code that has turned out to be dead.
  for (Operation *launch : launches.values())
    launch->destroy();
  for (Operation *standIn : standIns)
    standIn->erase();
}
