//===- NpyFuzzer.cpp - Reads bytes as a .npy file -------------------------===//

#include "Fuzzer.h"
#include "NpyHeader.h"

#include "rota/Runtime/Npy.h"

using namespace rota;

static Result<Tensor> read(std::string_view file, ElementType type,
                           size_t rank) {
  std::istringstream stream{std::string(file)};
  return readNpy(stream, {"array", Parameter::Kind::Tensor, type,
                          Extents(rank, Parameter::kDynamic)});
}

/// The reader reaches the elements only for a caller who expects their rank.
static size_t guessRank(std::string_view file) {
  file.remove_prefix(std::min(file.find('{'), file.size()));
  Result<NpyHeader> header = parseNpyHeader(file.substr(0, file.find('}') + 1));
  return header ? header->shape.size() : 0;
}

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  std::string_view file(data, size);
  size_t rank = guessRank(file);
  for (int i = 0; i <= static_cast<int>(ElementType::F64); ++i) {
    auto type = static_cast<ElementType>(i);
    Result<Tensor> array = read(file, type, rank);
    if (!array)
      continue;
    array->formatBriefly();
    Result<Tensor> again =
        read(getNpyPreamble(*array).append(array->getBytes()), type, rank);
    require(again && again->getShape() == array->getShape() &&
                again->getBytes() == array->getBytes(),
            "an array survives being written and read");
  }
  return 0;
}
