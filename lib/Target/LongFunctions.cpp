//===- LongFunctions.cpp - Keeps compile time linear ----------------------===//

#include "LongFunctions.h"

#include "NoAlias.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/CodeExtractor.h"

using namespace llvm;

/// Up to here, a function compiles about as fast whole as split.
static constexpr size_t kMaxLoopNests = 64;

static void splitIfLong(Function &function) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  if (loops.getTopLevelLoops().size() <= kMaxLoopNests)
    return;

  CodeExtractorAnalysisCache cache(function);
  for (Loop *nest : loops) {
    Function *part = CodeExtractor(nest->getBlocks()).extractCodeRegion(cache);
    if (!part)
      continue;
    part->addFnAttr(Attribute::NoInline);
    rota::inferNoAlias(*cast<CallInst>(part->user_back()));
  }
}

void rota::splitLongFunctions(Module &module) {
  for (Function *function : to_vector(make_pointer_range(module)))
    if (!function->isDeclaration())
      splitIfLong(*function);
}
