//===- Fragment.cpp - Matrices spread over a warp's registers -------------===//

#include "Instructions/Fragment.h"

#include "Machine/Cluster.h"

#include <charconv>
#include <cmath>

using namespace rota;
using namespace rota::sim;

MatrixShape sim::takeMatrixShape(Decoder &decoder) {
  std::string_view text = decoder.takeNumbered("m");
  MatrixShape shape;
  const char *next = text.data(), *end = next + text.size();
  for (auto [letter, size] :
       {std::pair{'m', &shape.m}, {'n', &shape.n}, {'k', &shape.k}})
    if (next != end && *next == letter)
      next = std::from_chars(next + 1, end, *size).ptr;
  return next == end ? shape : MatrixShape();
}

ElementReader::ElementReader(const Type &type)
    : type(&type), mask(type.getMask()) {
  if (type.bits > 16)
    return;
  // Decoding runs under the driver's lock. The tables outlive exit handlers.
  static auto &tables = *new std::map<std::string_view, std::vector<float>>;
  std::vector<float> &values = tables[type.name];
  for (uint64_t bits = values.size(); bits <= mask; ++bits)
    values.push_back(static_cast<float>(readWide(bits)));
  table = values.data();
}

double ElementReader::readWide(uint64_t bits) const {
  return type->isFloat()
             ? decodeFloat(*type->format, bits)
             : static_cast<double>(static_cast<int64_t>(type->extend(bits)));
}

static unsigned countPerRegister(const Type &type) {
  return std::max(32 / type.bits, 1U);
}

// Four neighbouring lanes share a row of A or a column of B, and each register
// holds a run of elements along K. A's registers alternate between the upper
// and the lower eight rows.
Fragment::Layout Fragment::layOutA(const Type &type, unsigned m, unsigned k) {
  return [=, run = countPerRegister(type)](unsigned lane, unsigned element) {
    unsigned reg = element / run, halves = m / 8;
    return (lane / 4 + reg % halves * 8) * k +
           (reg / halves * 4 + lane % 4) * run + element % run;
  };
}

Fragment::Layout Fragment::layOutB(const Type &type, unsigned n) {
  return [=, run = countPerRegister(type)](unsigned lane, unsigned element) {
    return ((element / run * 4 + lane % 4) * run + element % run) * n +
           lane / 4;
  };
}

Fragment::Layout Fragment::layOutAccumulator(unsigned n) {
  return [=](unsigned lane, unsigned element) {
    return (lane / 4 + element / 2 % 2 * 8) * n + element / 4 * 8 +
           lane % 4 * 2 + element % 2;
  };
}

Fragment::Fragment(const Type &type, std::vector<Reg> registers,
                   const Layout &layout)
    : type(&type), reader(type), registers(std::move(registers)) {
  for (unsigned element = 0;
       element < this->registers.size() * countPerRegister(type); ++element)
    for (unsigned lane = 0; lane < kWarpSize; ++lane)
      indices.push_back(layout(lane, element));
}

Fragment Fragment::decodeInput(Decoder &decoder, const Type &type,
                               unsigned elements, const Layout &layout) {
  return {type,
          decoder.inputs(type.bits < 32 ? kB32 : type,
                         elements / countPerRegister(type)),
          layout};
}

Fragment Fragment::decodeResult(Decoder &decoder, const Type &type,
                                unsigned elements, const Layout &layout) {
  return {type, decoder.results(elements / countPerRegister(type)), layout};
}

void Fragment::read(Warp &warp, double *matrix) const {
  forEachElement(warp,
                 [&](unsigned, uint64_t word, unsigned shift, unsigned index) {
                   matrix[index] = reader(word >> shift);
                 });
}

