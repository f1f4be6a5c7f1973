//===- SharedValue.h - A value that forks share -----------------*- C++ -*-===//

#ifndef ROTA_SUPPORT_SHAREDVALUE_H
#define ROTA_SUPPORT_SHAREDVALUE_H

#include "llvm/Support/ErrorHandling.h"

#include <new>
#include <sys/mman.h>
#include <type_traits>

namespace rota {

/// A value that a later fork can change for this process, even if it then dies.
template <typename T>
class SharedValue {
  static_assert(std::is_trivially_copyable_v<T>, "a fork has its own heap");

public:
  SharedValue() {
    void *memory = mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
      llvm::report_bad_alloc_error("cannot map shared memory");
    value = new (memory) T();
  }
  ~SharedValue() { munmap(value, sizeof(T)); }

  SharedValue(const SharedValue &) = delete;
  SharedValue &operator=(const SharedValue &) = delete;

  T &operator*() const { return *value; }
  T *operator->() const { return value; }

private:
  T *value;
};

} // namespace rota

#endif // ROTA_SUPPORT_SHAREDVALUE_H
