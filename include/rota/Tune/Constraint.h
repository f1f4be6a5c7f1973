//===- Constraint.h - A condition on a sweep's knobs ------------*- C++ -*-===//

#ifndef ROTA_TUNE_CONSTRAINT_H
#define ROTA_TUNE_CONSTRAINT_H

#include "rota/Interpreter/Knob.h"
#include "rota/Support/Expression.h"
#include "rota/Target/Target.h"
#include "rota/Tune/SweepFile.h"

#include "llvm/ADT/StringMap.h"

namespace rota::tuning {

class Constraint {
public:
  /// The qualified name of the knob that a user's name stands for.
  using KnobFinder = function_ref<llvm::Expected<StringRef>(StringRef)>;
  /// A knob's value, or nothing if it has none for this kernel.
  using KnobValues = function_ref<std::optional<std::string>(StringRef)>;

  /// Fails on a name that is neither a knob nor a fact of `target`.
  static llvm::Expected<Constraint>
  parse(Located<std::string> text, KnobFinder findKnob, const Target &target);

  const Located<std::string> &getText() const { return text; }

  /// The qualified names of the knobs that it mentions.
  auto getKnobs() const { return llvm::make_second_range(knobs); }

  /// True also where one of its knobs has no value. An error, such as a
  /// division by zero, is for these values only.
  llvm::Expected<bool> evaluate(KnobValues values) const;
  bool holds(KnobValues values) const;

private:
  Constraint(Located<std::string> text, Expression expression)
      : text(std::move(text)), expression(std::move(expression)) {}

  Located<std::string> text;
  Expression expression;
  /// Both by their spelling in the expression.
  std::map<std::string, std::string> knobs;
  llvm::StringMap<Expression::Term> facts;
};

} // namespace rota::tuning

#endif // ROTA_TUNE_CONSTRAINT_H
