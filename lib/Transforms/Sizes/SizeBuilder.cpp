//===- SizeBuilder.cpp - Arithmetic and checks on sizes -------------------===//

#include "SizeBuilder.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Matchers.h"

using namespace rota;

SizeBuilder::SizeBuilder(Location loc, Block *entry)
    : ImplicitLocOpBuilder(loc, entry, entry->end()), entry(entry) {}

Facts SizeBuilder::getFacts(Value payloadValue) {
  if (auto known = facts.find(payloadValue); known != facts.end())
    return known->second;
  auto type = dyn_cast<ShapedType>(payloadValue.getType());
  if (!type)
    return {Value()};
  if (!type.hasRank())
    return {};
  return llvm::map_to_vector<4>(type.getShape(), [&](int64_t size) {
    return ShapedType::isDynamic(size) ? Value() : getConstant(size);
  });
}

Value SizeBuilder::getScalar(OpFoldResult payloadValue) {
  if (auto value = dyn_cast<Value>(payloadValue))
    return getFacts(value).front();
  return getConstant(*getConstantIntValue(payloadValue));
}

Facts SizeBuilder::getScalars(ArrayRef<OpFoldResult> payloadValues) {
  return llvm::map_to_vector<4>(
      payloadValues, [&](OpFoldResult value) { return getScalar(value); });
}

void SizeBuilder::setFacts(Value payloadValue, Facts known) {
  forget(payloadValue);
  Facts stated = getFacts(payloadValue);
  if (known.size() == stated.size()) {
    requireEqual(known, stated);
    for (auto [fact, size] : llvm::zip_equal(known, stated))
      fact = size ? size : fact;
  } else if (!isa<UnrankedTensorType, UnrankedMemRefType>(
                 payloadValue.getType())) {
    known = stated;
  }
  facts[payloadValue] = std::move(known);
}

Value SizeBuilder::getConstant(int64_t value) {
  Value &constant = constants[value];
  if (!constant) {
    auto builder = OpBuilder::atBlockBegin(entry);
    constant = arith::ConstantIndexOp::create(builder, getLoc(), value);
  }
  return constant;
}

Value SizeBuilder::unique(Value size) {
  std::optional<int64_t> constant = getConstantIntValue(size);
  return constant && size.getType().isIndex() ? getConstant(*constant) : size;
}

Value SizeBuilder::compare(Predicate predicate, Value lhs, Value rhs) {
  return lhs && rhs ? createOrFold<arith::CmpIOp>(predicate, lhs, rhs)
                    : Value();
}

Value SizeBuilder::multiplyAll(ArrayRef<Value> factors) {
  Value product = getConstant(1);
  for (Value factor : factors)
    product = compute<arith::MulIOp>(product, factor);
  return product;
}

void SizeBuilder::require(Predicate predicate, Value lhs, Value rhs) {
  if (!isChecking || !lhs || !rhs)
    return;
  if (predicate == Predicate::eq) {
    if (isSame(lhs, rhs))
      return;
    if (getInsertionBlock() == entry)
      equalSizes.unionSets(unique(lhs), unique(rhs));
  }
  Value holds = compare(predicate, lhs, rhs);
  if (!matchPattern(holds, m_One()))
    cf::AssertOp::create(*this, holds, "the sizes contradict each other");
}

void SizeBuilder::requireEqual(ArrayRef<Value> lhs, ArrayRef<Value> rhs) {
  for (auto [left, right] : llvm::zip(lhs, rhs))
    require(Predicate::eq, left, right);
}

void SizeBuilder::requireNonNegative(ArrayRef<Value> sizes) {
  for (Value size : sizes)
    require(Predicate::sge, size, getConstant(0));
}

void SizeBuilder::requireInBounds(Value index, Value size) {
  // Read as unsigned, a negative index is too large.
  require(Predicate::ult, index, size);
}

void SizeBuilder::checkIf(Value condition, function_ref<void()> buildChecks) {
  if (!isChecking || !condition || matchPattern(condition, m_Zero()))
    return;
  InsertionGuard guard(*this);
  if (!matchPattern(condition, m_One()))
    setInsertionPointToStart(scf::IfOp::create(*this, condition).thenBlock());
  buildChecks();
}

bool SizeBuilder::isSame(Value lhs, Value rhs) {
  if (!lhs || !rhs)
    return false;
  if (equalSizes.isEquivalent(unique(lhs), unique(rhs)))
    return true;
  auto left = dyn_cast<OpResult>(lhs), right = dyn_cast<OpResult>(rhs);
  if (!left || !right || left.getResultNumber() != right.getResultNumber() ||
      left.getOwner()->getNumRegions() != 0)
    return false;
  return OperationEquivalence::isEquivalentTo(
      left.getOwner(), right.getOwner(),
      [&](Value a, Value b) { return success(isSame(a, b)); },
      /*markEquivalent=*/nullptr, OperationEquivalence::IgnoreLocations);
}

std::optional<int64_t> SizeBuilder::getRequiredSize(Value size) {
  for (Value equal : equalSizes.members(size))
    if (std::optional<int64_t> constant = getConstantIntValue(equal))
      return constant;
  return std::nullopt;
}
