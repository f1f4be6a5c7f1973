//===- ParallelCalls.cpp - Runs outlined loops on threads -----------------===//

#include "ParallelCalls.h"

#include "NoAlias.h"
#include "SupportCode.h"
#include "rota/Target/KernelABI.h"

using namespace llvm;

/// The parameters that bound a parallel function's range.
static constexpr unsigned kNumBounds = 2;
/// The fields of the support code's `struct Loop`.
static constexpr unsigned kNumLoopFields = 4;

/// Replaces `call` with one to the support code, which gets a `struct Loop`.
/// Each cache line of that is a miss on every other thread, so it captures only
/// the arguments that are used and not constant.
static void fork(CallInst &call) {
  Function *callee = call.getCalledFunction();
  IRBuilder<> builder(&call.getFunction()->getEntryBlock().front());
  Type *bound = builder.getInt64Ty();
  Function *thunk = Function::Create(
      FunctionType::get(builder.getVoidTy(), {bound, bound, builder.getPtrTy()},
                        /*isVarArg=*/false),
      Function::InternalLinkage, callee->getName() + ".share",
      call.getModule());

  SmallVector<Value *> fields = {thunk, call.getArgOperand(0),
                                 call.getArgOperand(1),
                                 Constant::getNullValue(builder.getPtrTy())};
  SmallVector<Value *> arguments = {thunk->getArg(0), thunk->getArg(1)};
  for (Use &argument : drop_begin(call.args(), kNumBounds)) {
    bool isUsed = !callee->getArg(argument.getOperandNo())->use_empty();
    arguments.push_back(isUsed ? argument.get()
                               : Constant::getNullValue(argument->getType()));
    if (!isa<Constant>(arguments.back()))
      fields.push_back(argument);
  }
  auto *type = StructType::get(
      call.getContext(),
      map_to_vector(fields, [](Value *field) { return field->getType(); }));
  AllocaInst *loop = builder.CreateAlloca(type);
  loop->setAlignment(Align(128));

  builder.SetInsertPoint(&call);
  for (auto [index, field] : enumerate(fields))
    builder.CreateStore(field, builder.CreateStructGEP(type, loop, index));
  rota::callSupport(builder, "rotaParallelFor", builder.getVoidTy(), loop);

  builder.SetInsertPoint(BasicBlock::Create(call.getContext(), "", thunk));
  unsigned next = kNumLoopFields;
  for (Value *&argument : drop_begin(arguments, kNumBounds))
    if (!isa<Constant>(argument))
      argument = builder.CreateLoad(
          argument->getType(),
          builder.CreateStructGEP(type, thunk->getArg(2), next++));
  builder.CreateCall(callee, arguments);
  builder.CreateRetVoid();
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
