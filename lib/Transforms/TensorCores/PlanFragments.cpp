//===- PlanFragments.cpp - Axes for every tile ----------------------------===//
//
// Dimensions and loops that index each other form a class. A contraction says
// which of its loops' classes are rows and which are columns, and so decides
// the layout of every tile that its result is connected to.
//

#include "Factors.h"
#include "ThreadCode.h"
#include "Windows.h"
#include "rota/Transforms/GPU/Mapping.h"
#include "rota/Transforms/GPU/Team.h"
#include "rota/Transforms/Indices/Traps.h"
#include "rota/Transforms/Structured/Loops.h"
#include "rota/Transforms/Structured/Product.h"

#include "mlir/Analysis/SliceAnalysis.h"
#include "llvm/ADT/IntEqClasses.h"

using namespace rota;

namespace {
class FragmentPlanner {
public:
  explicit FragmentPlanner(FragmentPlan &plan) : plan(plan) {}
  llvm::Error run();

private:
  struct Dimension {
    /// The least known bound, and whether that is always the size.
    int64_t bound = INT64_MAX;
    bool isConstant = false;
    Axis axis = Axis::None;
  };

  /// Each returns the first of consecutive numbers.
  unsigned addDimensions(size_t count);
  unsigned numberTile(Value tile);
  void restrictSize(unsigned number, Value tensor, unsigned dim);
  void joinTiles(Value a, Value b);

  llvm::Error visit(Operation *op);
  llvm::Error visitSlice(OffsetSizeAndStrideOpInterface slice, Value whole,
                         Value part);
  llvm::Error visitLinalg(LinalgOp op);
  llvm::Error visitReduction(LinalgOp op, unsigned first);
  llvm::Error mergeClasses();
  /// `sum` is a contraction's reduction, which needs no axis of its own.
  llvm::Expected<Sides> getSides(Location loc, unsigned first, size_t count,
                                 int64_t sum = -1) const;

  FragmentPlan &plan;
  SmallVector<Dimension> dimensions;
  llvm::IntEqClasses classes;
  llvm::MapVector<Value, unsigned> tiles;
  llvm::MapVector<Operation *, unsigned> loops;
};
} // namespace

static unsigned getTensorRank(Value tensor) {
  return cast<RankedTensorType>(tensor.getType()).getRank();
}

bool rota::canRunOnPadding(Operation *op) {
  return isStructured(op) && !holds(op, [&](Operation *nested) {
           return nested != op && !nested->hasTrait<OpTrait::IsTerminator>() &&
                  (mayTrap(nested) ||
                   isa<tensor::TensorDialect>(nested->getDialect()));
         });
}

unsigned FragmentPlanner::addDimensions(size_t count) {
  unsigned first = dimensions.size();
  dimensions.resize(first + count);
  classes.grow(dimensions.size());
  return first;
}

void FragmentPlanner::restrictSize(unsigned number, Value tensor,
                                   unsigned dim) {
  IndexExpr size = plan.algebra.readSize(tensor, dim);
  Dimension &dimension = dimensions[number];
  dimension.bound = std::min(
      dimension.bound, plan.algebra.getUpperBound(size).value_or(INT64_MAX));
  dimension.isConstant |= size.getConstant().has_value();
}

unsigned FragmentPlanner::numberTile(Value tile) {
  if (!tiles.contains(tile)) {
    unsigned first = tiles[tile] = addDimensions(getTensorRank(tile));
    for (unsigned dim : llvm::seq(getTensorRank(tile)))
      restrictSize(first + dim, tile, dim);
  }
  return tiles[tile];
}

void FragmentPlanner::joinTiles(Value a, Value b) {
  unsigned firstOfA = numberTile(a), firstOfB = numberTile(b);
  for (unsigned dim : llvm::seq(getTensorRank(a)))
    classes.join(firstOfA + dim, firstOfB + dim);
}

