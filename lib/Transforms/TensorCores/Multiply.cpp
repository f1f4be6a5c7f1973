//===- Multiply.cpp - The matrix instructions -----------------------------===//
//
// One instruction takes 32 bytes of the sum from each row of A and each column
// of B, whatever their type. That is a step.
//

#include "Multiply.h"

#include "LaunchCode.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;
using NVVM::MMATypes;

static int64_t countTermsInStep(MMATypes type) {
  if (type == MMATypes::s8 || type == MMATypes::u8)
    return 32;
  return type == MMATypes::tf32 ? 8 : 16;
}

namespace {
/// A team's part of a fetched tile.
class SharedFactor {
public:
  SharedFactor(ThreadCode &code, const Lanes &lanes, const Factor &factor,
               Side outer, Value tile)
      : code(code), layout(getLayout(tile.getDefiningOp<FetchTileOp>())),
        isDepthMajor(factor.isDepthMajor),
        start(code.offsetBy(
            tile, lanes.locateTeam(outer) *
                      (isDepthMajor ? layout.span : 2 * layout.lines))),
        ownLine(locateOwnLine(lanes.getLane(), outer.axis)) {}

  /// The registers for 16 rows of A, or two times 8 columns of B.
  SmallVector<Value> load(int64_t outer, int64_t step) const;
  Value describe(int64_t outer, int64_t step) const;

private:
  /// Each lane names one line of 16 bytes in one of four matrices. A's follow
  /// each other down its rows first, and B's along the sum first.
  Word locateOwnLine(Word lane, Axis axis) const {
    bool goesDown = (axis == Axis::Row) == isDepthMajor;
    Word line = goesDown ? lane % 16 : lane % 8 + lane / 16 * 8;
    Word piece = goesDown ? lane / 16 : lane / 8 % 2;
    return layout.swizzle(line * layout.span + piece * kPieceBytes);
  }
  Word move(Word offset, int64_t outer, int64_t step) const {
    return isDepthMajor ? layout.move(offset, outer, 32 * step)
                        : layout.move(offset, 16 * step, 2 * outer);
  }

  ThreadCode &code;
  TileLayout layout;
  bool isDepthMajor;
  Value start;
  Word ownLine;
};
} // namespace

SmallVector<Value> SharedFactor::load(int64_t outer, int64_t step) const {
  auto type = LLVM::LLVMStructType::getLiteral(
      code.getContext(), SmallVector<Type>(4, code.getI32Type()));
  return code.unpackStruct(NVVM::LdMatrixOp::create(
      code, type, code.offsetBy(start, move(ownLine, outer, step)), /*num=*/4,
      isDepthMajor ? NVVM::MMALayout::row : NVVM::MMALayout::col,
      code.getAttr<NVVM::LdStMatrixShapeAttr>(8, 8),
      NVVM::LdStMatrixEltType::B16));
}

/// A descriptor counts in pieces. From its low bits up, it has the address, the
/// distance between panels, that between groups of 8 lines, and the swizzle.
Value SharedFactor::describe(int64_t outer, int64_t step) const {
  constexpr int64_t kAddressMask = 0x3fff;
  Word address = code(LLVM::PtrToIntOp::create(code, code.getI32Type(), start));
  int64_t panels = isDepthMajor ? 1 : layout.getPanelBytes() / kPieceBytes;
  Word low = (address / kPieceBytes & kAddressMask) +
             (move(code.int32(0), outer, step) / kPieceBytes + (panels << 16));
  uint64_t swizzle = 8 - llvm::Log2_64(layout.span);
  uint64_t high = swizzle << 30 | 8 * layout.span / kPieceBytes;
  return code(arith::ExtUIOp::create(code, code.getI64Type(), low)) |
         static_cast<int64_t>(high << 32);
}

/// Two groups of 8 accumulators' columns are laid out as one step of A is.
static SmallVector<Value> packLeft(ThreadCode &code, const Fragments &left,
                                   MMATypes type, int64_t slab, int64_t step) {
  Type element = type == MMATypes::f16 ? code.getF16Type() : code.getBF16Type();
  return llvm::map_to_vector(llvm::seq(4), [&](int64_t place) {
    int64_t row = 2 * slab + place % 2, column = 4 * step + place / 2 * 2;
    return code.packPair(
        {code.convertFloat(left.at(row, column), element),
         code.convertFloat(left.at(row, column + 1), element)});
  });
}

static SmallVector<Value> readAll(ArrayRef<Value *> places) {
  return llvm::to_vector(llvm::make_pointee_range(places));
}

static void writeAll(ArrayRef<Value *> places, ArrayRef<Value> values) {
  for (auto [place, value] : llvm::zip_equal(places, values))
    *place = value;
}

/// Tells `rota check` which precision the schedule has asked for.
static void noteRounding(Operation *op, const ProductPlan &product) {
  if (product.roundsTo)
    op->setAttr(RotaDialect::kRoundsToAttrName,
                TypeAttr::get(product.roundsTo));
}

