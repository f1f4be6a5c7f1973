//===- Wmma.cpp - The wmma instructions -----------------------------------===//
//
// The ISA leaves the layout of these fragments open. Here each lane holds a run
// of the row-major matrix, which wraps round if the fragment has room to spare.
//
//===----------------------------------------------------------------------===//

#include "Instructions/Fragment.h"
#include "Instructions/Opcodes.h"
#include "Machine/MemoryAccess.h"

#include <cstring>

using namespace rota;
using namespace rota::sim;

namespace {
struct Tile {
  unsigned rows, columns;
  const Type *type;
  bool isFactor;

  /// An f16 factor always takes eight registers.
  unsigned countElements() const {
    return isFactor && type->name == "f16" ? 16 : rows * columns / kWarpSize;
  }
  Fragment decode(Decoder &decoder, bool isResult) const;
};
} // namespace

Fragment Tile::decode(Decoder &decoder, bool isResult) const {
  Fragment::Layout layout = [*this](unsigned lane, unsigned element) {
    return (lane * countElements() + element) % (rows * columns);
  };
  return (isResult ? Fragment::decodeResult : Fragment::decodeInput)(
      decoder, *type, countElements(), layout);
}

static bool isWmmaShape(MatrixShape shape, const Type &type) {
  if (type.bits < 8 || type.bits > 64 || type.count > 1)
    return false;
  if (type.bits == 64)
    return shape.m == 8 && shape.n == 8 && shape.k == 4;
  return (shape.m == 16 && shape.n == 16 && (shape.k == 16 || shape.k == 8)) ||
         (shape.k == 16 &&
          ((shape.m == 8 && shape.n == 32) || (shape.m == 32 && shape.n == 8)));
}

static Action decodeWmmaLoadOrStore(Decoder &decoder) {
  bool isStore = decoder.getName() == "wmma.store";
  char role =
      isStore ? decoder.takeOne({"d"})[0] : decoder.takeOne({"a", "b", "c"})[0];
  decoder.takeSyncAligned();
  bool isRowMajor = decoder.takeOne({"row", "col"}) == "row";
  MatrixShape shape = takeMatrixShape(decoder);
  Tile tile{role == 'b' ? shape.k : shape.m, role == 'a' ? shape.k : shape.n,
            &decoder.takeType(), role < 'c'};
  if (!isWmmaShape(shape, *tile.type))
    return decoder.failAsUnknown();

  Address address = isStore ? decoder.address(decoder.takeSpace()) : Address();
  Fragment fragment = tile.decode(decoder, !isStore);
  if (!isStore)
    address = decoder.address(decoder.takeSpace());
  Reg strideReg = decoder.peek()
                      ? decoder.input(kB32)
                      : decoder.constant(isRowMajor ? tile.columns : tile.rows);
  return [=](Warp &warp, LaneMask) {
    unsigned size = tile.type->getBytes();
    uint64_t base = warp.getGenericAddress(address, 0),
             stride = static_cast<uint32_t>(warp[strideReg][0]);
    if (base % 16 || stride * size % 16)
      return warp.fail(Fault::MisalignedAddress, 0,
                       {"gives wmma rows that are not aligned to 16 bytes"});
    MemoryAccess memory(warp, isStore ? AccessKind::Write : AccessKind::Read,
                        address.space);
    fragment.forEachElement(warp, [&](unsigned lane, uint64_t &word,
                                      unsigned shift, unsigned index) {
      uint64_t row = index / tile.columns, column = index % tile.columns,
               bits = word >> shift;
      uint64_t offset =
          isRowMajor ? row * stride + column : column * stride + row;
      char *bytes = memory.touch(lane, base + offset * size, size,
                                 isStore ? &bits : nullptr);
      if (bytes && isStore) {
        std::memcpy(bytes, &bits, size);
      } else if (bytes) {
        std::memcpy(&bits, bytes, size);
        word = (word & getLowMask(shift)) | bits << shift;
      }
    });
  };
}

static Action decodeWmmaMultiply(Decoder &decoder) {
  decoder.takeSyncAligned();
  for (int factor = 0; factor < 2; ++factor)
    decoder.takeOne({"row", "col"});
  MatrixShape shape = takeMatrixShape(decoder);
  bool saturates = decoder.take("satfinite");
  decoder.take("rn");
  // With f16 factors, only the accumulators' types are written.
  const Type *typeD = &decoder.takeType({"f16", "f32", "f64", "s32"}),
             *typeC = &decoder.takeType();
  const Type *typeA = findType("f16"), *typeB = typeA;
  if (decoder.peekType()) {
    typeA = typeC;
    typeB = &decoder.takeType();
    typeC = &decoder.takeType();
  }
  for (const Type *type : {typeA, typeB, typeC, typeD})
    if (!isWmmaShape(shape, *type) || type->isFloat() != typeD->isFloat())
      return decoder.failAsUnknown();

  Product product = takeProduct(decoder, *typeA, *typeD);
  Fragment d = Tile{shape.m, shape.n, typeD, false}.decode(decoder, true);
  Fragment a = Tile{shape.m, shape.k, typeA, true}.decode(decoder, false);
  Fragment b = Tile{shape.k, shape.n, typeB, true}.decode(decoder, false);
  Fragment c = Tile{shape.m, shape.n, typeC, false}.decode(decoder, false);
  return [=](Warp &warp, LaneMask) {
    double left[32 * 16], right[16 * 32], sums[16 * 16];
    a.read(warp, left);
    b.read(warp, right);
    c.read(warp, sums);
    multiplyAccumulate(warp, shape, product, left, right, sums);
    d.write(warp, sums, saturates);
  };
}

Family sim::getWmmaOpcodes() {
  static constexpr Opcode kOpcodes[] = {{"wmma.load", decodeWmmaLoadOrStore},
                                        {"wmma.store", decodeWmmaLoadOrStore},
                                        {"wmma.mma", decodeWmmaMultiply}};
  return kOpcodes;
}
