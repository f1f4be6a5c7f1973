//===- Regions.cpp - Transform ops with regions ---------------------------===//

#include "rota/TransformOps/Regions.h"

using namespace rota;

DiagnosedSilenceableFailure
rota::applyRegion(Region &region, transform::TransformState &state,
                  transform::TransformResults *results,
                  ArrayRef<SmallVector<transform::MappedValue>> arguments) {
  auto scope = state.make_region_scope(region);
  Block &block = region.front();
  if (failed(state.mapBlockArguments(block.getArguments(), arguments)))
    return DiagnosedSilenceableFailure::definiteFailure();

  for (Operation &op : block.without_terminator()) {
    DiagnosedSilenceableFailure outcome =
        state.applyTransform(cast<transform::TransformOpInterface>(op));
    if (outcome.succeeded())
      continue;
    if (results)
      results->setRemainingToEmpty(
          cast<transform::TransformOpInterface>(region.getParentOp()));
    return outcome;
  }
  if (results)
    transform::detail::forwardTerminatorOperands(&block, state, *results);
  return DiagnosedSilenceableFailure::success();
}

LogicalResult rota::verifyYieldedTypes(Operation *op) {
  for (Region &region : op->getRegions()) {
    if (region.empty()) {
      if (op->getNumResults() != 0)
        return op->emitOpError("has results, so it needs every region");
      continue;
    }
    Block &block = region.front();
    for (Operation &nested : block.without_terminator())
      if (!isa<transform::TransformOpInterface>(nested))
        return nested.emitOpError("is not a transform op");
    if (!llvm::equal(block.back().getOperandTypes(), op->getResultTypes()))
      return block.back().emitOpError("must yield the result types of '")
             << op->getName() << "'";
  }
  return success();
}
