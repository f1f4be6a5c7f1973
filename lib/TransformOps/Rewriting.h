//===- Rewriting.h - Glue between ops and rewrites --------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMOPS_REWRITING_H
#define ROTA_LIB_TRANSFORMOPS_REWRITING_H

#include "rota/TransformOps/ReportRefusal.h"

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace rota {

using transform::TransformResults;
using transform::TransformRewriter;
using transform::TransformState;
using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

/// The effects of an op that leaves the payload as it is.
void onlyReads(Operation *op, Effects &effects);
/// The effects of an op that changes the payload and keeps its handles valid.
void rewritesInPlace(Operation *op, Effects &effects);
/// Likewise, but the first handle is consumed.
void consumesFirstOperand(Operation *op, Effects &effects);
/// The effects of an op whose regions may consume the handles around it.
void runsRegions(Operation *op, Effects &effects);

/// Reads a transform op's handles and numbers. The first that is not as needed
/// becomes the refusal of the analysis that follows, which then does not run.
class Operands {
public:
  explicit Operands(TransformState &state) : state(state) {}

  /// The ops of `handle`, which must be `OpType`s; `noun` says so in words.
  /// An op that the handle holds twice comes once.
  template <typename OpType>
  SmallVector<OpType> getAll(Value handle, StringRef noun) {
    SmallVector<OpType> ops;
    DenseSet<Operation *> seen;
    for (Operation *op : state.getPayloadOps(handle)) {
      if (!seen.insert(op).second)
        continue;
      if (auto typed = dyn_cast<OpType>(op))
        ops.push_back(typed);
      else
        reject(op->getLoc(), "expected " + noun + ", but found a '" +
                                 op->getName().getStringRef() + "'");
    }
    return ops;
  }

  /// The only op of `handle`, or null.
  Operation *getOne(Value handle, StringRef noun);

  template <typename OpType>
  OpType getOne(Value handle, StringRef noun) {
    if (!getOne(handle, noun))
      return nullptr;
    SmallVector<OpType> ops = getAll<OpType>(handle, noun);
    return ops.empty() ? nullptr : ops.front();
  }

  /// A literal that is `ShapedType::kDynamic` stands for the next param.
  SmallVector<int64_t> getNumbers(ArrayRef<int64_t> literals,
                                  ValueRange params);
  int64_t getNumber(int64_t literal, Value param);

  /// A positive param, or the index that the only op of a handle computes.
  OpFoldResult getSize(Value paramOrHandle);

  llvm::Error takeRefusal();

  /// Runs `analysis`, which returns an `llvm::Expected` or an `llvm::Error`.
  template <typename Analysis>
  std::invoke_result_t<Analysis> plan(Analysis analysis) {
    if (llvm::Error error = takeRefusal())
      return error;
    return analysis();
  }

  /// Checks all of `ops`, so that none is rewritten unless all can be.
  template <typename Ops, typename Check>
  llvm::Error checkEach(const Ops &ops, Check check) {
    if (llvm::Error error = takeRefusal())
      return error;
    for (auto op : ops)
      if (llvm::Error error = check(op))
        return error;
    return llvm::Error::success();
  }

  /// Likewise, for an analysis that returns a plan.
  template <typename Ops, typename Analysis>
  auto planEach(const Ops &ops, Analysis analysis) -> llvm::Expected<
      SmallVector<std::decay_t<decltype(*analysis(ops.front()))>, 1>> {
    SmallVector<std::decay_t<decltype(*analysis(ops.front()))>, 1> plans;
    if (llvm::Error error = checkEach(ops, [&](auto op) -> llvm::Error {
          auto plan = analysis(op);
          if (plan)
            plans.push_back(std::move(*plan));
          return plan.takeError();
        }))
      return error;
    return plans;
  }

private:
  void reject(Location place, const Twine &reason, const Twine &remedy = {});

  TransformState &state;
  std::unique_ptr<Refusal> refusal;
};

} // namespace rota

#endif // ROTA_LIB_TRANSFORMOPS_REWRITING_H
