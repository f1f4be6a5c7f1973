//===- MultiplyAdds.cpp - Exact products of f32 ---------------------------===//
//
// Ordinary multiply-adds, on the layout of the tensor cores. Lanes that share a
// row or a column read the same bytes, which shared memory broadcasts.
//

#include "LaunchCode.h"
#include "Multiply.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

static constexpr int64_t kTermsInPiece = 4;
/// For each of a piece's terms, the factor of each row or column of a thread.
using Terms = std::array<SmallVector<Value>, kTermsInPiece>;

static SmallVector<Value> loadFloats(ThreadCode &code, Value tile, Word offset,
                                     int64_t count) {
  Value loaded = LLVM::LoadOp::create(
      code, VectorType::get(count, code.getF32Type()),
      code.offsetBy(tile, offset), /*alignment=*/4 * count);
  return llvm::map_to_vector(llvm::seq(count), [&](int64_t lane) -> Value {
    return vector::ExtractOp::create(code, loaded, lane);
  });
}

static Terms loadTerms(ThreadCode &code, const Lanes &lanes,
                       const Factor &factor, Side side, Value tile,
                       int64_t piece) {
  TileLayout layout = getLayout(tile.getDefiningOp<FetchTileOp>());
  // Of every 8, a thread has one row, or two neighbouring columns.
  int64_t run = side.axis == Axis::Row ? 1 : 2;
  Word first = run == 1 ? lanes.getLane() / 4 : lanes.getLane() % 4 * 2;
  tile = code.offsetBy(tile, lanes.locateTeam(side) * (factor.isDepthMajor
                                                           ? layout.span
                                                           : 4 * layout.lines));
  Terms terms;
  for (int64_t group : llvm::seq(lanes.count(side) / run)) {
    if (factor.isDepthMajor) {
      for (int64_t next : llvm::seq(run)) {
        Word place = layout.move(layout.swizzle((first + next) * layout.span),
                                 8 * group, piece * kPieceBytes);
        for (auto [term, value] :
             llvm::zip_equal(terms, loadFloats(code, tile, place, 4)))
          term.push_back(value);
      }
      continue;
    }
    for (int64_t term : llvm::seq(kTermsInPiece)) {
      // The swizzle can only swap the two pieces that the lanes read.
      Word start = layout.move(
          layout.swizzle(code.int32((4 * piece + term) * layout.span)), 0,
          32 * group);
      Word place = (first * 4 ^ (start & kPieceBytes)) + (start & ~kPieceBytes);
      llvm::append_range(terms[term], loadFloats(code, tile, place, run));
    }
  }
  return terms;
}

void rota::multiplyExactly(ThreadCode &code, const Lanes &lanes,
                           const ProductPlan &product, ArrayRef<Side> loops,
                           Value left, Value right, Fragments &sums) {
  for (int64_t piece : llvm::seq(2 * product.steps)) {
    Terms a = loadTerms(code, lanes, product.left, loops[product.rowLoop], left,
                        piece);
    Terms b = loadTerms(code, lanes, product.right, loops[product.columnLoop],
                        right, piece);
    for (auto [rows, columns] : llvm::zip_equal(a, b)) {
      Value *sum = sums.values.begin();
      for (Value x : rows)
        for (Value y : columns) {
          *sum = math::FmaOp::create(code, x, y, *sum);
          ++sum;
        }
    }
  }
}
