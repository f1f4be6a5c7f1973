//===- Ptx.cpp - From the NVVM dialect to PTX -----------------------------===//

#include "Ptx.h"

#include "Backend.h"
#include "ExactLoads.h"
#include "NoAlias.h"
#include "SharedVariables.h"
#include "WideAccesses.h"

#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace llvm;

static Error linkLibdevice(Module &module, const rota::Toolkit &toolkit) {
  auto needed = find_if(module, [](const Function &function) {
    return function.isDeclaration() && function.getName().starts_with("__nv_");
  });
  if (needed == module.end())
    return Error::success();
  if (toolkit.libdevice.empty())
    return createStringError("a kernel calls " + needed->getName() +
                             ", and the toolkit of " + toolkit.ptxas +
                             " has no nvvm/libdevice/libdevice.10.bc");

  SMDiagnostic problem;
  std::unique_ptr<Module> library =
      getLazyIRFileModule(toolkit.libdevice, problem, module.getContext());
  if (!library)
    return createStringError("cannot read " + toolkit.libdevice + ": " +
                             problem.getMessage());
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  if (Linker::linkModules(module, std::move(library), Linker::LinkOnlyNeeded))
    return createStringError("cannot link " + toolkit.libdevice);
  return Error::success();
}

static Error checkSelfContained(const Module &module) {
  for (const Function &function : module) {
    StringRef name = function.getName();
    if (!function.isDeclaration() || function.isIntrinsic() ||
        function.use_empty() || name == "vprintf" || name == "__assertfail")
      continue;
    if (name == "malloc" || name == "aligned_alloc" || name == "free")
      return createStringError("a kernel calls '" + name +
                               "', and kernels may not use the heap");
    return createStringError("a kernel calls '" + name +
                             "', which neither its module nor libdevice "
                             "defines");
  }
  return Error::success();
}

static void optimize(Module &module, TargetMachine &machine) {
  internalizeModule(module, [](const GlobalValue &value) {
    const auto *function = dyn_cast<Function>(&value);
    return function && function->getCallingConv() == CallingConv::PTX_Kernel;
  });
  rota::layOutSharedVariables(module);
  rota::runPipeline(module, machine, rota::kAnalysisPipeline);
  for (Function &function : module)
    rota::dropNoAliasAcrossThreads(function);
  // Addresses are easiest to follow before loops are unrolled and rewritten.
  rota::runPipeline(
      module, machine,
      "function(instcombine<no-verify-fixpoint>,early-cse,simplifycfg)");
  for (Function &function : module)
    rota::widenAccesses(function);
  rota::runPipeline(module, machine, "default<O3>");
  rota::vectorizeExactly(module, machine);
}

Expected<std::string> rota::generatePtx(mlir::Operation *module, StringRef chip,
                                        int64_t version,
                                        const Toolkit &toolkit) {
  auto machine = createTargetMachine("nvptx64-nvidia-cuda", chip,
                                     "+ptx" + std::to_string(version));
  if (!machine)
    return machine.takeError();
  LLVMContext context;
  std::unique_ptr<Module> kernels =
      mlir::translateModuleToLLVMIR(module, context, "rota");
  if (!kernels)
    return createStringError("the module cannot be translated to LLVM IR");
  kernels->setTargetTriple((*machine)->getTargetTriple());
  kernels->setDataLayout((*machine)->createDataLayout());

  if (Error error = linkLibdevice(*kernels, toolkit))
    return error;
  optimize(*kernels, **machine);
  if (Error error = checkSelfContained(*kernels))
    return error;
  return emitMachineCode(*kernels, **machine, CodeGenFileType::AssemblyFile);
}
