//===- Hoist.cpp - A forall out of an scf.for -----------------------------===//
//
//   for k iter(%c = %init)                forall i shared(%d = %init)
//     forall i shared(%d = %c)      =>      for k iter(%tile = %d[own(i)])
//       %d[own(i)] = f(%d[own(i)])            %tile = f(%tile)
//                                           %d[own(i)] = %tile
//
// Each worker repeats the ops of the serial loop that the forall needs. Those
// that other results need stay behind, in a loop of their own.
//
//===----------------------------------------------------------------------===//

#include "Costs.h"
#include "Effects.h"
#include "SerialPart.h"
#include "Views.h"
#include "rota/Transforms/Forall/Fusion.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/IR/Matchers.h"

using namespace rota;

namespace {
/// A tensor that the serial loop carries and the forall updates.
struct Carried {
  BlockArgument argument;
  /// The forall may work on a slice that is the same in each iteration.
  tensor::ExtractSliceOp windowOut;
  tensor::InsertSliceOp windowIn;
  Box window;
  bool isWhole = true;
  SmallVector<Write, 1> writes;
  /// Each with the position of the write that contains it.
  SmallVector<std::pair<Read, unsigned>, 1> reads;
};

class Hoister {
public:
  Hoister(scf::ForallOp loop, scf::ForOp serial)
      : loop(loop), serial(serial), algebra(loop.getContext()) {}

  llvm::Error analyze(FusionBudget &budget);
  scf::ForallOp operator()(RewriterBase &rewriter);

private:
  bool changesWithSerialLoop(Value value);
  llvm::Error findCarried(OpResult result, Carried &carried);
  llvm::Error checkTiles(OpResult result, Carried &carried);
  SerialPart findRepeatedPart();
  void moveLoopOut(TileBuilder &tiles);
  void moveSerialLoopIn(TileBuilder &tiles, const SerialPart &repeated);

  scf::ForallOp loop;
  scf::ForOp serial;
  IndexAlgebra algebra;
  /// The forall's lower bounds, upper bounds and steps that are operands.
  SmallVector<IndexExpr> bounds;
  SmallVector<Carried, 1> carriedValues;
};
} // namespace

//===----------------------------------------------------------------------===//
// Analysis
//===----------------------------------------------------------------------===//

bool Hoister::changesWithSerialLoop(Value value) {
  return !serial.isDefinedOutsideOfLoop(value) &&
         !llvm::is_contained(loop.getInductionVars(), value);
}

static OpOperand *getOnlyReader(Value tensor) {
  SmallVector<OpOperand *> readers = getReaders(tensor);
  return readers.size() == 1 ? readers.front() : nullptr;
}

llvm::Error Hoister::findCarried(OpResult result, Carried &carried) {
  Value init = loop.getTiedOpOperand(result)->get(), next = result;
  carried.windowOut = init.getDefiningOp<tensor::ExtractSliceOp>();
  if (OpOperand *use = getOnlyReader(result); use && carried.windowOut)
    carried.windowIn = dyn_cast<tensor::InsertSliceOp>(use->getOwner());
  if (carried.windowIn) {
    init = carried.windowOut.getSource();
    next = carried.windowIn;
    carried.window = readBox(algebra, carried.windowOut);
    carried.isWhole = carried.windowOut.getDroppedDims().none() &&
                      carried.window == readWholeBox(algebra, init);
  }

  carried.argument = dyn_cast<BlockArgument>(init);
  OpOperand *yielded = carried.argument
                           ? serial.getTiedLoopYieldedValue(carried.argument)
                           : nullptr;
  if (!yielded || yielded->get() != next ||
      (carried.windowIn &&
       (carried.windowIn.getDest() != init ||
        readBox(algebra, carried.windowIn) != carried.window)))
    return refuse(loop.getLoc(),
                  "the destination of the forall's result " +
                      Twine(result.getResultNumber()) +
                      " is not the serial loop's carried value",
                  "the forall must start from an iter_arg, and its result must "
                  "be yielded in that one's place");
  for (OpOperand *use : getReaders(next))
    if (use != yielded)
      return refuse(use->getOwner()->getLoc(),
                    "an op reads the forall's result, of which each worker "
                    "would have only its own tile",
                    "fuse that op into the forall first");
  return llvm::Error::success();
}

