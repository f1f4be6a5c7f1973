//===- ThreadCode.cpp - Notation for a thread's code ----------------------===//

#include "ThreadCode.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

Value Word::materialize(Operand operand) const {
  if (const int64_t *number = std::get_if<int64_t>(&operand))
    return arith::ConstantOp::create(
        *builder, builder->getIntegerAttr(value.getType(), *number));
  return std::get<Value>(operand);
}

Word Word::toIndex() const {
  return {*builder, builder->createOrFold<arith::IndexCastUIOp>(
                        builder->getIndexType(), value)};
}

Word Word::toInt32() const {
  return {*builder,
          arith::IndexCastOp::create(*builder, builder->getI32Type(), value)};
}

Word ThreadCode::int32(int64_t number) {
  return {*this, arith::ConstantIntOp::create(*this, number, /*width=*/32)};
}

Word ThreadCode::index(OpFoldResult number) {
  return {*this, getValueOrCreateConstantIndexOp(*this, getLoc(), number)};
}

Word ThreadCode::sizeOf(Value buffer, unsigned dim) {
  return index(memref::getMixedSize(*this, getLoc(), buffer, dim));
}

void ThreadCode::when(Value condition, function_ref<void()> body) {
  if (!condition)
    return body();
  auto branch = scf::IfOp::create(*this, condition, /*withElseRegion=*/false);
  InsertionGuard guard(*this);
  setInsertionPoint(branch.thenYield());
  body();
}

Word ThreadCode::broadcast(Value number) {
  return {*this, gpu::ShuffleOp::create(*this, number, /*offset=*/0, kWarpLanes,
                                        gpu::ShuffleMode::IDX)
                     .getShuffleResult()};
}

Value ThreadCode::exchange(Value number, int32_t distance) {
  return gpu::ShuffleOp::create(*this, number, distance, kWarpLanes,
                                gpu::ShuffleMode::XOR)
      .getShuffleResult();
}

Value ThreadCode::packPair(ValueRange pair) {
  auto type = VectorType::get(2, pair.front().getType());
  return LLVM::BitcastOp::create(
      *this, getI32Type(), vector::FromElementsOp::create(*this, type, pair));
}

Value ThreadCode::convertFloat(Value number, Type type) {
  return convertScalarToDtype(*this, getLoc(), number, type,
                              /*isUnsignedCast=*/false);
}

Value ThreadCode::offsetBy(Value pointer, Value bytes) {
  return LLVM::GEPOp::create(*this, pointer.getType(), getI8Type(), pointer,
                             bytes);
}

Value ThreadCode::packStruct(ValueRange fields) {
  Value record = LLVM::PoisonOp::create(
      *this, LLVM::LLVMStructType::getLiteral(
                 getContext(), llvm::to_vector(fields.getTypes())));
  for (auto [position, field] : llvm::enumerate(fields))
    record = LLVM::InsertValueOp::create(*this, record, field,
                                         static_cast<int64_t>(position));
  return record;
}

SmallVector<Value> ThreadCode::unpackStruct(Value record) {
  auto type = cast<LLVM::LLVMStructType>(record.getType());
  return llvm::map_to_vector(llvm::seq<int64_t>(std::ssize(type.getBody())),
                             [&](int64_t position) -> Value {
                               return LLVM::ExtractValueOp::create(
                                   *this, record, position);
                             });
}

static StringRef getConstraint(Type type) {
  if (type.isInteger(64))
    return "l";
  return type.isF32() ? "f" : "r";
}

SmallVector<Value> ThreadCode::assemble(StringRef text, ValueRange registers,
                                        ValueRange inputs) {
  SmallVector<std::string> constraints;
  for (Type type : registers.getTypes())
    constraints.push_back(("=" + getConstraint(type)).str());
  for (Type type : inputs.getTypes())
    constraints.push_back(getConstraint(type).str());
  for (size_t position : llvm::seq(registers.size()))
    constraints.push_back(std::to_string(position));
  SmallVector<Value> operands(inputs);
  llvm::append_range(operands, registers);
  auto type = LLVM::LLVMStructType::getLiteral(
      getContext(), llvm::to_vector(registers.getTypes()));
  return unpackStruct(LLVM::InlineAsmOp::create(
                          *this, type, operands, text,
                          llvm::join(constraints, ","),
                          /*has_side_effects=*/true, /*is_align_stack=*/false,
                          LLVM::TailCallKind::None, /*asm_dialect=*/nullptr,
                          /*operand_attrs=*/nullptr)
                          .getRes());
}
