//===- EntryPoints.cpp - The functions that a kernel exports --------------===//
//
// Each plain entry point packs its parameters and calls its packed twin. That
// has the support code run a body, which unpacks them, checks the sizes, and
// calls the lowered function.
//
//===----------------------------------------------------------------------===//

#include "EntryPoints.h"

#include "LoweredCall.h"
#include "SupportCode.h"

using namespace llvm;
using rota::ElementType;
using rota::Operand;
using rota::Parameter;
using Kind = Parameter::Kind;

/// The type of a scalar in C, where a 16-bit float is its bits.
static Type *getCType(IRBuilderBase &builder, ElementType type) {
  if (type == ElementType::F32)
    return builder.getFloatTy();
  if (type == ElementType::F64)
    return builder.getDoubleTy();
  return builder.getIntNTy(8 * getByteSize(type));
}

static Value *fromC(IRBuilderBase &builder, Value *value, ElementType type) {
  if (type == ElementType::I1)
    return builder.CreateIsNotNull(value);
  if (type == ElementType::F16)
    return builder.CreateBitCast(value, builder.getHalfTy());
  if (type == ElementType::BF16)
    return builder.CreateBitCast(value, builder.getBFloatTy());
  return value;
}

namespace {
/// Builds one entry point, and learns its parameters as its body reads them.
class EntryPointBuilder : public IRBuilder<> {
public:
  EntryPointBuilder(Module &module, std::string symbol)
      : IRBuilder(module.getContext()), module(module),
        symbol(std::move(symbol)) {
    body = startFunction(this->symbol + ".body", getVoidTy(), getPtrTy());
    body->setLinkage(Function::InternalLinkage);
  }

  /// Adds a parameter, and returns its value in the body.
  Value *addParameter(Type *type) {
    Value *slot =
        CreateConstGEP1_64(getPtrTy(), body->getArg(0), parameters.size());
    parameters.push_back(type);
    Value *entry = CreateLoad(getPtrTy(), slot);
    return type->isPointerTy() ? entry : CreateLoad(type, entry);
  }

  Value *addScalar(ElementType type) {
    return fromC(*this, addParameter(getCType(*this, type)), type);
  }

  /// Ends the body, and exports the packed and the plain function.
  void finish() {
    CreateRetVoid();
    Function *packed =
        startFunction(symbol + "_packed", getInt32Ty(), getPtrTy());
    auto run = [&](Value *slots) {
      CreateRet(
          rota::callSupport(*this, "rotaRun", getInt32Ty(), {body, slots}));
    };
    run(packed->getArg(0));

    Function *plain = startFunction(symbol, getInt32Ty(), parameters);
    Value *slots = CreateAlloca(ArrayType::get(getPtrTy(), parameters.size()));
    for (Argument &argument : plain->args()) {
      Value *entry = &argument;
      if (!argument.getType()->isPointerTy()) {
        entry = CreateAlloca(argument.getType());
        CreateStore(&argument, entry);
      }
      CreateStore(entry,
                  CreateConstGEP1_64(getPtrTy(), slots, argument.getArgNo()));
    }
    run(slots);
  }

private:
  Function *startFunction(const Twine &name, Type *result,
                          ArrayRef<Type *> types) {
    Function *function =
        Function::Create(FunctionType::get(result, types, /*isVarArg=*/false),
                         Function::ExternalLinkage, name, module);
    SetInsertPoint(BasicBlock::Create(Context, "", function));
    return function;
  }

  Module &module;
  std::string symbol;
  Function *body = nullptr;
  SmallVector<Type *> parameters;
};
} // namespace

/// Adds the dynamic dimensions as parameters, calls the size function, and
/// gives every operand its sizes.
static void computeSizes(EntryPointBuilder &builder, Function *sizeFunction,
                         MutableArrayRef<Operand> arguments,
                         MutableArrayRef<Operand> results) {
  auto setSizes = [&](MutableArrayRef<Operand> operands, auto getDynamic) {
    for (Operand &operand : operands)
      for (int64_t size : operand.parameter->shape)
        operand.sizes.push_back(size == Parameter::kDynamic
                                    ? getDynamic()
                                    : builder.getInt64(size));
  };

  SmallVector<Value *> inputs;
  for (const Operand &argument : arguments)
    if (argument.parameter->kind == Kind::Scalar)
      inputs.push_back(argument.value);
  setSizes(arguments, [&] {
    return inputs.emplace_back(builder.addParameter(builder.getInt64Ty()));
  });

  Value *outputs = builder.CreateCall(sizeFunction, inputs);
  unsigned next = 0;
  setSizes(results, [&] {
    return outputs->getType()->isStructTy()
               ? builder.CreateExtractValue(outputs, next++)
               : outputs;
  });
}

