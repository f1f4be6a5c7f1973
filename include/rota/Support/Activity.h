//===- Activity.h - What to blame if the process dies -----------*- C++ -*-===//

#ifndef ROTA_SUPPORT_ACTIVITY_H
#define ROTA_SUPPORT_ACTIVITY_H

#include "rota/Support/LLVM.h"

#include <memory>

namespace rota {

struct ActivityRecord;

/// Says what the main thread is doing, so that `runInChildProcess` can report a
/// crash at its place in the user's files. Does nothing in any other process.
class ScopedActivity {
public:
  /// `what` completes the words "crashed while", as "running 'transform.foo'"
  /// does. `file` may be empty and `line` zero where they are not known.
  ScopedActivity(StringRef file, unsigned line, unsigned column,
                 const Twine &what);
  ~ScopedActivity();

  ScopedActivity(const ScopedActivity &) = delete;
  ScopedActivity &operator=(const ScopedActivity &) = delete;

private:
  /// The outer activity whose slot this one took, when nesting is very deep.
  std::unique_ptr<ActivityRecord> displaced;
};

/// Says what a memory fault in a range of addresses would mean.
class ScopedFaultMeaning {
public:
  ScopedFaultMeaning(uintptr_t begin, size_t size, const Twine &meaning);
  ~ScopedFaultMeaning();

  ScopedFaultMeaning(const ScopedFaultMeaning &) = delete;
  ScopedFaultMeaning &operator=(const ScopedFaultMeaning &) = delete;
};

} // namespace rota

#endif // ROTA_SUPPORT_ACTIVITY_H
