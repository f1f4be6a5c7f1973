//===- Profile.cpp - The work and precision of a function -----------------===//

#include "rota/Check/Profile.h"

#include "rota/Dialect/CollectiveOps.h"

#include "rota/Dialect/RotaDialect.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

#include <cmath>

using namespace rota;

namespace {
/// The loops around an op.
struct Nest {
  /// How often the op runs.
  double runs = 1;
  /// The iterations of the linalg reductions among them.
  double reduction = 1;
  /// The longest explicit loop, which may or may not carry a sum.
  double longestLoop = 1;
};

class Profiler {
public:
  explicit Profiler(int64_t guess) : guess(guess) {}

  void visitRegions(Operation *op, Nest nest);

  Profile profile;

private:
  void visit(Operation *op, Nest nest);
  void visitOperand(Value value);
  void visitElementwise(Operation *op, Nest nest);
  void visitLoop(LoopLikeOpInterface loop, Nest nest);
  void visitCallee(Operation *callee, Nest nest);
  Nest enterLaunch(gpu::KernelDim3 grid, gpu::KernelDim3 block, Nest nest);

  void count(Type type, double operations);
  void noteRounding(Type type);
  void noteSum(Type type, Nest nest, double terms);
  void noteFraction() { profile.keepsWholeNumbers = areAllProducts = false; }

  double getExtent(int64_t size);
  double getElementCount(Type type);

  int64_t guess;
  /// Whether each float so far is a product of inputs, zero or infinite.
  bool areAllProducts = true;
  llvm::SmallPtrSet<Operation *, 4> activeCallees;
};
} // namespace

static double getEpsilon(Type type) {
  auto floatType = dyn_cast<FloatType>(getElementTypeOrSelf(type));
  if (!floatType)
    return 0;
  return std::ldexp(1, 1 - static_cast<int>(floatType.getFPMantissaWidth()));
}

double Profiler::getExtent(int64_t size) {
  profile.isCountExact &= ShapedType::isStatic(size);
  return static_cast<double>(ShapedType::isStatic(size) ? size : guess);
}

double Profiler::getElementCount(Type type) {
  double elements = 1;
  if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
    for (int64_t size : shaped.getShape())
      elements *= getExtent(size);
  return elements;
}

void Profiler::count(Type type, double operations) {
  // Most CPUs convert a 16-bit float before and after each operation.
  constexpr double kHalfCost = 8;
  profile.operations += operations;
  profile.cost += operations * (getEpsilon(type) > 0x1p-23 ? kHalfCost : 1);
  noteRounding(type);
}

void Profiler::noteRounding(Type type) {
  profile.epsilon = std::max(profile.epsilon, getEpsilon(type));
}

void Profiler::noteSum(Type type, Nest nest, double terms) {
  double epsilon = getEpsilon(type);
  terms *= nest.reduction * nest.longestLoop;
  if (epsilon == 0)
    return;
  bool addsProducts = std::exchange(areAllProducts, false);
  if (terms <= 1)
    return;
  // A loop may feed a sum its own earlier results.
  profile.sumsOnlyProducts &= addsProducts && nest.longestLoop == 1;
  profile.sumEpsilon = std::max(profile.sumEpsilon, epsilon);
  profile.hasWholeSums &= profile.keepsWholeNumbers;
  profile.longestSum = std::max(profile.longestSum, terms);
  // Rounding errors add up like a random walk, until the sum so outgrows its
  // terms that it loses the small ones, always in the same direction.
  profile.sumError =
      std::max(profile.sumError,
               epsilon * std::sqrt(terms) + std::pow(epsilon * terms, 1.5) / 8);
}

static bool allElements(Attribute constant,
                        function_ref<bool(const APFloat &)> predicate) {
  if (auto scalar = dyn_cast<FloatAttr>(constant))
    return predicate(scalar.getValue());
  auto elements = dyn_cast<DenseFPElementsAttr>(constant);
  if (elements && elements.isSplat())
    return predicate(elements.getSplatValue<APFloat>());
  return elements && llvm::all_of(elements, predicate);
}

/// Constants count where they are used, as folding moves them all to the top.
void Profiler::visitOperand(Value value) {
  if (!profile.keepsWholeNumbers || getEpsilon(value.getType()) == 0)
    return;
  if (value.getDefiningOp<memref::GetGlobalOp>())
    return noteFraction();
  auto constant = value.getDefiningOp<arith::ConstantOp>();
  if (!constant)
    return;
  if (!allElements(constant.getValue(), [](const APFloat &element) {
        return element.isInteger() || element.isInfinity();
      }))
    return noteFraction();
  areAllProducts &=
      allElements(constant.getValue(), [](const APFloat &element) {
        return element.isZero() || element.isInfinity();
      });
}

