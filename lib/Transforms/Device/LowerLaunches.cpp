//===- LowerLaunches.cpp - Launches as calls to the support code ----------===//
//
// The data that this lays out is declared in lib/Target/Support/Launch.c.
//
//===----------------------------------------------------------------------===//

#include "Images.h"
#include "KernelArguments.h"
#include "LaunchLimits.h"
#include "MemorySpaces.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Dialect/TileMoveOps.h"
#include "rota/Target/KernelABI.h"
#include "rota/Transforms/Finish/SupportCall.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/LLVMIR/FunctionCallUtils.h"

namespace rota {
#define GEN_PASS_DEF_LOWERLAUNCHESPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

/// Null if `binary` does not list its kernels.
static gpu::KernelTableAttr getKernelTable(gpu::BinaryOp binary) {
  for (auto object : binary.getObjects().getAsRange<gpu::ObjectAttr>())
    if (object.getKernels())
      return object.getKernels();
  return nullptr;
}

/// How many parameters the kernel has, if its binary says.
static std::optional<size_t> countParameters(gpu::BinaryOp binary,
                                             StringAttr kernel) {
  gpu::KernelTableAttr table = getKernelTable(binary);
  auto type = dyn_cast_if_present<LLVM::LLVMFunctionType>(
      table ? table.lookup(kernel).getFunctionType() : nullptr);
  return type ? std::optional(type.getNumParams()) : std::nullopt;
}

static llvm::Error checkLaunch(gpu::LaunchFuncOp launch, gpu::BinaryOp binary) {
  StringRef name = launch.getKernelModuleName();
  name.consume_front(abi::kPayloadPrefix);
  if (!binary || !hasImages(binary))
    return refuse(
        launch.getLoc(),
        "its module '" + name +
            "' has no cubin; "
            "transform.rota.attach_cubin makes one from a 'gpu.module'");
  if (gpu::KernelTableAttr table = getKernelTable(binary);
      table && !table.lookup(launch.getKernelName()))
    return refuse(launch.getLoc(),
                  "its module '" + name + "' has no such kernel");
  Target target = getTarget(launch).value_or(Target());
  return target.isGpu() ? checkLimits(LaunchShape(launch), target)
                        : llvm::Error::success();
}

namespace {
/// Stores values side by side in a struct on the stack.
class StackRecord {
public:
  StackRecord(ImplicitLocOpBuilder &builder, ValueRange values) {
    auto pointer = LLVM::LLVMPointerType::get(builder.getContext());
    auto type = LLVM::LLVMStructType::getLiteral(
        builder.getContext(), llvm::to_vector(values.getTypes()));
    // In the entry block, a loop's launches share the space.
    auto function =
        builder.getBlock()->getParent()->getParentOfType<FunctionOpInterface>();
    auto entry =
        ImplicitLocOpBuilder::atBlockBegin(builder.getLoc(), &function.front());
    address = LLVM::AllocaOp::create(
        entry, pointer, type,
        LLVM::ConstantOp::create(entry, entry.getI64Type(), 1));
    for (auto [index, value] : llvm::enumerate(values)) {
      fields.push_back(LLVM::GEPOp::create(
          builder, pointer, type, address,
          ArrayRef<LLVM::GEPArg>{0, static_cast<int32_t>(index)}));
      LLVM::StoreOp::create(builder, value, fields.back());
    }
  }

