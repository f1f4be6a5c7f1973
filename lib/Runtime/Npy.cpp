//===- Npy.cpp - NumPy's file format --------------------------------------===//
//
// A file is a magic string, two version bytes, the header's little-endian
// length (two bytes in version 1, then four), the header, and the elements.
//
//===----------------------------------------------------------------------===//

#include "rota/Runtime/Npy.h"

#include "NpyHeader.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <fstream>
#include <iostream>

using namespace rota;

static_assert(std::endian::native == std::endian::little);

static constexpr std::string_view kNpyMagic = "\x93NUMPY";

namespace {
struct NumPyType {
  /// The type string without its byte order.
  std::string_view code;
  std::string_view name;
};
} // namespace

/// In the order of `ElementType`. NumPy has no bf16: the ml_dtypes package
/// saves it as two opaque bytes.
static constexpr std::array<NumPyType, 13> kNumPyTypes = {{
    {"b1", "bool"},
    {"i1", "int8"},
    {"i2", "int16"},
    {"i4", "int32"},
    {"i8", "int64"},
    {"u1", "uint8"},
    {"u2", "uint16"},
    {"u4", "uint32"},
    {"u8", "uint64"},
    {"f2", "float16"},
    {"V2", "bfloat16"},
    {"f4", "float32"},
    {"f8", "float64"},
}};

static const NumPyType &getNumPyType(ElementType type) {
  return kNumPyTypes[static_cast<size_t>(type)];
}

/// As Python writes a tuple: `()`, `(2,)`, `(2, 3)`.
static std::string formatTuple(const Extents &shape) {
  std::string text;
  for (int64_t extent : shape) {
    text += text.empty() ? "" : ", ";
    text += extent < 0 ? "?" : std::to_string(extent);
  }
  return "(" + text + (shape.size() == 1 ? ",)" : ")");
}