void Fragment::write(Warp &warp, const double *matrix, bool saturates) const {
  forEachElement(
      warp, [&](unsigned, uint64_t &word, unsigned shift, unsigned index) {
        double value = matrix[index];
        if (saturates && !type->isFloat())
          value = std::clamp<double>(value, INT32_MIN, INT32_MAX);
        uint64_t bits = type->isFloat()
                            ? encodeFloat(*type->format, value,
                                          Rounding::NearestEven, saturates)
                            : static_cast<int64_t>(value);
        word = (word & getLowMask(shift)) | bits << shift;
      });
}

Product sim::takeProduct(Decoder &decoder, const Type &type, const Type &sum) {
  if (sum.format == &kF32 && type.bits >= 16)
    return Product::Truncated;
  if (type.bits != 1)
    return type.bits == 64 ? Product::Fused : Product::Narrow;
  decoder.takeOne({"popc"});
  return decoder.takeOne({"and", "xor"}) == "xor" ? Product::Xor
                                                  : Product::Narrow;
}

/// Eight columns at a time, whose sums stay in the host's registers.
template <typename Step>
static void accumulate(MatrixShape shape, const double *a, const double *b,
                       double *c, Step step) {
  constexpr unsigned kWidth = 8;
  for (unsigned column = 0; column < shape.n; column += kWidth) {
    for (unsigned row = 0; row < shape.m; ++row) {
      double sums[kWidth];
      std::copy_n(c + row * shape.n + column, kWidth, sums);
      for (size_t k = 0; k < shape.k; ++k) {
        const double *right = b + k * shape.n + column;
        for (unsigned i = 0; i < kWidth; ++i)
          sums[i] = step(a[row * shape.k + k], right[i], sums[i]);
      }
      std::copy_n(sums, kWidth, c + row * shape.n + column);
    }
  }
}

/// The power of two at or below the size of `x`.
static double getScale(double x) {
  return std::bit_cast<double>(std::bit_cast<uint64_t>(x) & 0x7ffULL << 52);
}

/// Tensor cores do not round. They align all terms to the largest exponent,
/// keep 25 bits below that, and cut the sum to f32.
static void accumulateTruncated(MatrixShape shape, const double *a,
                                const double *b, double *c) {
  size_t count = size_t{shape.m} * shape.n;
  std::vector<double> plain(c, c + count), scales(count);
  accumulate(shape, a, b, plain.data(),
             [](double x, double y, double sum) { return sum + x * y; });
  std::transform(c, c + count, scales.begin(), getScale);
  accumulate(shape, a, b, scales.data(), [](double x, double y, double most) {
    return std::max(most, getScale(x) * getScale(y));
  });
  for (size_t i = 0; i < count; ++i) {
    if (scales[i] == 0 || !std::isfinite(plain[i])) {
      c[i] = plain[i];
      continue;
    }
    const double *row = a + i / shape.n * shape.k, *column = b + i % shape.n;
    double perUnit = 0x1p25 / scales[i];
    auto units = static_cast<int64_t>(c[i] * perUnit);
    for (size_t k = 0; k < shape.k; ++k)
      units += static_cast<int64_t>(row[k] * column[k * shape.n] * perUnit);
    constexpr uint64_t kBeyondF32 = (1 << 29) - 1;
    c[i] = std::bit_cast<double>(
        std::bit_cast<uint64_t>(static_cast<double>(units) / perUnit) &
        ~kBeyondF32);
  }
}

void sim::multiplyAccumulate(Warp &warp, MatrixShape shape, Product product,
                             const double *a, const double *b, double *c) {
  ++warp.cluster.counters.matrixInstructions;
  warp.cluster.extraSteps += shape.m * shape.n * shape.k / kWarpSize;
  if (product == Product::Truncated)
    accumulateTruncated(shape, a, b, c);
  else if (product == Product::Narrow)
    accumulate(shape, a, b, c,
               [](double x, double y, double sum) { return sum + x * y; });
  else if (product == Product::Fused)
    accumulate(shape, a, b, c, [](double x, double y, double sum) {
      return std::fma(x, y, sum);
    });
  else
    accumulate(shape, a, b, c,
               [](double x, double y, double sum) { return sum + (x != y); });
}
