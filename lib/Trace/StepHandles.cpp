//===- StepHandles.cpp - What a step takes and returns --------------------===//
//
// A step's results reach the interpreter's state only after the hook has
// returned. If the step ends its block, they have left the state again before
// the hook next runs. So they must be read from `TransformResults`, which has
// no public getter. C++ lets an explicit instantiation name a private member.
//
//===----------------------------------------------------------------------===//

#include "StepHandles.h"

using namespace rota;
using transform::TransformResults;

namespace {
void appendResult(const TransformResults &results, unsigned number,
                  SmallVectorImpl<transform::MappedValue> &contents);

template <auto... Tables>
struct ResultReader {
  friend void appendResult(const TransformResults &results, unsigned number,
                           SmallVectorImpl<transform::MappedValue> &contents) {
    (llvm::append_range(contents, (results.*Tables)[number]), ...);
  }
};

template struct ResultReader<&TransformResults::operations,
                             &TransformResults::values,
                             &TransformResults::params>;
} // namespace

HandleContents rota::getOperandContents(Step step) {
  HandleContents contents;
  transform::detail::prepareValueMappings(contents, step.op->getOperands(),
                                          step.state);
  return contents;
}

HandleContents rota::getResultContents(Step step) {
  HandleContents contents(step.op->getNumResults());
  for (auto [number, held] : llvm::enumerate(contents))
    appendResult(step.results, number, held);
  return contents;
}
