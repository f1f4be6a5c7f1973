//===- Backend.cpp - LLVM's optimizer and code generators -----------------===//

#include "Backend.h"

#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

Expected<std::unique_ptr<TargetMachine>>
rota::createTargetMachine(StringRef triple, StringRef cpu, StringRef features) {
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();
  InitializeAllAsmParsers();

  std::string error;
  const Target *backend = TargetRegistry::lookupTarget(Triple(triple), error);
  if (!backend)
    return createStringError(error);
  // The default options fuse a multiply and an add only where the IR says so.
  return std::unique_ptr<TargetMachine>(backend->createTargetMachine(
      Triple(triple), cpu, features, TargetOptions(), Reloc::PIC_));
}

void rota::runPipeline(Module &module, TargetMachine &machine,
                       StringRef pipeline) {
  // On a CPU, unrolling is the schedule's choice, though plain loops are still
  // vectorized. On a GPU, it is what keeps a thread's arrays in registers.
  PipelineTuningOptions tuning;
  tuning.LoopUnrolling = machine.getTargetTriple().isNVPTX();
  tuning.SLPVectorization = false;

  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager callGraph;
  ModuleAnalysisManager modules;
  PassBuilder builder(&machine, tuning);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(callGraph);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, callGraph, modules);

  ModulePassManager passes;
  cantFail(builder.parsePassPipeline(passes, pipeline));
  passes.run(module, modules);
}

Expected<std::string> rota::emitMachineCode(Module &module,
                                            TargetMachine &machine,
                                            CodeGenFileType type) {
  SmallString<0> bytes;
  raw_svector_ostream os(bytes);
  legacy::PassManager passes;
  if (machine.addPassesToEmitFile(passes, os, /*DwoOut=*/nullptr, type))
    return createStringError("LLVM cannot emit code for this target");
  passes.run(module);
  return std::string(bytes);
}
