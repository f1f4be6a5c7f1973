//===- ListenerCalls.cpp - Calls from a kernel to this process ------------===//

#include "ListenerCalls.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace rota;
using namespace rota::tracking;

template <typename T>
static Value buildAddress(ImplicitLocOpBuilder &b, T *pointer) {
  Value bits = arith::ConstantIntOp::create(
      b, reinterpret_cast<intptr_t>(pointer), /*width=*/64);
  return LLVM::IntToPtrOp::create(b, b.getType<LLVM::LLVMPointerType>(), bits);
}

/// A function of a site and its operands, which passes those on in an array.
func::FuncOp ListenerCalls::createRelay(size_t operandCount) {
  ImplicitLocOpBuilder b(symbols.getOp()->getLoc(),
                         symbols.getOp()->getContext());
  Type pointer = b.getType<LLVM::LLVMPointerType>(), word = b.getI64Type();
  SmallVector<Type> inputs = {pointer};
  inputs.append(operandCount, b.getIndexType());
  auto relay =
      func::FuncOp::create(b, "tracking.relay", b.getFunctionType(inputs, {}));
  relay.setPrivate();
  relay.setNoInline(true);
  relay->setAttr("passthrough", b.getStrArrayAttr({"cold"}));
  symbols.insert(relay);

  b.setInsertionPointToStart(relay.addEntryBlock());
  Value array =
      LLVM::AllocaOp::create(b, pointer, word,
                             arith::ConstantIntOp::create(
                                 b, word, static_cast<int64_t>(operandCount)));
  for (auto [index, operand] :
       llvm::enumerate(relay.getArguments().drop_front()))
    LLVM::StoreOp::create(
        b, arith::IndexCastOp::create(b, word, operand),
        LLVM::GEPOp::create(b, pointer, word, array,
                            LLVM::GEPArg(static_cast<int32_t>(index))));
  auto call = LLVM::CallOp::create(
      b,
      LLVM::LLVMFunctionType::get(b.getI1Type(), {pointer, pointer, pointer}),
      ValueRange{buildAddress(b, listener.function),
                 buildAddress(b, listener.context), relay.getArgument(0),
                 array});
  cf::AssertOp::create(b, call.getResult(), "stopped");
  func::ReturnOp::create(b);
  return relay;
}

void ListenerCalls::buildCall(ImplicitLocOpBuilder &builder, Site &site,
                              ArrayRef<Value> operands) {
  SmallVector<Value> passed;
  for (Value operand : operands) {
    site.operands.push_back(getConstantIntValue(operand));
    if (!site.operands.back())
      passed.push_back(operand);
  }
  func::FuncOp &relay = relays[passed.size()];
  if (!relay)
    relay = createRelay(passed.size());
  passed.insert(passed.begin(), buildAddress(builder, &site));
  func::CallOp::create(builder, relay, passed);
}

Value ListenerCalls::buildHasAllowance(ImplicitLocOpBuilder &builder,
                                       const Site &site) {
  Type word = builder.getI64Type();
  Value allowance = LLVM::LoadOp::create(
      builder, word, buildAddress(builder, &site.allowance));
  return arith::CmpIOp::create(builder, arith::CmpIPredicate::sgt, allowance,
                               arith::ConstantIntOp::create(builder, word, 0));
}
