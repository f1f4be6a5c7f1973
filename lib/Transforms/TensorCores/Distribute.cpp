//===- Distribute.cpp - A block's loop, per thread ------------------------===//
//
// The new loop is built beside the old one, op by op:
//
//   forall tile, on tensors              forall tile, on buffers (blocks)
//                                          forall thread
//     fill                                   its elements of the sums
//     for k                        =>        for k, carrying those
//       matmul of two slices                   two fetches; mma.sync or wgmma
//     elementwise work                       the same, on each element
//     insert the tile                        store the fragments
//

#include "AlignedRows.h"
#include "Multiply.h"
#include "TileWork.h"
#include "rota/Dialect/TileMoveOps.h"
#include "rota/Transforms/GPU/Mapping.h"
#include "rota/Transforms/Structured/Loops.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace rota;

namespace {
class Distribution {
public:
  Distribution(RewriterBase &rewriter, const FragmentPlan &plan)
      : rewriter(rewriter), plan(plan), loop(plan.loop), code(rewriter, loop),
        host(rewriter, loop) {}

  scf::ForallOp run();

private:
  void convert(Block &block);
  void convert(Operation *op);
  void convertLoop(scf::ForOp serial);
  void convertLinalg(LinalgOp op);
  FactorSource fetch(const Factor &factor);
  void store(tensor::ParallelInsertSliceOp insert, Value buffer);

  const PlacedTensor &find(Value tensor);
  Value getBuffer(Value root);
  Value allocateOutput(BlockArgument output);
  Fragments read(Value tensor, AffineMap map, ArrayRef<Side> loops);
  Fragments readTile(Value tensor, Value like);
  SmallVector<OpFoldResult> translate(ArrayRef<OpFoldResult> numbers) const;

  RewriterBase &rewriter;
  const FragmentPlan &plan;
  scf::ForallOp loop;
  /// One builds the thread's code, and one what comes before the launch.
  ThreadCode code, host;
  std::optional<Lanes> lanes;
  IRMapping scalars;
  DenseMap<Value, PlacedTensor> tensors;
  DenseMap<Value, Value> buffers;
};
} // namespace

static MemRefType getDenseType(Value tensor) {
  auto type = cast<RankedTensorType>(tensor.getType());
  return MemRefType::get(type.getShape(), type.getElementType());
}

SmallVector<OpFoldResult>
Distribution::translate(ArrayRef<OpFoldResult> numbers) const {
  return llvm::map_to_vector(numbers, [&](OpFoldResult number) -> OpFoldResult {
    auto value = dyn_cast<Value>(number);
    return value ? getAsOpFoldResult(scalars.lookupOrDefault(value)) : number;
  });
}

Value Distribution::getBuffer(Value root) {
  Value &buffer = buffers[root];
  if (!buffer)
    buffer = bufferization::ToBufferOp::create(host, getDenseType(root), root,
                                               /*read_only=*/true);
  return buffer;
}

const PlacedTensor &Distribution::find(Value tensor) {
  auto [entry, isNew] = tensors.try_emplace(tensor);
  if (isNew) {
    Value root =
        loop.isDefinedOutsideOfLoop(tensor)
            ? tensor
            : loop.getTiedOpOperand(cast<BlockArgument>(tensor))->get();
    PlacedTensor &whole = entry->second;
    for (unsigned dim : llvm::seq(getDenseType(root).getRank()))
      whole.sizes.push_back(buildExtent(host, host.getLoc(), root, dim));
    whole.root = root;
    whole.offsets.assign(whole.sizes.size(), host.getIndexAttr(0));
  }
  return entry->second;
}

Fragments Distribution::read(Value tensor, AffineMap map,
                             ArrayRef<Side> loops) {
  PlacedTensor placed = find(tensor);
  if (placed.root)
    placed.buffer = getBuffer(placed.root);
  return readFragments(code, *lanes, placed, getElementTypeOrSelf(tensor), map,
                       loops);
}

/// Reads `tensor` with the layout of the tile `like`.
Fragments Distribution::readTile(Value tensor, Value like) {
  const Sides &sides = plan.tiles.at(like);
  return read(tensor, code.getMultiDimIdentityMap(sides.size()), sides);
}

