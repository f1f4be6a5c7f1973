//===- DirectStores.cpp - From registers to memory ------------------------===//
//
// Four lanes hold 8 columns of a row. Of 32-bit numbers that is a whole sector.
// With 16-bit numbers, neighbouring lanes first trade a pair, so that each has
// 4 columns and the four again fill a sector.
//

#include "DirectStores.h"

#include "rota/Transforms/ElementBytes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

namespace {
/// Neighbouring elements of a row, or one.
struct ColumnRun {
  Value elements;
  /// From the lane's first column.
  int64_t column;
};

class DirectStore {
public:
  DirectStore(RewriterBase &rewriter, gpu::LaunchOp launch,
              StoreFragmentsOp store)
      : code(rewriter, store), store(store),
        element(store.getDest().getType().getElementType()),
        lane(code(launch.getThreadIds().x) % kWarpLanes) {}

  void build();

private:
  void storeRuns(int64_t width);
  SmallVector<ColumnRun> cutRow(int64_t half, int64_t width);

  ThreadCode code;
  StoreFragmentsOp store;
  Type element;
  Word lane;
};
} // namespace

SmallVector<ColumnRun> DirectStore::cutRow(int64_t half, int64_t width) {
  SmallVector<ColumnRun> runs;
  for (int64_t group : llvm::seq(store.getColumns() / 8)) {
    ValueRange pair = store.getPair(half, group);
    if (width == 1) {
      runs.append({{pair[0], 8 * group}, {pair[1], 8 * group + 1}});
    } else if (width == 2) {
      auto type = VectorType::get(2, element);
      runs.push_back(
          {vector::FromElementsOp::create(code, type, pair), 8 * group});
    } else if (group % 2 == 0) {
      Value left = code.packPair(pair),
            right = code.packPair(store.getPair(half, group + 1));
      Word isEven = (lane % 2).equals(0);
      Value got = code.exchange(isEven.choose(right, left), 1);
      Value words = vector::FromElementsOp::create(
          code, VectorType::get(2, code.getI32Type()),
          ValueRange{isEven.choose(left, got), isEven.choose(got, right)});
      runs.push_back(
          {vector::BitCastOp::create(code, VectorType::get(4, element), words),
           8 * group});
    }
  }
  return runs;
}

void DirectStore::storeRuns(int64_t width) {
  SmallVector<Value> indices(store.getIndices());
  Word firstRow = code(indices[store.getDims()[0]]) + lane / 4;
  Word firstColumn =
      code(indices[store.getDims()[1]]) +
      (width == 4 ? lane % 2 * 8 + lane % 4 / 2 * 4 : lane % 4 * 2);
  auto at = [&](unsigned axis, Word index, function_ref<void()> body) {
    int64_t dim = store.getDims()[axis];
    indices[dim] = index;
    code.when(store.getInBounds()[axis]
                  ? Value()
                  : index.isBelow(code.sizeOf(store.getDest(), dim)),
              body);
  };
  auto write = [&](Value elements) {
    if (width == 1)
      memref::StoreOp::create(code, elements, store.getDest(), indices);
    else
      vector::StoreOp::create(code, elements, store.getDest(), indices,
                              /*nontemporal=*/false,
                              llvm::Align(width * getElementBytes(element)));
  };
  for (int64_t half : {0, 1}) {
    SmallVector<ColumnRun> runs = cutRow(half, width);
    at(0, firstRow + 8 * half, [&] {
      for (ColumnRun run : runs)
        at(1, firstColumn + run.column, [&] { write(run.elements); });
    });
  }
}

void DirectStore::build() {
  MemRefType type = store.getDest().getType();
  unsigned bits = element.isIntOrFloat() ? element.getIntOrFloatBitWidth() : 0;
  if (store.getDims()[1] != type.getRank() - 1 || bits < 8 || bits > 64 ||
      !llvm::isPowerOf2_32(bits))
    return storeRuns(1);
  int64_t widest = bits == 16 ? 4 : 2, length = type.getShape().back();
  if (ShapedType::isStatic(length))
    return storeRuns(std::gcd(widest, length));
  auto branch = scf::IfOp::create(
      code,
      (code.sizeOf(store.getDest(), type.getRank() - 1) % widest).equals(0),
      /*withElseRegion=*/true);
  code.setInsertionPoint(branch.thenYield());
  storeRuns(widest);
  code.setInsertionPoint(branch.elseYield());
  storeRuns(1);
}

void rota::storeDirectly(RewriterBase &rewriter, gpu::LaunchOp launch,
                         StoreFragmentsOp store) {
  DirectStore(rewriter, launch, store).build();
  rewriter.eraseOp(store);
}