  Value address;
  /// The address of each value.
  SmallVector<Value> fields;
};
} // namespace

static LogicalResult callSupportCode(ImplicitLocOpBuilder &builder,
                                     StringRef name, ValueRange arguments) {
  FailureOr<LLVM::LLVMFuncOp> callee = LLVM::lookupOrCreateFn(
      builder, builder.getBlock()->getParent()->getParentOfType<ModuleOp>(),
      name, llvm::to_vector(arguments.getTypes()),
      LLVM::LLVMVoidType::get(builder.getContext()));
  if (failed(callee))
    return failure();
  LLVM::CallOp::create(builder, *callee, arguments);
  return success();
}

/// Returns the address of the map's bytes.
static FailureOr<Value> encodeTensorMap(ImplicitLocOpBuilder &builder,
                                        TensorMapOp map,
                                        const LLVMTypeConverter &types) {
  MemRefType type = map.getSource().getType();
  MemRefDescriptor buffer(UnrealizedConversionCastOp::create(
                              builder, types.convertType(type), map.getSource())
                              .getResult(0));
  auto number = [&](int64_t value) -> Value {
    return LLVM::ConstantOp::create(builder, builder.getI64Type(), value);
  };
  Location loc = builder.getLoc();
  SmallVector<Value> fields = {
      buffer.alignedPtr(builder, loc), buffer.offset(builder, loc),
      number(type.getElementTypeBitWidth() / 8), number(type.getRank())};
  for (int64_t dim : llvm::reverse(llvm::seq(type.getRank())))
    fields.append({buffer.size(builder, loc, dim),
                   buffer.stride(builder, loc, dim),
                   number(map.getBox()[dim])});
  Type storage = TensorMapOp::getStorageType(builder.getContext());
  Value place =
      StackRecord(builder, LLVM::ZeroOp::create(builder, storage).getResult())
          .address;
  place.getDefiningOp<LLVM::AllocaOp>().setAlignment(TensorMapOp::kAlignment);
  if (failed(callSupportCode(builder, abi::kEncodeTensorMap,
                             {place, StackRecord(builder, fields).address})))
    return failure();
  return place;
}

/// Returns the kernel's parameters. One that stock passes have lowered takes
/// whole descriptors; the number of its parameters shows that.
static FailureOr<SmallVector<Value>>
getParameters(ImplicitLocOpBuilder &builder, gpu::LaunchFuncOp launch,
              std::optional<size_t> count, const LLVMTypeConverter &types) {
  SmallVector<Value> flattened, whole;
  for (Value operand : launch.getKernelOperands()) {
    if (Type passed = getPassedType(operand.getType());
        passed != operand.getType())
      operand = arith::ExtUIOp::create(builder, passed, operand);
    Type type = types.convertType(operand.getType());
    if (!type || isa<UnrankedMemRefType>(operand.getType()))
      return emitError(launch.getLoc())
             << "cannot pass a " << operand.getType() << " to a kernel";
    Value value =
        type == operand.getType()
            ? operand
            : UnrealizedConversionCastOp::create(builder, type, operand)
                  .getResult(0);
    auto buffer = dyn_cast<MemRefType>(operand.getType());
    if (!buffer) {
      flattened.push_back(whole.emplace_back(value));
      continue;
    }
    SmallVector<Value> fields;
    MemRefDescriptor::unpack(builder, launch.getLoc(), value, buffer, fields);
    llvm::append_range(whole, fields);
    flattened.push_back(fields[1]);
    for (auto [field, isPassed] :
         llvm::zip_equal(llvm::drop_begin(fields, 2), getPassedParts(buffer)))
      if (isPassed)
        flattened.push_back(field);
  }
  if (count == flattened.size())
    return flattened;
  if (!count || count == whole.size())
    return whole;
  return emitError(launch.getLoc())
         << "the launch's operands do not fit the " << *count
         << " parameters of '" << launch.getKernelName().getValue() << "'";
}

static SmallVector<Value> getShapeFields(ImplicitLocOpBuilder &builder,
                                         gpu::LaunchFuncOp launch) {
  LaunchShape shape(launch);
  SmallVector<Value> fields = shape.grid;
  llvm::append_range(fields, shape.block);
  fields.push_back(shape.dynamicShared);
  shape.cluster.resize(3);
  llvm::append_range(fields, shape.cluster);
  for (Value &field : fields)
    field = field ? getValueOrCreateCastToIndexLike(builder, launch.getLoc(),
                                                    builder.getI64Type(), field)
                  : arith::ConstantIntOp::create(builder, 0, 64);
  return fields;
}

namespace {
class LaunchLowering {
public:
  explicit LaunchLowering(ModuleOp module)
      : module(module), symbols(module), types(module.getContext()) {}

  LogicalResult lower(gpu::LaunchFuncOp launch);

private:
  /// The bytes that name a module or a kernel to the driver, and the list of
  /// what each context has loaded from them.
  using Loadable = std::array<LLVM::GlobalOp, 2>;
  Loadable createLoadable(Location loc, StringRef name, StringRef bytes);

