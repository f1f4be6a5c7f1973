//===- Dimension.h - The values that one knob may take ----------*- C++ -*-===//

#ifndef ROTA_TUNE_DIMENSION_H
#define ROTA_TUNE_DIMENSION_H

#include "rota/Support/LLVM.h"

#include <optional>
#include <string>
#include <vector>

namespace rota::tuning {

/// The same seed gives the same draws on every machine.
class Dice {
public:
  explicit Dice(uint64_t seed) : seed(seed) {}

  uint64_t drawBelow(uint64_t bound);
  /// From 0 up to 1.
  double drawFraction();
  bool flip(double chance) { return drawFraction() < chance; }

private:
  uint64_t seed, draws = 0;
};

/// A swept knob. Its options are numbered, and never listed if they are a
/// range.
class Dimension {
public:
  Dimension(std::string name, std::vector<std::string> values);
  Dimension(std::string name, int64_t first, int64_t step, uint64_t count)
      : name(std::move(name)), first(first), step(step), count(count) {}

  StringRef getName() const { return name; }
  uint64_t size() const { return count; }
  std::string getValue(uint64_t option) const;
  std::optional<uint64_t> findValue(StringRef value) const;

  /// The option that is most like `value`.
  uint64_t findNearest(StringRef value) const;

  /// Whether the options are numbers, which then rise.
  bool isNumeric() const { return values.empty() || !numbers.empty(); }
  /// The option's value if it is a number, and else its position.
  double getNumber(uint64_t option) const;

  /// Any option. In a wide range, each order of magnitude is as likely as the
  /// next, and round numbers are preferred.
  uint64_t draw(Dice &dice) const;
  uint64_t drawNear(uint64_t option, Dice &dice) const;

  /// As `48, 96, 192` or `128 to 512 step 64`.
  std::string describe() const;

private:
  bool isWide() const;
  uint64_t findNearest(double number) const;
  uint64_t findRound(double number, Dice &dice) const;

  std::string name;
  std::vector<std::string> values;
  std::vector<double> numbers;
  int64_t first = 0, step = 1;
  uint64_t count;
};

} // namespace rota::tuning

#endif // ROTA_TUNE_DIMENSION_H
