//===- Mma.cpp - mma.sync -------------------------------------------------===//

#include "Instructions/Fragment.h"
#include "Instructions/Opcodes.h"

using namespace rota;
using namespace rota::sim;

/// A row of A is one or two registers in each of four lanes; for f64, up to
/// four.
static bool isValid(MatrixShape shape, const Type &type) {
  unsigned rowBits = shape.k * type.bits;
  if (shape.n != 8 || shape.k > 256 || type.count > 1)
    return false;
  if (type.bits == 64)
    return shape.m == 8 ? shape.k == 4
                        : shape.m == 16 &&
                              (shape.k == 4 || shape.k == 8 || shape.k == 16);
  if (shape.m == 8)
    return rowBits == 128 && !type.isFloat();
  return shape.m == 16 && (rowBits == 128 || rowBits == 256);
}

static Action decodeMma(Decoder &decoder) {
  decoder.takeSyncAligned();
  MatrixShape shape = takeMatrixShape(decoder);
  decoder.takeOne({"row"});
  decoder.takeOne({"col"});
  bool saturates = decoder.take("satfinite");
  decoder.take("rn");
  Decoder::Names accumulators = {"f16", "f32", "f64", "s32"};
  const Type &typeD = decoder.takeType(accumulators),
             &typeA = decoder.takeType(), &typeB = decoder.takeType(),
             &typeC = decoder.takeType(accumulators);
  Product product = takeProduct(decoder, typeA, typeD);
  if (!isValid(shape, typeA) || typeA.bits != typeB.bits ||
      typeA.isFloat() != typeD.isFloat() ||
      typeB.isFloat() != typeD.isFloat() ||
      typeC.isFloat() != typeD.isFloat() || decoder.has("sp") ||
      decoder.has("sp::ordered_metadata"))
    return decoder.failAsUnknown();
  if (typeA.isFloat() && typeA.bits == 8)
    decoder.requireTarget(89);

  auto [m, n, k] = shape;
  Fragment d = Fragment::decodeResult(decoder, typeD, m * n / kWarpSize,
                                      Fragment::layOutAccumulator(n));
  Fragment a = Fragment::decodeInput(decoder, typeA, m * k / kWarpSize,
                                     Fragment::layOutA(typeA, m, k));
  Fragment b = Fragment::decodeInput(decoder, typeB, k * n / kWarpSize,
                                     Fragment::layOutB(typeB, n));
  Fragment c = Fragment::decodeInput(decoder, typeC, m * n / kWarpSize,
                                     Fragment::layOutAccumulator(n));
  return [=](Warp &warp, LaneMask) {
    double left[16 * 256], right[256 * 8], sums[16 * 8];
    a.read(warp, left);
    b.read(warp, right);
    c.read(warp, sums);
    multiplyAccumulate(warp, shape, product, left, right, sums);
    d.write(warp, sums, saturates);
  };
}

Family sim::getMmaOpcodes() {
  static constexpr Opcode kOpcodes[] = {{"mma", decodeMma}};
  return kOpcodes;
}
