//===- SupportCode.cpp - Ties a kernel to its support code ----------------===//

#include "SupportCode.h"

#include "rota/Target/KernelABI.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/ModRef.h"

using namespace llvm;

static constexpr unsigned char kX86Bitcode[] = {
#include "Support/x86_64.inc"
};
static constexpr unsigned char kAArch64Bitcode[] = {
#include "Support/aarch64.inc"
};

CallInst *rota::callSupport(IRBuilderBase &builder, StringRef name,
                            Type *result, ArrayRef<Value *> arguments) {
  auto parameters =
      map_to_vector(arguments, [](Value *value) { return value->getType(); });
  FunctionCallee callee =
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(
          name, FunctionType::get(result, parameters, /*isVarArg=*/false));
  return builder.CreateCall(callee, arguments);
}

/// Removes the message that a failed `cf.assert` prints before it aborts.
static void silence(Function &abort) {
  for (User *user : abort.users()) {
    auto *call = dyn_cast<CallInst>(user);
    auto *print =
        call ? dyn_cast_or_null<CallInst>(call->getPrevNode()) : nullptr;
    if (print && print->getCalledOperand()->getName() == "puts" &&
        print->use_empty())
      print->eraseFromParent();
  }
}

void rota::redirectToSupportCode(Module &module, bool allocatesOnDevice) {
  auto redirect = [&](StringRef from, const Twine &to) -> Function * {
    Function *function = module.getFunction(from);
    if (function)
      function->setName(to);
    return function;
  };
  StringRef prefix = allocatesOnDevice ? "rotaDevice" : "rota";
  if (allocatesOnDevice)
    redirect(abi::kStridedCopy, abi::kDeviceStridedCopy);
  for (Function *allocate :
       {redirect("malloc", prefix + "Malloc"),
        redirect("aligned_alloc", prefix + "AlignedAlloc")}) {
    if (!allocate)
      continue;
    allocate->setOnlyAccessesInaccessibleMemory();
    allocate->setReturnDoesNotAlias();
    allocate->addRetAttr(Attribute::NonNull);
    allocate->addRetAttr(
        Attribute::getWithAlignment(module.getContext(), Align(64)));
  }
  if (Function *free = redirect("free", prefix + "Free"))
    free->setOnlyAccessesInaccessibleMemOrArgMem();
  if (Function *abort = redirect("abort", "rotaAbort")) {
    abort->setDoesNotReturn();
    silence(*abort);
  }
  if (Function *fail = module.getFunction(abi::kOutOfMemory))
    fail->setDoesNotReturn();
}

static bool usesHalfFloats(Module &module) {
  auto isHalf = [](Value *value) {
    return value->getType()->getScalarType()->is16bitFPTy();
  };
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (isHalf(&instruction) || any_of(instruction.operands(), isHalf))
        return true;
  return false;
}

Error rota::linkSupportCode(Module &module) {
  ArrayRef<unsigned char> bitcode = module.getTargetTriple().isAArch64()
                                        ? ArrayRef(kAArch64Bitcode)
                                        : ArrayRef(kX86Bitcode);
  Expected<std::unique_ptr<Module>> support = parseBitcodeFile(
      MemoryBufferRef(toStringRef(bitcode), "support"), module.getContext());
  if (!support)
    return support.takeError();
  (*support)->setTargetTriple(module.getTargetTriple());

  // Calls to these appear only during instruction selection.
  auto require = [&](StringRef prefix) {
    for (Function &function : **support)
      if (function.getName().starts_with(prefix))
        module.getOrInsertFunction(function.getName(),
                                   function.getFunctionType());
  };
  if (usesHalfFloats(module)) {
    require("__extend");
    require("__trunc");
  }
  if (any_of(module, [](const Function &function) {
        return function.getIntrinsicID() == Intrinsic::powi;
      }))
    require("__powi");

  auto internalize = [](Module &linked, const StringSet<> &names) {
    for (StringRef name : names.keys())
      if (GlobalValue *value = linked.getNamedValue(name))
        value->setLinkage(GlobalValue::InternalLinkage);
  };
  if (Linker::linkModules(module, std::move(*support), Linker::LinkOnlyNeeded,
                          internalize))
    return createStringError("cannot link the kernel's support code");
  return Error::success();
}
