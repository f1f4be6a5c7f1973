//===- Link.cpp - From an object to a shared library ----------------------===//

#include "Link.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

static Expected<std::string> findLinker() {
  for (ErrorOr<std::string> path :
       {sys::findProgramByName("ld.lld", {ROTA_LLVM_TOOLS_DIR}),
        sys::findProgramByName("ld.lld-22"), sys::findProgramByName("ld.lld")})
    if (path)
      return *path;
  return createStringError("cannot find ld.lld in " ROTA_LLVM_TOOLS_DIR
                           " or on PATH; install lld, or use --emit=obj");
}

/// Returns the target's C and math libraries. Without them the kernel still
/// links, and takes their symbols from the program that loads it.
static SmallVector<std::string> findLibraries(const Triple &triple) {
  std::string multiarch = triple.getArchName().str() + "-linux-gnu";
  SmallVector<std::string> folders = {"/usr/lib/" + multiarch,
                                      "/lib/" + multiarch,
                                      "/usr/" + multiarch + "/lib"};
  if (triple.getArch() == Triple(sys::getProcessTriple()).getArch())
    folders.append({"/usr/lib64", "/lib64", "/usr/lib"});
  for (const std::string &folder : folders)
    if (sys::fs::exists(folder + "/libm.so.6"))
      return {folder + "/libm.so.6", folder + "/libc.so.6"};
  return {};
}

static Expected<std::string> readFile(const Twine &path) {
  auto buffer = MemoryBuffer::getFile(path);
  if (!buffer)
    return createFileError(path, buffer.getError());
  return (*buffer)->getBuffer().str();
}

static Error writeFile(StringRef path, StringRef bytes) {
  return writeToOutput(path, [&](raw_ostream &os) {
    os << bytes;
    return Error::success();
  });
}

Expected<std::string> rota::linkSharedLibrary(StringRef object,
                                              const Triple &triple) {
  Expected<std::string> linker = findLinker();
  if (!linker)
    return linker.takeError();
  SmallString<128> folder;
  if (std::error_code error = sys::fs::createUniqueDirectory("rota", folder))
    return createStringError("cannot create a temporary folder to link in: " +
                             error.message());
  scope_exit removeFolder(
      [&] { std::ignore = sys::fs::remove_directories(folder); });
  std::string input = (folder + "/kernel.o").str();
  std::string output = (folder + "/kernel.so").str();
  std::string log = (folder + "/log").str();
  if (Error error = writeFile(input, object))
    return error;

  SmallVector<StringRef> arguments = {
      *linker, "-shared", "--eh-frame-hdr", "--threads=1",
      "-z",    "now",     "--as-needed",    input,
      "-o",    output};
  SmallVector<std::string> libraries = findLibraries(triple);
  append_range(arguments, libraries);
  std::string reason;
  if (sys::ExecuteAndWait(*linker, arguments, /*Env=*/std::nullopt,
                          {"", log, log}, /*SecondsToWait=*/0,
                          /*MemoryLimit=*/0, &reason) != 0)
    return createStringError("ld.lld failed: " + reason +
                             expectedToOptional(readFile(log)).value_or(""));
  return readFile(output);
}