llvm::Error FragmentPlanner::visitSlice(OffsetSizeAndStrideOpInterface slice,
                                        Value whole, Value part) {
  if (getTensorRank(whole) != getTensorRank(part) || !slice.hasUnitStride())
    return refuse(slice.getLoc(),
                  "the slice has a stride, or drops a dimension");
  if (isa<tensor::ParallelInsertSliceOp>(slice)) {
    if (isWindow(plan, part))
      return refuse(slice.getLoc(), "the result is only a copy");
    return llvm::Error::success();
  }
  if (isa<tensor::ExtractSliceOp>(slice) && isWindow(plan, whole))
    return llvm::Error::success();
  for (unsigned dim : llvm::seq(getTensorRank(whole)))
    if (isWindow(plan, part) ||
        !areEqual(plan.algebra, plan.algebra.readSize(whole, dim),
                  plan.algebra.readSize(part, dim)))
      return refuse(slice.getLoc(), "the slice is only a part of a tile in "
                                    "registers");
  joinTiles(isa<tensor::InsertSliceOp>(slice) ? slice->getResult(0) : whole,
            part);
  return llvm::Error::success();
}

llvm::Error FragmentPlanner::visitReduction(LinalgOp op, unsigned first) {
  SmallVector<Operation *> combiners;
  Type type = getElementTypeOrSelf(op->getResult(0));
  if (op.getNumReductionLoops() != 1 || op->getNumResults() != 1 ||
      !matchReduction(op.getRegionOutputArgs(), 0, combiners) ||
      combiners.size() != 1 || !arith::getNeutralElement(combiners.front()) ||
      !isa<Float32Type, Float16Type, BFloat16Type>(type))
    return refuse(op.getLoc(), "the op is no sum, product, minimum or maximum "
                               "of floats along one loop");
  if (plan.request.columnTeams != 1)
    return refuse(op.getLoc(), "a row's terms would lie in several teams",
                  "give the columns one team");
  plan.combiners[op] = combiners.front();
  dimensions[first + findLongestReduction(op)].axis = Axis::Column;
  return llvm::Error::success();
}

llvm::Error FragmentPlanner::visitLinalg(LinalgOp op) {
  if (!canRunOnPadding(op))
    return refuse(op.getLoc(), "the op reads more than its operands, or may "
                               "trap on the padding");
  unsigned first = loops[op] = addDimensions(op.getNumLoops());
  for (OpOperand &operand : op->getOpOperands()) {
    if (op.isScalar(&operand))
      continue;
    Value tensor = operand.get();
    AffineMap map = getIndexingMap(operand);
    if (!map.isProjectedPermutation(
            /*allowZeroInResults=*/!op.isDpsInit(&operand)))
      return refuse(op.getLoc(), "an operand's index is not one loop");
    for (auto [dim, index] : llvm::enumerate(map.getResults())) {
      auto loop = dyn_cast<AffineDimExpr>(index);
      if (!loop && !isWindow(plan, tensor))
        return refuse(op.getLoc(), "the op picks a part of a tile");
      if (!loop)
        continue;
      unsigned number = first + loop.getPosition();
      restrictSize(number, tensor, dim);
      if (!isWindow(plan, tensor))
        classes.join(number, numberTile(tensor) + dim);
      if (op.isDpsInit(&operand))
        classes.join(number, numberTile(op.getTiedOpResult(&operand)) + dim);
    }
  }

  if (!matchProduct(op)) {
    if (op.getNumReductionLoops() != 0)
      return visitReduction(op, first);
    return isPointwise(op)
               ? llvm::Error::success()
               : refuse(op.getLoc(), "the op overwrites its result");
  }
  llvm::Expected<ProductPlan> product = matchFactors(plan, op);
  if (!product)
    return product.takeError();
  dimensions[first + product->rowLoop].axis = Axis::Row;
  dimensions[first + product->columnLoop].axis = Axis::Column;
  if (product->left.isInRegisters) {
    if (plan.request.columnTeams != 1)
      return refuse(op.getLoc(), "the left factor would lie in several teams",
                    "give the columns one team");
    dimensions[first + product->depthLoop].axis = Axis::Column;
  }
  plan.products.try_emplace(op, *product);
  return llvm::Error::success();
}

