//===- Fragment.h - Matrices spread over a warp's registers -----*- C++ -*-===//
//
// `mma`, `wgmma` and `wmma` gather their operands into plain matrices of
// doubles, which hold every element type and every integer sum exactly.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_SIMULATOR_INSTRUCTIONS_FRAGMENT_H
#define ROTA_LIB_SIMULATOR_INSTRUCTIONS_FRAGMENT_H

#include "Machine/Warp.h"

namespace rota::sim {

struct MatrixShape {
  unsigned m = 0, n = 0, k = 0;
};

/// Takes a modifier such as `.m16n8k16`.
MatrixShape takeMatrixShape(Decoder &decoder);

/// Turns the low bits of a word into the element's value.
class ElementReader {
public:
  explicit ElementReader(const Type &type);

  double operator()(uint64_t bits) const {
    return table ? table[bits & mask] : readWide(bits);
  }

private:
  double readWide(uint64_t bits) const;

  const Type *type;
  uint64_t mask;
  const float *table = nullptr;
};

/// Which element of a row-major matrix each piece of each register holds.
class Fragment {
public:
  /// Maps a lane and the number of an element among its own to an index.
  using Layout = std::function<unsigned(unsigned lane, unsigned element)>;

  /// The layouts of the ISA, for operands of the given size.
  static Layout layOutA(const Type &type, unsigned m, unsigned k);
  static Layout layOutB(const Type &type, unsigned n);
  static Layout layOutAccumulator(unsigned n);

  /// Take the next operand, in which each lane has `elements` elements.
  static Fragment decodeInput(Decoder &decoder, const Type &type,
                              unsigned elements, const Layout &layout);
  static Fragment decodeResult(Decoder &decoder, const Type &type,
                               unsigned elements, const Layout &layout);

  void read(Warp &warp, double *matrix) const;
  /// An integer that does not fit wraps, unless it `saturates`.
  void write(Warp &warp, const double *matrix, bool saturates) const;

  /// Calls `visit(lane, word, shift, index)` for each element.
  template <typename Visit>
  void forEachElement(Warp &warp, Visit visit) const {
    const uint16_t *index = indices.data();
    for (Reg reg : registers)
      for (unsigned shift = 0; shift < 32; shift += type->bits)
        for (unsigned lane = 0; lane < kWarpSize; ++lane)
          visit(lane, warp[reg][lane], shift, *index++);
  }

  const std::vector<Reg> &getRegisters() const { return registers; }

private:
  Fragment(const Type &type, std::vector<Reg> registers, const Layout &layout);

  const Type *type;
  ElementReader reader;
  std::vector<Reg> registers;
  std::vector<uint16_t> indices;
};

enum class Product : uint8_t {
  /// The product of narrow elements is exact in a double.
  Narrow,
  /// Floats of 16 or 19 bits into f32, whose terms lose bits as on an H100.
  Truncated,
  /// That of doubles needs a fused multiply-add.
  Fused,
  /// Single bits, which are combined by exclusive or.
  Xor,
};

/// Takes `.and.popc` or `.xor.popc` if `type` is a bit.
Product takeProduct(Decoder &decoder, const Type &type, const Type &sum);

/// `c += a * b`, and counts the instruction.
void multiplyAccumulate(Warp &warp, MatrixShape shape, Product product,
                        const double *a, const double *b, double *c);

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_INSTRUCTIONS_FRAGMENT_H