llvm::Error Hoister::checkTiles(OpResult result, Carried &carried) {
  auto moves = [&](const Box &box) {
    return dependsOn(algebra, box,
                     [&](Value v) { return changesWithSerialLoop(v); });
  };
  StringRef moving = "a worker's slice moves with the serial loop";
  StringRef ownOnly =
      "hoisting needs each worker to read only the tile that it writes";
  if (moves(carried.window))
    return refuse(carried.windowOut.getLoc(), moving);
  for (Write &write : getWrites(algebra, loop, result.getResultNumber())) {
    if (moves(write.box))
      return refuse(write.insert.getLoc(), moving,
                    "each worker must write the same tile in every iteration");
    for (const Write &earlier : carried.writes)
      if (!areDisjoint(algebra, earlier.box, write.box))
        return refuse(write.insert.getLoc(),
                      "two tiles that a worker writes may overlap");
    carried.writes.push_back(write);
  }

  OpOperand *init = loop.getTiedOpOperand(result);
  SmallVector<OpOperand *> readers = getReaders(init->get());
  llvm::append_range(readers, getReaders(loop.getTiedBlockArgument(init)));
  if (carried.windowIn)
    for (OpOperand *use : getReaders(carried.argument))
      if (use != &carried.windowOut.getSourceMutable() &&
          use != &carried.windowIn.getDestMutable())
        return refuse(
            use->getOwner()->getLoc(),
            "the carried value is read beside the forall's slice of it",
            ownOnly);
  for (OpOperand *use : readers) {
    if (use == init)
      continue;
    Read read = getRead(algebra, *use);
    std::optional<unsigned> write =
        findWrite(algebra, carried.writes, read.box);
    if (!write || !loop->isProperAncestor(use->getOwner()))
      return refuse(
          use->getOwner()->getLoc(),
          "a worker may read a part of the carried value that another "
          "worker wrote",
          ownOnly);
    carried.reads.emplace_back(read, *write);
  }
  return llvm::Error::success();
}

SerialPart Hoister::findRepeatedPart() {
  SmallVector<Value> excluded = loop.getResults();
  for (Carried &carried : carriedValues) {
    excluded.push_back(carried.argument);
    if (carried.windowIn)
      excluded.append({carried.windowOut, carried.windowIn});
  }
  SetVector<Value> used;
  getUsedValuesDefinedAbove(loop.getRegion(), used);
  return findSerialPart(serial, used.getArrayRef(), excluded);
}

static bool computesTensor(Operation *op) {
  return llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>) &&
         !isView(op) && !matchPattern(op, m_Constant()) &&
         !isa<tensor::EmptyOp, bufferization::AllocTensorOp>(op);
}

llvm::Error Hoister::analyze(FusionBudget &budget) {
  for (Value bound : loop->getOperands().drop_back(loop.getNumResults())) {
    bounds.push_back(algebra.read(bound));
    if (algebra.dependsOn(bounds.back(),
                          [&](Value v) { return changesWithSerialLoop(v); }))
      return refuse(loop.getLoc(),
                    "the forall's bounds change with the serial loop");
  }
  for (OpResult result : loop.getResults()) {
    Carried &carried = carriedValues.emplace_back();
    if (llvm::Error refusal = findCarried(result, carried))
      return refusal;
    if (llvm::Error refusal = checkTiles(result, carried))
      return refusal;
  }
  if (llvm::Error refusal = checkMovable(serial))
    return refusal;

  SerialPart repeated = findRepeatedPart();
  for (Operation *op : repeated.ops) {
    if (op->walk([](scf::ForallOp) {
            return WalkResult::interrupt();
          }).wasInterrupted())
      return refuse(op->getLoc(), "each worker would repeat another forall",
                    "fuse that into this one first");
    if (!computesTensor(op))
      continue;
    if (llvm::Error refusal = budget.checkRecompute(
            op, estimateProduct(algebra, algebra.readTripCounts(loop))))
      return refusal;
  }
  return llvm::Error::success();
}

//===----------------------------------------------------------------------===//
// Rewrite
//===----------------------------------------------------------------------===//

