//===- Footprint.cpp - The elements that one op touches -------------------===//

#include "Footprint.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace rota;
using Indices = SmallVector<int64_t>;

static constexpr int64_t kLongestWholeRange = 32;
static constexpr int64_t kSampleAtEachEnd = 8;
static constexpr size_t kMostElements = 4096;

SmallVector<int64_t> rota::sampleRange(int64_t count) {
  if (count <= kLongestWholeRange)
    return llvm::to_vector(llvm::seq(std::max<int64_t>(count, 0)));
  auto numbers = llvm::to_vector(llvm::seq(kSampleAtEachEnd));
  llvm::append_range(numbers, llvm::seq(count - kSampleAtEachEnd, count));
  return numbers;
}

static std::optional<Indices> getSizes(Value memref, Scenario &scenario) {
  auto type = dyn_cast<MemRefType>(memref.getType());
  if (!type)
    return std::nullopt;
  Indices sizes;
  for (unsigned dim : llvm::seq(type.getRank()))
    sizes.push_back(scenario.getSize(memref, dim).value_or(-1));
  return llvm::is_contained(sizes, -1) ? std::nullopt : std::optional(sizes);
}

//===----------------------------------------------------------------------===//
// Within the operand
//===----------------------------------------------------------------------===//

namespace {
struct Box {
  Indices offsets, sizes;
};
} // namespace

/// The box of `shape` at `offsets`. The shape may leave out leading dimensions.
static std::optional<Box> getBoxAt(std::optional<Indices> offsets,
                                   ArrayRef<int64_t> shape = {}) {
  if (!offsets || shape.size() > offsets->size())
    return std::nullopt;
  Indices sizes(offsets->size() - shape.size(), 1);
  llvm::append_range(sizes, shape);
  return Box{*offsets, sizes};
}

static std::optional<Box> getBox(OpOperand &use, ArrayRef<int64_t> sizes,
                                 Scenario &scenario) {
  using Result = std::optional<Box>;
  auto evaluate = [&](ValueRange indices) {
    return scenario.evaluateIndices(getAsOpFoldResult(indices));
  };
  Box whole = {Indices(sizes.size()), Indices(sizes)};
  return TypeSwitch<Operation *, Result>(use.getOwner())
      .Case<memref::LoadOp, memref::StoreOp>(
          [&](auto op) { return getBoxAt(evaluate(op.getIndices())); })
      .Case<affine::AffineLoadOp, affine::AffineStoreOp>([&](auto op)
                                                             -> Result {
        std::optional<Indices> operands = evaluate(op.getMapOperands());
        SmallVector<Attribute> results;
        if (!operands ||
            failed(op.getAffineMap().constantFold(
                Builder(op).getIndexArrayAttr(*operands).getValue(), results)))
          return std::nullopt;
        return getBoxAt(scenario.evaluateIndices(
            llvm::to_vector_of<OpFoldResult>(results)));
      })
      .Case<vector::LoadOp, vector::StoreOp>([&](auto op) -> Result {
        if (isa<VectorType>(op.getMemRefType().getElementType()))
          return std::nullopt;
        return getBoxAt(evaluate(op.getIndices()),
                        op.getVectorType().getShape());
      })
      .Case([&](VectorTransferOpInterface op) -> Result {
        if (op.getMask() || isa<vector::MaskOp>(op->getParentOp()) ||
            isa<VectorType>(op.getShapedType().getElementType()))
          return std::nullopt;
        Result box =
            getBoxAt(evaluate(op.getIndices()), op.getTransferChunkAccessed());
        // A transfer stops at the end of its memref.
        if (box && op.hasOutOfBoundsDim())
          for (auto [offset, length, size] :
               llvm::zip_equal(box->offsets, box->sizes, sizes))
            length = std::min(length, size - offset);
        return box;
      })
      .Case([&](memref::CopyOp) { return whole; })
      .Case([&](linalg::LinalgOp op) {
        return op.getMatchingIndexingMap(&use).isProjectedPermutation()
                   ? Result(whole)
                   : std::nullopt;
      })
      .Default(std::nullopt);
}

