//===- Accumulation.cpp - Values that are only added to -------------------===//

#include "Accumulation.h"

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace rota;
using MaybeKind = std::optional<vector::CombiningKind>;

/// How the owner of `use` accumulates onto it.
static MaybeKind getKind(OpOperand &use) {
  auto ifOnto = [&](Value accumulator, vector::CombiningKind kind) {
    return use.get() == accumulator ? MaybeKind(kind) : std::nullopt;
  };
  return TypeSwitch<Operation *, MaybeKind>(use.getOwner())
      .Case<vector::ContractionOp, vector::OuterProductOp, vector::ReductionOp,
            vector::MultiDimReductionOp>(
          [&](auto op) { return ifOnto(op.getAcc(), op.getKind()); })
      .Case<vector::FMAOp, math::FmaOp>([&](Operation *op) {
        return ifOnto(op->getOperand(2), vector::CombiningKind::ADD);
      })
      .Case<arith::SubFOp, arith::SubIOp>([&](auto op) {
        return ifOnto(op.getLhs(), vector::CombiningKind::ADD);
      })
      .Default(linalg::getCombinerOpKind);
}

/// The first use after `value` that does not accumulate, or null.
static OpOperand *follow(Value value, MaybeKind &kind) {
  while (value.hasOneUse()) {
    OpOperand &use = *value.use_begin();
    if (auto loop = dyn_cast<LoopLikeOpInterface>(use.getOwner())) {
      BlockArgument carried = loop.getTiedLoopRegionIterArg(&use);
      OpOperand *end = carried ? follow(carried, kind) : nullptr;
      if (!end || end != loop.getTiedLoopYieldedValue(carried))
        return nullptr;
      value = loop.getTiedLoopResult(carried);
    } else if (MaybeKind next = getKind(use)) {
      if (std::exchange(kind, next).value_or(*next) != next)
        return nullptr;
      value = use.getOwner()->getResult(0);
    } else {
      return &use;
    }
    if (!value)
      break;
  }
  return nullptr;
}

std::optional<Accumulation> rota::findAccumulation(Value start) {
  MaybeKind kind;
  OpOperand *use = follow(start, kind);
  if (!use || !kind)
    return std::nullopt;
  return Accumulation{*kind, use};
}