void Distribution::convertLoop(scf::ForOp serial) {
  SmallVector<PlacedTensor> carried;
  SmallVector<Value> starts;
  for (auto [start, result] :
       llvm::zip_equal(serial.getInitArgs(), serial.getResults())) {
    carried.push_back({find(start).sizes});
    carried.back().fragments = readTile(start, result);
    llvm::append_range(starts, carried.back().fragments.values);
  }
  auto bind = [&](ValueRange old, ValueRange registers) {
    for (auto [tensor, placed] : llvm::zip_equal(old, carried)) {
      size_t count = placed.fragments.values.size();
      placed.fragments.values = llvm::to_vector(registers.take_front(count));
      registers = registers.drop_front(count);
      tensors[tensor] = placed;
    }
  };

  auto copy = scf::ForOp::create(
      code, scalars.lookupOrDefault(serial.getLowerBound()),
      scalars.lookupOrDefault(serial.getUpperBound()),
      scalars.lookupOrDefault(serial.getStep()), starts,
      [](OpBuilder &, Location, Value, ValueRange) {}, serial.getUnsignedCmp());
  scalars.map(serial.getInductionVar(), copy.getInductionVar());
  bind(serial.getRegionIterArgs(), copy.getRegionIterArgs());
  code.setInsertionPointToStart(copy.getBody());
  convert(*serial.getBody());
  SmallVector<Value> ends;
  for (auto [end, result] :
       llvm::zip_equal(serial.getYieldedValues(), serial.getResults()))
    llvm::append_range(ends, readTile(end, result).values);
  scf::YieldOp::create(code, ends);
  code.setInsertionPointAfter(copy);
  bind(serial.getResults(), copy.getResults());
}

FactorSource Distribution::fetch(const Factor &factor) {
  PlacedTensor window = find(factor.operand->get());
  Value buffer = getBuffer(window.root);
  SmallVector<OpFoldResult> sizes =
      memref::getMixedSizes(host, host.getLoc(), buffer);
  if (factor.depthLimit)
    sizes[factor.depthDim] =
        plan.algebra.build(host, host.getLoc(), *factor.depthLimit);
  buffer = alignRows(host, buffer, sizes);

  // A tile that a loop does not move is fetched once.
  OpBuilder::InsertionGuard guard(code);
  while (auto serial = dyn_cast<scf::ForOp>(code.getBlock()->getParentOp())) {
    if (llvm::any_of(window.offsets, [&](OpFoldResult offset) {
          return isa<Value>(offset) &&
                 !serial.isDefinedOutsideOfLoop(cast<Value>(offset));
        }))
      break;
    code.setInsertionPoint(serial);
  }
  SmallVector<Value> indices;
  for (OpFoldResult offset : window.offsets)
    indices.push_back(code.index(offset));
  return {FetchTileOp::create(
              code, code.getPointerType(NVVM::NVVMMemorySpace::Shared), buffer,
              indices, factor.box, factor.span, factor.inBounds,
              plan.request.usesWgmma),
          {}};
}

void Distribution::convertLinalg(LinalgOp op) {
  const Sides &loops = plan.loops.at(op);
  auto product = plan.products.find(op);
  bool isProduct = product != plan.products.end();
  SmallVector<OpFoldResult> extents(loops.size());
  SmallVector<Fragments> operands(op->getNumOperands());
  for (auto [operand, fragments] :
       llvm::zip_equal(op->getOpOperands(), operands)) {
    if (op.isScalar(&operand)) {
      fragments.values = {scalars.lookupOrDefault(operand.get())};
      continue;
    }
    AffineMap map = getIndexingMap(operand);
    for (auto [index, size] :
         llvm::zip_equal(map.getResults(), find(operand.get()).sizes))
      if (auto own = dyn_cast<AffineDimExpr>(index))
        extents[own.getPosition()] = size;
    if (isProduct ? op.isDpsInit(&operand)
                  : op.payloadUsesValueFromOperand(&operand))
      fragments = read(operand.get(), map, loops);
  }

  SmallVector<Fragments> results;
  if (isProduct) {
    const auto &[left, right, row, column, depth, steps, roundsTo] =
        product->second;
    FactorSource a = left.isInRegisters ? FactorSource() : fetch(left);
    if (left.isInRegisters) {
      a.fragments =
          read(left.operand->get(), getIndexingMap(*left.operand), loops);
      clearPadding(code, *lanes, a.fragments, loops[depth], extents[depth]);
    }
    results.push_back(operands.back());
    multiply(code, *lanes, product->second, loops, a, fetch(right),
             results.back());
  } else {
    results = runOnFragments(code, *lanes, op, operands, extents, scalars);
  }
  for (auto [result, fragments] : llvm::zip_equal(op->getResults(), results)) {
    PlacedTensor placed{find(getDestination(result).get()).sizes};
    placed.fragments = fragments;
    tensors[result] = placed;
  }
}

