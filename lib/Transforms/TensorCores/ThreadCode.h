//===- ThreadCode.h - Notation for a thread's code --------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_TENSORCORES_THREADCODE_H
#define ROTA_LIB_TRANSFORMS_TENSORCORES_THREADCODE_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/IR/PatternMatch.h"

#include <numeric>
#include <variant>

namespace rota {

constexpr int64_t kWarpLanes = 32, kWarpgroupLanes = 128;
/// The widest access, and the unit that a swizzle permutes.
constexpr int64_t kPieceBytes = 16;

/// An integer or an index, whose operators build ops. Division and shifts take
/// it to be unsigned, and comparisons to be signed.
class Word {
  /// Another word, or a constant of this one's type.
  using Operand = std::variant<int64_t, Value>;

public:
  Word(ImplicitLocOpBuilder &builder, Value value)
      : builder(&builder), value(value) {}
  operator Value() const { return value; }

  Word operator+(Operand other) const { return with<arith::AddIOp>(other); }
  Word operator-(Operand other) const { return with<arith::SubIOp>(other); }
  Word operator*(Operand other) const { return with<arith::MulIOp>(other); }
  Word operator/(Operand other) const { return with<arith::DivUIOp>(other); }
  Word operator%(Operand other) const { return with<arith::RemUIOp>(other); }
  Word operator&(Operand other) const { return with<arith::AndIOp>(other); }
  Word operator|(Operand other) const { return with<arith::OrIOp>(other); }
  Word operator^(Operand other) const { return with<arith::XOrIOp>(other); }
  Word min(Operand other) const { return with<arith::MinSIOp>(other); }
  Word max(Operand other) const { return with<arith::MaxSIOp>(other); }
  Word isBelow(Operand other) const {
    return with<arith::CmpIOp>(other, arith::CmpIPredicate::slt);
  }
  Word equals(Operand other) const {
    return with<arith::CmpIOp>(other, arith::CmpIPredicate::eq);
  }
  /// For an `i1`.
  Word choose(Value ifTrue, Value ifFalse) const {
    return {*builder,
            builder->createOrFold<arith::SelectOp>(value, ifTrue, ifFalse)};
  }
  Word toIndex() const;
  Word toInt32() const;

private:
  Value materialize(Operand operand) const;
  template <typename OpType, typename... Leading>
  Word with(Operand other, Leading... leading) const {
    return {*builder, builder->createOrFold<OpType>(leading..., value,
                                                    materialize(other))};
  }

  ImplicitLocOpBuilder *builder;
  Value value;
};

class ThreadCode : public ImplicitLocOpBuilder {
public:
  /// Inserts before `op`, and at its location.
  ThreadCode(RewriterBase &rewriter, Operation *op)
      : ImplicitLocOpBuilder(op->getLoc(), op, rewriter.getListener()) {}

  Word operator()(Value value) { return {*this, value}; }
  Word int32(int64_t number);
  Word index(OpFoldResult number);
  Word sizeOf(Value buffer, unsigned dim);

  /// Builds `body` in an `scf.if`, unless `condition` is null.
  void when(Value condition, function_ref<void()> body);
  /// Lane 0's `number`, which ptxas then knows to be the same in all lanes.
  Word broadcast(Value number);
  /// The `number`, of up to 32 bits, of the lane that differs by `distance`.
  Value exchange(Value number, int32_t distance);
  /// Two 16-bit numbers as an `i32`.
  Value packPair(ValueRange pair);
  Value convertFloat(Value number, Type type);
  Type
  getPointerType(NVVM::NVVMMemorySpace space = NVVM::NVVMMemorySpace::Generic) {
    return getType<LLVM::LLVMPointerType>(llvm::to_underlying(space));
  }
  Value offsetBy(Value pointer, Value bytes);

  Value packStruct(ValueRange fields);
  SmallVector<Value> unpackStruct(Value record);
  /// PTX that keeps its order with other such code, and that reads and writes
  /// the 32-bit `registers`. They come first, and then `inputs`.
  SmallVector<Value> assemble(StringRef text, ValueRange registers,
                              ValueRange inputs = {});
  /// Keeps the computation of `registers` above this place, and their uses
  /// below it.
  SmallVector<Value> pin(ValueRange registers) {
    return assemble("", registers);
  }
};

/// A tile in shared memory, as `rota.fetch_tile` describes it.
struct TileLayout {
  /// A swizzle repeats after 8 lines of 128 bytes.
  static constexpr int64_t kAlignment = 1024;

  /// The widest that divides `bytes`, which must be a multiple of 32.
  static int64_t chooseSpan(int64_t bytes) {
    return std::gcd<int64_t>(bytes, 128);
  }
  int64_t getPanels() const { return lineBytes / span; }
  int64_t getPanelBytes() const { return lines * span; }
  int64_t getBytes() const { return lines * lineBytes; }

  /// Where the byte lies that is at `offset` in a panel without its swizzle.
  Word swizzle(Word offset) const {
    return offset ^ (offset / 8 & (span - kPieceBytes));
  }
  /// Moves a swizzled offset, from the first 32 bytes of a line, on by a
  /// multiple of 8 lines, and by bytes that have no bit in common with its
  /// place.
  Word move(Word offset, int64_t byLines, int64_t byBytes) const {
    return (offset ^ byBytes % span) +
           (byBytes / span * getPanelBytes() + byLines * span);
  }

  int64_t lines, lineBytes, span;
};

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_TENSORCORES_THREADCODE_H