void Profiler::visitElementwise(Operation *op, Nest nest) {
  Type type = op->getResult(0).getType();
  bool isFloat = getEpsilon(type) != 0;
  profile.hasThreshold |=
      isa<arith::CmpFOp, arith::FPToSIOp, arith::FPToUIOp, arith::RemFOp,
          math::CeilOp, math::FloorOp, math::RoundOp, math::RoundEvenOp,
          math::TruncOp>(op);
  profile.hasSelectingReduction |=
      nest.reduction * nest.longestLoop > 1 &&
      isa<arith::MaximumFOp, arith::MinimumFOp, arith::MaxNumFOp,
          arith::MinNumFOp, arith::MaxSIOp, arith::MinSIOp, arith::MaxUIOp,
          arith::MinUIOp, arith::AndIOp, arith::OrIOp, arith::SelectOp>(op);
  if (isa<arith::ExtFOp, arith::SelectOp, arith::CmpFOp, arith::CmpIOp>(op) ||
      getElementTypeOrSelf(type).isIndex())
    return;
  if (isa<CastOpInterface>(op)) {
    if (isFloat && isa<arith::BitcastOp>(op))
      noteFraction();
    areAllProducts &= !isa<arith::SIToFPOp, arith::UIToFPOp>(op);
    return noteRounding(type);
  }

  bool isFused = isa<math::FmaOp, vector::FMAOp>(op);
  count(type, nest.runs * getElementCount(type) * (isFused ? 2 : 1));
  // A product that is carried round a loop rounds as a sum does.
  bool isCarried = llvm::any_of(op->getUsers(), [](Operation *user) {
    return user->hasTrait<OpTrait::IsTerminator>();
  });
  if (isFused || isa<arith::AddFOp, arith::SubFOp>(op) ||
      (isa<arith::MulFOp>(op) && isCarried))
    noteSum(type, nest, 1);
  else if (isFloat && !isa<arith::MulFOp, arith::NegFOp, arith::MaximumFOp,
                           arith::MinimumFOp, arith::MaxNumFOp,
                           arith::MinNumFOp, math::AbsFOp>(op))
    noteFraction();
}

/// The trip count of each dimension of `loop`, dynamic where it is not known.
static SmallVector<int64_t> getTripCounts(LoopLikeOpInterface loop) {
  if (auto parallel = dyn_cast<affine::AffineParallelOp>(*loop))
    if (auto ranges = parallel.getConstantRanges())
      return llvm::map_to_vector(
          llvm::zip_equal(*ranges, parallel.getSteps()), [](auto pair) {
            return llvm::divideCeilSigned(std::get<0>(pair), std::get<1>(pair));
          });

  auto lows = loop.getLoopLowerBounds(), highs = loop.getLoopUpperBounds();
  auto steps = loop.getLoopSteps();
  if (!lows || !highs || !steps)
    return {ShapedType::kDynamic};
  SmallVector<int64_t> counts;
  for (auto [lowBound, highBound, stepSize] :
       llvm::zip_equal(*lows, *highs, *steps)) {
    std::optional<int64_t> low = getConstantIntValue(lowBound),
                           high = getConstantIntValue(highBound),
                           step = getConstantIntValue(stepSize);
    bool isKnown = low && high && step && *step > 0;
    counts.push_back(
        isKnown ? llvm::divideCeilSigned(std::max(*high, *low) - *low, *step)
                : ShapedType::kDynamic);
  }
  return counts;
}

void Profiler::visitLoop(LoopLikeOpInterface loop, Nest nest) {
  for (int64_t tripCount : getTripCounts(loop)) {
    nest.runs *= getExtent(tripCount);
    // Of the parallel loops, only one with results can hold a reduction.
    bool isParallel = isa<scf::ForallOp, CollectiveOp>(*loop) ||
                      (isa<scf::ParallelOp, affine::AffineParallelOp>(*loop) &&
                       loop->getNumResults() == 0);
    if (!isParallel)
      nest.longestLoop = std::max(nest.longestLoop, getExtent(tripCount));
  }
  visitRegions(loop, nest);
}

Nest Profiler::enterLaunch(gpu::KernelDim3 grid, gpu::KernelDim3 block,
                           Nest nest) {
  auto getCount = [&](gpu::KernelDim3 sizes) {
    double count = 1;
    for (Value size : {sizes.x, sizes.y, sizes.z})
      count *=
          getExtent(getConstantIntValue(size).value_or(ShapedType::kDynamic));
    return count;
  };
  nest.runs *= getCount(grid) * getCount(block);
  // A block's threads may share a sum.
  nest.longestLoop = std::max(nest.longestLoop, getCount(block));
  return nest;
}