void Distribution::convert(Operation *op) {
  code.setLoc(op->getLoc());
  TypeSwitch<Operation *>(op)
      .Case([&](LinalgOp structured) { convertLinalg(structured); })
      .Case([&](scf::ForOp serial) { convertLoop(serial); })
      .Case([&](tensor::EmptyOp empty) {
        tensors[empty] = {translate(empty.getMixedSizes())};
      })
      .Case([&](tensor::DimOp size) {
        OpFoldResult extent =
            find(size.getSource()).sizes[*size.getConstantIndex()];
        scalars.map(size.getResult(), Value(code.index(extent)));
      })
      .Case([&](tensor::ExtractSliceOp slice) {
        PlacedTensor part = find(slice.getSource());
        part.sizes = translate(slice.getMixedSizes());
        for (auto [total, own] :
             llvm::zip(part.offsets, translate(slice.getMixedOffsets())))
          if (!isZeroInteger(own))
            total = isZeroInteger(total)
                        ? own
                        : Value(code.index(total) + code.index(own));
        tensors[slice] = part;
      })
      .Case<tensor::InsertSliceOp, tensor::CastOp>([&](Operation *) {
        PlacedTensor same = find(op->getOperand(0));
        tensors[op->getResult(0)] = same;
      })
      .Default([&](Operation *) { code.clone(*op, scalars); });
}

void Distribution::convert(Block &block) {
  for (Operation &op : block.without_terminator())
    convert(&op);
}

void Distribution::store(tensor::ParallelInsertSliceOp insert, Value buffer) {
  code.setLoc(insert.getLoc());
  Value tile = insert.getSource();
  const StorePlan &store = plan.stores.at(insert);
  Fragments fragments = readTile(tile, tile);
  SmallVector<Value> indices;
  for (auto [offset, side] : llvm::zip_equal(
           translate(insert.getMixedOffsets()), plan.tiles.at(tile)))
    indices.push_back(side.axis == Axis::None
                          ? code.index(offset)
                          : code.index(offset) +
                                lanes->locateWarp(side).toIndex());
  for (int64_t slab : llvm::seq(fragments.rows / 2)) {
    SmallVector<Value> values;
    for (int64_t row : {2 * slab, 2 * slab + 1})
      for (int64_t column : llvm::seq(fragments.columns))
        values.push_back(readElement(code, fragments, row, column,
                                     getElementTypeOrSelf(tile)));
    SmallVector<Value> corner = indices;
    Value &firstRow = corner[store.dims.front()];
    firstRow = code(firstRow) + slab * plan.getSlabRows();
    StoreFragmentsOp::create(code, values, buffer, corner, store.dims,
                             store.inBounds);
  }
}

Value Distribution::allocateOutput(BlockArgument output) {
  PlacedTensor whole = find(output);
  MemRefType type = getDenseType(output);
  SmallVector<Value> sizes;
  for (auto [dim, size] : llvm::enumerate(whole.sizes))
    if (type.isDynamicDim(dim))
      sizes.push_back(host.index(size));
  Value buffer = memref::AllocOp::create(host, type, sizes);
  if (!plan.coveredOutputs.contains(output))
    memref::CopyOp::create(host, getBuffer(whole.root), buffer);
  return buffer;
}

scf::ForallOp Distribution::run() {
  auto blocks = scf::ForallOp::create(
      code, loop.getMixedLowerBound(), loop.getMixedUpperBound(),
      loop.getMixedStep(), ValueRange(), loop.getMapping());
  if (!loop.getMapping())
    mapTo(rewriter, blocks, Worker::Block);
  scalars.map(loop.getInductionVars(), blocks.getInductionVars());
  host.setInsertionPoint(blocks);
  DenseMap<Value, Value> outputs;
  for (BlockArgument output : loop.getRegionIterArgs())
    outputs[output] = allocateOutput(output);

  const FragmentRequest &request = plan.request;
  int64_t count = request.rowTeams * request.columnTeams *
                  (request.usesWgmma ? kWarpgroupLanes : kWarpLanes);
  code.setInsertionPoint(blocks.getTerminator());
  auto threads = scf::ForallOp::create(
      code, ArrayRef<OpFoldResult>{code.getIndexAttr(count)}, ValueRange(),
      /*mapping=*/std::nullopt);
  mapTo(rewriter, threads, Worker::Thread);
  code.setInsertionPoint(threads.getTerminator());
  lanes.emplace(code, plan, threads.getInductionVar(0));
  convert(*loop.getBody());
  for (Operation &op : loop.getTerminator().getYieldingOps()) {
    auto insert = cast<tensor::ParallelInsertSliceOp>(op);
    store(insert, outputs.at(insert.getDest()));
  }

  host.setInsertionPoint(loop);
  rewriter.replaceOp(
      loop, llvm::map_to_vector(loop.getRegionIterArgs(), [&](Value output) {
        return Value(bufferization::ToTensorOp::create(
            host, output.getType(), outputs.at(output), /*restrict=*/true,
            /*writable=*/true));
      }));
  return blocks;
}

scf::ForallOp rota::distributeFragments(RewriterBase &rewriter,
                                        const FragmentPlan &plan) {
  return Distribution(rewriter, plan).run();
}