/// Checks the buffers' addresses, and adds the stream as a parameter.
static void enterDevice(EntryPointBuilder &builder, int64_t alignment,
                        ArrayRef<Operand> arguments,
                        ArrayRef<Operand> results) {
  for (const Operand &operand : concat<const Operand>(arguments, results)) {
    if (!operand.value->getType()->isPointerTy())
      continue;
    bool isScalar = operand.parameter->kind == Kind::Scalar;
    Value *required = builder.getInt64(
        isScalar ? getByteSize(operand.parameter->elementType) : alignment);
    rota::callSupport(builder, "rotaCheckAlignment", builder.getVoidTy(),
                      {operand.value, required});
  }
  rota::callSupport(builder, "rotaUseStream", builder.getVoidTy(),
                    builder.addParameter(builder.getPtrTy()));
}

static Error addKernelEntry(Module &module, const rota::Export &exported) {
  EntryPointBuilder builder(module, exported.signature.symbol);
  SmallVector<Operand> arguments, results;
  for (const Parameter &argument : exported.signature.arguments)
    arguments.push_back({&argument,
                         argument.kind == Kind::Scalar
                             ? builder.addScalar(argument.elementType)
                             : builder.addParameter(builder.getPtrTy()),
                         {}});
  for (const Parameter &result : exported.signature.results)
    results.push_back({&result, builder.addParameter(builder.getPtrTy()), {}});

  computeSizes(builder, module.getFunction(exported.sizeFunction), arguments,
               results);
  rota::callSupport(builder, "rotaAcceptSizes", builder.getVoidTy(), {});
  if (exported.signature.gpu)
    enterDevice(builder, exported.signature.alignment, arguments, results);
  if (failed(callLowered(builder, *module.getFunction(exported.function),
                         arguments, results, exported.signature.gpu)))
    return createStringError("cannot export '" + exported.signature.name +
                             "': the schedule has changed its arguments or "
                             "results, other than by bufferizing them");
  builder.finish();
  return Error::success();
}

static void addShapesEntry(Module &module, const rota::Export &exported) {
  EntryPointBuilder builder(module, exported.signature.symbol + "_shapes");
  SmallVector<Operand> arguments, results;
  for (const Parameter &argument : exported.signature.arguments)
    arguments.push_back({&argument,
                         argument.kind == Kind::Scalar
                             ? builder.addScalar(argument.elementType)
                             : nullptr,
                         {}});
  for (const Parameter &result : exported.signature.results)
    if (result.kind != Kind::Scalar)
      results.push_back(
          {&result, builder.addParameter(builder.getPtrTy()), {}});

  computeSizes(builder, module.getFunction(exported.sizeFunction), arguments,
               results);
  for (const Operand &result : results)
    for (auto [dim, size] : enumerate(result.sizes))
      builder.CreateStore(size, builder.CreateConstGEP1_64(builder.getInt64Ty(),
                                                           result.value, dim));
  builder.finish();
}

static void addDriverErrorEntry(Module &module, const rota::Export &exported) {
  IRBuilder<> builder(module.getContext());
  Function *function = Function::Create(
      FunctionType::get(builder.getInt32Ty(), /*isVarArg=*/false),
      Function::ExternalLinkage, exported.signature.symbol + "_driver_error",
      module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", function));
  builder.CreateRet(
      rota::callSupport(builder, "rotaDriverError", builder.getInt32Ty(), {}));
}

Error rota::addEntryPoints(Module &module, const Export &exported) {
  if (Error error = addKernelEntry(module, exported))
    return error;
  addShapesEntry(module, exported);
  if (exported.signature.gpu)
    addDriverErrorEntry(module, exported);

  Constant *json = ConstantDataArray::getString(module.getContext(),
                                                toJson(exported.signature));
  GlobalVariable *signature = module.getOrInsertGlobal(
      exported.signature.symbol + "_signature", json->getType());
  signature->setInitializer(json);
  signature->setConstant(true);
  return Error::success();
}
