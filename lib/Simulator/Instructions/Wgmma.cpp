//===- Wgmma.cpp - The matrix instructions of a warpgroup -----------------===//
//
// Each of the four warps computes its own 16 rows when it issues the
// instruction. Its accumulators and the shared memory that it read then count
// as in flight, until the whole warpgroup has waited for the group.
//
//===----------------------------------------------------------------------===//

#include "Instructions/Fragment.h"
#include "Instructions/Opcodes.h"
#include "Machine/MemoryAccess.h"
#include "Memory/TensorMap.h"

#include <cstring>

using namespace rota;
using namespace rota::sim;

static constexpr unsigned kRowsPerWarp = 16, kPieceBytes = 16;

namespace {
/// A matrix in shared memory. Its unit is 8 lines of one swizzle span each.
struct Descriptor {
  explicit Descriptor(uint64_t bits)
      : start(getField(bits, 0)), leading(getField(bits, 16)),
        stride(getField(bits, 32)), firstRow(bits >> 49 & 7),
        span(bits >> 62 ? 256 >> (bits >> 62) : kPieceBytes) {}

  /// The address of the 16-byte `piece` of a `line`. A line is a row of A or a
  /// column of B, or with `isTransposed` one step of K.
  uint64_t locate(unsigned line, unsigned piece, bool isTransposed) const {
    // The two offsets trade roles for a transposed matrix without a swizzle.
    bool swaps = isTransposed && span == kPieceBytes;
    unsigned perSpan = span / kPieceBytes;
    uint64_t offset = line / 8 * (swaps ? leading : stride) + line % 8 * span +
                      piece / perSpan * (swaps ? stride : leading) +
                      piece % perSpan * kPieceBytes;
    return kSharedWindow + applySwizzle(start + offset, span, firstRow);
  }

private:
  static uint32_t getField(uint64_t bits, unsigned position) {
    return (bits >> position & 0x3fff) * kPieceBytes;
  }

  uint32_t start, leading, stride, firstRow, span;
};

struct SharedOperand {
  const Type *type;
  Reg descriptor = kNoReg;
  bool isTransposed = false;
  ElementReader reader{*type};
};

struct Wgmma {
  /// Of one warp's part.
  MatrixShape shape;
  Product product;
  bool saturates;
  Fragment d;
  SharedOperand a, b;
  std::optional<Fragment> registersOfA = std::nullopt;
  Condition keepsD = {};
  bool negates = false;

  void operator()(Warp &warp, LaneMask) const;
  bool read(Warp &warp, const SharedOperand &operand, unsigned first,
            unsigned count, double *matrix, unsigned outerStride,
            unsigned kStride) const;
  void checkFence(Warp &warp) const;
};
} // namespace

/// Reads `count` rows of A, or columns of B, from `first` on.
bool Wgmma::read(Warp &warp, const SharedOperand &operand, unsigned first,
                 unsigned count, double *matrix, unsigned outerStride,
                 unsigned kStride) const {
  const Row &bits = warp[operand.descriptor];
  if (std::ranges::count(bits, bits[0]) != kWarpSize) {
    warp.fail(Fault::InvalidOperand, 0,
              {"gives wgmma another descriptor than the rest of its warp"});
    return false;
  }
  Descriptor descriptor(bits[0]);
  std::vector<PendingRange> ranges;
  MemoryAccess memory(warp, AccessKind::AsyncRead, Space::Shared);
  memory.pending = &ranges;
  memory.isAsyncProxy = true;

  bool isTransposed = operand.isTransposed;
  unsigned width = operand.type->bits, perPiece = 8 * kPieceBytes / width;
  unsigned lines = isTransposed ? shape.k : count,
           pieces = (isTransposed ? count : shape.k) / perPiece;
  unsigned lineStride = isTransposed ? kStride : outerStride,
           step = isTransposed ? outerStride : kStride;
  for (unsigned line = 0; line < lines; ++line) {
    double *element = matrix + line * lineStride;
    for (unsigned piece = 0; piece < pieces; ++piece) {
      uint64_t address =
          isTransposed ? descriptor.locate(line, first / perPiece + piece, true)
                       : descriptor.locate(first + line, piece, false);
      const char *bytes = memory.touch(0, address, kPieceBytes);
      if (!bytes)
        return false;
      uint64_t words[2];
      std::memcpy(words, bytes, kPieceBytes);
      for (uint64_t word : words)
        for (unsigned shift = 0; shift < 64; shift += width, element += step)
          *element = operand.reader(word >> shift);
    }
  }
  for (const PendingRange &range : ranges)
    warp.wgmmas.add(0, range);
  return true;
}

void Wgmma::checkFence(Warp &warp) const {
  auto isUnfenced = [&](Reg reg) {
    return warp.writtenAtFence[reg] == warp.wgmmaFences;
  };
  if (warp.wgmmaFences == 0 ||
      std::ranges::any_of(d.getRegisters(), isUnfenced))
    warp.warn(Fault::MissingWgmmaFence, 0,
              {"starts a wgmma with no wgmma.fence since its accumulator was "
               "written"});
}

