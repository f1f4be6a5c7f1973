//===- Files.cpp - Reading files, and replacing them whole ----------------===//

#include "Files.h"

#include "rota/Runtime/Npy.h"

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <unistd.h>

using namespace rota;
namespace fs = std::filesystem;

namespace {
/// While this exists, a request to stop waits. A mask would not do, as the
/// kernel's threads would take the signal.
class DeferredStop {
public:
  DeferredStop() {
    for (size_t i = 0; i < kSignals.size(); ++i)
      handlers[i] = std::signal(kSignals[i], [](int signal) { held = signal; });
  }
  DeferredStop(const DeferredStop &) = delete;
  DeferredStop &operator=(const DeferredStop &) = delete;
  ~DeferredStop() {
    for (size_t i = 0; i < kSignals.size(); ++i)
      std::signal(kSignals[i], handlers[i]);
    if (int signal = held.exchange(0))
      std::raise(signal);
  }

private:
  static constexpr std::array kSignals = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
  static inline std::atomic<int> held = 0;
  std::array<void (*)(int), kSignals.size()> handlers;
};

/// New files, which wait beside those that they will replace.
class Staging {
public:
  Staging() = default;
  Staging(const Staging &) = delete;
  Staging &operator=(const Staging &) = delete;
  ~Staging() {
    for (const File &file : files)
      unlink(file.temporary.c_str());
  }

  /// Where to write what is to end up at `path`.
  fs::path add(const std::string &path);
  Status commit();

private:
  struct File {
    fs::path temporary, destination;
  };
  DeferredStop stop;
  std::vector<File> files;
};
} // namespace

fs::path Staging::add(const std::string &path) {
  std::error_code error;
  fs::path destination = fs::weakly_canonical(path, error);
  if (error)
    return path;
  std::string name =
      ".rota-" + std::to_string(getpid()) + "-" + std::to_string(files.size());
  files.push_back({destination.parent_path() / name, destination});
  return files.back().temporary;
}

Status Staging::commit() {
  for (const File &file : files)
    if (std::rename(file.temporary.c_str(), file.destination.c_str()) != 0)
      return makeProblem("cannot write '", file.destination.string(),
                         "': ", std::strerror(errno));
  return {};
}

/// A pipe or a device is written in place, and a folder then fails to open.
static bool isStream(const std::string &path) {
  std::error_code error;
  return path == "-" ||
         (fs::exists(path, error) && !fs::is_regular_file(path, error));
}

static Status writeArray(const Tensor &tensor, const fs::path &place,
                         const std::string &name) {
  std::ofstream file(place, std::ios::binary);
  if (!(file << getNpyPreamble(tensor) << tensor.getBytes() << std::flush))
    return makeProblem("cannot write '", name, "': ", std::strerror(errno));
  return {};
}

Result<std::string> runner::readFile(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    return makeProblem("cannot open it: ", std::strerror(errno));
  std::ostringstream bytes;
  // An empty file also counts as a failure, but sets no error.
  errno = 0;
  if (!(bytes << file.rdbuf()) && errno != 0)
    return makeProblem("cannot read it: ", std::strerror(errno));
  return bytes.str();
}

Status runner::writeFile(const std::string &path, std::string_view text) {
  Staging staging;
  if (!(std::ofstream(isStream(path) ? fs::path(path) : staging.add(path),
                      std::ios::binary)
        << text << std::flush))
    return makeProblem("cannot write '", path, "': ", std::strerror(errno));
  return staging.commit();
}

Status runner::writeArrays(std::span<const std::string> paths,
                           std::span<const Output> outputs) {
  // A stream may wait for ever, so it goes while a stop leaves nothing behind.
  for (size_t i = 0; i < paths.size(); ++i)
    if (isStream(paths[i]))
      ROTA_TRY(writeArray(outputs[i].values,
                          paths[i] == "-" ? "/dev/stdout" : paths[i],
                          paths[i]));
  Staging staging;
  for (size_t i = 0; i < paths.size(); ++i)
    if (!isStream(paths[i]))
      ROTA_TRY(writeArray(outputs[i].values, staging.add(paths[i]), paths[i]));
  return staging.commit();
}
