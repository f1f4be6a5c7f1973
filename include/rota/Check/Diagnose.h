//===- Diagnose.h - The runtime's problems as diagnostics -------*- C++ -*-===//

#ifndef ROTA_CHECK_DIAGNOSE_H
#define ROTA_CHECK_DIAGNOSE_H

#include "rota/Runtime/Result.h"
#include "rota/Support/Activity.h"

#include "mlir/IR/Diagnostics.h"

namespace rota {

/// Returns the value, or emits the problem as an error at `location`.
template <typename T>
FailureOr<T> diagnose(Location location, Result<T> result) {
  if (!result)
    return emitError(location, result.getProblem().message);
  return std::move(*result);
}

/// An activity at the file and line that `location` names, if it names one.
inline ScopedActivity beginActivity(Location location, const Twine &what) {
  if (auto place = location->findInstanceOf<FileLineColLoc>())
    return {place.getFilename(), place.getLine(), place.getColumn(), what};
  return {"", 0, 0, what};
}

} // namespace rota

#endif // ROTA_CHECK_DIAGNOSE_H