  ModuleOp module;
  SymbolTable symbols;
  LLVMTypeConverter types;
  DenseMap<Attribute, Loadable> loadables;
};
} // namespace

LaunchLowering::Loadable
LaunchLowering::createLoadable(Location loc, StringRef name, StringRef bytes) {
  OpBuilder builder(module.getContext());
  Loadable globals = {
      LLVM::GlobalOp::create(
          builder, loc,
          LLVM::LLVMArrayType::get(builder.getI8Type(), bytes.size()),
          /*isConstant=*/true, LLVM::Linkage::Internal, ("rota." + name).str(),
          builder.getStringAttr(bytes), kImageAlignment),
      LLVM::GlobalOp::create(builder, loc, builder.getI64Type(),
                             /*isConstant=*/false, LLVM::Linkage::Internal,
                             ("rota." + name + ".loaded").str(),
                             builder.getI64IntegerAttr(0))};
  for (LLVM::GlobalOp global : globals)
    symbols.insert(global);
  return globals;
}

LogicalResult LaunchLowering::lower(gpu::LaunchFuncOp launch) {
  Location loc = launch.getLoc();
  StringAttr moduleName = launch.getKernelModuleName();
  auto binary = symbols.lookup<gpu::BinaryOp>(moduleName);
  if (llvm::Error refusal = checkLaunch(launch, binary))
    return emitError(loc) << "cannot launch '"
                          << launch.getKernelName().getValue()
                          << "': " << toString(std::move(refusal));
  if (!loadables.contains(moduleName))
    loadables[moduleName] = createLoadable(loc, moduleName, packImages(binary));
  if (StringRef name = launch.getKernelName();
      !loadables.contains(launch.getKernel()))
    loadables[launch.getKernel()] =
        createLoadable(loc, name, name.str() + '\0');

  ImplicitLocOpBuilder builder(loc, launch);
  FailureOr<SmallVector<Value>> parameters = getParameters(
      builder, launch, countParameters(binary, launch.getKernelName()), types);
  if (failed(parameters))
    return failure();

  SmallVector<Value> arguments;
  for (Attribute key : {Attribute(moduleName), Attribute(launch.getKernel())})
    for (LLVM::GlobalOp global : loadables[key])
      arguments.push_back(LLVM::AddressOfOp::create(builder, global));
  arguments.push_back(
      StackRecord(builder, getShapeFields(builder, launch)).address);
  SmallVector<Value> addresses = StackRecord(builder, *parameters).fields;
  for (auto [parameter, address] : llvm::zip_equal(*parameters, addresses)) {
    auto map = parameter.getDefiningOp<TensorMapOp>();
    if (!map)
      continue;
    FailureOr<Value> bytes = encodeTensorMap(builder, map, types);
    if (failed(bytes))
      return failure();
    address = bytes.value_or(nullptr);
  }
  arguments.push_back(StackRecord(builder, addresses).address);
  if (failed(callSupportCode(builder, abi::kLaunch, arguments)))
    return failure();
  launch.erase();
  return success();
}

namespace {
struct LowerLaunches : rota::impl::LowerLaunchesPassBase<LowerLaunches> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    for (Operation &op : module.getOps())
      if (!isa<gpu::GPUModuleOp>(op))
        numberAddressSpaces(&op);

    LaunchLowering lowering(module);
    WalkResult result = module.walk([&](gpu::LaunchFuncOp launch) {
      return WalkResult(lowering.lower(launch));
    });
    if (result.wasInterrupted())
      return signalPassFailure();
    IRRewriter rewriter(module);
    module.walk([&](Operation *op) {
      rewriter.setInsertionPoint(op);
      if (isa<TensorMapOp>(op))
        rewriter.replaceOpWithNewOp<LLVM::ZeroOp>(op, op->getResultTypes());
      else if (isa<NumMultiprocessorsOp>(op))
        rewriter.replaceOp(op, createSupportCall(rewriter, op->getLoc(),
                                                 abi::kNumMultiprocessors,
                                                 op->getResultTypes()));
    });
    module.walk([](gpu::BinaryOp binary) { binary.erase(); });
    module->removeAttr(gpu::GPUDialect::getContainerModuleAttrName());
  }
};
} // namespace