static SmallVector<Element> listElements(const Box &box, Footprint &footprint) {
  SmallVector<Element> elements(1);
  for (auto [offset, size] : llvm::zip_equal(box.offsets, box.sizes)) {
    Indices steps = sampleRange(size);
    SmallVector<Element> longer;
    for (const Element &element : elements)
      for (int64_t step : steps)
        if (longer.size() < kMostElements)
          longer.emplace_back(element).push_back(offset + step);
    footprint.isSample |=
        int64_t(longer.size()) < int64_t(elements.size()) * size;
    elements = std::move(longer);
  }
  return elements;
}

//===----------------------------------------------------------------------===//
// Through views
//===----------------------------------------------------------------------===//

static bool moveToSource(memref::SubViewOp view,
                         MutableArrayRef<Element> elements,
                         Scenario &scenario) {
  std::optional<Indices> offsets =
      scenario.evaluateIndices(view.getMixedOffsets());
  std::optional<Indices> strides =
      scenario.evaluateIndices(view.getMixedStrides());
  if (!offsets || !strides)
    return false;
  llvm::SmallBitVector dropped = view.getDroppedDims();
  for (Element &element : elements)
    for (auto [dim, offset, stride] : llvm::enumerate(*offsets, *strides)) {
      if (dropped.test(dim))
        element.insert(element.begin() + dim, 0);
      element[dim] = offset + element[dim] * stride;
    }
  return true;
}

/// Turns positions in the result of `view` into positions in its source.
static bool moveToSource(ViewLikeOpInterface view,
                         MutableArrayRef<Element> elements,
                         Scenario &scenario) {
  if (auto subview = dyn_cast<memref::SubViewOp>(*view))
    return moveToSource(subview, elements, scenario);
  if (!isa<memref::ExpandShapeOp, memref::CollapseShapeOp>(view))
    return isa<memref::CastOp, memref::MemorySpaceCastOp,
               memref::AssumeAlignmentOp>(view);
  std::optional<Indices> from = getSizes(view->getResult(0), scenario);
  std::optional<Indices> to = getSizes(view.getViewSource(), scenario);
  if (!from || !to || llvm::is_contained(*to, 0))
    return false;
  for (Element &element : elements)
    element = delinearize(linearize(element, computeStrides(*from)),
                          computeStrides(*to));
  return true;
}

/// Whether no other such value is a view of the same memory.
static bool isSeparateBuffer(Value memref) {
  if (auto argument = dyn_cast<BlockArgument>(memref))
    return argument.getOwner()->isEntryBlock() &&
           isa<FunctionOpInterface>(argument.getOwner()->getParentOp());
  return hasEffect<MemoryEffects::Allocate>(memref.getDefiningOp(), memref);
}

Footprint rota::getFootprint(OpOperand &use, Scenario &scenario) {
  Footprint footprint;
  Value memref = use.get();
  std::optional<Indices> sizes = getSizes(memref, scenario);
  if (std::optional<Box> box =
          sizes ? getBox(use, *sizes, scenario) : std::nullopt)
    footprint.elements = listElements(*box, footprint);

  while (true) {
    if (footprint.elements && sizes)
      for (const Element &element : *footprint.elements)
        for (auto [index, size] : llvm::zip(element, *sizes))
          footprint.isOutOfBounds |= index < 0 || index >= size;
    if (footprint.isOutOfBounds)
      return footprint;

    if (auto select = memref.getDefiningOp<arith::SelectOp>()) {
      std::optional<int64_t> truth =
          scenario.evaluateIndex(select.getCondition());
      if (!truth)
        break;
      memref = *truth ? select.getTrueValue() : select.getFalseValue();
    } else if (auto branch = memref.getDefiningOp<scf::IfOp>()) {
      std::optional<int64_t> truth =
          scenario.evaluateIndex(branch.getCondition());
      if (!truth)
        break;
      memref = (*truth ? branch.thenYield() : branch.elseYield())
                   .getOperand(cast<OpResult>(memref).getResultNumber());
    } else if (auto view = memref.getDefiningOp<ViewLikeOpInterface>()) {
      if (footprint.elements &&
          !moveToSource(view, *footprint.elements, scenario))
        footprint.elements.reset();
      memref = view.getViewSource();
    } else {
      break;
    }
    sizes = getSizes(memref, scenario);
  }
  if (isSeparateBuffer(memref))
    footprint.buffer = memref;
  return footprint;
}
