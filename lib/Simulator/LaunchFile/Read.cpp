//===- Read.cpp - Reads a launch file and its arrays ----------------------===//

#include "Field.h"

#include "rota/Runtime/Npy.h"
#include "rota/Simulator/LaunchFile.h"

#include <nlohmann/json.hpp>

#include <cstring>
#include <filesystem>
#include <fstream>

using namespace rota;
using namespace rota::sim;

using Path = std::filesystem::path;

static ElementType readType(const Field &field) {
  std::vector<std::string> names = {"i8",  "i16", "i32", "i64",  "u8",  "u16",
                                    "u32", "u64", "f16", "bf16", "f32", "f64"};
  const std::string &name = names[field.getChoice(names)];
  return *parseElementType(name[0] == 'u' ? "ui" + name.substr(1) : name);
}

/// Reads an array that may have any of `types`. An error is about the first.
static std::optional<Tensor> readArray(const Field &field, const Path &folder,
                                       const std::string &name,
                                       std::initializer_list<ElementType> types,
                                       const Extents &shape) {
  std::string path = folder / field.getString(), problem;
  for (ElementType type : types) {
    Result<Tensor> array =
        readNpyFile(path, {name, Parameter::Kind::Tensor, type, shape});
    if (array)
      return std::move(*array);
    if (problem.empty())
      problem = array.getProblem().message;
  }
  field.fail(problem);
  return std::nullopt;
}

static std::optional<LaunchBuffer>
readBuffer(const Field &field, const Path &folder, const std::string &name) {
  ElementType type = readType(field["dtype"]);
  Extents shape = field["shape"].getCounts<int64_t>();
  if (field.hasFailed())
    return std::nullopt;
  std::optional<Tensor> contents;
  if (!field["file"].isAbsent())
    contents = readArray(field["file"], folder, name, {type}, shape);
  else if (Result<Tensor> zeros = Tensor::allocate(type, shape))
    contents = std::move(*zeros);
  else
    field.fail(zeros.getProblem().message);
  if (!contents)
    return std::nullopt;

  LaunchBuffer buffer{std::move(*contents)};
  if (Field expected = field["expected"]; !expected.isAbsent()) {
    buffer.expected = readArray(
        expected["file"], folder, name,
        {type, ElementType::F32, ElementType::I32, ElementType::F64}, shape);
    buffer.relativeTolerance = expected["rtol"].getNumber();
    buffer.absoluteTolerance = expected["atol"].getNumber();
  }
  return buffer;
}

/// The choices are in the order of the driver's enumerators.
static TensorMapEncoding readEncoding(const Field &field) {
  TensorMapEncoding encoding{
      field["data_type"].getChoice({"UINT8", "UINT16", "UINT32", "INT32",
                                    "UINT64", "INT64", "FLOAT16", "FLOAT32",
                                    "FLOAT64", "BFLOAT16", "FLOAT32_FTZ",
                                    "TFLOAT32", "TFLOAT32_FTZ"}),
      field["interleave"].getChoice({"NONE", "16B", "32B"}),
      field["swizzle"].getChoice({"NONE", "32B", "64B", "128B"}),
      field["l2_promotion"].getChoice({"NONE", "L2_64B", "L2_128B", "L2_256B"}),
      field["oob_fill"].getChoice({"NONE", "NAN_REQUEST_ZERO_FMA"}),
      field["global_dim"].getCounts<uint64_t>(),
      field["global_strides"].getCounts<uint64_t>(),
      field["box_dim"].getCounts<uint32_t>(),
      field["element_strides"].getCounts<uint32_t>()};
  uint64_t rank = field["rank"].getCount(UINT32_MAX);
  if (encoding.sizes.size() != rank || encoding.box.size() != rank ||
      encoding.elementStrides.size() != rank ||
      encoding.strides.size() + 1 != rank)
    field.fail("global_dim, box_dim and element_strides need one entry for "
               "each of the " +
               std::to_string(rank) +
               " dimensions, and global_strides one fewer");
  return encoding;
}

static std::string readScalar(const Field &field) {
  ElementType type = readType(field["type"]);
  Result<Tensor> scalar = Tensor::allocate(type, {});
  if (!scalar) {
    field.fail(scalar.getProblem().message);
    return {};
  }
  if (isFloat(type))
    scalar->set(0, field["value"].getNumber());
  else
    scalar->setBits(0, field["value"].getInteger(8 * getByteSize(type)));
  return std::string(scalar->getBytes());
}

static LaunchParameter readParameter(const Field &field, const Path &folder) {
  enum Kind : uint8_t { Buffer, Scalar, Null, TensorMap };
  LaunchParameter parameter{field["name"].getString()};
  unsigned kind =
      field["kind"].getChoice({"buffer", "scalar", "null", "tensor_map"});
  if (kind == Scalar)
    parameter.scalarBytes = readScalar(field);
  else if (kind == Null)
    parameter.scalarBytes.resize(sizeof(cuda::Address));
  else
    parameter.buffer = readBuffer(field["buffer"], folder, parameter.name);
  if (kind == TensorMap)
    parameter.encoding = readEncoding(field["encode"]);
  return parameter;
}

static std::array<uint32_t, 3> readExtents(const Field &field) {
  std::vector<uint32_t> extents = field.getCounts<uint32_t>();
  if (extents.size() == 3)
    return {extents[0], extents[1], extents[2]};
  field.fail("expected [x, y, z]");
  return {};
}

Result<LaunchFile> rota::readLaunch(std::istream &text,
                                    const std::string &path) {
  nlohmann::json document;
  // Only the exception says where the text goes wrong.
  try {
    document = nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception &exception) {
    std::string_view reason = exception.what();
    return makeProblem(path,
                       ": not JSON: ", reason.substr(reason.find(' ') + 1));
  }

  std::string error;
  Field root(&document, "", error);
  Path folder = Path(path).parent_path();
  LaunchFile launch{folder / (root["ptx"].isAbsent() ? "kernel.ptx"
                                                     : root["ptx"].getString()),
                    root["entry"].getString(),
                    root["arch"].getString(),
                    readExtents(root["grid"]),
                    readExtents(root["block"]),
                    {1, 1, 1},
                    0,
                    {}};
  if (!root["cluster"].isAbsent())
    launch.cluster = readExtents(root["cluster"]);
  if (!root["dynamic_shared_bytes"].isAbsent())
    launch.dynamicSharedBytes =
        root["dynamic_shared_bytes"].getCount(INT32_MAX);
  for (const Field &parameter : root["params"].getElements())
    launch.parameters.push_back(readParameter(parameter, folder));
  if (!error.empty())
    return makeProblem(path, ": ", error);
  return launch;
}

Result<LaunchFile> rota::readLaunchFile(const std::string &path) {
  std::ifstream file(path);
  std::error_code ignored;
  if (!file || std::filesystem::is_directory(path, ignored))
    return makeProblem("cannot read '", path,
                       "': ", std::strerror(file ? EISDIR : errno));
  return readLaunch(file, path);
}
