//===- LaunchFile.h - One kernel's launch, in JSON --------------*- C++ -*-===//
//
// docs/simulator.md has the format. Running a launch takes only the driver API,
// so the same file runs in the simulator and on a GPU.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_SIMULATOR_LAUNCHFILE_H
#define ROTA_SIMULATOR_LAUNCHFILE_H

#include "rota/Runtime/Gpu.h"
#include "rota/Runtime/Tensor.h"

#include <array>
#include <istream>

namespace rota {

struct LaunchBuffer {
  Tensor contents;
  std::optional<Tensor> expected = std::nullopt;
  double relativeTolerance = 0, absoluteTolerance = 0;
};

/// The arguments of `cuTensorMapEncodeTiled`.
struct TensorMapEncoding {
  unsigned dataType, interleave, swizzle, promotion, fill;
  std::vector<uint64_t> sizes, strides;
  std::vector<uint32_t> box, elementStrides;
};

/// A scalar, the address of a buffer, or a tensor map over a buffer.
struct LaunchParameter {
  std::string name;
  std::string scalarBytes = {};
  std::optional<LaunchBuffer> buffer = std::nullopt;
  std::optional<TensorMapEncoding> encoding = std::nullopt;
};

struct LaunchFile {
  std::string ptxPath, entry, chip;
  std::array<uint32_t, 3> grid, block, cluster;
  uint32_t dynamicSharedBytes;
  std::vector<LaunchParameter> parameters;
};

/// Also reads the arrays that the text names, which lie beside `path`.
Result<LaunchFile> readLaunch(std::istream &text, const std::string &path);
Result<LaunchFile> readLaunchFile(const std::string &path);

/// Runs the kernel, and leaves in each buffer what the kernel left there.
Status runLaunch(LaunchFile &launch, Gpu &gpu);

/// Fails if a buffer is not as expected. Returns how many were compared.
Result<size_t> compareOutputs(const LaunchFile &launch);

} // namespace rota

#endif // ROTA_SIMULATOR_LAUNCHFILE_H
