//===- BuildRelayout.cpp - From a relayout to ops -------------------------===//

#include "Relayout.h"

#include "Chains.h"
#include "MapRegions.h"
#include "rota/Dialect/RelayoutOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace rota;

//===----------------------------------------------------------------------===//
// Flat views
//===----------------------------------------------------------------------===//

bool rota::canFlatten(Value shaped) {
  if (cast<ShapedType>(shaped.getType()).getRank() == 1)
    return false;
  if (auto type = dyn_cast<MemRefType>(shaped.getType()))
    return type.getLayout().isIdentity();
  shaped = lookThroughKernel(shaped);
  if (auto load = shaped.getDefiningOp<bufferization::ToTensorOp>();
      load && isa<MemRefType>(load.getBuffer().getType()))
    return canFlatten(load.getBuffer());
  return !shaped.getDefiningOp<tensor::ExtractSliceOp>();
}

static SmallVector<ReassociationIndices> joinAllDims(ShapedType type) {
  if (type.getRank() == 0)
    return {};
  return {llvm::to_vector<2>(llvm::seq(type.getRank()))};
}

Value rota::buildFlatView(OpBuilder &builder, Location loc, Value shaped) {
  auto type = cast<ShapedType>(shaped.getType());
  SmallVector<ReassociationIndices> all = joinAllDims(type);
  if (isa<MemRefType>(type)) {
    if (all.empty())
      return memref::ExpandShapeOp::create(builder, loc, ArrayRef<int64_t>{1},
                                           shaped, all);
    return memref::CollapseShapeOp::create(builder, loc, shaped, all);
  }
  if (all.empty())
    return tensor::ExpandShapeOp::create(builder, loc, type.clone({1}), shaped,
                                         all);
  return tensor::CollapseShapeOp::create(builder, loc, shaped, all);
}

/// Gives `flat` the shape of `like`.
static Value buildUnflattened(OpBuilder &builder, Location loc, Value flat,
                              Value like) {
  auto type = cast<ShapedType>(like.getType());
  if (type.getRank() == 0)
    return tensor::CollapseShapeOp::create(builder, loc, type, flat,
                                           joinAllDims(type));
  return tensor::ExpandShapeOp::create(
      builder, loc, type, flat, joinAllDims(type),
      tensor::getMixedSizes(builder, loc, like));
}

//===----------------------------------------------------------------------===//
// The destination
//===----------------------------------------------------------------------===//

void RelayoutEditor::openDest(RewriterBase &rewriter, bool flatten) {
  rewriter.setInsertionPoint(root);
  Index sizes(algebra.readSizes(dest));
  bool isTensor = isa<TensorType>(dest.getType());
  // Any other tensor would only stay alive for its shape.
  if (isTensor && overwrites && !isChosenDest(dest))
    dest = buildEmpty(rewriter, loc, algebra, dest.getType(), sizes);
  flatten = (flatten || sizes.empty()) && canFlatten(dest);
  Value buffer = flatten ? buildFlatView(rewriter, loc, dest) : dest;
  if (isTensor) {
    auto update = UpdateOp::create(rewriter, loc, buffer);
    update.setOverwrites(overwrites);
    rewriter.replaceAllOpUsesWith(
        root, flatten ? buildUnflattened(rewriter, loc, update, dest)
                      : update.getResult());
    rewriter.setInsertionPointToStart(update.getBody());
    buffer = update.getBuffer();
  }
  for (Case &choice : relayout.writes) {
    if (!choice.target)
      continue;
    choice.target = buffer;
    if (flatten)
      choice.index = {linearize(algebra, choice.index, sizes)};
  }
  dest = buffer;
}

void RelayoutEditor::finish(RewriterBase &rewriter) {
  SmallVector<Operation *> producers;
  root->walk([&](Operation *op) {
    for (Value operand : op->getOperands())
      if (Operation *producer = operand.getDefiningOp();
          producer && !root->isAncestor(producer))
        producers.push_back(producer);
  });
  rewriter.eraseOp(root);
  eraseDeadOps(rewriter, producers);
}

//===----------------------------------------------------------------------===//
// The nodes
//===----------------------------------------------------------------------===//

Value rota::buildComputation(OpBuilder &builder, Location loc,
                             const Relayout::Node &node, ArrayRef<Value> values,
                             CloneOp clone) {
  auto operands = llvm::map_to_vector(
      node.operands, [&](unsigned number) { return values[number]; });
  linalg::LinalgOp op = node.op;
  if (!op)
    return arith::SelectOp::create(builder, loc, operands[0], operands[1],
                                   operands[2]);

  IRMapping mapping;
  mapping.map(llvm::make_filter_range(
                  op.getBlock()->getArguments(),
                  [](Value argument) { return !argument.use_empty(); }),
              operands);
  for (Operation &nested : op.getBlock()->without_terminator())
    mapping.map(nested.getResults(),
                clone(&nested, llvm::map_to_vector(
                                   nested.getOperands(), [&](Value value) {
                                     return mapping.lookupOrDefault(value);
                                   })));
  return mapping.lookupOrDefault(op.getBlock()->back().getOperand(0));
}

/// Builds all the nodes of `what` that are no reads as one op on `reads`.
static Value buildGeneric(OpBuilder &builder, Location loc,
                          const Relayout &what, ValueRange reads, Value dest) {
  size_t rank = what.sizes.size();
  auto buildBody = [&](OpBuilder &body, Location, ValueRange elements) {
    auto clone = [&](Operation *op, ValueRange operands) -> ValueRange {
      Operation *copy = body.clone(*op);
      copy->setOperands(operands);
      return copy->getResults();
    };
    SmallVector<Value> values;
    auto element = elements.begin();
    for (const Relayout::Node &node : what.nodes)
      values.push_back(node.cases.empty()
                           ? buildComputation(body, loc, node, values, clone)
                           : *element++);
    linalg::YieldOp::create(body, loc, values.back());
  };
  return linalg::GenericOp::create(
             builder, loc, dest.getType(), reads, dest,
             SmallVector<AffineMap>(reads.size() + 1,
                                    builder.getMultiDimIdentityMap(rank)),
             SmallVector<utils::IteratorType>(rank,
                                              utils::IteratorType::parallel),
             buildBody)
      .getResult(0);
}

Operation *RelayoutEditor::build(OpBuilder &builder, const Relayout &what) {
  auto buildTile = [&](Type element) {
    return buildEmpty(builder, loc, algebra,
                      RankedTensorType::get(getShape(what.sizes), element),
                      what.sizes);
  };
  SmallVector<Value> reads;
  for (const Relayout::Node &node : what.nodes)
    if (!node.cases.empty())
      reads.push_back(buildGather(builder, loc, algebra, what.coordinates,
                                  node.cases, buildTile(node.type))
                          ->getResult(0));
  Value written = what.nodes.back().cases.empty()
                      ? buildGeneric(builder, loc, what, reads,
                                     buildTile(what.nodes.back().type))
                      : reads.back();
  const Case *write = findAccess(what.writes);
  return buildScatter(builder, loc, algebra, what.coordinates, what.writes,
                      written, write ? write->getShaped() : dest);
}
