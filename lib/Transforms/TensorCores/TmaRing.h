//===- TmaRing.h - Buffers between two roles --------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_TENSORCORES_TMARING_H
#define ROTA_LIB_TRANSFORMS_TENSORCORES_TMARING_H

#include "LaunchCode.h"

namespace rota {

/// The buffers of one group of fetches. Each has two mbarriers: its copies
/// complete `full`, and its readers complete `empty`.
class TmaRing {
public:
  static int64_t getBytes(const FetchGroup &group, int64_t stages);

  /// Sets the ring up at `code`, before the roles part. The launch does not yet
  /// count the producer's threads.
  TmaRing(ThreadCode &code, gpu::LaunchOp launch, const FetchGroup &group,
          int64_t stages, Value tiles, Value barriers);

  const FetchGroup &getGroup() const { return group; }
  bool multicasts() const { return sharers > 1; }

  /// Has the producer fill the next buffer. `translate` gives its own copy of
  /// a consumer's value.
  void produce(ThreadCode &code, function_ref<Value(Value)> translate) const;

  /// Has the consumers wait for each buffer, and hand it back.
  void consume(RewriterBase &rewriter) const;

private:
  Value getFull(ThreadCode &code, Word slot) const;
  Value getEmpty(ThreadCode &code, Word slot) const;
  void await(ThreadCode &code, Value barrier, Value parity) const;
  void advance(ThreadCode &code) const;
  void release(ThreadCode &code, Word slot) const;
  void startLoads(ThreadCode &code, FetchTileOp fetch, ValueRange indices,
                  Value tile, Value barrier) const;

  mutable gpu::LaunchOp launch;
  FetchGroup group;
  int64_t stages;
  Value tiles, barriers;
  /// Of the running thread: its next buffer, and the parity of its round.
  Counter slot, phase;
  /// The threads for which one hands a buffer back.
  int64_t teamThreads;
  /// The blocks that fill each other's buffers, and the fetches that they
  /// share.
  int64_t sharers = 1;
  DenseSet<Operation *> shared;
};

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_TENSORCORES_TMARING_H
