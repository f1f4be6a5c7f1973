//===- Toolkit.cpp - Finds the CUDA Toolkit -------------------------------===//

#include "Toolkit.h"

#include "Subprocess.h"
#include "rota/Support/Python.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <variant>

using namespace llvm;
using rota::Toolkit;

static std::optional<std::string> findPtxasIn(const Twine &root) {
  std::string path = (root + "/bin/ptxas").str();
  return sys::fs::can_execute(path) ? std::optional(path) : std::nullopt;
}

static std::optional<std::string> findPtxasInWheels() {
  std::optional<std::string> python = expectedToOptional(rota::findPython());
  if (!python)
    return std::nullopt;
  std::optional<rota::ToolRun> run = expectedToOptional(rota::runTool(
      *python, {"-c", "import sys; print(*sys.path, sep='\\n')"}));
  if (!run)
    return std::nullopt;
  // The wheels of CUDA 13 share a folder, and each of CUDA 12 has its own.
  for (StringRef packages : split(run->log, '\n'))
    for (StringRef wheel : {"/nvidia/cu13", "/nvidia/cuda_nvcc"})
      if (std::optional<std::string> ptxas = findPtxasIn(packages + wheel))
        return ptxas;
  return std::nullopt;
}

static Expected<std::string> findPtxas() {
  if (StringRef home = std::getenv("CUDA_HOME"); !home.empty()) {
    if (std::optional<std::string> ptxas = findPtxasIn(home))
      return *ptxas;
    return createStringError("there is no CUDA Toolkit in '" + home +
                             "', which --cuda-home or CUDA_HOME names: it has "
                             "no bin/ptxas");
  }
  if (ErrorOr<std::string> ptxas = sys::findProgramByName("ptxas"))
    return *ptxas;
  if (std::optional<std::string> ptxas = findPtxasInWheels())
    return *ptxas;
  return createStringError(
      "there is no CUDA Toolkit: ptxas is neither on PATH nor among Python's "
      "packages; name the toolkit's folder with --cuda-home or CUDA_HOME, or "
      "run 'pip install nvidia-cuda-nvcc'");
}

static std::string findLibdevice(StringRef ptxas) {
  SmallString<128> resolved;
  std::ignore = sys::fs::real_path(ptxas, resolved);
  for (StringRef program : {ptxas, resolved.str()}) {
    StringRef root = sys::path::parent_path(sys::path::parent_path(program));
    // NVIDIA's layout, then Debian's.
    for (StringRef folder : {"/nvvm", "/lib/nvidia-cuda-toolkit"}) {
      std::string path = (root + folder + "/libdevice/libdevice.10.bc").str();
      if (sys::fs::exists(path))
        return path;
    }
  }
  return "";
}

static Expected<std::vector<int64_t>> listPtxVersions(StringRef ptxas) {
  Expected<rota::ToolRun> run = rota::runTool(ptxas, {"--list-version"});
  if (!run)
    return run.takeError();
  std::vector<int64_t> versions;
  for (StringRef line : split(run->log, '\n')) {
    auto [before, after] = line.trim().split('.');
    int64_t major = 0, minor = 0;
    if (to_integer(before, major) && to_integer(after, minor))
      versions.push_back((10 * major) + minor);
  }
  if (versions.empty())
    return createStringError("'" + ptxas +
                             " --list-version' lists no version of PTX: " +
                             StringRef(run->log).trim());
  sort(versions);
  return versions;
}

/// Returns the toolkit, or else why there is none.
static std::variant<Toolkit, std::string> search() {
  Expected<std::string> ptxas = findPtxas();
  if (!ptxas)
    return toString(ptxas.takeError());
  Expected<std::vector<int64_t>> versions = listPtxVersions(*ptxas);
  if (!versions)
    return toString(versions.takeError());
  return Toolkit{*ptxas, findLibdevice(*ptxas), *versions};
}

Expected<const Toolkit &> rota::findToolkit() {
  static const std::variant<Toolkit, std::string> found = search();
  if (const auto *toolkit = std::get_if<Toolkit>(&found))
    return *toolkit;
  return createStringError(std::get<std::string>(found));
}
