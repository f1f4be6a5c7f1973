//===- DeviceMemory.cpp - Host code on a GPU's buffers --------------------===//
//
// In the host code of a GPU kernel, a pointer is a device pointer unless it
// plainly points into the stack frame or into a constant. `finish` keeps that
// true: it puts a buffer on the stack only if its address goes nowhere.
//
// In LLVM IR, every way to touch a buffer has become a load, a store or a copy,
// including those in code that a schedule has lowered by itself.
//
//===----------------------------------------------------------------------===//

#include "DeviceMemory.h"

#include "SupportCode.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using rota::callSupport;

static bool isOnHost(const Value *pointer) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects, /*LI=*/nullptr, /*MaxLookup=*/0);
  return all_of(objects, IsaPred<AllocaInst, GlobalVariable>);
}

/// Whether the host can use its own copy of a global for `user`: to read a
/// constant, or to hand a string or a cubin to a library.
static bool staysOnHost(const User *user, const GlobalVariable &global) {
  if (isa<GetElementPtrInst>(user))
    return all_of(user->users(),
                  [&](const User *next) { return staysOnHost(next, global); });
  if (const auto *call = dyn_cast<CallInst>(user)) {
    const Function *callee = call->getCalledFunction();
    return callee && callee->isDeclaration() && !callee->isIntrinsic();
  }
  return !isa<Instruction>(user) ||
         (isa<LoadInst>(user) && global.isConstant());
}

static void moveToDevice(GlobalVariable &global) {
  Module &module = *global.getParent();
  convertUsersOfConstantsToInstructions(&global);
  SmallVector<Use *> uses;
  for (Use &use : global.uses())
    if (!staysOnHost(use.getUser(), global))
      uses.push_back(&use);
  if (uses.empty())
    return;

  IRBuilder<> builder(module.getContext());
  GlobalVariable *copies = module.getOrInsertGlobal(
      (global.getName() + ".copies").str(), builder.getPtrTy());
  copies->setLinkage(GlobalValue::InternalLinkage);
  copies->setInitializer(Constant::getNullValue(builder.getPtrTy()));
  Value *bytes = builder.getInt64(
      module.getDataLayout().getTypeAllocSize(global.getValueType()));

  DenseMap<Function *, Value *> addresses;
  for (Use *use : uses) {
    Function *function = cast<Instruction>(use->getUser())->getFunction();
    Value *&address = addresses[function];
    if (!address) {
      builder.SetInsertPointPastAllocas(function);
      address = callSupport(builder, "rotaDeviceGlobal", builder.getPtrTy(),
                            {copies, &global, bytes});
    }
    use->set(address);
  }
}

/// Returns a slot on the stack for a value of `type`, and its size in bytes.
static std::pair<Value *, Value *> createSlot(IRBuilderBase &builder,
                                              Type *type) {
  Function *function = builder.GetInsertBlock()->getParent();
  IRBuilder<> entry(&*function->getEntryBlock().begin());
  return {entry.CreateAlloca(type),
          entry.getInt64(function->getDataLayout().getTypeStoreSize(type))};
}

static void createTransfer(IRBuilderBase &builder, StringRef function,
                           Value *target, Value *source, Value *bytes) {
  callSupport(builder, function, builder.getVoidTy(),
              {builder.CreateAddrSpaceCast(target, builder.getPtrTy()),
               builder.CreateAddrSpaceCast(source, builder.getPtrTy()),
               builder.CreateZExt(bytes, builder.getInt64Ty())});
}

void rota::createDeviceStore(IRBuilderBase &builder, Value *value,
                             Value *address) {
  auto [slot, bytes] = createSlot(builder, value->getType());
  builder.CreateStore(value, slot);
  createTransfer(builder, "rotaDeviceWrite", address, slot, bytes);
}

void rota::createDeviceCopy(IRBuilderBase &builder, Value *target,
                            Value *source, Value *bytes) {
  createTransfer(builder, "rotaDeviceCopy", target, source, bytes);
}

/// Does what `instruction` does through the driver, if it touches the device.
static bool replaceAccess(Instruction &instruction) {
  IRBuilder<> builder(&instruction);
  if (auto *copy = dyn_cast<MemTransferInst>(&instruction)) {
    bool toHost = isOnHost(copy->getDest());
    bool fromHost = isOnHost(copy->getSource());
    if (toHost && fromHost)
      return false;
    StringRef toDevice = fromHost ? "rotaDeviceWrite" : "rotaDeviceCopy";
    createTransfer(builder, toHost ? "rotaDeviceRead" : toDevice,
                   copy->getDest(), copy->getSource(), copy->getLength());
    return true;
  }

  Value *address = getLoadStorePointerOperand(&instruction);
  if (!address || isOnHost(address))
    return false;
  if (auto *store = dyn_cast<StoreInst>(&instruction)) {
    rota::createDeviceStore(builder, store->getValueOperand(), address);
    return true;
  }
  auto [slot, bytes] = createSlot(builder, instruction.getType());
  createTransfer(builder, "rotaDeviceRead", slot, address, bytes);
  instruction.replaceAllUsesWith(
      builder.CreateLoad(instruction.getType(), slot));
  return true;
}

void rota::accessThroughDriver(Module &module) {
  for (GlobalVariable *global : to_vector(make_pointer_range(module.globals())))
    moveToDevice(*global);
  for (Function &function : module)
    for (Instruction &instruction :
         make_early_inc_range(instructions(function)))
      if (replaceAccess(instruction))
        instruction.eraseFromParent();
}
