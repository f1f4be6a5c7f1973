//===- Instrument.cpp - Makes a kernel tell what it does ------------------===//
//
// An access becomes:
//
//   if (site.allowance > 0 || it may be out of bounds)
//     listener(site, where)
//   the access
//
// So once the listener has seen enough of a site, the site costs two tests, and
// its bounds are still checked.
//
//===----------------------------------------------------------------------===//

#include "rota/Transforms/Tracking/Instrument.h"

#include "Accesses.h"
#include "ListenerCalls.h"
#include "Prepare.h"
#include "ViewBounds.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace rota;
using namespace rota::tracking;

/// The distance between elements, or 0 if `buffer` cannot be tracked.
static int64_t getElementPitch(Value buffer) {
  auto type = dyn_cast<MemRefType>(buffer.getType());
  if (!type || !type.isStrided())
    return 0;
  Type element = type.getElementType();
  if (!element.isIntOrIndexOrFloat() && !isa<ComplexType, VectorType>(element))
    return 0;
  return static_cast<int64_t>(
      llvm::PowerOf2Ceil(DataLayout().getTypeSize(element).getKnownMinValue()));
}

static bool isView(Value buffer) {
  while (auto cast = buffer.getDefiningOp<memref::CastOp>())
    buffer = cast.getSource();
  return buffer.getDefiningOp<ViewLikeOpInterface>() != nullptr;
}

/// Whether the box is not empty, and reaches outside `bounds`.
static Value buildMayStray(ImplicitLocOpBuilder &b, const Access &access,
                           const ViewBounds &bounds) {
  auto isLess = [&](Value lhs, Value rhs) {
    return b.createOrFold<arith::CmpIOp>(arith::CmpIPredicate::slt, lhs, rhs);
  };
  Value zero = arith::ConstantIndexOp::create(b, 0);
  Value strays = arith::ConstantIntOp::create(b, 0, /*width=*/1);
  for (auto [first, count, lower, upper] : llvm::zip_equal(
           access.firsts, access.counts, bounds.lowers, bounds.uppers))
    for (Value isOutside :
         {isLess(first, lower),
          isLess(b.createOrFold<arith::SubIOp>(upper, count), first)})
      strays = b.createOrFold<arith::OrIOp>(strays, isOutside);
  for (Value count : access.counts)
    strays = b.createOrFold<arith::AndIOp>(strays, isLess(zero, count));
  return strays;
}

namespace {
class Instrumenter {
public:
  Instrumenter(ModuleOp module, Listener listener, std::deque<Site> &sites)
      : b(module.getLoc(), module.getContext()), symbols(module),
        calls(module, listener), sites(sites) {}

  void instrument(Operation *op);

private:
  Site &addSite(Event event) {
    return sites.emplace_back(event, b.getLoc(), opCount, sites.size(),
                              firstNested);
  }
  void addAccess(const Access &access);
  void addBuffer(Event event, Value buffer);
  void addLoop(LoopLikeOpInterface loop);

  ImplicitLocOpBuilder b;
  SymbolTable symbols;
  ListenerCalls calls;
  ViewBoundsCache views;
  std::deque<Site> &sites;
  unsigned opCount = 0, firstNested = 0;
};
} // namespace

void Instrumenter::addAccess(const Access &access) {
  int64_t pitch = getElementPitch(access.buffer);
  if (pitch == 0)
    return;
  Site &site = addSite(access.event);
  site.elementBytes = pitch;
  if (isView(access.buffer))
    site.view = access.buffer.getLoc();

  ViewBounds bounds = views.get(access.buffer);
  SmallVector<Value> operands = {
      bounds.base, bounds.offset,
      access.mask ? access.mask
                  : arith::ConstantIndexOp::create(b, AccessOperands::kAllLanes)
                        .getResult()};
  for (auto [first, count, lower, upper, stride] :
       llvm::zip_equal(access.firsts, access.counts, bounds.lowers,
                       bounds.uppers, bounds.strides))
    operands.append({first, count, lower, upper, stride});

  Value strays = buildMayStray(b, access, bounds);
  Value tells = b.createOrFold<arith::OrIOp>(
      ListenerCalls::buildHasAllowance(b, site), strays);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(scf::IfOp::create(b, tells).thenBlock());
  calls.buildCall(b, site, operands);
}

