//===- Knob.h - A tunable of a schedule -------------------------*- C++ -*-===//

#ifndef ROTA_INTERPRETER_KNOB_H
#define ROTA_INTERPRETER_KNOB_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Operation.h"
#include "llvm/Support/Error.h"

#include <string>

namespace rota {

/// A `transform.tune.knob`, or a `transform.tune.alternatives`, whose options
/// are the numbers of its regions.
class Knob {
public:
  static bool isKnob(Operation *op);

  /// Diagnoses options or a default that make no sense.
  static FailureOr<Knob> create(Operation *op, StringRef script);

  Operation *getOp() const { return op; }

  /// The name, qualified by its script: `cpu/matmul.mc`.
  StringRef getName() const { return name; }

  /// The value that the op itself selects, or null.
  Attribute getSelected() const;

  /// The expression in the op's `default` attribute, or null.
  StringAttr getDefaultExpression() const;

  /// Null where the options are neither a list nor a range.
  Attribute getFirstOption() const;

  /// Zero where the options are neither a list nor a range.
  uint64_t getNumOptions() const;
  Attribute getOption(uint64_t index) const;
  bool hasRange() const { return range.has_value(); }

  /// An option as a user types it: no quotes, and no type.
  static std::string spell(Attribute option);

  /// The option that `text` spells. An error lists the options.
  llvm::Expected<Attribute> parseOption(StringRef text) const;

  /// The option that equals `value`, whatever its integer type.
  llvm::Expected<Attribute> findOption(Attribute value) const;

  /// The largest option up to `value`, else the smallest.
  llvm::Expected<Attribute> roundToOption(int64_t value) const;

  /// For people: `8, 16, 32` or `16 to 512 step 16`.
  std::string describeOptions() const;
  /// For people: a value, or the expression that computes one.
  std::string describeDefault() const;

private:
  struct Range {
    int64_t first, last, step;
  };

  Knob(Operation *op, std::string name) : op(op), name(std::move(name)) {}
  LogicalResult readRange(DictionaryAttr fields);
  Attribute getInteger(int64_t value) const;

  Operation *op;
  std::string name;
  ArrayAttr list;
  std::optional<Range> range;
};

/// Gives values to the knobs that neither `-D` nor a binding has set.
class KnobSupplier {
public:
  virtual ~KnobSupplier() = default;

  /// Null leaves the knob to its default.
  virtual Attribute supply(const Knob &knob) = 0;

  /// Sees the value that such a knob has got.
  virtual void observe(const Knob &knob, Attribute value) = 0;
  /// Sees the value of any other knob.
  virtual void observeFixed(const Knob &, Attribute) {}
};

/// The knob whose qualified name is `name`, or the only one that ends in it.
llvm::Expected<const Knob *> findKnob(ArrayRef<Knob> knobs, StringRef name);

} // namespace rota

#endif // ROTA_INTERPRETER_KNOB_H
