//===- Constraint.cpp - A condition on a sweep's knobs --------------------===//

#include "rota/Tune/Constraint.h"

#include "rota/Support/Suggest.h"

#include "llvm/ADT/StringExtras.h"

using namespace rota;
using namespace rota::tuning;
using Term = Expression::Term;

static llvm::Expected<Term> getFact(const Target &target, StringRef name) {
  std::map<std::string, Term> facts = {{"target.arch", target.arch},
                                       {"target.cpu", target.cpu}};
  for (const Target::Fact &fact : Target::getFacts())
    facts["target." + fact.name.str()] = target.*fact.member;
  if (auto found = facts.find(name.str()); found != facts.end())
    return found->second;
  return llvm::createStringError(
      "unknown fact '" + name + "'" +
      suggestNearest(name, llvm::to_vector_of<std::string>(
                               llvm::make_first_range(facts))));
}

llvm::Expected<Constraint> Constraint::parse(Located<std::string> text,
                                             KnobFinder findKnob,
                                             const Target &target) {
  llvm::Expected<Expression> expression = Expression::parse(text.value);
  if (!expression)
    return expression.takeError();
  Constraint constraint(std::move(text), std::move(*expression));
  for (const std::string &name : constraint.expression.getNames()) {
    if (StringRef(name).starts_with("target.")) {
      llvm::Expected<Term> fact = getFact(target, name);
      if (!fact)
        return fact.takeError();
      constraint.facts[name] = *fact;
      continue;
    }
    llvm::Expected<StringRef> knob = findKnob(name);
    if (!knob)
      return knob.takeError();
    constraint.knobs[name] = *knob;
  }
  return constraint;
}

static Term toTerm(std::string value) {
  if (int64_t integer = 0; !StringRef(value).getAsInteger(10, integer))
    return integer;
  if (value == "true" || value == "false")
    return int64_t{value == "true"};
  return value;
}

namespace {
struct TableScope : Expression::Scope {
  explicit TableScope(llvm::StringMap<Term> terms) : terms(std::move(terms)) {}

  llvm::Expected<Term> lookup(ArrayRef<std::string> path) override {
    std::string name = llvm::join(path, ".");
    if (auto found = terms.find(name); found != terms.end())
      return found->second;
    return llvm::createStringError("'" + path.front() + "' has no elements");
  }

  llvm::StringMap<Term> terms;
};
} // namespace

llvm::Expected<bool> Constraint::evaluate(KnobValues values) const {
  TableScope scope(facts);
  for (const auto &[spelling, knob] : knobs) {
    std::optional<std::string> value = values(knob);
    if (!value)
      return true;
    scope.terms[spelling] = toTerm(std::move(*value));
  }
  llvm::Expected<Term> result = expression.evaluate(scope);
  if (!result)
    return result.takeError();
  if (const auto *integer = std::get_if<int64_t>(&*result))
    return *integer != 0;
  return llvm::createStringError("it gives a string, and not a truth value");
}

bool Constraint::holds(KnobValues values) const {
  return llvm::expectedToOptional(evaluate(values)).value_or(false);
}