/// Leaves the serial loop carrying the forall's tensors unchanged.
void Hoister::moveLoopOut(TileBuilder &tiles) {
  RewriterBase &rewriter = tiles.rewriter;
  rewriter.setInsertionPoint(serial);
  auto operands = llvm::map_to_vector(bounds, [&](const IndexExpr &bound) {
    return algebra.buildValue(rewriter, tiles.loc, bound);
  });
  for (auto [carried, result] :
       llvm::zip_equal(carriedValues, loop.getResults())) {
    Value init = serial.getTiedLoopInit(carried.argument)->get();
    if (!carried.isWhole)
      init = tiles.createSlice(init, carried.window,
                               carried.windowOut.getDroppedDims());
    operands.push_back(tiles.createCast(init, result.getType()));
    rewriter.modifyOpInPlace(serial.getBody()->getTerminator(), [&] {
      serial.getTiedLoopYieldedValue(carried.argument)->set(carried.argument);
    });
  }
  rewriter.moveOpBefore(loop, serial);
  rewriter.modifyOpInPlace(loop, [&] { loop->setOperands(operands); });

  for (auto [carried, result] :
       llvm::zip_equal(carriedValues, loop.getResults())) {
    Value whole = result;
    if (!carried.isWhole)
      whole = tiles.createInsert(
          {result, carried.window, carried.windowOut.getDroppedDims()},
          serial.getTiedLoopInit(carried.argument)->get());
    rewriter.replaceAllUsesWith(
        serial.getTiedLoopResult(carried.argument),
        tiles.createCast(whole, carried.argument.getType()));
  }
}

void Hoister::moveSerialLoopIn(TileBuilder &tiles, const SerialPart &repeated) {
  RewriterBase &rewriter = tiles.rewriter;
  Block *body = loop.getBody();
  auto work =
      llvm::to_vector(llvm::make_pointer_range(body->without_terminator()));
  rewriter.setInsertionPoint(loop.getTerminator());
  SmallVector<Tile> own;
  for (auto [carried, shared] :
       llvm::zip_equal(carriedValues, loop.getRegionOutArgs()))
    for (const Write &write : carried.writes) {
      Tile &tile = own.emplace_back(write.getTile());
      tile.value = tiles.createSlice(shared, tile.box, tile.droppedDims);
    }

  IRMapping copies;
  scf::ForOp inner = cloneSerialPart(
      rewriter, serial, repeated,
      llvm::map_to_vector(own, [](const Tile &tile) { return tile.value; }),
      copies);
  Operation *yield = inner.getBody()->getTerminator();
  for (Operation *op : work)
    rewriter.moveOpBefore(op, yield);

  unsigned first = 0;
  for (Carried &carried : carriedValues) {
    for (const auto &[read, position] : carried.reads) {
      Tile tile = own[first + position];
      tile.value = inner.getRegionIterArg(first + position);
      tiles.redirect(read, tile);
    }
    first += carried.writes.size();
  }

  unsigned position = 0;
  rewriter.setInsertionPoint(yield);
  for (auto [number, carried] : llvm::enumerate(carriedValues))
    for (Write &write : carried.writes) {
      Tile tile = own[position];
      Value next =
          tiles.createCast(write.insert.getSource(), tile.value.getType());
      rewriter.modifyOpInPlace(yield,
                               [&] { yield->setOperand(position, next); });
      rewriter.eraseOp(write.insert);
      tile.value = inner.getResult(position++);
      tiles.addWrite(loop, number, tile);
    }
  for (auto [original, copy] : copies.getValueMap())
    rewriter.replaceUsesWithIf(original, copy, [&](OpOperand &use) {
      return loop->isProperAncestor(use.getOwner());
    });
}

scf::ForallOp Hoister::operator()(RewriterBase &rewriter) {
  OpBuilder::InsertionGuard guard(rewriter);
  for (auto [carried, result, shared] : llvm::zip_equal(
           carriedValues, loop.getResults(), loop.getRegionOutArgs())) {
    for (Value tensor : std::array<Value, 3>{carried.argument, result, shared})
      eraseIdleUsers(rewriter, tensor);
    if (!carried.windowIn)
      continue;
    eraseIdleUsers(rewriter, carried.windowOut);
    eraseIdleUsers(rewriter, carried.windowIn);
  }
  SerialPart repeated = findRepeatedPart();
  TileBuilder tiles(rewriter, algebra, loop.getLoc());
  moveLoopOut(tiles);
  moveSerialLoopIn(tiles, repeated);
  keepUsedPart(rewriter, serial);
  return loop;
}

llvm::Expected<ForallEdit> rota::planHoist(scf::ForallOp loop,
                                           FusionBudget &budget) {
  auto serial = dyn_cast<scf::ForOp>(loop->getParentOp());
  if (!serial)
    return refuse(loop.getLoc(), "the forall is not directly in an scf.for");
  Hoister hoister(loop, serial);
  if (llvm::Error refusal = hoister.analyze(budget))
    return refusal;
  return std::move(hoister);
}