void Instrumenter::addBuffer(Event event, Value buffer) {
  int64_t pitch = getElementPitch(buffer);
  if (pitch == 0)
    return;
  b.setInsertionPointAfterValue(buffer);
  Site &site = addSite(event);
  site.elementBytes = pitch;
  SmallVector<Value> operands = {
      memref::ExtractAlignedPointerAsIndexOp::create(b, buffer)};
  llvm::append_range(
      operands,
      getValueOrCreateConstantIndexOp(
          b, b.getLoc(), memref::getMixedSizes(b, b.getLoc(), buffer)));
  calls.buildCall(b, site, operands);
}

void Instrumenter::addLoop(LoopLikeOpInterface loop) {
  SmallVector<OpFoldResult> ranges, none;
  for (auto [lower, upper, step] :
       llvm::zip_equal(loop.getLoopLowerBounds().value_or(none),
                       loop.getLoopUpperBounds().value_or(none),
                       loop.getLoopSteps().value_or(none)))
    ranges.append({lower, upper, step});
  calls.buildCall(b, addSite(Event::EnterLoop),
                  getValueOrCreateConstantIndexOp(b, b.getLoc(), ranges));
  b.setInsertionPointToStart(&loop->getRegion(0).front());
  calls.buildCall(b, addSite(Event::StartIteration), {});
  b.setInsertionPointAfter(loop);
  calls.buildCall(b, addSite(Event::LeaveLoop), {});
  // Without its mapping, a forall runs on one thread.
  if (auto forall = dyn_cast<scf::ForallOp>(*loop))
    forall.removeMappingAttr();
}

void Instrumenter::instrument(Operation *op) {
  unsigned first = sites.size();
  for (Region &region : op->getRegions())
    for (Operation *nested :
         llvm::to_vector(llvm::make_pointer_range(region.getOps())))
      instrument(nested);

  firstNested = first;
  ++opCount;
  b.setLoc(op->getLoc());
  b.setInsertionPoint(op);
  TypeSwitch<Operation *>(op)
      .Case<scf::ForallOp, scf::ParallelOp>([&](auto loop) { addLoop(loop); })
      .Case([&](memref::AllocOp alloc) { addBuffer(Event::Allocate, alloc); })
      .Case([&](memref::DeallocOp dealloc) {
        Value base = memref::ExtractAlignedPointerAsIndexOp::create(
            b, dealloc.getMemref());
        calls.buildCall(b, addSite(Event::Free), base);
      })
      .Case([&](memref::GetGlobalOp get) {
        auto global = symbols.lookup<memref::GlobalOp>(get.getName());
        addBuffer(global.getConstant() ? Event::AdoptConstant
                                       : Event::AdoptVariable,
                  get);
      })
      // The entry point may pass copies of the caller's buffers.
      .Case([&](func::FuncOp function) {
        if (function.isPublic() && !function.isExternal())
          for (Value argument : function.getArguments())
            addBuffer(Event::AdoptArgument, argument);
      })
      .Default([&](Operation *) {
        buildAccesses(b, op, [&](const Access &access) { addAccess(access); });
      });
}

LogicalResult tracking::instrument(ModuleOp module, Listener listener,
                                   std::deque<Site> &sites) {
  module.getContext()
      ->loadDialect<cf::ControlFlowDialect, func::FuncDialect,
                    LLVM::LLVMDialect, affine::AffineDialect, scf::SCFDialect,
                    memref::MemRefDialect, arith::ArithDialect>();
  if (failed(prepare(module)))
    return failure();
  Instrumenter(module, listener, sites).instrument(module);
  return success();
}
