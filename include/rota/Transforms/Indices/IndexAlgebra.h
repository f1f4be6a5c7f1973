//===- IndexAlgebra.h - Index arithmetic as formulas ------------*- C++ -*-===//
//
// Rewrites compare slices and sizes, however each of them is spelled.
// Upstream's ValueBounds cannot equate two `affine.min` ops, and does not know
// that an induction variable moves in steps. Here every index becomes a linear
// sum, and whatever is not linear becomes an unknown that remembers its
// operands. With `%i = 0 to %n step 16`:
//
//   %i                       16 * c          where 0 <= c < (n + 15) / 16
//   min(16, %n - %i)         m               where m = min(16, n - 16 * c)
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_TRANSFORMS_INDICES_INDEXALGEBRA_H
#define ROTA_TRANSFORMS_INDICES_INDEXALGEBRA_H

#include "rota/Transforms/Indices/IndexExpr.h"

#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/SmallBitVector.h"

namespace rota {

/// Once the IR has changed, an algebra may still calculate and `build`, but it
/// must not `read` any more.
class IndexAlgebra {
public:
  explicit IndexAlgebra(MLIRContext *context) : context(context) {}

  // Reading the IR.

  IndexExpr read(OpFoldResult index);
  SmallVector<IndexExpr> read(ArrayRef<OpFoldResult> indices);
  IndexExpr read(AffineExpr expr, ArrayRef<IndexExpr> dims,
                 ArrayRef<IndexExpr> symbols = {});
  IndexExpr readSize(Value tensor, unsigned dim);
  SmallVector<IndexExpr> readSizes(Value tensor);

  /// Along each dimension of `loop`. A count below zero means no iteration.
  SmallVector<IndexExpr> readTripCounts(LoopLikeOpInterface loop);
  /// How many steps each induction variable of `loop` has taken.
  SmallVector<IndexExpr> readCounters(LoopLikeOpInterface loop);

  /// Makes `value`, which has not been read yet, read as `expr`.
  void bind(Value value, const IndexExpr &expr) { known[value] = expr; }

  // Calculating. Each result is as simple as the known bounds allow.

  IndexExpr multiply(const IndexExpr &a, const IndexExpr &b);
  IndexExpr multiply(ArrayRef<IndexExpr> factors);
  /// A divisor below 1 counts as 1.
  IndexExpr floorDiv(const IndexExpr &a, const IndexExpr &b);
  IndexExpr ceilDiv(const IndexExpr &a, const IndexExpr &b);
  IndexExpr mod(const IndexExpr &a, const IndexExpr &b);
  IndexExpr min(ArrayRef<IndexExpr> choices);
  IndexExpr max(ArrayRef<IndexExpr> choices);

  /// The quotient, if `a` is a multiple of `b` as a polynomial.
  std::optional<IndexExpr> divideExactly(const IndexExpr &a,
                                         const IndexExpr &b);

  // Coordinates, which are the arguments of an index map.

  /// A new unknown from 0 to below `size`, or 0 if that is its only value.
  IndexExpr createCoordinate(const IndexExpr &size);

  /// How much `expr` grows with each step of `coordinate`, if that is the same
  /// wherever the coordinates stand.
  std::optional<IndexExpr> getStride(const IndexExpr &expr,
                                     const IndexExpr &coordinate);

  /// Has calculations and proofs take `natural` to be at least 0, for as long
  /// as the innermost `FactScope` lives. Reading the IR ignores such facts.
  void assume(const IndexExpr &natural);

  class FactScope {
  public:
    explicit FactScope(IndexAlgebra &algebra)
        : facts(algebra.facts), count(facts.size()) {}
    FactScope(const FactScope &) = delete;
    FactScope &operator=(const FactScope &) = delete;
    ~FactScope() { facts.truncate(count); }

  private:
    SmallVectorImpl<IndexExpr> &facts;
    size_t count;
  };

  // Asking. No means "not proven".

  bool isAtMost(const IndexExpr &a, const IndexExpr &b) const;
  std::optional<int64_t> getUpperBound(const IndexExpr &expr) const;

  /// Whether `expr` is computed from a value that passes `test`.
  bool dependsOn(const IndexExpr &expr, function_ref<bool(Value)> test) const;

