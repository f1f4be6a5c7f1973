//===- ScriptLibrary.cpp - Finds scripts by name --------------------------===//

#include "rota/Interpreter/ScriptLibrary.h"

#include "rota/Runtime/Installation.h"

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

/// In a build folder this is a link, and messages should name the checkout.
static std::string findBuiltinFolder() {
  std::string folder = getInstallPrefix() / "share/rota/transform-scripts";
  SmallString<128> real;
  return fs::real_path(folder, real) ? folder : std::string(real);
}

ScriptLibrary::ScriptLibrary(ArrayRef<std::string> includeDirs,
                             std::vector<ScriptFile> preferred)
    : scripts(std::move(preferred)) {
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

StringRef ScriptLibrary::getName(StringRef file) const {
  const ScriptFile *known = lookupPath(file);
  return known ? known->name : path::stem(file);
}
