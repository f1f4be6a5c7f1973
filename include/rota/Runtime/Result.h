//===- Result.h - A value, or the reason that there is none -----*- C++ -*-===//

#ifndef ROTA_RUNTIME_RESULT_H
#define ROTA_RUNTIME_RESULT_H

#include <sstream>
#include <string>
#include <utility>
#include <variant>

namespace rota {

/// A failure, in words for the user.
struct Problem {
  std::string message;
};

/// Joins `pieces` into a message.
template <typename... Pieces>
Problem makeProblem(const Pieces &...pieces) {
  std::ostringstream message;
  (message << ... << pieces);
  return {message.str()};
}

/// What `llvm::Expected` is, for code that must not link LLVM.
template <typename T>
class [[nodiscard]] Result {
public:
  Result(T value = T()) : state(std::move(value)) {}
  Result(Problem problem) : state(std::move(problem)) {}

  explicit operator bool() const { return std::holds_alternative<T>(state); }
  T &operator*() { return std::get<T>(state); }
  T *operator->() { return &std::get<T>(state); }
  const Problem &getProblem() const { return std::get<Problem>(state); }

private:
  std::variant<T, Problem> state;
};

/// The result of an action that yields nothing. `{}` is success.
using Status = Result<std::monostate>;

} // namespace rota

/// Returns the problem of a `Result` from the enclosing function.
#define ROTA_TRY(expression)                                                   \
  do {                                                                         \
    if (auto &&tried = (expression); !tried)                                   \
      return tried.getProblem();                                               \
  } while (false)

#endif // ROTA_RUNTIME_RESULT_H
