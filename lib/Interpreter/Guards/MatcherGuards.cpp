//===- MatcherGuards.cpp - Guards of the ops that run matchers ------------===//

#include "GuardSet.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.h"

using namespace rota;

/// Stock reports an op that is no matcher, and then crashes.
static llvm::Error checkMatcher(transform::CollectMatchingOp step,
                                transform::TransformState &) {
  auto matcher = SymbolTable::lookupNearestSymbolFrom<FunctionOpInterface>(
      step, step.getMatcher());
  if (!matcher || matcher.isExternal())
    return llvm::Error::success();
  for (Operation &op : matcher.front().without_terminator())
    if (!isa<transform::MatchOpInterface>(op))
      return refuse(op.getLoc(),
                    "the matcher holds '" + op.getName().getStringRef() +
                        "', which is no match op",
                    "test the one op that a matcher is given with ops such as "
                    "transform.match.operation_name");
  return llvm::Error::success();
}

void rota::addMatcherGuards(GuardSet &guards) {
  guards.add("collect the matching ops", checkMatcher);
}
