//===- DeviceChoice.cpp - What runs a GPU target's code -------------------===//
//
// The driver and the simulator have the same soname, so a process can use only
// the one that it loads first, and a driver cannot be relied on to unload. So
// `auto` lets a child process look for a GPU.
//
//===----------------------------------------------------------------------===//

#include "rota/Runtime/DeviceChoice.h"

#include "rota/Runtime/Installation.h"

#include <array>
#include <cstring>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace rota;

using Chips = std::span<const std::string>;

std::optional<DeviceChoice> rota::parseDeviceChoice(std::string_view name) {
  if (name == "auto")
    return DeviceChoice::Auto;
  if (name == "cuda")
    return DeviceChoice::Cuda;
  if (name == "sim")
    return DeviceChoice::Simulator;
  return std::nullopt;
}

static Result<std::shared_ptr<Gpu>> openInstalledDriver(Chips chips) {
  Result<cuda::Driver> driver = cuda::Driver::load(cuda::kLibraryName);
  if (!driver)
    return makeProblem("there is no NVIDIA driver (",
                       driver.getProblem().message, ")");
  return Gpu::open(*driver, chips);
}

static Result<std::shared_ptr<Gpu>> openSimulator(Chips chips) {
  std::string path = cuda::kLibraryName;
  if (!cuda::Driver::isLoaded())
    path = getInstallPrefix() / "lib/rota/simulator" / path;
  Result<cuda::Driver> driver = cuda::Driver::load(path);
  if (!driver)
    return makeProblem("cannot load the simulator: ",
                       driver.getProblem().message);
  if (!SimulatorControls::find(*driver))
    return makeProblem("cannot load the simulator: this process has already "
                       "loaded the NVIDIA driver");
  return Gpu::open(*driver, chips);
}

/// Whether the installed driver has a device for `chips`. Leaves it loaded.
static Status findGpuHere(Chips chips) {
  Result<cuda::Driver> driver = cuda::Driver::load(cuda::kLibraryName);
  if (!driver)
    return makeProblem("there is no NVIDIA driver");
  // The simulator, found on the library path, can become any chip.
  if (!SimulatorControls::find(*driver))
    ROTA_TRY(Gpu::find(*driver, chips));
  return {};
}

static std::string readToEnd(int file) {
  std::string text;
  std::array<char, 512> chunk = {};
  while (ssize_t size =
             TEMP_FAILURE_RETRY(read(file, chunk.data(), chunk.size()))) {
    if (size < 0)
      break;
    text.append(chunk.data(), size);
  }
  return text;
}

/// Asks `findGpuHere` in a process of its own.
static Status findGpuInChild(Chips chips) {
  static constexpr std::string_view kFound = "found";
  std::array<int, 2> ends = {};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return makeProblem("cannot look for a GPU: ", std::strerror(errno));
  auto [readEnd, writeEnd] = ends;
  pid_t child = fork();
  if (child == 0) {
    Status status = findGpuHere(chips);
    std::string_view answer = status ? kFound : status.getProblem().message;
    _exit(write(writeEnd, answer.data(), answer.size()) < 0);
  }

  close(writeEnd);
  std::string answer = readToEnd(readEnd);
  close(readEnd);
  if (child < 0)
    return makeProblem("cannot start a process to look for a GPU");
  TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0));
  if (answer == kFound)
    return {};
  return makeProblem(answer.empty() ? "the NVIDIA driver crashed" : answer);
}

static Result<ChosenGpu> chooseAutomatically(Chips chips) {
  // A driver that has been initialized does not work after a fork.
  Status found =
      cuda::Driver::isLoaded() ? findGpuHere(chips) : findGpuInChild(chips);
  Result<std::shared_ptr<Gpu>> gpu =
      found ? openInstalledDriver(chips) : openSimulator(chips);
  std::string reason = found ? "" : found.getProblem().message;
  if (!gpu)
    return makeProblem(reason, found ? "" : ", and ", gpu.getProblem().message);
  if (!(*gpu)->getSimulator())
    return ChosenGpu{*gpu, "running on " + (*gpu)->getDescription().name};
  return ChosenGpu{*gpu, "running in the simulator" +
                             (found ? "" : ", as " + reason)};
}

Result<ChosenGpu> rota::chooseGpu(DeviceChoice choice, Chips chips) {
  if (choice == DeviceChoice::Auto)
    return chooseAutomatically(chips);
  bool wantsGpu = choice == DeviceChoice::Cuda;
  Result<std::shared_ptr<Gpu>> gpu =
      wantsGpu ? openInstalledDriver(chips) : openSimulator(chips);
  if (!gpu && wantsGpu)
    return makeProblem("cannot use a GPU: ", gpu.getProblem().message,
                       "; --device=sim needs none");
  ROTA_TRY(gpu);
  if (wantsGpu && (*gpu)->getSimulator())
    return ChosenGpu{*gpu, "running in the simulator, which stands in for the "
                           "driver on the library path"};
  return ChosenGpu{*gpu, ""};
}

Result<ChosenGpu> rota::chooseGpu(DeviceChoice choice,
                                  const Signature &signature) {
  if (signature.gpu)
    return chooseGpu(choice, signature.chips);
  if (choice == DeviceChoice::Auto)
    return ChosenGpu();
  return makeProblem("--device=", choice == DeviceChoice::Cuda ? "cuda" : "sim",
                     " needs a GPU target such as sm_80, and @", signature.name,
                     " is compiled for a CPU");
}
