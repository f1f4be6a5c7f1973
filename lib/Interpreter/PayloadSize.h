//===- PayloadSize.h - How large a payload is -------------------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_PAYLOADSIZE_H
#define ROTA_LIB_INTERPRETER_PAYLOADSIZE_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

namespace rota {

struct PayloadSize {
  /// Does not look below the limit on nesting.
  static PayloadSize measure(Operation *root);

  /// The ops, with a large constant counted as many. Default limits grow by it.
  uint64_t getWeight() const;

  uint64_t ops = 0, constantBytes = 0;
  /// The first op whose regions pass the limit on nesting, or null.
  Operation *tooDeep = nullptr;
  /// The value whose vector has the most elements, or null.
  Value largestVector;
  uint64_t largestVectorSize = 0;
};

/// Rations walks over the whole payload. One after every step would take
/// quadratic time on a payload of many kernels. So a small payload is walked
/// after each, and a large one after as many steps as pay for a walk.
class WalkBudget {
public:
  /// A walk with a `pace` of 10 visits ten ops while the verifier visits one.
  WalkBudget(const PayloadSize &payload, int64_t pace)
      : balance(pace * (500'000 + 20 * static_cast<int64_t>(payload.ops))),
        wage(pace * 20) {}

  void earnStep() { balance += wage; }
  bool allowsWalk() const { return balance > 0; }
  void spend(const PayloadSize &walked) {
    balance -= static_cast<int64_t>(walked.ops);
  }

private:
  int64_t balance, wage;
};

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_PAYLOADSIZE_H