void Wgmma::operator()(Warp &warp, LaneMask) const {
  checkFence(warp);
  double left[kRowsPerWarp * 256];
  auto right = std::make_unique_for_overwrite<double[]>(shape.k * shape.n);
  if (registersOfA)
    registersOfA->read(warp, left);
  else if (!read(warp, a, warp.index % Block::kWarpsPerWarpgroup * kRowsPerWarp,
                 kRowsPerWarp, left, shape.k, 1))
    return;
  if (!read(warp, b, 0, shape.n, right.get(), 1, shape.n))
    return;
  for (unsigned i = 0; negates && i < kRowsPerWarp * shape.k; ++i)
    left[i] = -left[i];

  double sums[kRowsPerWarp * 256];
  if (warp.test(keepsD, 0))
    d.read(warp, sums);
  else
    std::fill_n(sums, kRowsPerWarp * shape.n, 0.0);
  multiplyAccumulate(warp, shape, product, left, right.get(), sums);
  d.write(warp, sums, saturates);
  for (Reg reg : d.getRegisters())
    warp.busyUntilGroup[reg] = warp.wgmmas.countCommitted(0) + 1;
}

/// Decodes an immediate that must be `usual` or `other`; true for `other`.
static bool decodeSwitch(Decoder &decoder, int64_t usual, int64_t other) {
  int64_t value = decoder.immediate();
  if (value != usual && value != other)
    decoder.fail({"wgmma takes ", usual, " or ", other, " here, not ", value});
  return value == other;
}

static void takeWgmmaModifiers(Decoder &decoder) {
  decoder.requireHopper();
  decoder.takeSyncAligned();
  Kernel &kernel = decoder.getKernel();
  kernel.usesWgmma = kernel.usesAsyncProxy = true;
}

static Action decodeWgmmaMultiply(Decoder &decoder) {
  takeWgmmaModifiers(decoder);
  decoder.instruction.registerUse = RegisterUse::Accumulate;
  auto [m, n, k] = takeMatrixShape(decoder);
  Decoder::Names factors = {"f16",  "bf16", "tf32", "e4m3",
                            "e5m2", "s8",   "u8",   "b1"};
  const Type &typeD = decoder.takeType({"f16", "f32", "s32"}),
             &typeA = decoder.takeType(factors),
             &typeB = decoder.takeType(factors);
  if (m != 64 || n == 0 || n > 256 || n % 8 || k != 256 / typeA.bits ||
      typeA.bits != typeB.bits || typeA.isFloat() != typeD.isFloat() ||
      typeB.isFloat() != typeD.isFloat())
    return decoder.failAsUnknown();

  Wgmma wgmma{{kRowsPerWarp, n, k},
              takeProduct(decoder, typeA, typeD),
              decoder.take("satfinite"),
              Fragment::decodeResult(decoder, typeD,
                                     kRowsPerWarp * n / kWarpSize,
                                     Fragment::layOutAccumulator(n)),
              {&typeA},
              {&typeB}};
  if (decoder.peek() && decoder.peek()->kind == Operand::Vector)
    wgmma.registersOfA =
        Fragment::decodeInput(decoder, typeA, kRowsPerWarp * k / kWarpSize,
                              Fragment::layOutA(typeA, kRowsPerWarp, k));
  else
    wgmma.a.descriptor = decoder.input(kB64);
  wgmma.b.descriptor = decoder.input(kB64);
  wgmma.keepsD = decoder.condition();
  for (int factor = 0; factor < 2 && typeA.isFloat(); ++factor)
    wgmma.negates ^= decodeSwitch(decoder, 1, -1);
  if (typeA.bits == 16) {
    wgmma.a.isTransposed = !wgmma.registersOfA && decodeSwitch(decoder, 0, 1);
    wgmma.b.isTransposed = decodeSwitch(decoder, 0, 1);
  }
  return wgmma;
}

static Action decodeWgmmaFence(Decoder &decoder) {
  takeWgmmaModifiers(decoder);
  return [](Warp &warp, LaneMask) { ++warp.wgmmaFences; };
}

static Action decodeWgmmaCommit(Decoder &decoder) {
  takeWgmmaModifiers(decoder);
  return [](Warp &warp, LaneMask lanes) { warp.wgmmas.commit(lanes); };
}

/// Once any thread is past the wait, all four warps' parts are complete. That
/// is why one thread may hand a buffer back for its whole warpgroup.
static Action decodeWgmmaWait(Decoder &decoder) {
  takeWgmmaModifiers(decoder);
  return [keep = decoder.immediate()](Warp &warp, LaneMask lanes) {
    uint32_t committed = warp.wgmmas.countCommitted(0);
    if (committed > keep)
      warp.completedGroups =
          std::max<uint32_t>(warp.completedGroups, committed - keep);
    warp.wgmmas.retire(lanes, keep, warp.cluster.time, AccessKind::None);
    warp.block.waitForWarpgroup(warp);
  };
}

Family sim::getWgmmaOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"wgmma.mma_async", decodeWgmmaMultiply},
      {"wgmma.fence", decodeWgmmaFence},
      {"wgmma.commit_group", decodeWgmmaCommit},
      {"wgmma.wait_group", decodeWgmmaWait}};
  return kOpcodes;
}
