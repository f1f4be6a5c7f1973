//===- FunctionInterface.cpp - What a function promises in C --------------===//

#include "rota/Interpreter/FunctionInterface.h"

#include "rota/Dialect/TargetAttr.h"
#include "rota/Support/Suggest.h"
#include "rota/Target/CNames.h"
#include "rota/Target/KernelABI.h"
#include "rota/Transforms/Sizes/SizeFunction.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"

using namespace rota;

static std::optional<ElementType> getElementType(Type type) {
  if (type.isIndex())
    return ElementType::I64;
  if (type.isSignedInteger())
    type = IntegerType::get(type.getContext(), type.getIntOrFloatBitWidth());
  std::string name;
  llvm::raw_string_ostream(name) << type;
  return parseElementType(name);
}

/// Returns why C cannot take a value of `type`, or nothing if it can.
static StringRef findObstacle(Type type) {
  if (isa<UnrankedTensorType, UnrankedMemRefType>(type))
    return "its rank is unknown";
  if (auto memref = dyn_cast<MemRefType>(type)) {
    if (!memref.canonicalizeStridedLayout().getLayout().isIdentity())
      return "it is strided, and buffers must be dense and row-major";
    if (memref.getMemorySpace())
      return "it is not in the default memory space";
    type = memref.getElementType();
  } else if (auto tensor = dyn_cast<RankedTensorType>(type)) {
    if (tensor.getEncoding())
      return "it has an encoding, and buffers must be dense and row-major";
    type = tensor.getElementType();
  }
  if (!getElementType(type))
    return "only f64, f32, f16, bf16, index, i1 and integers of 8 to 64 bits "
           "can pass, alone or in a tensor or a memref";
  return "";
}

static FailureOr<Parameter> describeParameter(func::FuncOp function, Type type,
                                              Location loc, const Twine &role) {
  if (StringRef obstacle = findObstacle(type); !obstacle.empty())
    return emitError(loc) << "cannot give '" << function.getName()
                          << "' a C interface: " << role << " is " << type
                          << ": " << obstacle;
  Parameter parameter;
  if (auto shaped = dyn_cast<ShapedType>(type)) {
    parameter.kind = isa<TensorType>(type) ? Parameter::Kind::Tensor
                                           : Parameter::Kind::MemRef;
    for (int64_t size : shaped.getShape())
      parameter.shape.push_back(
          ShapedType::isDynamic(size) ? Parameter::kDynamic : size);
    type = shaped.getElementType();
  }
  parameter.elementType = getElementType(type).value_or(ElementType());
  return parameter;
}

static FailureOr<Signature> describeSignature(func::FuncOp function) {
  Signature signature = {
      function.getName().str(), getCSymbol(function.getName()), {}, {}};
  for (BlockArgument argument : function.getArguments()) {
    FailureOr<Parameter> parameter =
        describeParameter(function, argument.getType(), argument.getLoc(),
                          "argument " + Twine(argument.getArgNumber()));
    if (failed(parameter))
      return failure();
    if (auto named = dyn_cast<NameLoc>(argument.getLoc()))
      parameter->name = named.getName().str();
    signature.arguments.push_back(*parameter);
  }
  for (auto [index, type] : llvm::enumerate(function.getResultTypes())) {
    FailureOr<Parameter> parameter = describeParameter(
        function, type, function.getLoc(), "result " + Twine(index));
    if (failed(parameter))
      return failure();
    signature.results.push_back(*parameter);
  }
  FailureOr<Target> target = getTarget(function);
  if (failed(target))
    return failure();
  if (target->isGpu()) {
    signature.gpu = true;
    signature.chips = target->chips;
    signature.alignment = abi::kDeviceAlignment;
  }
  assignCNames(signature);
  return signature;
}

FailureOr<FunctionInterface> rota::describeFunction(func::FuncOp function) {
  FailureOr<Signature> signature = describeSignature(function);
  if (failed(signature))
    return failure();
  FailureOr<SizeFunction> sizes =
      buildSizeFunction(function, signature->symbol + ".sizes");
  if (failed(sizes))
    return failure();

  std::vector<DynamicDimension> dimensions;
  for (auto [index, argument] : llvm::enumerate(signature->arguments)) {
    for (auto [dim, size] : llvm::enumerate(argument.shape)) {
      if (size != Parameter::kDynamic)
        continue;
      const SizeFunction::Dimension &known =
          sizes->dimensions[dimensions.size()];
      dimensions.push_back({static_cast<unsigned>(index),
                            static_cast<unsigned>(dim), known.sameAs,
                            known.requiredSize});
    }
  }
  return FunctionInterface{*signature, dimensions, std::move(sizes->module)};
}

/// Returns the function called `name`, or else the public ones.
static FailureOr<SmallVector<func::FuncOp>>
findFunctions(ModuleOp payload, std::optional<StringRef> name) {
  SmallVector<func::FuncOp> functions;
  std::vector<std::string> names;
  for (auto function : payload.getOps<func::FuncOp>()) {
    if (!function.isPublic())
      continue;
    names.push_back(function.getName().str());
    if (!name || function.getName() == *name)
      functions.push_back(function);
  }
  if (!functions.empty())
    return functions;
  if (!name)
    return emitError(payload.getLoc(), "the payload has no public 'func.func'");
  return emitError(payload.getLoc())
         << "the payload has no public function '" << *name << "'"
         << suggestNearest(*name, names);
}

FailureOr<std::vector<FunctionInterface>>
rota::describeFunctions(ModuleOp payload, std::optional<StringRef> name) {
  FailureOr<SmallVector<func::FuncOp>> functions = findFunctions(payload, name);
  if (failed(functions))
    return failure();

  std::vector<FunctionInterface> interfaces;
  llvm::StringMap<func::FuncOp> owners;
  for (func::FuncOp function : *functions) {
    for (const std::string &symbol :
         getExportedSymbols(getCSymbol(function.getName()))) {
      auto [owner, isNew] = owners.try_emplace(symbol, function);
      if (isNew)
        continue;
      InFlightDiagnostic error =
          emitError(function.getLoc())
          << "'" << function.getName() << "' and '" << owner->second.getName()
          << "' would both export the C symbol '" << symbol << "'";
      error.attachNote(owner->second.getLoc())
          << "rename one of them, or choose one with --function";
      return error;
    }
    FailureOr<FunctionInterface> described = describeFunction(function);
    if (failed(described))
      return failure();
    interfaces.push_back(std::move(*described));
  }
  return interfaces;
}

FailureOr<FunctionInterface>
rota::describeOneFunction(ModuleOp payload, std::optional<StringRef> name) {
  FailureOr<SmallVector<func::FuncOp>> functions = findFunctions(payload, name);
  if (failed(functions))
    return failure();
  if (functions->size() == 1)
    return describeFunction(functions->front());
  auto names = llvm::map_range(
      *functions, [](func::FuncOp function) { return function.getName(); });
  return emitError((*functions)[1].getLoc())
         << "the payload has several public functions; choose one of "
         << llvm::join(names, ", ") << " with --function";
}
