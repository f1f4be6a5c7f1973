//===- ParallelCalls.cpp - Runs outlined loops on threads -----------------===//

#include "ParallelCalls.h"

#include "NoAlias.h"
#include "SupportCode.h"
#include "rota/Target/KernelABI.h"

using namespace llvm;

/// The parameters that bound a parallel function's range.
static constexpr unsigned kNumBounds = 2;

/// Replaces `call` with one to the support code, which gets the other arguments
/// in a struct, and a function that unpacks them.
static void fork(CallInst &call) {
  Function *callee = call.getCalledFunction();
  IRBuilder<> builder(&call.getFunction()->getEntryBlock().front());
  auto *capturesType = StructType::get(
      call.getContext(),
      callee->getFunctionType()->params().drop_front(kNumBounds));
  Value *captures = builder.CreateAlloca(capturesType);

  Type *bound = builder.getInt64Ty();
  Function *thunk = Function::Create(
      FunctionType::get(builder.getVoidTy(), {bound, bound, builder.getPtrTy()},
                        /*isVarArg=*/false),
      Function::InternalLinkage, callee->getName() + ".share",
      call.getModule());
  IRBuilder<> inThunk(BasicBlock::Create(call.getContext(), "", thunk));
  SmallVector<Value *> arguments = {thunk->getArg(0), thunk->getArg(1)};

  builder.SetInsertPoint(&call);
  for (auto [field, argument] :
       enumerate(drop_begin(call.args(), kNumBounds))) {
    Value *value = argument.get();
    if (callee->getArg(argument.getOperandNo())->use_empty())
      value = Constant::getNullValue(value->getType());
    if (!isa<Constant>(value)) {
      builder.CreateStore(
          value, builder.CreateStructGEP(capturesType, captures, field));
      value = inThunk.CreateLoad(
          value->getType(),
          inThunk.CreateStructGEP(capturesType, thunk->getArg(2), field));
    }
    arguments.push_back(value);
  }
  inThunk.CreateCall(callee, arguments);
  inThunk.CreateRetVoid();

  rota::callSupport(
      builder, "rotaParallelFor", builder.getVoidTy(),
      {thunk, call.getArgOperand(0), call.getArgOperand(1), captures});
  call.eraseFromParent();
}

void rota::forkParallelCalls(Module &module) {
  SmallVector<CallInst *> calls;
  for (Function &function : module)
    if (function.hasFnAttribute(abi::kParallelAttribute))
      for (User *user : function.users())
        calls.push_back(cast<CallInst>(user));

  for (CallInst *call : calls)
    if (call->getCalledFunction()->hasOneUse())
      inferNoAlias(*call);
  for (CallInst *call : calls)
    fork(*call);
}
