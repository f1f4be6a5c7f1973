//===- ShadowBuffer.h - What has happened to each element -------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_TRACKING_SHADOWBUFFER_H
#define ROTA_LIB_CHECK_TRACKING_SHADOWBUFFER_H

#include "LoopStack.h"
#include "Probe.h"

namespace rota::tracking {

/// When an access happened, and at which site. All zeros stand for none.
struct Stamp {
  Time time : 40;
  Time site : 24;
};

/// An array of zeros that takes memory only where it is used.
template <typename T>
class SparseArray {
public:
  T *get(size_t size) {
    if (!elements)
      elements.reset(static_cast<T *>(llvm::safe_calloc(size, sizeof(T))));
    return elements.get();
  }

private:
  struct Free {
    void operator()(T *elements) const { std::free(elements); }
  };
  std::unique_ptr<T, Free> elements;
};

/// A buffer, and what is known of its cells, which are its own elements. A view
/// may divide it into elements of another size.
class ShadowBuffer {
public:
  enum class Contents : uint8_t { Unwritten, Variable, Constant };

  struct Description {
    char *base;
    int64_t cellBytes;
    SmallVector<int64_t, 4> shape;
    Contents contents;
    Origin origin;
    /// A parameter's name, or else the site where the buffer appeared.
    StringRef name;
    const Site *site;
    Time birth;
  };

  /// An earlier access to `cell` that nothing orders before this one.
  struct Conflict {
    int64_t cell;
    Stamp earlier;
  };
  using ConflictHandler = function_ref<bool(Conflict)>;

  explicit ShadowBuffer(Description description);

  const Description &get() const { return description; }
  int64_t getCellCount() const { return cellCount; }
  int64_t getByteCount() const { return cellCount * description.cellBytes; }
  StringRef getBytes(int64_t cell) const {
    return {description.base + (cell * description.cellBytes),
            static_cast<size_t>(description.cellBytes)};
  }

  /// The first cell from `begin` to below `end` that no tracked write has
  /// reached, and that still holds the usual filling.
  std::optional<int64_t> findUnwritten(int64_t begin, int64_t end);
  void markWritten(int64_t begin, int64_t end);

  /// These record an access by an iteration that shares the buffer. They stop,
  /// and return false, when `handle` does.
  bool recordRead(int64_t begin, int64_t end, Stamp now, const LoopStack &loops,
                  ConflictHandler handle);
  bool recordWrite(int64_t begin, int64_t end, Stamp now,
                   const LoopStack &loops, ConflictHandler handle);
  bool recordAtomic(int64_t begin, int64_t end, Stamp now,
                    const LoopStack &loops, ConflictHandler handle);

  /// The site that freed the buffer, or null.
  const Site *getFreeSite() const { return freeSite; }
  void markFreed(const Site &site);

private:
  Description description;
  int64_t cellCount = 1;
  const Site *freeSite = nullptr;
  SparseArray<bool> written;
  SparseArray<Stamp> writes, reads;
};

} // namespace rota::tracking

#endif // ROTA_LIB_CHECK_TRACKING_SHADOWBUFFER_H
