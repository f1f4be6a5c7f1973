//===- Mapping.cpp - Who runs a forall's iterations -----------------------===//

#include "rota/Transforms/GPU/Mapping.h"

#include "rota/Dialect/RotaDialect.h"
#include "rota/Transforms/Indices/IndexAlgebra.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace rota;

StringRef rota::getName(Worker worker) {
  static constexpr std::array kNames = {
      "the grid's threads", "clusters", "blocks",
      "warpgroups",         "warps",    "threads"};
  return kNames[llvm::to_underlying(worker)];
}

static std::optional<Worker> getWorkerOf(Attribute mapping) {
  return TypeSwitch<Attribute, std::optional<Worker>>(mapping)
      .Case([](ThreadsAttr) { return Worker::GridThread; })
      .Case([](ClusterAttr) { return Worker::Cluster; })
      .Case([](gpu::GPUBlockMappingAttr) { return Worker::Block; })
      .Case([](gpu::GPUWarpgroupMappingAttr) { return Worker::Warpgroup; })
      .Case([](gpu::GPUWarpMappingAttr) { return Worker::Warp; })
      .Case<gpu::GPUThreadMappingAttr, gpu::GPULaneMappingAttr>(
          [](Attribute) { return Worker::Thread; })
      .Default(std::nullopt);
}

static ArrayRef<Attribute> getMapping(scf::ForallOp loop) {
  return loop.getMapping() ? loop.getMappingAttr().getValue()
                           : ArrayRef<Attribute>();
}

std::optional<Worker> rota::getWorker(Operation *op) {
  auto loop = dyn_cast<scf::ForallOp>(op);
  if (!loop || getMapping(loop).empty())
    return std::nullopt;
  return getWorkerOf(getMapping(loop).front());
}

bool rota::isGridLoop(Operation *op) {
  std::optional<Worker> worker = getWorker(op);
  return worker && *worker <= Worker::Block;
}

bool rota::isPeerLoop(Operation *op) {
  auto loop = dyn_cast<scf::ForallOp>(op);
  return loop && !getMapping(loop).empty() &&
         llvm::all_of(getMapping(loop), llvm::IsaPred<PeersAttr>);
}

llvm::Error rota::checkMapping(scf::ForallOp loop) {
  for (Attribute mapping : getMapping(loop)) {
    if (!getWorkerOf(mapping))
      return refuse(loop.getLoc(),
                    llvm::formatv("the mapping {0} is not supported", mapping));
    if (getWorkerOf(mapping) != getWorker(loop))
      return refuse(loop.getLoc(), "the loop mixes two kinds of worker",
                    "nest a loop for each kind");
  }
  return llvm::Error::success();
}

static Attribute createMapping(MLIRContext *context, Worker worker,
                               unsigned position, bool isLinear) {
  auto id = static_cast<gpu::MappingId>(
      position +
      (isLinear ? llvm::to_underlying(gpu::MappingId::LinearDim0) : 0));
  switch (worker) {
  case Worker::GridThread:
    return ThreadsAttr::get(context);
  case Worker::Cluster:
    return ClusterAttr::get(context, position);
  case Worker::Block:
    return gpu::GPUBlockMappingAttr::get(context, id);
  case Worker::Warpgroup:
    return gpu::GPUWarpgroupMappingAttr::get(context, id);
  case Worker::Warp:
    return gpu::GPUWarpMappingAttr::get(context, id);
  case Worker::Thread:
    return gpu::GPUThreadMappingAttr::get(context, id);
  }
  llvm_unreachable("unhandled worker");
}

void rota::mapTo(RewriterBase &rewriter, scf::ForallOp loop, Worker worker) {
  // Upstream names ten linear dimensions. Those that tie keep their order.
  constexpr unsigned kLast = 9;
  bool isLinear = worker != Worker::Block || loop.getRank() > 3;
  SmallVector<Attribute> mapping;
  for (unsigned position : llvm::reverse(llvm::seq<unsigned>(loop.getRank())))
    mapping.push_back(createMapping(loop.getContext(), worker,
                                    std::min(position, kLast), isLinear));
  rewriter.modifyOpInPlace(
      loop, [&] { loop.setMappingAttr(rewriter.getArrayAttr(mapping)); });
}

static DeviceMappingAttrInterface getMapping(scf::ForallOp loop, unsigned dim) {
  return cast<DeviceMappingAttrInterface>(getMapping(loop)[dim]);
}

SmallVector<unsigned> rota::getDimensionOrder(scf::ForallOp loop) {
  auto order = llvm::to_vector_of<unsigned>(llvm::seq(loop.getRank()));
  llvm::sort(order, [&](unsigned a, unsigned b) {
    return std::pair(-getMapping(loop, a).getMappingId(), a) <
           std::pair(-getMapping(loop, b).getMappingId(), b);
  });
  return order;
}

std::array<SmallVector<unsigned>, 3> rota::getGridAxes(scf::ForallOp loop) {
  std::array<SmallVector<unsigned>, 3> axes;
  for (unsigned dim : getDimensionOrder(loop)) {
    DeviceMappingAttrInterface mapping = getMapping(loop, dim);
    axes[mapping.isLinearMapping() ? 0 : mapping.getRelativeIndex()].push_back(
        dim);
  }
  return axes;
}

static std::optional<int64_t>
getBound(const ValueBoundsConstraintSet::Variable &variable) {
  FailureOr<int64_t> bound = ValueBoundsConstraintSet::computeConstantBound(
      presburger::BoundType::UB, variable, /*stopCondition=*/nullptr,
      /*closedUB=*/true);
  return failed(bound) ? std::nullopt
                       : std::optional(std::max<int64_t>(*bound, 0));
}

std::optional<int64_t> rota::getConstantBound(OpFoldResult value) {
  // The algebra follows sizes through more ops, and upstream knows more bounds.
  IndexAlgebra algebra(value.getContext());
  std::optional<int64_t> bound = algebra.getUpperBound(algebra.read(value));
  return bound ? std::max<int64_t>(*bound, 0) : getBound(value);
}

std::optional<int64_t> rota::getMaxTripCount(scf::ForallOp loop, unsigned dim) {
  std::optional<int64_t> step = getConstantIntValue(loop.getMixedStep()[dim]);
  AffineExpr end, begin;
  bindDims(loop.getContext(), end, begin);
  SmallVector<ValueBoundsConstraintSet::Variable> bounds = {
      loop.getMixedUpperBound()[dim], loop.getMixedLowerBound()[dim]};
  std::optional<int64_t> extent =
      getBound({AffineMap::get(2, 0, end - begin), bounds});
  if (!extent || step < 1)
    return std::nullopt;
  return llvm::divideCeilSigned(*extent, *step);
}

std::optional<int64_t> rota::getMaxTripCount(scf::ForallOp loop) {
  int64_t product = 1;
  for (unsigned dim : llvm::seq<unsigned>(loop.getRank())) {
    std::optional<int64_t> count = getMaxTripCount(loop, dim);
    if (!count || llvm::MulOverflow(product, *count, product))
      return std::nullopt;
  }
  return product;
}
