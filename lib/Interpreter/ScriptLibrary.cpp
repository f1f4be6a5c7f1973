//===- ScriptLibrary.cpp - Finds scripts by name --------------------------===//

#include "rota/Interpreter/ScriptLibrary.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace rota;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static std::string readText(StringRef file) {
  auto buffer = llvm::MemoryBuffer::getFile(file);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

bool ScriptFile::mayDefine(StringRef sequence) const {
  std::string text = readText(path);
  // Dropping the zeros of UTF-16 leaves ASCII names readable.
  llvm::erase(text, '\0');
  return StringRef(text).contains("named_sequence") &&
         StringRef(text).contains(sequence);
}

std::string ScriptFile::getSummary() const {
  std::string text = readText(path);
  StringRef line = StringRef(text).split('\n').first;
  line.consume_front("\xEF\xBB\xBF");
  return line.consume_front("//") ? line.trim().str() : "";
}

/// Prefers the scripts beside the tool, so that a checkout can be moved.
static std::string findBuiltinFolder() {
  SmallString<128> beside(path::parent_path(
      fs::getMainExecutable(/*argv0=*/"", /*MainExecAddr=*/nullptr)));
  path::append(beside, "..", "..", "transform-scripts");
  path::remove_dots(beside, /*remove_dot_dot=*/true);
  return fs::is_directory(beside) ? beside.str().str() : ROTA_SCRIPTS_DIR;
}

ScriptLibrary::ScriptLibrary(ArrayRef<std::string> includeDirs) {
  for (const std::string &folder : includeDirs)
    addFolder(folder, /*isBuiltin=*/false);
  addFolder(findBuiltinFolder(), /*isBuiltin=*/true);
}

void ScriptLibrary::addFolder(StringRef folder, bool isBuiltin) {
  std::error_code status;
  fs::recursive_directory_iterator entry(folder, status,
                                         /*follow_symlinks=*/false);
  if (status) {
    error =
        ("cannot read the script folder '" + folder + "': " + status.message())
            .str();
    return;
  }

  std::vector<ScriptFile> found;
  for (; entry != fs::recursive_directory_iterator(); entry.increment(status)) {
    StringRef name = StringRef(entry->path()).substr(folder.size()).ltrim('/');
    // The ready sweeps keep their payloads there.
    if (path::filename(name).starts_with(".") ||
        (isBuiltin && name == "sweeps"))
      entry.no_push();
    else if (name.consume_back(".mlir") && !lookup(name))
      found.push_back({name.str(), entry->path(), isBuiltin});
  }
  llvm::sort(found, [](const ScriptFile &a, const ScriptFile &b) {
    return a.name < b.name;
  });
  llvm::append_range(scripts, found);
}

std::vector<std::string> ScriptLibrary::getNames() const {
  std::vector<std::string> names;
  llvm::transform(scripts, std::back_inserter(names),
                  [](const ScriptFile &script) { return script.name; });
  return names;
}

const ScriptFile *ScriptLibrary::lookup(StringRef name) const {
  auto found = llvm::find_if(
      scripts, [&](const ScriptFile &script) { return script.name == name; });
  return found == scripts.end() ? nullptr : &*found;
}

const ScriptFile *ScriptLibrary::lookupPath(StringRef file) const {
  auto found = llvm::find_if(scripts, [&](const ScriptFile &script) {
    return fs::equivalent(script.path, file);
  });
  return found == scripts.end() ? nullptr : &*found;
}
