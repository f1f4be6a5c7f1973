//===- Windows.cpp - Slices that stay in memory ---------------------------===//

#include "Windows.h"

using namespace rota;

/// The tensor that `tensor` is a slice or a cast of, or null.
static Value getWhole(Value tensor) {
  Operation *op = tensor.getDefiningOp();
  return isa_and_present<tensor::ExtractSliceOp, tensor::CastOp>(op)
             ? op->getOperand(0)
             : nullptr;
}

/// The outer tensor that `tensor` stands for, or null.
static Value getRoot(scf::ForallOp loop, Value tensor) {
  if (loop.isDefinedOutsideOfLoop(tensor))
    return tensor;
  auto argument = dyn_cast<BlockArgument>(tensor);
  return argument && argument.getOwner() == loop.getBody()
             ? loop.getTiedOpOperand(argument)->get()
             : nullptr;
}

bool rota::isWindow(const FragmentPlan &plan, Value tensor) {
  while (tensor && !getRoot(plan.loop, tensor))
    tensor = getWhole(tensor);
  return tensor != nullptr;
}

Window rota::readWindow(FragmentPlan &plan, Value tensor) {
  Window window{nullptr, {}, plan.algebra.readSizes(tensor)};
  window.offsets.resize(window.sizes.size());
  for (; !getRoot(plan.loop, tensor); tensor = getWhole(tensor))
    if (auto slice = tensor.getDefiningOp<tensor::ExtractSliceOp>())
      for (auto [total, own] :
           llvm::zip_equal(window.offsets, slice.getMixedOffsets()))
        total = total + plan.algebra.read(own);
  window.root = getRoot(plan.loop, tensor);
  return window;
}

bool rota::areEqual(const IndexAlgebra &algebra, const IndexExpr &a,
                    const IndexExpr &b) {
  return a == b || (algebra.isAtMost(a, b) && algebra.isAtMost(b, a));
}

bool rota::endsOnlyAt(IndexAlgebra &algebra, const Window &window, unsigned dim,
                      int64_t padded, const IndexExpr &limit) {
  return window.sizes[dim] == padded ||
         areEqual(algebra, window.sizes[dim],
                  algebra.min({padded, limit - window.offsets[dim]}));
}

/// Whether the loop's windows of `sides` leave no element of their root out.
static bool coversRoot(FragmentPlan &plan, const Window &window,
                       ArrayRef<Side> sides) {
  IndexAlgebra &algebra = plan.algebra;
  scf::ForallOp loop = plan.loop;
  SmallVector<IndexExpr> extents = algebra.readSizes(window.root);
  SmallVector<bool> isCovered;
  for (auto [size, extent] : llvm::zip_equal(window.sizes, extents))
    isCovered.push_back(areEqual(algebra, size, extent));
  for (auto [index, begin, end, step] :
       llvm::zip_equal(loop.getInductionVars(), loop.getMixedLowerBound(),
                       loop.getMixedUpperBound(), loop.getMixedStep())) {
    auto dims = llvm::seq(sides.size());
    auto dim = llvm::find_if(dims, [&](size_t dim) {
      return window.offsets[dim] == algebra.read(index) &&
             areEqual(algebra, extents[dim], algebra.read(end));
    });
    if (dim == dims.end() || !isZeroInteger(begin) ||
        getConstantIntValue(step).value_or(INT64_MAX) > sides[*dim].padded)
      return false;
    isCovered[*dim] = true;
  }
  return !llvm::is_contained(isCovered, false);
}

llvm::Error rota::planStore(FragmentPlan &plan,
                            tensor::ParallelInsertSliceOp insert) {
  IndexAlgebra &algebra = plan.algebra;
  Window window{getRoot(plan.loop, insert.getDest()),
                algebra.read(insert.getMixedOffsets()),
                algebra.read(insert.getMixedSizes())};
  const Sides &sides = plan.tiles.at(insert.getSource());
  StorePlan store;
  for (Axis axis : {Axis::Row, Axis::Column}) {
    const Side *side =
        llvm::find_if(sides, [&](Side own) { return own.axis == axis; });
    if (side == sides.end())
      return refuse(insert.getLoc(), "a result lacks the rows or the columns");
    unsigned dim = side - sides.begin();
    IndexExpr extent = algebra.readSize(window.root, dim);
    if (!endsOnlyAt(algebra, window, dim, side->padded, extent) ||
        !(areEqual(algebra, window.offsets[dim], 0) ||
          algebra.divideExactly(window.offsets[dim], 16)))
      return refuse(insert.getLoc(),
                    "a tile of the result does not fill the teams' "
                    "instructions, and is not at the edge",
                    "make it " + Twine(side->padded) + " along dimension " +
                        Twine(dim));
    store.dims.push_back(dim);
    store.inBounds.push_back(window.sizes[dim] == side->padded);
  }
  plan.stores[insert] = store;
  if (coversRoot(plan, window, sides))
    plan.coveredOutputs.insert(insert.getDest());
  return llvm::Error::success();
}
