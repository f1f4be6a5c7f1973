//===- Bundle.cpp - Candidates for another machine to time ----------------===//

#include "rota/Runtime/Bundle.h"

#include "rota/Runtime/Generator.h"

#include <nlohmann/json.hpp>

using namespace rota;
using Cbor = nlohmann::json;

static constexpr std::string_view kMagic = "Rota bundle\n";
static constexpr int64_t kVersion = 1;

static constexpr size_t kChecksumSize = 8;

/// FNV-1a, with its lowest byte first.
static std::string getChecksum(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (unsigned char byte : bytes)
    hash = (hash ^ byte) * 0x100000001b3;
  std::string checksum;
  for (; checksum.size() < kChecksumSize; hash >>= 8)
    checksum += static_cast<char>(hash);
  return checksum;
}

static Cbor toBinary(std::string_view bytes) {
  return Cbor::binary({bytes.begin(), bytes.end()});
}

static std::string_view fromBinary(const Cbor &json) {
  const Cbor::binary_t &bytes = json.get_binary();
  return {reinterpret_cast<const char *>(bytes.data()), bytes.size()};
}

static Cbor encodeCall(const Expectation &call, const Signature &signature) {
  std::vector<Extents> shapes;
  shapes.reserve(call.arguments.size());
  for (const Tensor &argument : call.arguments)
    shapes.push_back(argument.getShape());

  Cbor arguments = Cbor::array(), outputs = Cbor::array();
  for (const Tensor &argument : call.arguments) {
    Result<Tensor> seeded =
        Generator{signature, shapes, /*seed=*/0}.generate(arguments.size());
    bool isSeeded = seeded && seeded->getBytes() == argument.getBytes();
    arguments.push_back(isSeeded ? Cbor() : toBinary(argument.getBytes()));
  }
  for (const Output &output : call.outputs) {
    const Slab &slab = call.slabs[outputs.size()];
    outputs.push_back({{"output", slab.output},
                       {"dimension", slab.dimension},
                       {"offset", slab.offset},
                       {"shape", output.values.getShape()},
                       {"values", toBinary(output.values.getBytes())},
                       {"unwritten", output.unwritten},
                       {"skipped", output.skipped}});
  }
  return {{"shapes", shapes},
          {"arguments", std::move(arguments)},
          {"outputs", std::move(outputs)},
          {"tolerance", call.tolerance.relative},
          {"may_jump", call.tolerance.mayJump}};
}

std::string Bundle::encode() const {
  Cbor encoded = Cbor::array();
  for (const Kernel &kernel : kernels) {
    Cbor calls = Cbor::array(), candidates = Cbor::array();
    for (const Expectation &call : kernel.calls)
      calls.push_back(encodeCall(call, kernel.signature));
    for (const auto &[id, library] : kernel.candidates)
      candidates.push_back({{"id", id}, {"library", toBinary(library)}});
    encoded.push_back({{"id", kernel.id},
                       {"name", kernel.name},
                       {"signature", toJson(kernel.signature)},
                       {"calls", std::move(calls)},
                       {"candidates", std::move(candidates)},
                       {"first_is_default", kernel.firstIsDefault}});
  }
  std::string bytes(kMagic);
  Cbor::to_cbor({{"version", kVersion}, {"kernels", std::move(encoded)}},
                bytes);
  return bytes + getChecksum(bytes);
}

static Result<Tensor> decodeTensor(ElementType type, const Extents &shape,
                                   const Cbor &values) {
  std::string_view bytes = fromBinary(values);
  if (getByteSize(type, shape) != bytes.size())
    return makeProblem("an array does not have the size of its shape");
  Result<Tensor> tensor = Tensor::allocate(type, shape);
  if (tensor)
    bytes.copy(tensor->data(), bytes.size());
  return tensor;
}

static Result<Expectation> decodeCall(const Cbor &json,
                                      const Signature &signature) {
  Expectation call;
  call.tolerance = {.relative = json.at("tolerance"),
                    .mayJump = json.at("may_jump")};
  std::vector<Extents> shapes = json.at("shapes");
  for (const Parameter &parameter : signature.arguments) {
    size_t index = call.arguments.size();
    const Cbor &values = json.at("arguments").at(index);
    Result<Tensor> argument =
        values.is_null()
            ? Generator{signature, shapes, /*seed=*/0}.generate(index)
            : decodeTensor(parameter.elementType, shapes.at(index), values);
    ROTA_TRY(argument);
    call.arguments.push_back(std::move(*argument));
  }
  for (const Cbor &output : json.at("outputs")) {
    Slab slab = {output.at("output"), output.at("dimension"),
                 output.at("offset")};
    Result<Tensor> values =
        decodeTensor(getOutputs(signature).at(slab.output).elementType,
                     output.at("shape"), output.at("values"));
    ROTA_TRY(values);
    call.slabs.push_back(slab);
    call.outputs.push_back(
        {std::move(*values), output.at("unwritten"), output.at("skipped")});
  }
  return call;
}

static Result<Bundle::Kernel> decodeKernel(const Cbor &json) {
  Result<Signature> signature =
      parseSignature(json.at("signature").get<std::string>());
  ROTA_TRY(signature);
  Bundle::Kernel kernel = {json.at("id"), json.at("name"),
                           std::move(*signature)};
  kernel.firstIsDefault = json.at("first_is_default");
  for (const Cbor &encoded : json.at("calls")) {
    Result<Expectation> call = decodeCall(encoded, kernel.signature);
    ROTA_TRY(call);
    kernel.calls.push_back(std::move(*call));
  }
  for (const Cbor &candidate : json.at("candidates"))
    kernel.candidates.push_back(
        {candidate.at("id"), std::string(fromBinary(candidate.at("library")))});
  return kernel;
}

Result<Bundle> Bundle::decode(std::string_view bytes) try {
  if (!bytes.starts_with(kMagic))
    return makeProblem(
        "it is no bundle; 'rota tune' writes one for a GPU target");
  std::string_view checked = bytes.substr(0, bytes.size() - kChecksumSize);
  if (!bytes.ends_with(getChecksum(checked)))
    return makeProblem("the file is cut short or damaged");

  Cbor json = Cbor::from_cbor(checked.substr(kMagic.size()));
  if (json.at("version") > kVersion)
    return makeProblem("it has version ", json.at("version"),
                       ", from a newer Rota, and this one reads up to version ",
                       kVersion);
  Bundle bundle;
  for (const Cbor &encoded : json.at("kernels")) {
    Result<Kernel> kernel = decodeKernel(encoded);
    ROTA_TRY(kernel);
    bundle.kernels.push_back(std::move(*kernel));
  }
  return bundle;
} catch (const std::exception &error) {
  return makeProblem("it is not a valid bundle: ", error.what());
}
