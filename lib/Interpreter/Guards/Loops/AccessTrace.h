//===- AccessTrace.h - The memory accesses of some loops --------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_LOOPS_ACCESSTRACE_H
#define ROTA_LIB_INTERPRETER_GUARDS_LOOPS_ACCESSTRACE_H

#include "Footprint.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace rota {

/// How a value is computed from what was read.
struct Term {
  /// A position among the terms of the trace.
  using Id = size_t;

  /// A hash of the op, or of the constant.
  size_t work = 0;
  SmallVector<Id, 2> operands = {};
  /// The position of the access, for a term that is what it read.
  std::optional<size_t> read = std::nullopt;
};

/// One execution of an op, as it reads or writes one memref.
struct Access {
  /// An op, and for a loop the number of its iteration.
  struct Frame {
    Operation *op;
    int64_t iteration = 0;
  };

  Operation *getOp() const { return frames.back().op; }

  bool isWrite;
  /// From the traced op down to the one that accesses.
  SmallVector<Frame, 4> frames;
  Value buffer;
  /// How often the buffer's allocation has run.
  unsigned generation;
  SmallVector<Element, 1> elements;

  /// What a write stores.
  Term::Id value = 0;
  /// Whether a write gives every element the same value.
  bool isUniform = false;
  /// Set for both the read and the write of an update such as `a[i] += x`.
  std::optional<vector::CombiningKind> update = std::nullopt;
  /// The position in the trace of the read that this write updates.
  size_t updatedRead = 0;
};

struct AccessTrace {
  /// In the order of execution.
  SmallVector<Access, 0> accesses;
  SmallVector<Term, 0> terms;
  /// Of the traced ops.
  SmallVector<Term::Id> results;
  /// Buffers that have writes whose elements are not known.
  DenseSet<Value> unknownBuffers;
  /// Whether every iteration and element is here, rather than a sample.
  bool isComplete = true;
};

/// What `ops`, which follow each other in a block, access in `scenario`. Only
/// their indices are worked out. Empty if they may write anywhere.
AccessTrace traceAccesses(ArrayRef<Operation *> ops, Scenario &scenario);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_LOOPS_ACCESSTRACE_H