llvm::Error FragmentPlanner::visit(Operation *op) {
  auto isTensor = llvm::IsaPred<RankedTensorType>;
  if (isa<scf::YieldOp, scf::InParallelOp>(op))
    return llvm::Error::success();
  if (auto structured = dyn_cast<LinalgOp>(op))
    return visitLinalg(structured);
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(op))
    return visitSlice(slice, slice.getSource(), slice.getResult());
  if (isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(op))
    return visitSlice(cast<OffsetSizeAndStrideOpInterface>(op),
                      op->getOperand(1), op->getOperand(0));
  if (isa<tensor::CastOp>(op) && isTensor(op->getOperand(0).getType()) &&
      isTensor(op->getResult(0).getType())) {
    if (!isWindow(plan, op->getResult(0)))
      joinTiles(op->getOperand(0), op->getResult(0));
    return llvm::Error::success();
  }
  if (auto loop = dyn_cast<scf::ForOp>(op);
      loop && llvm::all_of(op->getResultTypes(), isTensor)) {
    for (BlockArgument carried : loop.getRegionIterArgs()) {
      joinTiles(carried, loop.getTiedLoopResult(carried));
      for (OpOperand *source : {loop.getTiedLoopInit(carried),
                                loop.getTiedLoopYieldedValue(carried)})
        if (!isWindow(plan, source->get()))
          joinTiles(carried, source->get());
    }
    return llvm::Error::success();
  }
  if (isa<tensor::EmptyOp>(op))
    return llvm::Error::success();
  if (auto size = dyn_cast<tensor::DimOp>(op);
      size && size.getConstantIndex() && isTensor(size.getSource().getType()))
    return llvm::Error::success();
  if (op->getNumRegions() == 0 && isMemoryEffectFree(op) &&
      llvm::none_of(op->getOperandTypes(), llvm::IsaPred<TensorType>) &&
      llvm::none_of(op->getResultTypes(), llvm::IsaPred<TensorType>))
    return llvm::Error::success();
  return refuse(op->getLoc(),
                "'" + op->getName().getStringRef() +
                    "' has no form in registers",
                "the loop may hold linalg ops, slices and scf.for");
}

llvm::Error FragmentPlanner::mergeClasses() {
  for (auto [number, own] : llvm::enumerate(dimensions)) {
    Dimension &leader = dimensions[classes.findLeader(number)];
    leader.bound = std::min(leader.bound, own.bound);
    leader.isConstant |= own.isConstant;
    if (leader.axis == Axis::None)
      leader.axis = own.axis;
    if (own.axis != Axis::None && own.axis != leader.axis)
      return refuse(plan.loop.getLoc(), "a tile would have to be transposed in "
                                        "registers");
  }
  return llvm::Error::success();
}

