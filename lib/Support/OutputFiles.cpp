//===- OutputFiles.cpp - Writes all of its files, or none -----------------===//

#include "rota/Support/OutputFiles.h"

#include "rota/Support/ChildProcess.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <filesystem>
#include <unistd.h>

using namespace rota;
namespace fs = llvm::sys::fs;

namespace {
/// New contents, waiting beside the file that they will replace.
struct StagedFile {
  const OutputFile *file;
  std::string destination;
  SmallString<128> temporary;
};
} // namespace

static bool isStandardOutput(StringRef path) {
  return path == "-" || path == "/dev/stdout";
}

bool rota::isStream(StringRef path) {
  bool isOther = false;
  return isStandardOutput(path) || (!fs::is_other(path, isOther) && isOther);
}

static llvm::Error cannotWrite(const OutputFile &file, const Twine &cause) {
  std::string name = isStandardOutput(file.path) ? "to standard output"
                                                 : "'" + file.path + "'";
  return llvm::createStringError("cannot write " + name + ": " + cause);
}

/// Unlike `real_path`, also follows a link whose target does not exist yet.
static std::string followLinks(std::filesystem::path path) {
  constexpr int kMaxLinks = 40;
  for (int i = 0; i < kMaxLinks; ++i) {
    std::error_code notALink;
    std::filesystem::path target =
        std::filesystem::read_symlink(path, notALink);
    if (notALink)
      break;
    path = path.parent_path() / target;
  }
  std::error_code error;
  std::filesystem::path canonical = std::filesystem::weakly_canonical(
      std::filesystem::absolute(path, error), error);
  return error ? path : canonical;
}

static std::error_code writeContents(llvm::raw_fd_ostream &os,
                                     const OutputFile &file) {
  for (StringRef part : file.contents)
    os << part;
  if (isStandardOutput(file.path))
    os.flush();
  else
    os.close();
  std::error_code error = os.error();
  os.clear_error();
  return error;
}

static std::error_code writeStream(const OutputFile &file) {
  if (isStandardOutput(file.path))
    return writeContents(llvm::outs(), file);
  std::error_code error;
  llvm::raw_fd_ostream os(file.path, error);
  return error ? error : writeContents(os, file);
}

static std::error_code stage(StagedFile &staged) {
  fs::file_status existing;
  std::error_code absence = fs::status(staged.destination, existing);
  if (absence && absence != std::errc::no_such_file_or_directory)
    return absence;
  if (fs::is_directory(existing))
    return std::make_error_code(std::errc::is_a_directory);
  if (!absence)
    if (auto error = fs::access(staged.destination, fs::AccessMode::Write))
      return error;

  // `createUniqueFile` would also replace a '%' in the directory's name.
  SmallString<32> name;
  fs::createUniquePath(".rota-%%%%%%%%%%%%", name, /*MakeAbsolute=*/false);
  SmallString<128> path = llvm::sys::path::parent_path(staged.destination);
  llvm::sys::path::append(path, name);
  removeWhenChildEnds(path);

  int descriptor = -1;
  unsigned mode = staged.file->isExecutable ? 0777 : 0666;
  if (auto error = fs::openFileForWrite(path, descriptor, fs::CD_CreateNew,
                                        fs::OF_None, mode))
    return error;
  staged.temporary = path;
  // Some file systems have no permissions to keep.
  if (!absence)
    std::ignore = fs::setPermissions(descriptor, existing.permissions());
  llvm::raw_fd_ostream os(descriptor, /*shouldClose=*/true);
  return writeContents(os, *staged.file);
}

llvm::Error rota::writeOutputFiles(ArrayRef<OutputFile> files) {
  std::vector<StagedFile> stagedFiles;
  llvm::scope_exit discard([&] {
    for (StagedFile &staged : stagedFiles)
      if (!staged.temporary.empty())
        unlink(staged.temporary.c_str());
  });

  for (const OutputFile &file : files) {
    if (isStream(file.path))
      continue;
    std::string destination = followLinks(file.path);
    if (llvm::any_of(stagedFiles, [&](const StagedFile &earlier) {
          return earlier.destination == destination;
        }))
      return cannotWrite(file, "another output goes to the same file");
    stagedFiles.push_back({&file, destination, {}});
    if (std::error_code error = stage(stagedFiles.back()))
      return cannotWrite(file, error.message());
  }

  // A stream cannot be taken back, so it is the last thing that is likely to
  // fail.
  for (const OutputFile &file : files)
    if (isStream(file.path))
      if (std::error_code error = writeStream(file))
        return cannotWrite(file, error.message());

  // A new library must not be left beside an old header.
  UninterruptedSection section;
  for (StagedFile &staged : stagedFiles) {
    if (auto error = fs::rename(staged.temporary, staged.destination))
      return cannotWrite(*staged.file, error.message());
    staged.temporary.clear();
  }
  return llvm::Error::success();
}
