//===- Link.cpp - From an object to a shared library ----------------------===//

#include "Link.h"

#include "Subprocess.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

Expected<std::string> rota::findLinker() {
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

Expected<std::string> rota::linkSharedLibrary(StringRef object,
                                              const Triple &triple) {
  Expected<std::string> linker = findLinker();
  if (!linker)
    return linker.takeError();
  SmallVector<StringRef> arguments = {
      "-shared", "--eh-frame-hdr", "--threads=1", "-z", "now", "--as-needed"};
  SmallVector<std::string> libraries = findLibraries(triple);
  append_range(arguments, libraries);
  Expected<ToolRun> run =
      runTool(*linker, arguments, ToolInput{"kernel.o", object});
  if (!run)
    return run.takeError();
  if (!run->hasSucceeded)
    return createStringError("ld.lld failed: " + run->log);
  return std::move(run->output);
}
