//===- Rewriting.cpp - Glue between ops and rewrites ----------------------===//

#include "Rewriting.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace rota;

void rota::onlyReads(Operation *op, Effects &effects) {
  transform::onlyReadsHandle(op->getOpOperands(), effects);
  transform::producesHandle(op->getOpResults(), effects);
  transform::onlyReadsPayload(effects);
}

void rota::rewritesInPlace(Operation *op, Effects &effects) {
  transform::onlyReadsHandle(op->getOpOperands(), effects);
  transform::producesHandle(op->getOpResults(), effects);
  transform::modifiesPayload(effects);
}

void rota::consumesFirstOperand(Operation *op, Effects &effects) {
  transform::consumesHandle(op->getOpOperands().take_front(), effects);
  rewritesInPlace(op, effects);
}

void rota::runsRegions(Operation *op, Effects &effects) {
  rewritesInPlace(op, effects);
  visitUsedValuesDefinedAbove(op->getRegions(), [&](OpOperand *use) {
    auto user = dyn_cast<transform::TransformOpInterface>(use->getOwner());
    if (user && transform::isHandleConsumed(use->get(), user))
      transform::consumesHandle(*use, effects);
  });
}

DiagnosedSilenceableFailure rota::reportRefusal(Operation *op,
                                                TransformResults &results,
                                                const Twine &request,
                                                llvm::Error refusal) {
  results.setRemainingToEmpty(cast<transform::TransformOpInterface>(op));
  Diagnostic diagnostic(op->getLoc(), DiagnosticSeverity::Error);
  llvm::handleAllErrors(std::move(refusal), [&](const Refusal &refusal) {
    diagnostic << "cannot " + request + ": " + refusal.reason;
    diagnostic.attachNote(refusal.place) << "refused because of this";
    if (!refusal.remedy.empty())
      diagnostic.attachNote(op->getLoc()) << Twine(refusal.remedy);
  });
  return DiagnosedSilenceableFailure::silenceableFailure(std::move(diagnostic));
}

Operation *Operands::getOne(Value handle, StringRef noun) {
  auto ops = llvm::to_vector(state.getPayloadOps(handle));
  if (ops.size() == 1)
    return ops.front();
  reject(handle.getLoc(),
         "expected " + noun + ", but the handle holds " + Twine(ops.size()) +
             " ops",
         ops.empty() ? "" : "transform.foreach takes them one by one");
  return nullptr;
}

int64_t Operands::getNumber(int64_t literal, Value param) {
  if (!param)
    return literal;
  ArrayRef<Attribute> values = state.getParams(param);
  if (values.size() == 1)
    if (auto integer = dyn_cast<IntegerAttr>(values.front()))
      if (std::optional<int64_t> value = integer.getValue().trySExtValue())
        return *value;
  reject(param.getLoc(), "a param must hold exactly one integer");
  return 0;
}

SmallVector<int64_t> Operands::getNumbers(ArrayRef<int64_t> literals,
                                          ValueRange params) {
  SmallVector<int64_t> numbers(literals);
  for (int64_t &number : numbers)
    if (ShapedType::isDynamic(number) && !params.empty()) {
      number = getNumber(number, params.front());
      params = params.drop_front();
    }
  return numbers;
}

OpFoldResult Operands::getSize(Value paramOrHandle) {
  Location loc = paramOrHandle.getLoc();
  if (isa<transform::TransformParamTypeInterface>(paramOrHandle.getType())) {
    int64_t size = getNumber(ShapedType::kDynamic, paramOrHandle);
    if (size < 1)
      reject(loc, "a size must be at least 1, but is " + Twine(size));
    return Builder(loc.getContext()).getIndexAttr(size);
  }
  Operation *op =
      isa<transform::TransformHandleTypeInterface>(paramOrHandle.getType())
          ? getOne(paramOrHandle, "one op that computes a size")
          : nullptr;
  if (op && op->getNumResults() == 1 && op->getResult(0).getType().isIndex())
    return op->getResult(0);
  reject(loc, "a size must be a param, or an op whose one result is an index");
  return {};
}

llvm::Error Operands::takeRefusal() {
  return refusal ? llvm::Error(std::move(refusal)) : llvm::Error::success();
}

void Operands::reject(Location place, const Twine &reason,
                      const Twine &remedy) {
  if (!refusal)
    refusal = std::make_unique<Refusal>(place, reason, remedy);
}
