//===- Compile.cpp - From a scheduled payload to a kernel's file ----------===//

#include "rota/Interpreter/Compile.h"

#include "PayloadSize.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Target/CodeGen.h"
#include "rota/Target/KernelABI.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "llvm/ADT/StringExtras.h"

using namespace rota;

static std::string getPrivateName(StringRef name) {
  return (abi::kPayloadPrefix + name).str();
}

static bool isDefinition(SymbolOpInterface symbol) {
  if (auto function = dyn_cast<FunctionOpInterface>(*symbol))
    return !function.isExternal();
  return !isa<LLVM::ComdatOp>(*symbol) && !symbol.isDeclaration();
}

/// Renames all that `module` defines, and makes it private.
static void hideDefinitions(ModuleOp module) {
  DenseMap<StringAttr, FlatSymbolRefAttr> renamed;
  for (auto symbol : module.getOps<SymbolOpInterface>()) {
    if (!isDefinition(symbol))
      continue;
    auto name = FlatSymbolRefAttr::get(module.getContext(),
                                       getPrivateName(symbol.getName()));
    renamed[symbol.getNameAttr()] = name;
    symbol.setName(name.getAttr());
    // Symbol DCE does not see that a launch uses a binary.
    if (!isa<gpu::BinaryOp>(*symbol))
      symbol.setPrivate();
  }
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](SymbolRefAttr reference) {
    auto name = renamed.find(reference.getRootReference());
    if (name != renamed.end())
      reference = SymbolRefAttr::get(name->second.getAttr(),
                                     reference.getNestedReferences());
    return std::pair<Attribute, WalkResult>(reference, WalkResult::skip());
  });
  // The names inside a module of kernels are its own.
  for (Operation &op : module.getOps())
    if (!isa<gpu::GPUModuleOp>(op))
      replacer.recursivelyReplaceElementsIn(&op);
}

LogicalResult rota::runFinish(Engine &engine, ModuleOp module,
                              StringRef entryPoint) {
  // A pass says what is wrong with the payload. That the pass then failed, at
  // some line of `finish`, is no news to the payload's author.
  bool hasSeenError = false;
  ScopedDiagnosticHandler dropEcho(engine.getContext(), [&](Diagnostic &error) {
    bool isEcho = hasSeenError && error.str() == "pass pipeline failed";
    hasSeenError |= error.getSeverity() == DiagnosticSeverity::Error;
    return success(isEcho);
  });
  FailureOr<Schedule> finish = engine.loadSchedule("finish", entryPoint);
  return success(succeeded(finish) && succeeded(finish->apply(module)));
}

/// Returns the one cubin of `module`, or all of its PTX, one text after
/// another.
static FailureOr<std::string> getDeviceCode(ModuleOp module, EmitKind kind) {
  auto format = kind == EmitKind::Ptx ? gpu::CompilationTarget::Assembly
                                      : gpu::CompilationTarget::Binary;
  SetVector<Operation *> binaries;
  SymbolTable symbols(module);
  module.walk([&](gpu::LaunchFuncOp launch) {
    binaries.insert(symbols.lookup(launch.getKernelModuleName()));
  });
  SmallVector<StringRef> pieces;
  for (Operation *binary : binaries)
    for (auto object :
         cast<gpu::BinaryOp>(binary).getObjects().getAsRange<gpu::ObjectAttr>())
      if (object.getFormat() == format)
        pieces.push_back(object.getObject());
  if (pieces.empty())
    return emitError(
        module.getLoc(),
        "there is no GPU code to write: the payload launches no kernel");
  if (kind == EmitKind::Cubin && pieces.size() > 1)
    return emitError(module.getLoc())
           << "a file holds one cubin, and there are " << pieces.size()
           << ": one for each chip and each module";
  return llvm::join(pieces, "\n");
}

/// Diagnoses what makes sense only for a GPU.
static LogicalResult checkSuitsCpu(ModuleOp module, EmitKind kind) {
  if (kind == EmitKind::Ptx || kind == EmitKind::Cubin)
    return emitError(UnknownLoc::get(module.getContext()))
           << "--emit=" << (kind == EmitKind::Ptx ? "ptx" : "cubin")
           << " needs a GPU target, such as -t sm_80";
  WalkResult result = module.walk([](Operation *op) -> WalkResult {
    if (isa<gpu::LaunchOp, gpu::LaunchFuncOp>(op))
      return emitError(op->getLoc())
             << "cannot lower '" << op->getName()
             << "' for a CPU: it needs a GPU target, such as -t sm_80";
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

/// A schedule may rightly pass through a vector that it should not leave.
static void warnOfLargeVector(ModuleOp module) {
  constexpr uint64_t kLargeVector = 1 << 16;
  PayloadSize size = PayloadSize::measure(module);
  if (size.largestVectorSize > kLargeVector)
    emitWarning(size.largestVector.getLoc())
        << "a vector of " << size.largestVectorSize
        << " elements may take very long to compile; tile an op before "
           "vectorizing it";
}

FailureOr<std::string> rota::compile(Engine &engine, ModuleOp scheduled,
                                     ArrayRef<FunctionInterface> functions,
                                     EmitKind kind) {
  FailureOr<Target> target = getTarget(scheduled);
  if (failed(target))
    return failure();

  if (!target->isGpu() && failed(checkSuitsCpu(scheduled, kind)))
    return failure();

  warnOfLargeVector(scheduled);
  hideDefinitions(scheduled);
  SymbolTable symbols(scheduled);
  SmallVector<Export> exports;
  for (const FunctionInterface &described : functions) {
    std::string name = getPrivateName(described.signature.name);
    auto function = symbols.lookup<FunctionOpInterface>(name);
    if (!function)
      return emitError(described.sizeModule.get().getLoc())
             << "cannot export '" << described.signature.name
             << "': the schedule has removed or renamed it";
    function.setPublic();
    StringAttr sizeFunction =
        symbols.insert(described.sizeModule.get().getBody()->front().clone());
    exports.push_back({described.signature, name, sizeFunction.str()});
  }

  if (kind == EmitKind::Ptx || kind == EmitKind::Cubin) {
    if (failed(runFinish(engine, scheduled, "up_to_cubins")))
      return failure();
    return getDeviceCode(scheduled, kind);
  }
  // Only the scripts that an entry point reaches are read.
  if (failed(runFinish(engine, scheduled,
                       target->isGpu() ? "for_gpu" : "for_cpu")))
    return failure();
  return generateCode(scheduled, exports, *target, kind);
}
