//===- CodeGen.cpp - From the LLVM dialect to a file ----------------------===//

#include "rota/Target/CodeGen.h"

#include "Backend.h"
#include "DeviceMemory.h"
#include "EntryPoints.h"
#include "Link.h"
#include "LongFunctions.h"
#include "ParallelCalls.h"
#include "SupportCode.h"
#include "Toolkit.h"
#include "rota/Target/KernelABI.h"

#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace rota;

/// Leaves only plain loads and stores, for the driver to do.
static constexpr llvm::StringLiteral kPlainAccessPipeline =
    "function(scalarize-masked-mem-intrin,lower-atomic)";

/// The layers of a model often have the same loops, which need one compilation.
static constexpr llvm::StringLiteral kOptimizationPipeline =
    "mergefunc,default<O2>";

static constexpr llvm::StringLiteral kShortLivedPipeline =
    "function(early-cse)";

/// Only entry points are exported, so that kernels can share a program.
static void internalize(llvm::Module &module) {
  for (llvm::GlobalObject &object : module.global_objects()) {
    if (object.isDeclaration() || object.hasLocalLinkage())
      continue;
    object.setComdat(nullptr);
    object.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

static void setProcessor(llvm::Function &function, const Target &target) {
  function.addFnAttr("target-cpu", target.cpu);
  function.addFnAttr("target-features", target.features);
  function.removeFnAttr("min-legal-vector-width");
  function.removeFnAttr("tune-cpu");
}

static void setFunctionAttributes(llvm::Module &module, const Target &target) {
  for (llvm::Function &function : module) {
    function.setDoesNotThrow();
    if (function.isDeclaration())
      continue;
    function.setUWTableKind(llvm::UWTableKind::Default);
    setProcessor(function, target);
  }
}

static llvm::Error buildKernel(llvm::Module &module, ArrayRef<Export> exports,
                               const Target &target,
                               llvm::TargetMachine &machine) {
  module.setTargetTriple(machine.getTargetTriple());
  module.setDataLayout(machine.createDataLayout());
  internalize(module);
  redirectToSupportCode(module, target.isGpu());
  runPipeline(module, machine, kAnalysisPipeline);
  if (target.isGpu()) {
    runPipeline(module, machine, kPlainAccessPipeline);
    accessThroughDriver(module);
  }
  for (const Export &exported : exports)
    if (llvm::Error error = addEntryPoints(module, exported))
      return error;
  // One thread queues all of a GPU's work.
  if (!target.isGpu())
    forkParallelCalls(module);
  splitLongFunctions(module);
  setFunctionAttributes(module, target);
  runPipeline(module, machine,
              machine.getOptLevel() == llvm::CodeGenOptLevel::None
                  ? kShortLivedPipeline
                  : kOptimizationPipeline);
  // The support code is optimized already.
  llvm::Error error = linkSupportCode(module);
  // Only there does the width of its vectors matter.
  if (llvm::Function *copy = module.getFunction(abi::kStreamCopy))
    setProcessor(*copy, target);
  return error;
}

static llvm::Expected<std::string>
emit(llvm::Module &module, llvm::TargetMachine &machine, EmitKind kind) {
  if (kind == EmitKind::LLVM)
    return llvm::to_string(module);
  llvm::Expected<std::string> code = emitMachineCode(
      module, machine,
      kind == EmitKind::Assembly ? llvm::CodeGenFileType::AssemblyFile
                                 : llvm::CodeGenFileType::ObjectFile);
  if (code && kind == EmitKind::SharedLibrary)
    return linkSharedLibrary(*code, machine.getTargetTriple());
  return code;
}

FailureOr<std::string> rota::generateCode(ModuleOp module,
                                          ArrayRef<Export> exports,
                                          const Target &target, EmitKind kind) {
  auto diagnose = [&](llvm::Error error) -> LogicalResult {
    return emitError(module.getLoc(), toString(std::move(error)));
  };
  auto machine =
      createTargetMachine(target.triple, target.cpu, target.features);
  if (!machine)
    return diagnose(machine.takeError());
  if (module->hasAttr(kShortLivedAttribute))
    (*machine)->setOptLevel(llvm::CodeGenOptLevel::None);

  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> kernel =
      translateModuleToLLVMIR(module, context, "rota");
  if (!kernel)
    return failure();
  if (llvm::Error error = buildKernel(*kernel, exports, target, **machine))
    return diagnose(std::move(error));
  llvm::Expected<std::string> bytes = emit(*kernel, **machine, kind);
  if (!bytes)
    return diagnose(bytes.takeError());
  return std::move(*bytes);
}

llvm::Error rota::findTools(const Target &target) {
  if (target.isGpu())
    if (llvm::Error error = findToolkit().takeError())
      return error;
  return findLinker().takeError();
}