/// Reads up to `size` bytes.
static std::string readBytes(std::istream &stream, size_t size) {
  std::string bytes(size, '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(size));
  bytes.resize(stream.gcount());
  return bytes;
}

static Result<NpyHeader> readHeader(std::istream &stream) {
  constexpr size_t kMaxHeaderSize = 1 << 20;
  std::string magic = readBytes(stream, kNpyMagic.size());
  if (stream.bad())
    return makeProblem("cannot read it: ", std::strerror(errno));
  if (magic.empty())
    return makeProblem("the file is empty");
  if (magic.starts_with("PK"))
    return makeProblem("it is a zip archive such as an .npz; save each array "
                       "with numpy.save");
  if (!kNpyMagic.starts_with(magic))
    return makeProblem("it is not a .npy file: it does not start with "
                       "\\x93NUMPY");

  Problem cutShort = makeProblem("the file is cut short in its header");
  std::string version = readBytes(stream, 2);
  if (!stream)
    return cutShort;
  int major = static_cast<uint8_t>(version[0]);
  if (major < 1 || major > 3)
    return makeProblem("it has format version ", major,
                       "; versions 1 to 3 are known");

  uint32_t size = 0;
  stream.read(reinterpret_cast<char *>(&size), major == 1 ? 2 : 4);
  if (size > kMaxHeaderSize)
    return makeProblem("the header claims to take ", size, " bytes");
  std::string text = readBytes(stream, size);
  if (!stream)
    return cutShort;
  return parseNpyHeader(text);
}

static Status checkType(std::string_view descr, const Parameter &parameter) {
  std::string_view code = descr;
  if (code.find_first_of("<>|=") == 0)
    code.remove_prefix(1);
  const NumPyType &wanted = getNumPyType(parameter.elementType);
  // MLIR's plain integers have no sign, and uint16 may hold the bits of bf16.
  bool isSameBits = (wanted.code[0] == 'i' || wanted.code[0] == 'V') &&
                    code == std::string{'u', wanted.code[1]};
  if (code == wanted.code || isSameBits)
    return {};

  std::string found = "elements of type '" + std::string(descr) + "'";
  if (code.starts_with('O'))
    found = "Python objects";
  for (const NumPyType &type : kNumPyTypes)
    if (type.code == code)
      found = type.name;
  return makeProblem("it holds ", found, ", but '", parameter.name, "' needs ",
                     wanted.name, " (", getName(parameter.elementType), ")");
}

static Status checkShape(const Extents &shape, const Parameter &parameter) {
  if (fits(shape, parameter.shape))
    return {};
  return makeProblem("it has shape ", formatTuple(shape), ", but '",
                     parameter.name, "' needs ", formatTuple(parameter.shape));
}

/// Reorders elements that lie with the first index varying fastest.
static Result<Tensor> fromFortranOrder(const Tensor &source) {
  const Extents &shape = source.getShape();
  Result<Tensor> result = Tensor::allocate(source.getType(), shape);
  if (!result || source.size() == 0)
    return result;

  Extents strides(shape.size(), 1), index(shape.size(), 0);
  for (size_t dim = 1; dim < shape.size(); ++dim)
    strides[dim] = strides[dim - 1] * shape[dim - 1];
  int64_t from = 0;
  for (size_t to = 0; to < source.size(); ++to) {
    result->setBits(to, source.getBits(from));
    for (size_t dim = shape.size(); dim-- > 0;) {
      from += strides[dim];
      if (++index[dim] < shape[dim])
        break;
      from -= strides[dim] * shape[dim];
      index[dim] = 0;
    }
  }
  return result;
}

static Result<Tensor> readElements(std::istream &stream,
                                   const NpyHeader &header, ElementType type) {
  Result<Tensor> tensor = Tensor::allocate(type, header.shape);
  if (!tensor)
    return tensor;
  auto size = static_cast<std::streamsize>(tensor->getBytes().size());
  if (!stream.read(tensor->data(), size))
    return makeProblem("the file is cut short: shape ",
                       formatTuple(header.shape), " takes ", size,
                       " bytes, and only ", stream.gcount(), " are there");
  if (stream.peek() != std::istream::traits_type::eof())
    return makeProblem("the file goes on after the ", size,
                       " bytes of its array");

  char *begin = tensor->data();
  size_t elementSize = getByteSize(type);
  if (header.descr.starts_with('>'))
    for (char *element = begin; element != begin + size; element += elementSize)
      std::reverse(element, element + elementSize);
  // To NumPy any nonzero byte is true; a kernel reads only the lowest bit.
  if (type == ElementType::I1)
    std::transform(begin, begin + size, begin, [](char c) { return c != 0; });
  if (header.isFortranOrder)
    return fromFortranOrder(*tensor);
  return tensor;
}

Result<Tensor> rota::readNpy(std::istream &stream, const Parameter &parameter) {
  Result<NpyHeader> header = readHeader(stream);
  if (!header)
    return header.getProblem();
  Status status = checkType(header->descr, parameter);
  if (status)
    status = checkShape(header->shape, parameter);
  if (!status)
    return status.getProblem();
  return readElements(stream, *header, parameter.elementType);
}

Result<Tensor> rota::readNpyFile(const std::string &path,
                                 const Parameter &parameter) {
  bool isStandardInput = path == "-";
  std::ifstream file;
  if (!isStandardInput)
    file.open(path, std::ios::binary);
  if (!file)
    return makeProblem(path, ": cannot open it: ", std::strerror(errno));
  Result<Tensor> tensor = readNpy(isStandardInput ? std::cin : file, parameter);
  if (!tensor)
    return makeProblem(isStandardInput ? "<stdin>" : path, ": ",
                       tensor.getProblem().message);
  return tensor;
}

std::string rota::getNpyPreamble(const Tensor &tensor) {
  constexpr size_t kAlignment = 64;
  constexpr size_t kBytesBeforeHeader = kNpyMagic.size() + 4;
  std::string header = "{'descr': '";
  header += getByteSize(tensor.getType()) == 1 ? '|' : '<';
  header += getNumPyType(tensor.getType()).code;
  header += "', 'fortran_order': False, 'shape': ";
  header += formatTuple(tensor.getShape()) + ", }";
  size_t excess = (kBytesBeforeHeader + header.size()) % kAlignment;
  header += std::string(kAlignment - excess - 1, ' ') + '\n';

  std::string versionAndSize = {1, 0, static_cast<char>(header.size() & 0xff),
                                static_cast<char>(header.size() >> 8)};
  return std::string(kNpyMagic) + versionAndSize + header;
}