llvm::Expected<Sides> FragmentPlanner::getSides(Location loc, unsigned first,
                                                size_t count,
                                                int64_t sum) const {
  constexpr int64_t kMaxBound = 1 << 16, kMaxInThread = 256;
  Sides sides;
  int64_t elements = 1;
  for (int64_t position : llvm::seq(static_cast<int64_t>(count))) {
    auto [bound, isConstant, axis] =
        dimensions[classes.findLeader(first + position)];
    if (bound < 1 || bound > kMaxBound)
      return refuse(loc, "a size is zero, or has no small constant bound",
                    "tile the op");
    int64_t unit = axis == Axis::None ? 1
                   : axis == Axis::Row
                       ? plan.getTeams(axis) * plan.getSlabRows()
                       : plan.getTeams(axis) * 16;
    int64_t padded = llvm::divideCeilSigned(bound, unit) * unit;
    bool isTaken = llvm::any_of(llvm::enumerate(sides), [&](auto other) {
      return other.value().axis == axis &&
             std::cmp_not_equal(other.index(), sum);
    });
    if (position != sum && (axis == Axis::None ? bound > 1 : isTaken))
      return refuse(loc, "a tile has more than rows and columns",
                    "tile the other loops by 1");
    elements *= position == sum ? 1 : padded;
    sides.push_back({axis, padded, isConstant && padded == bound});
  }
  int64_t threads = plan.request.rowTeams * plan.request.columnTeams *
                    (plan.request.usesWgmma ? kWarpgroupLanes : kWarpLanes);
  if (elements > kMaxInThread * threads)
    return refuse(loc,
                  "each thread would hold " + Twine(elements / threads) +
                      " elements of one tile",
                  "it has no more than 255 registers");
  return sides;
}

llvm::Error FragmentPlanner::run() {
  SmallVector<Operation *> ops;
  plan.loop.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    ops.push_back(op);
    return isa<LinalgOp>(op) ? WalkResult::skip() : WalkResult::advance();
  });
  for (Operation *op : ops)
    if (llvm::Error refusal = visit(op))
      return refusal;
  if (plan.products.empty())
    return refuse(plan.loop.getLoc(), "the loop holds no contraction");
  if (llvm::Error refusal = mergeClasses())
    return refusal;

  for (auto [op, first] : loops) {
    auto product = plan.products.find(op);
    bool isProduct = product != plan.products.end();
    if (llvm::Error refusal =
            getSides(op->getLoc(), first, cast<LinalgOp>(op).getNumLoops(),
                     isProduct ? int64_t{product->second.depthLoop} : -1)
                .moveInto(plan.loops[op]))
      return refusal;
    if (isProduct)
      if (llvm::Error refusal =
              planFetches(plan, cast<LinalgOp>(op), product->second))
        return refusal;
  }
  for (auto [tile, first] : tiles)
    if (llvm::Error refusal =
            getSides(tile.getLoc(), first, getTensorRank(tile))
                .moveInto(plan.tiles[tile]))
      return refusal;
  for (Operation &op : plan.loop.getTerminator().getYieldingOps()) {
    auto insert = cast<tensor::ParallelInsertSliceOp>(op);
    if (!plan.tiles.contains(insert.getSource()))
      return refuse(op.getLoc(), "nothing computes this result");
    if (llvm::Error refusal = planStore(plan, insert))
      return refusal;
  }
  return llvm::Error::success();
}

llvm::Expected<std::shared_ptr<FragmentPlan>>
rota::planFragments(scf::ForallOp loop, const FragmentRequest &request) {
  constexpr int64_t kMaxThreads = 1024;
  int64_t most =
      kMaxThreads / (request.usesWgmma ? kWarpgroupLanes : kWarpLanes);
  if (request.rowTeams < 1 || request.columnTeams < 1 ||
      request.rowTeams > most / request.columnTeams)
    return refuse(loop.getLoc(), "a block has 1 to " + Twine(most) + " teams");
  for (Operation *op = loop->getParentOp(); op; op = op->getParentOp())
    if (isa<scf::ForallOp, gpu::LaunchOp, gpu::GPUModuleOp>(op))
      return refuse(op->getLoc(), "a parallel loop or a kernel lies around the "
                                  "loop");
  if (loop->getNumResults() == 0 ||
      (loop.getMapping() && getWorker(loop) != Worker::Block))
    return refuse(loop.getLoc(), "the loop is not on tensors, or is mapped to "
                                 "something other than blocks");
  auto plan = std::make_shared<FragmentPlan>(loop, request);
  if (llvm::Error refusal = FragmentPlanner(*plan).run())
    return refusal;
  return plan;
}