  /// The value of `expr`, given those of its sizes, counters and other values.
  using Assignment = function_ref<std::optional<int64_t>(unsigned unknown)>;
  std::optional<int64_t> evaluate(const IndexExpr &expr,
                                  Assignment assignment) const;

  /// A typical value: in the first iteration, and with middling sizes.
  double estimate(const IndexExpr &expr) const;

  // Writing the IR. The values that `expr` depends on must dominate `builder`.

  OpFoldResult build(OpBuilder &builder, Location loc,
                     const IndexExpr &expr) const;
  SmallVector<OpFoldResult> build(OpBuilder &builder, Location loc,
                                  ArrayRef<IndexExpr> exprs) const;
  Value buildValue(OpBuilder &builder, Location loc,
                   const IndexExpr &expr) const;
  /// An attribute only for a constant formula, as a type that follows it needs.
  /// A known bound is spelled out, so that it outlasts the loops that imply it.
  OpFoldResult buildSize(OpBuilder &builder, Location loc,
                         const IndexExpr &expr) const;

private:
  friend class IndexBuilder;
  friend class Substitution;

  /// Older facts are forgotten, so that a long chain takes linear time.
  static constexpr size_t kRecentFacts = 64;

  /// The operands of an unknown are older than it.
  struct Unknown {
    enum class Kind : uint8_t {
      /// `value` itself.
      Given,
      /// Dimension `number` of the tensor `value`.
      Size,
      /// For the induction variable `value`, with the step `number`, and the
      /// lower bound and the trip count as operands.
      Counter,
      /// The `number`th coordinate, with its size as the operand.
      Coordinate,
      /// What the op that defines `value` makes of the operands.
      Result,
      /// Of the operand and the positive `number`, rounded down.
      ConstantQuotient,
      Quotient,
      Product,
      Min,
    };
    Kind kind;
    SmallVector<IndexExpr, 2> operands = {};
    Value value = nullptr;
    int64_t number = 0;
    /// Those that it depends on.
    llvm::SmallBitVector coordinates = {};
    /// Roughly how large it gets, if no terms cancel.
    double magnitude = 0;
  };
  using Kind = Unknown::Kind;

  IndexExpr intern(Unknown unknown);
  llvm::SmallBitVector getCoordinates(const IndexExpr &expr) const;
  SmallVector<IndexExpr, 2> getFactors(unsigned number) const;
  double getMagnitude(const IndexExpr &expr) const;
  double getMagnitude(const Unknown &unknown) const;
  IndexExpr divideTerms(const IndexExpr &a, const IndexExpr &b);
  ArrayRef<IndexExpr> getRecentFacts() const {
    return ArrayRef(facts).take_back(isReading ? 0 : kRecentFacts);
  }
  bool isNatural(const IndexExpr &expr, unsigned factsLeft,
                 unsigned &fuel) const;
  IndexExpr readValue(Value value);
  std::optional<IndexExpr> readInductionVar(BlockArgument argument);
  std::optional<IndexExpr> readArithmetic(OpResult result);
  IndexExpr readNewSize(Value tensor, unsigned dim);
  std::optional<IndexExpr> readStatedSize(OpResult tensor, unsigned dim);
  std::optional<int64_t> getLowerBound(const IndexExpr &expr,
                                       unsigned &fuel) const;
  AffineExpr buildSum(OpBuilder &builder, Location loc, const IndexExpr &expr,
                      SmallVectorImpl<OpFoldResult> &symbols) const;
  OpFoldResult buildUnknown(OpBuilder &builder, Location loc,
                            const Unknown &unknown) const;
  static Value repeatOp(OpBuilder &builder, Location loc,
                        const Unknown &unknown, ValueRange operands);

  MLIRContext *context;
  SmallVector<Unknown, 0> unknowns;
  DenseMap<size_t, SmallVector<unsigned>> unknownsByHash;
  int64_t coordinateCount = 0;
  SmallVector<IndexExpr, 0> facts;
  bool isReading = false;
  DenseMap<Value, IndexExpr> known;
  DenseMap<std::pair<Value, unsigned>, IndexExpr> knownSizes;
};

} // namespace rota

#endif // ROTA_TRANSFORMS_INDICES_INDEXALGEBRA_H
