//===- ReferenceCache.h - Keeps references between runs ---------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_REFERENCECACHE_H
#define ROTA_LIB_CHECK_REFERENCECACHE_H

#include "rota/Runtime/Execution.h"
#include "rota/Support/LLVM.h"

#include "mlir/IR/Operation.h"

namespace rota {

/// A cache that is missing, corrupt or unwritable only loses time, so nothing
/// here is an error.
class ReferenceCache {
public:
  /// `subject` is all that decides the outputs, other than the arguments and
  /// the build of Rota.
  explicit ReferenceCache(ArrayRef<Operation *> subject);

  /// The file for these arguments, or empty if there is nowhere to keep one.
  std::string getPath(ArrayRef<Tensor> arguments) const;

  /// Returns the outputs that are intact, up to the first that is not.
  static std::vector<Output> load(StringRef path);
  static void store(StringRef path, ArrayRef<Output> outputs);

private:
  std::string directory;
  std::string subjectDigest;
};

} // namespace rota

#endif // ROTA_LIB_CHECK_REFERENCECACHE_H
