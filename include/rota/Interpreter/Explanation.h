//===- Explanation.h - Which rule took each kernel, and why -----*- C++ -*-===//

#ifndef ROTA_INTERPRETER_EXPLANATION_H
#define ROTA_INTERPRETER_EXPLANATION_H

#include "rota/Interpreter/RuleWatcher.h"

namespace rota {

/// Prints each kernel with the rules that passed it over, the one that took it,
/// and that one's knobs.
class Explanation : public RuleWatcher {
public:
  explicit Explanation(raw_ostream &os) : os(os) {}

  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;

  Attribute supply(const Knob &) override { return nullptr; }
  void observe(const Knob &knob, Attribute value) override;
  void observeFixed(const Knob &knob, Attribute value) override;

  /// Says so if no kernel has been dispatched.
  void finish();

private:
  void beginRule(KernelOp kernel, StringRef name) override;
  DiagnosedSilenceableFailure
  endRule(DiagnosedSilenceableFailure outcome) override;

  raw_ostream &os;
  int64_t kernels = 0;
  /// The kernel that the last rule passed over.
  Operation *waiting = nullptr;
  /// The running rule, and each rule that it has included.
  SmallVector<std::string> rules;
  SmallVector<std::string> settings;
};

} // namespace rota

#endif // ROTA_INTERPRETER_EXPLANATION_H
