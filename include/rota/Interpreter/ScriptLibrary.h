//===- ScriptLibrary.h - Finds scripts by name ------------------*- C++ -*-===//

#ifndef ROTA_INTERPRETER_SCRIPTLIBRARY_H
#define ROTA_INTERPRETER_SCRIPTLIBRARY_H

#include "rota/Support/LLVM.h"

#include <string>
#include <vector>

namespace rota {

struct ScriptFile {
  /// A quick test of the text, which spares parsing most files.
  bool mayDefine(StringRef sequence) const;

  /// The file's first line, if that is a comment.
  std::string getSummary() const;

  /// The path below its folder, less `.mlir`: `cpu/matmul`.
  std::string name;
  std::string path;
  /// Whether the script is Rota's own, and not from a user's folder.
  bool isBuiltin = false;
};

/// The scripts in the user's folders and in `transform-scripts/`. Of two with
/// one name, the one in the earlier folder wins.
class ScriptLibrary {
public:
  /// `preferred` come before all folders.
  explicit ScriptLibrary(ArrayRef<std::string> includeDirs,
                         std::vector<ScriptFile> preferred = {});

  ArrayRef<ScriptFile> getScripts() const { return scripts; }
  std::vector<std::string> getNames() const;
  const ScriptFile *lookup(StringRef name) const;
  const ScriptFile *lookupPath(StringRef path) const;

  /// What qualifies the knobs of the script at `path`, in the library or not.
  StringRef getName(StringRef path) const;

  /// Why some folder could not be read, or nothing.
  StringRef getError() const { return error; }

private:
  void addFolder(StringRef folder, bool isBuiltin);

  std::vector<ScriptFile> scripts;
  std::string error;
};

} // namespace rota

#endif // ROTA_INTERPRETER_SCRIPTLIBRARY_H
