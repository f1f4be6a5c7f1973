//===- LaneMasks.cpp - Conditions as vector masks -------------------------===//

#include "LaneMasks.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

Value LaneMasks::buildConstant(ArrayRef<bool> lanes) {
  return indices.buildConstant(builder.getBoolVectorAttr(lanes));
}

Value LaneMasks::buildOne(const Index &byLane) {
  auto type = VectorType::get(std::ssize(byLane), builder.getI1Type());
  // How much each lane falls short of the first.
  SmallVector<int32_t> shortfalls;
  for (const IndexExpr &lane : byLane)
    if (std::optional<int64_t> gap = (byLane[0] - lane).getConstant();
        gap && llvm::isInt<30>(*gap))
      shortfalls.push_back(static_cast<int32_t>(*gap));
  if (shortfalls.size() != byLane.size())
    return vector::FromElementsOp::create(
        builder, loc, type,
        llvm::map_to_vector(byLane, [&](const IndexExpr &lane) {
          return indices.buildTest(lane);
        }));

  if (std::optional<int64_t> first = byLane[0].getConstant()) {
    auto lanes = llvm::map_to_vector(
        shortfalls, [&](int32_t gap) { return *first >= gap; });
    return llvm::is_contained(lanes, false) ? buildConstant(lanes) : nullptr;
  }
  if (llvm::all_equal(shortfalls))
    return vector::BroadcastOp::create(builder, loc, type,
                                       indices.buildTest(byLane[0]));

  // Clamped, the first lane's value fits 32 bits, and one comparison is enough.
  Value first = indices.build(byLane[0]);
  first = arith::MinSIOp::create(builder, loc, first,
                                 indices.build(*llvm::max_element(shortfalls)));
  first = arith::MaxSIOp::create(
      builder, loc, first, indices.build(*llvm::min_element(shortfalls) - 1));
  first = arith::IndexCastOp::create(builder, loc, builder.getI32Type(), first);
  Value needed = indices.buildConstant(builder.getI32VectorAttr(shortfalls));
  return arith::CmpIOp::create(
      builder, loc, arith::CmpIPredicate::sge,
      vector::BroadcastOp::create(builder, loc, needed.getType(), first),
      needed);
}

Value LaneMasks::buildAll(ArrayRef<ArrayRef<IndexExpr>> conditionsByLane) {
  Value all;
  for (size_t number : llvm::seq(conditionsByLane.front().size())) {
    Index byLane = llvm::map_to_vector<0>(
        conditionsByLane,
        [&](ArrayRef<IndexExpr> conditions) { return conditions[number]; });
    auto [known, isNew] = masks.try_emplace(byLane);
    if (isNew)
      known->second = buildOne(byLane);
    all = intersect(all, known->second);
  }
  return all;
}

Value LaneMasks::intersect(Value a, Value b) {
  if (!a || !b)
    return a ? a : b;
  Value &both = intersections[{a, b}];
  if (!both)
    both = arith::AndIOp::create(builder, loc, a, b);
  return both;
}

Value LaneMasks::invert(Value mask, int64_t length) {
  Value constant = buildConstant(SmallVector<bool>(length, mask != nullptr));
  if (!mask)
    return constant;
  Value &inverse = inverses[mask];
  if (!inverse)
    inverse = arith::XOrIOp::create(builder, loc, mask, constant);
  return inverse;
}
