//===- Refusal.h - Why a rewrite does not apply -----------------*- C++ -*-===//
//
// Each rewrite is a read-only analysis, which returns a plan or a Refusal, and
// then an edit, which cannot fail.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_TRANSFORMS_REFUSAL_H
#define ROTA_TRANSFORMS_REFUSAL_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Location.h"
#include "llvm/Support/Error.h"

namespace rota {

class Refusal : public llvm::ErrorInfo<Refusal> {
public:
  Refusal(Location place, const Twine &reason, const Twine &remedy)
      : place(place), reason(reason.str()), remedy(remedy.str()) {}

  void log(raw_ostream &os) const override { os << reason; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  // NOLINTNEXTLINE(readability-identifier-naming): ErrorInfo's spelling.
  static inline char ID = 0;

  /// The payload op that stands in the way.
  Location place;
  std::string reason;
  /// What would be legal; may be empty.
  std::string remedy;
};

inline llvm::Error refuse(Location place, const Twine &reason,
                          const Twine &remedy = {}) {
  return llvm::make_error<Refusal>(place, reason, remedy);
}

} // namespace rota

#endif // ROTA_TRANSFORMS_REFUSAL_H