static void multiplyInWarp(ThreadCode &code, const ProductPlan &product,
                           const std::optional<SharedFactor> &sharedLeft,
                           const Fragments &left, const SharedFactor &right,
                           Fragments &sums) {
  MMATypes type = product.right.type;
  auto asOperands = [&](SmallVector<Value> words) {
    if (type == MMATypes::f16)
      for (Value &word : words)
        word = LLVM::BitcastOp::create(
            code, VectorType::get(2, code.getF16Type()), word);
    return words;
  };
  Type sum = sums.values.front().getType();
  auto result = LLVM::LLVMStructType::getLiteral(code.getContext(),
                                                 SmallVector<Type>(4, sum));
  std::optional<NVVM::MMAIntOverflow> overflow;
  if (sum.isInteger())
    overflow = NVVM::MMAIntOverflow::wrapped;

  for (int64_t step : llvm::seq(product.steps)) {
    SmallVector<Value> b;
    for (int64_t column = 0; column < 4 * sums.columns; column += 16)
      llvm::append_range(b, asOperands(right.load(column, step)));
    for (int64_t slab : llvm::seq(sums.rows / 2)) {
      SmallVector<Value> a =
          asOperands(sharedLeft ? sharedLeft->load(16 * slab, step)
                                : packLeft(code, left, type, slab, step));
      SmallVector<Value *> all = sums.getSlab(slab);
      for (int64_t group : llvm::seq(sums.columns / 2)) {
        ArrayRef<Value *> own = ArrayRef(all).slice(4 * group, 4);
        auto mma = NVVM::MmaOp::create(
            code, result, a, ArrayRef(b).slice(2 * group, 2), readAll(own),
            {16, 8, countTermsInStep(type)}, /*b1Op=*/std::nullopt, overflow,
            std::array{product.left.type, type},
            std::array{NVVM::MMALayout::row, NVVM::MMALayout::col});
        noteRounding(mma, product);
        writeAll(own, code.unpackStruct(mma));
      }
    }
  }
}

static NVVM::WGMMATypes toWgmmaType(MMATypes type) {
  return *NVVM::symbolizeWGMMATypes(NVVM::stringifyMMATypes(type));
}

/// `nvvm.wgmma.mma_async` takes no A from registers.
static std::string formatWgmma(const Factor &right, int64_t registers) {
  auto list = [](int64_t first, int64_t count) {
    return llvm::join(
        llvm::map_range(llvm::seq(first, first + count),
                        [](int64_t i) { return "$" + std::to_string(i); }),
        ", ");
  };
  return llvm::formatv("{{ .reg .pred adds; setp.ne.b32 adds, 1, 0; "
                       "wgmma.mma_async.sync.aligned.m64n{0}k16.f32.{1}.{1} "
                       "{{{2}}, {{{3}}, ${4}, adds, 1, 1, {5}; }",
                       2 * registers, NVVM::stringifyMMATypes(right.type),
                       list(0, registers), list(registers, 4), registers + 4,
                       right.isDepthMajor ? 0 : 1);
}

static void multiplyInWarpgroup(ThreadCode &code, const ProductPlan &product,
                                const std::optional<SharedFactor> &sharedLeft,
                                const Fragments &left,
                                const SharedFactor &right, Fragments &sums) {
  using NVVM::MMALayout;
  MMATypes type = product.right.type;
  int64_t slabs = sums.rows / 2;
  SmallVector<Value> a;
  if (!sharedLeft) {
    for (int64_t step : llvm::seq(product.steps))
      for (int64_t slab : llvm::seq(slabs))
        llvm::append_range(a, packLeft(code, left, type, slab, step));
    a = code.pin(a);
  }
  sums.values = code.pin(sums.values);
  noteRounding(NVVM::WgmmaFenceAlignedOp::create(code), product);

  auto shape = code.getAttr<NVVM::MMAShapeAttr>(64, 4 * sums.columns,
                                                countTermsInStep(type));
  for (int64_t step : llvm::seq(product.steps)) {
    Value b = right.describe(0, step);
    for (int64_t slab : llvm::seq(slabs)) {
      SmallVector<Value *> own = sums.getSlab(slab);
      if (!sharedLeft) {
        SmallVector<Value> inputs(
            ArrayRef(a).slice(4 * (step * slabs + slab), 4));
        inputs.push_back(b);
        writeAll(own, code.assemble(formatWgmma(product.right, std::ssize(own)),
                                    readAll(own), inputs));
        continue;
      }
      Value before = code.packStruct(readAll(own));
      Value after = NVVM::WgmmaMmaAsyncOp::create(
          code, before.getType(), before, sharedLeft->describe(64 * slab, step),
          b, shape, toWgmmaType(product.left.type), toWgmmaType(type),
          own.front()->getType().isF32() ? NVVM::WGMMATypes::f32
                                         : NVVM::WGMMATypes::s32,
          NVVM::WGMMAScaleOut::one, NVVM::WGMMAScaleIn::one,
          NVVM::WGMMAScaleIn::one,
          product.left.isDepthMajor ? MMALayout::row : MMALayout::col,
          product.right.isDepthMajor ? MMALayout::col : MMALayout::row,
          /*satfinite=*/nullptr);
      writeAll(own, code.unpackStruct(after));
    }
  }
  NVVM::WgmmaGroupSyncAlignedOp::create(code);
  NVVM::WgmmaWaitGroupSyncOp::create(code, 0);
  sums.values = code.pin(sums.values);
}

void rota::multiply(ThreadCode &code, const Lanes &lanes,
                    const ProductPlan &product, ArrayRef<Side> loops,
                    const FactorSource &left, const FactorSource &right,
                    Fragments &sums) {
  if (product.usesMultiplyAdds())
    return multiplyExactly(code, lanes, product, loops, left.tile, right.tile,
                           sums);
  std::optional<SharedFactor> sharedLeft;
  if (left.tile)
    sharedLeft.emplace(code, lanes, product.left, loops[product.rowLoop],
                       left.tile);
  SharedFactor sharedRight(code, lanes, product.right,
                           loops[product.columnLoop], right.tile);
  auto *build =
      lanes.plan.request.usesWgmma ? multiplyInWarpgroup : multiplyInWarp;
  build(code, product, sharedLeft, left.fragments, sharedRight, sums);
}
