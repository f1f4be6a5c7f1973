//===- Rewriting.cpp - Glue between ops and rewrites ----------------------===//

#include "Rewriting.h"

using namespace rota;

DiagnosedSilenceableFailure
rota::reportRefusal(Operation *op, transform::TransformResults &results,
                    const Twine &request, llvm::Error refusal) {
  results.setRemainingToEmpty(cast<transform::TransformOpInterface>(op));
  Diagnostic diagnostic(op->getLoc(), DiagnosticSeverity::Error);
  llvm::handleAllErrors(std::move(refusal), [&](const Refusal &refusal) {
    diagnostic << ("cannot " + request + ": " + refusal.reason).str();
    diagnostic.attachNote(refusal.place) << "refused because of this op";
    if (!refusal.remedy.empty())
      diagnostic.attachNote(op->getLoc()) << Twine(refusal.remedy);
  });
  return DiagnosedSilenceableFailure::silenceableFailure(std::move(diagnostic));
}

llvm::Expected<SmallVector<int64_t>>
rota::getNumbers(transform::TransformState &state, ArrayRef<int64_t> literals,
                 ValueRange params) {
  SmallVector<int64_t> numbers(literals);
  auto nextParam = params.begin();
  for (int64_t &number : numbers) {
    if (ShapedType::isStatic(number))
      continue;
    Value param = *nextParam++;
    ArrayRef<Attribute> values = state.getParams(param);
    auto integer =
        values.size() == 1 ? dyn_cast<IntegerAttr>(values.front()) : nullptr;
    if (!integer)
      return refuse(param.getLoc(), "a param must hold exactly one integer");
    number = integer.getValue().getSExtValue();
  }
  return numbers;
}
