//===- MatrixMove.cpp - ldmatrix, stmatrix and movmatrix ------------------===//
//
// A matrix is 8 rows of eight 16-bit elements. Lanes 8m to 8m + 7 give the
// addresses of matrix m's rows. Four lanes hold a row, two elements each; with
// `.trans` they hold a column.
//
//===----------------------------------------------------------------------===//

#include "Instructions/Opcodes.h"
#include "Machine/MemoryAccess.h"

#include <cstring>

using namespace rota;
using namespace rota::sim;

static constexpr unsigned kSide = 8;
using Matrix = std::array<std::array<uint16_t, kSide>, kSide>;

static uint16_t &getElement(Matrix &matrix, unsigned lane, unsigned half,
                            bool isTransposed) {
  unsigned major = lane / 4, minor = lane % 4 * 2 + half;
  return isTransposed ? matrix[minor][major] : matrix[major][minor];
}

static void toRegister(Matrix &matrix, Row &row, bool isTransposed) {
  for (unsigned lane = 0; lane < kWarpSize; ++lane)
    row[lane] = getElement(matrix, lane, 0, isTransposed) |
                uint64_t{getElement(matrix, lane, 1, isTransposed)} << 16;
}

static Matrix fromRegister(const Row &row, bool isTransposed) {
  Matrix matrix;
  for (unsigned lane = 0; lane < kWarpSize; ++lane)
    for (unsigned half : {0, 1})
      getElement(matrix, lane, half, isTransposed) = row[lane] >> 16 * half;
  return matrix;
}

/// Returns whether there is a `.trans`.
static bool takeShape(Decoder &decoder) {
  decoder.takeSyncAligned();
  decoder.takeOne({"m8n8"});
  decoder.takeType({"b16"});
  return decoder.take("trans");
}

static Action decodeLoadOrStore(Decoder &decoder) {
  bool isStore = decoder.getName() == "stmatrix",
       isTransposed = takeShape(decoder);
  decoder.requireTarget(isStore ? 90 : 75);
  unsigned count = decoder.takeOne({"x1", "x2", "x4"})[1] - '0';
  std::vector<Reg> registers;
  if (!isStore)
    registers = decoder.results(count);
  Address address = decoder.address(decoder.takeSpace());
  if (isStore)
    registers = decoder.inputs(kB32, count);

  return [=](Warp &warp, LaneMask) {
    constexpr unsigned kRowBytes = sizeof(Matrix::value_type);
    std::array<Matrix, 4> matrices;
    for (unsigned i = 0; i < count && isStore; ++i)
      matrices[i] = fromRegister(warp[registers[i]], isTransposed);
    MemoryAccess memory(warp, isStore ? AccessKind::Write : AccessKind::Read,
                        address.space);
    for (unsigned lane = 0; lane < count * kSide; ++lane) {
      void *row = matrices[lane / kSide][lane % kSide].data();
      void *bytes = memory.touch(lane, warp.getGenericAddress(address, lane),
                                 kRowBytes, isStore ? row : nullptr);
      if (!bytes || !memory.getBlock())
        return warp.fail(Fault::SharedOutOfBounds, lane,
                         {"gives a row that is not in shared memory"});
      std::memcpy(isStore ? bytes : row, isStore ? row : bytes, kRowBytes);
    }
    memory.countRequest(kRowBytes);
    for (unsigned i = 0; i < count && !isStore; ++i)
      toRegister(matrices[i], warp[registers[i]], isTransposed);
  };
}

static Action decodeTranspose(Decoder &decoder) {
  if (!takeShape(decoder))
    return decoder.failAsUnknown();
  Reg result = decoder.result(), input = decoder.input(kB32);
  return [=](Warp &warp, LaneMask) {
    Matrix matrix = fromRegister(warp[input], false);
    toRegister(matrix, warp[result], true);
  };
}

Family sim::getMatrixMoveOpcodes() {
  static constexpr Opcode kOpcodes[] = {{"ldmatrix", decodeLoadOrStore},
                                        {"stmatrix", decodeLoadOrStore},
                                        {"movmatrix", decodeTranspose}};
  return kOpcodes;
}
