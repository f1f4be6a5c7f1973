//===- LostIndices.cpp - Steps that forget linalg.index -------------------===//

#include "LostIndices.h"

#include "BodyEvaluator.h"
#include "Reductions.h"

#include "llvm/Support/FormatVariadic.h"

using namespace rota;

llvm::Error rota::checkIndices(Operation *op, ArrayRef<int64_t> extents,
                               IndexChange change) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured || !structured.hasIndexSemantics())
    return llvm::Error::success();

  for (const Point &sample : samplePoints(extents)) {
    Point point = getLastingPoint(structured, extents, sample);
    Point given(point);
    change(given);
    auto indexOps = structured.getBlock()->getOps<linalg::IndexOp>();
    auto lost = llvm::find_if(indexOps, [&](linalg::IndexOp index) {
      return given[index.getDim()] != point[index.getDim()];
    });
    auto changesResult = [&](BodyEvaluator &evaluator) {
      BodyEvaluator::Elements inits = evaluator.readInits(point);
      BodyEvaluator::Elements expected = evaluator.run(point, inits, point);
      return evaluator.differ(expected, evaluator.run(point, inits, given), 1);
    };
    if (lost == indexOps.end() ||
        !BodyEvaluator::findsWitness(structured, changesResult))
      continue;
    uint64_t loop = (*lost).getDim();
    return refuse((*lost).getLoc(),
                  llvm::formatv("the step does not update `linalg.index {0}`, "
                                "which would give {1} instead of {2}",
                                loop, given[loop], point[loop]),
                  "leave that loop as it is, or tile it with tile_using_for, "
                  "which keeps the index");
  }
  return llvm::Error::success();
}
