//===- OutputArrays.cpp - Writes all of the outputs, or none --------------===//

#include "OutputArrays.h"

#include "rota/Runtime/Npy.h"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <unistd.h>

using namespace rota;
namespace fs = std::filesystem;

namespace {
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
  std::vector<File> files;
};
} // namespace

fs::path Staging::add(const std::string &path) {
  if (path == "-")
    return "/dev/stdout";
  // A pipe or a device is written in place, and a folder then fails to open.
  std::error_code error;
  if (fs::exists(path, error) && !fs::is_regular_file(path, error))
    return path;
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

Status runner::writeArrays(std::span<const std::string> paths,
                           std::span<const Output> outputs) {
  Staging staging;
  for (size_t i = 0; i < paths.size(); ++i) {
    const Tensor &tensor = outputs[i].values;
    std::ofstream file(staging.add(paths[i]), std::ios::binary);
    if (!(file << getNpyPreamble(tensor) << tensor.getBytes() << std::flush))
      return makeProblem("cannot write '", paths[i],
                         "': ", std::strerror(errno));
  }
  return staging.commit();
}
