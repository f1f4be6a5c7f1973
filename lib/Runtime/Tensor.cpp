//===- Tensor.cpp - A dense, row-major array ------------------------------===//

#include "rota/Runtime/Tensor.h"

#include "rota/Runtime/Half.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

using namespace rota;

std::string rota::formatExtents(const Extents &shape) {
  std::string text;
  for (int64_t extent : shape) {
    text += text.empty() ? "" : "x";
    text += extent < 0 ? "?" : std::to_string(extent);
  }
  return text;
}

bool rota::fits(const Extents &shape, const Extents &pattern) {
  return std::ranges::equal(shape, pattern, [](int64_t found, int64_t wanted) {
    return wanted < 0 || found == wanted;
  });
}

std::string rota::formatIndex(size_t index, const Extents &shape) {
  std::string text;
  for (size_t dim = shape.size(); dim-- > 0; index /= shape[dim])
    text.insert(0, (dim ? ", " : "") + std::to_string(index % shape[dim]));
  return "[" + text + "]";
}

std::optional<size_t> rota::getByteSize(ElementType type,
                                        const Extents &shape) {
  if (std::count(shape.begin(), shape.end(), 0))
    return 0;
  auto size = static_cast<int64_t>(getByteSize(type));
  for (int64_t extent : shape)
    if (extent < 0 || __builtin_mul_overflow(size, extent, &size))
      return std::nullopt;
  return size;
}

Tensor::Tensor(ElementType type, Extents shape, Buffer buffer)
    : type(type), elementSize(getByteSize(type)), shape(std::move(shape)),
      buffer(std::move(buffer)) {}

Result<Tensor> Tensor::allocate(ElementType type, Extents shape,
                                Placement placement) {
  std::optional<size_t> size = getByteSize(type, shape);
  if (!size)
    return makeProblem("an array of shape ", formatExtents(shape),
                       " is too large for any memory");
  Result<Buffer> buffer = Buffer::allocate(*size, placement);
  if (!buffer)
    return makeProblem("cannot allocate an array of shape ",
                       formatExtents(shape), ": ", buffer.getProblem().message);
  return Tensor(type, std::move(shape), std::move(*buffer));
}

Result<Tensor> Tensor::clone(Placement placement) const {
  Result<Tensor> copy = allocate(type, shape, placement);
  if (copy)
    getBytes().copy(copy->data(), getBytes().size());
  return copy;
}

template <typename T>
static T &at(const Buffer &buffer, size_t index) {
  return reinterpret_cast<T *>(buffer.getBytes().data())[index];
}

uint64_t Tensor::getBits(size_t index) const {
  switch (elementSize) {
  case 1:
    return at<uint8_t>(buffer, index);
  case 2:
    return at<uint16_t>(buffer, index);
  case 4:
    return at<uint32_t>(buffer, index);
  default:
    return at<uint64_t>(buffer, index);
  }
}

void Tensor::setBits(size_t index, uint64_t bits) {
  switch (elementSize) {
  case 1:
    at<uint8_t>(buffer, index) = bits;
    break;
  case 2:
    at<uint16_t>(buffer, index) = bits;
    break;
  case 4:
    at<uint32_t>(buffer, index) = bits;
    break;
  default:
    at<uint64_t>(buffer, index) = bits;
  }
}

double Tensor::get(size_t index) const {
  uint64_t bits = getBits(index);
  switch (type) {
  case ElementType::I8:
    return static_cast<int8_t>(bits);
  case ElementType::I16:
    return static_cast<int16_t>(bits);
  case ElementType::I32:
    return static_cast<int32_t>(bits);
  case ElementType::I64:
    return static_cast<double>(static_cast<int64_t>(bits));
  case ElementType::F16:
    return decodeF16(bits);
  case ElementType::BF16:
    return decodeBF16(bits);
  case ElementType::F32:
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  case ElementType::F64:
    return std::bit_cast<double>(bits);
  default:
    return static_cast<double>(bits);
  }
}

uint64_t rota::encodeElement(ElementType type, double value) {
  switch (type) {
  case ElementType::I1:
    return value != 0;
  case ElementType::F16:
    return encodeF16(static_cast<float>(value));
  case ElementType::BF16:
    return encodeBF16(static_cast<float>(value));
  case ElementType::F32:
    return std::bit_cast<uint32_t>(static_cast<float>(value));
  case ElementType::F64:
    return std::bit_cast<uint64_t>(value);
  default:
    return static_cast<int64_t>(value);
  }
}

void Tensor::set(size_t index, double value) {
  setBits(index, encodeElement(type, value));
}

std::string Tensor::format(size_t index) const {
  if (type == ElementType::U64)
    return std::to_string(getBits(index));
  if (type == ElementType::I64)
    return std::to_string(static_cast<int64_t>(getBits(index)));
  double value = get(index);
  if (!isFloat(type))
    return std::to_string(static_cast<int64_t>(value));
  if (std::isnan(value))
    return "nan";

  std::array<char, 32> text = {};
  char *end = text.data() + text.size() - 1;
  if (type == ElementType::F64)
    std::to_chars(text.data(), end, value);
  else if (type == ElementType::F32)
    std::to_chars(text.data(), end, static_cast<float>(value));
  else
    std::to_chars(text.data(), end, value, std::chars_format::general, 5);
  return text.data();
}

std::string Tensor::formatBriefly() const {
  constexpr size_t kShownAtEachEnd = 4, kShownWhole = 16;
  std::string text(getName(type));
  if (shape.empty())
    return text + " = " + format(0);
  text = formatExtents(shape) + 'x' + text + " = [";
  for (size_t i = 0; i < size(); ++i) {
    if (i == kShownAtEachEnd && size() > kShownWhole) {
      text += ", ...";
      i = size() - kShownAtEachEnd;
    }
    text += (i ? ", " : "") + format(i);
  }
  return text + ']';
}