void Profiler::visitCallee(Operation *callee, Nest nest) {
  if (!callee || !activeCallees.insert(callee).second) {
    profile.isCountExact = false;
    return;
  }
  if (callee->getRegion(0).empty())
    noteFraction();
  visitRegions(callee, nest);
  activeCallees.erase(callee);
}

void Profiler::visit(Operation *op, Nest nest) {
  auto visitReduction = [&](Type source, Type result, double operations) {
    double elements = getElementCount(source);
    count(result, nest.runs * elements * operations);
    noteSum(result, nest, elements / std::max(getElementCount(result), 1.0));
  };

  for (Value operand : op->getOperands())
    visitOperand(operand);
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](linalg::LinalgOp linalgOp) {
        for (auto [size, iterator] :
             llvm::zip_equal(linalgOp.getStaticLoopRanges(),
                             linalgOp.getIteratorTypesArray())) {
          nest.runs *= getExtent(size);
          if (iterator == utils::IteratorType::reduction)
            nest.reduction *= getExtent(size);
        }
        visitRegions(op, nest);
      })
      .Case([&](linalg::SoftmaxOp softmax) {
        // A maximum, a difference, an exponential, a sum and a quotient.
        ShapedType type = softmax.getInputOperandType();
        count(type, 5 * nest.runs * getElementCount(type));
        noteFraction();
        noteSum(type, nest, getExtent(type.getDimSize(softmax.getDimension())));
      })
      .Case([&](vector::ContractionOp contraction) {
        SmallVector<int64_t> bounds;
        contraction.getIterationBounds(bounds);
        visitReduction(
            VectorType::get(bounds, Float32Type::get(op->getContext())),
            contraction.getResultType(), 2);
      })
      .Case<vector::ReductionOp, vector::MultiDimReductionOp>(
          [&](auto reduction) {
            profile.hasSelectingReduction |=
                reduction.getKind() != vector::CombiningKind::ADD;
            visitReduction(op->getOperand(0).getType(), op->getResultTypes()[0],
                           1);
          })
      .Case([&](vector::OuterProductOp product) {
        visitReduction(product.getType(), product.getType(), 2);
      })
      .Case([&](tensor::GenerateOp generate) {
        nest.runs *= getElementCount(generate.getType());
        visitRegions(op, nest);
      })
      .Case([&](LoopLikeOpInterface loop) { visitLoop(loop, nest); })
      .Case(
          [&](func::CallOp call) { visitCallee(call.resolveCallable(), nest); })
      .Case([&](gpu::LaunchOp launch) {
        visitRegions(op, enterLaunch(launch.getGridSizeOperandValues(),
                                     launch.getBlockSizeOperandValues(), nest));
      })
      .Case([&](gpu::LaunchFuncOp launch) {
        visitCallee(
            SymbolTable::lookupNearestSymbolFrom(op, launch.getKernel()),
            enterLaunch(launch.getGridSizeOperandValues(),
                        launch.getBlockSizeOperandValues(), nest));
      })
      .Case<gpu::AllReduceOp, gpu::SubgroupReduceOp, memref::AtomicRMWOp>(
          [&](auto) {
            visitReduction(op->getResultTypes()[0], op->getResultTypes()[0], 1);
          })
      .Default([&](Operation *) {
        if (op->getNumResults() != 0 && op->getNumRegions() == 0 &&
            (op->hasTrait<OpTrait::Elementwise>() ||
             isa_and_present<LLVM::LLVMDialect>(op->getDialect())))
          return visitElementwise(op, nest);
        double before = profile.operations;
        visitRegions(op, nest);
        // Only one branch runs.
        if (op->getNumRegions() > 1 && profile.operations != before)
          profile.isCountExact = false;
      });
}

void Profiler::visitRegions(Operation *op, Nest nest) {
  for (Region &region : op->getRegions()) {
    // Branches between blocks may form any loop.
    if (region.getBlocks().size() > 1)
      nest.longestLoop =
          std::max(nest.longestLoop, getExtent(ShapedType::kDynamic));
    for (Operation &nested : region.getOps())
      visit(&nested, nest);
  }
}

Profile rota::getProfile(func::FuncOp function, int64_t guess) {
  Profiler profiler(guess);
  profiler.visitRegions(function, {});
  return profiler.profile;
}

void rota::allowForRounding(Profile &profile, ModuleOp scheduled) {
  scheduled.walk([&](Operation *op) {
    if (auto type = op->getAttrOfType<TypeAttr>(RotaDialect::kRoundsToAttrName))
      profile.epsilon = std::max(profile.epsilon, getEpsilon(type.getValue()));
  });
}
