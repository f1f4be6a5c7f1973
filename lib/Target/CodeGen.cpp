//===- CodeGen.cpp - From the LLVM dialect to a file ----------------------===//

#include "rota/Target/CodeGen.h"

#include "EntryPoints.h"
#include "Link.h"
#include "LongFunctions.h"
#include "ParallelCalls.h"
#include "SupportCode.h"

#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace rota;

/// Takes descriptors apart, and finds out which arguments are only read.
static constexpr llvm::StringLiteral kAnalysisPipeline =
    "function(sroa,instsimplify,adce),cgscc(function-attrs)";

/// The layers of a model often have the same loops, which need one compilation.
static constexpr llvm::StringLiteral kOptimizationPipeline =
    "mergefunc,default<O2>";

static llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createTargetMachine(const Target &target) {
  llvm::InitializeAllTargetInfos();
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();

  llvm::Triple triple(target.triple);
  std::string error;
  const llvm::Target *backend =
      llvm::TargetRegistry::lookupTarget(triple, error);
  if (!backend)
    return llvm::createStringError(error);
  // The default options fuse a multiply and an add only where the IR says so.
  return std::unique_ptr<llvm::TargetMachine>(
      backend->createTargetMachine(triple, target.cpu, target.features,
                                   llvm::TargetOptions(), llvm::Reloc::PIC_));
}

static void runPipeline(llvm::Module &module, llvm::TargetMachine &machine,
                        StringRef pipeline) {
  // Unrolling is the schedule's choice. Plain loops are still vectorized.
  llvm::PipelineTuningOptions tuning;
  tuning.LoopUnrolling = false;
  tuning.SLPVectorization = false;

  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraph;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine, tuning);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(callGraph);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, callGraph, modules);

  llvm::ModulePassManager passes;
  llvm::cantFail(builder.parsePassPipeline(passes, pipeline));
  passes.run(module, modules);
}

/// Only entry points are exported, so that kernels can share a program.
static void internalize(llvm::Module &module) {
  for (llvm::GlobalObject &object : module.global_objects()) {
    if (object.isDeclaration() || object.hasLocalLinkage())
      continue;
    object.setComdat(nullptr);
    object.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

static void setFunctionAttributes(llvm::Module &module, const Target &target) {
  for (llvm::Function &function : module) {
    function.setDoesNotThrow();
    if (function.isDeclaration())
      continue;
    function.setUWTableKind(llvm::UWTableKind::Default);
    function.addFnAttr("target-cpu", target.cpu);
    function.addFnAttr("target-features", target.features);
  }
}

static llvm::Error buildKernel(llvm::Module &module, ArrayRef<Export> exports,
                               const Target &target,
                               llvm::TargetMachine &machine) {
  module.setTargetTriple(machine.getTargetTriple());
  module.setDataLayout(machine.createDataLayout());
  internalize(module);
  redirectToSupportCode(module);
  runPipeline(module, machine, kAnalysisPipeline);
  for (const Export &exported : exports)
    if (llvm::Error error = addEntryPoints(module, exported))
      return error;
  forkParallelCalls(module);
  splitLongFunctions(module);
  setFunctionAttributes(module, target);
  runPipeline(module, machine, kOptimizationPipeline);
  // The support code is optimized already.
  return linkSupportCode(module);
}

static llvm::Expected<std::string>
emit(llvm::Module &module, llvm::TargetMachine &machine, EmitKind kind) {
  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream os(bytes);
  if (kind == EmitKind::LLVM) {
    os << module;
    return std::string(bytes);
  }
  llvm::legacy::PassManager passes;
  if (machine.addPassesToEmitFile(passes, os, /*DwoOut=*/nullptr,
                                  kind == EmitKind::Assembly
                                      ? llvm::CodeGenFileType::AssemblyFile
                                      : llvm::CodeGenFileType::ObjectFile))
    return llvm::createStringError("LLVM cannot emit code for this target");
  passes.run(module);
  if (kind == EmitKind::SharedLibrary)
    return linkSharedLibrary(bytes, machine.getTargetTriple());
  return std::string(bytes);
}

FailureOr<std::string> rota::generateCode(ModuleOp module,
                                          ArrayRef<Export> exports,
                                          const Target &target, EmitKind kind) {
  auto diagnose = [&](llvm::Error error) -> LogicalResult {
    return emitError(module.getLoc(), toString(std::move(error)));
  };
  auto machine = createTargetMachine(target);
  if (!machine)
    return diagnose(machine.takeError());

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
