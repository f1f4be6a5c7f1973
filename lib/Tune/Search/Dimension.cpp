//===- Dimension.cpp - The values that one knob may take ------------------===//

#include "rota/Tune/Dimension.h"

#include "rota/Runtime/Random.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace rota;
using namespace rota::tuning;

uint64_t Dice::drawBelow(uint64_t bound) {
  return getRandomBits(seed, draws++) % bound;
}

double Dice::drawFraction() {
  return static_cast<double>(drawBelow(uint64_t(1) << 53)) * 0x1p-53;
}

static std::optional<double> parseNumber(StringRef text) {
  double number = 0;
  if (text.empty() || text.getAsDouble(number) || !std::isfinite(number))
    return std::nullopt;
  return number;
}

Dimension::Dimension(std::string name, std::vector<std::string> options)
    : name(std::move(name)), values(std::move(options)), count(values.size()) {
  if (!llvm::all_of(values, [](StringRef value) {
        return parseNumber(value).has_value();
      }))
    return;
  llvm::sort(values, [](StringRef left, StringRef right) {
    return std::pair(parseNumber(left), left) <
           std::pair(parseNumber(right), right);
  });
  for (StringRef value : values)
    numbers.push_back(parseNumber(value).value_or(0));
}

std::string Dimension::getValue(uint64_t option) const {
  if (!values.empty())
    return values[option];
  return std::to_string(first + static_cast<int64_t>(option) * step);
}

std::optional<uint64_t> Dimension::findValue(StringRef value) const {
  if (!values.empty()) {
    auto found = llvm::find(values, value);
    return found == values.end()
               ? std::nullopt
               : std::optional<uint64_t>(found - values.begin());
  }
  int64_t integer = 0;
  if (value.getAsInteger(10, integer) || integer < first ||
      (integer - first) % step != 0)
    return std::nullopt;
  uint64_t option = (integer - first) / step;
  return option < count ? std::optional(option) : std::nullopt;
}

double Dimension::getNumber(uint64_t option) const {
  if (!numbers.empty())
    return numbers[option];
  return static_cast<double>(first + static_cast<int64_t>(option) * step);
}

uint64_t Dimension::findNearest(double number) const {
  if (!numbers.empty())
    return llvm::min_element(numbers,
                             [&](double left, double right) {
                               return std::abs(left - number) <
                                      std::abs(right - number);
                             }) -
           numbers.begin();
  double steps =
      (number - static_cast<double>(first)) / static_cast<double>(step);
  return std::min<uint64_t>(std::llround(std::clamp(steps, 0.0, 0x1p62)),
                            count - 1);
}

uint64_t Dimension::findNearest(StringRef value) const {
  if (std::optional<uint64_t> option = findValue(value))
    return *option;
  std::optional<double> number = parseNumber(value);
  return number && isNumeric() ? findNearest(*number) : 0;
}

bool Dimension::isWide() const {
  constexpr uint64_t kManyOptions = 32;
  return values.empty() && count > kManyOptions && first >= 0;
}

/// Mostly keeps two or three leading bits, as sizes such as 96 and 640 have.
uint64_t Dimension::findRound(double number, Dice &dice) const {
  if (number >= 1 && dice.flip(0.75)) {
    double unit = std::ldexp(1, std::ilogb(number) - (dice.flip(0.5) ? 1 : 2));
    number = std::round(number / unit) * unit;
  }
  return findNearest(number);
}

uint64_t Dimension::draw(Dice &dice) const {
  if (!isWide())
    return dice.drawBelow(count);
  double low = std::log1p(getNumber(0)),
         high = std::log1p(getNumber(count - 1));
  return findRound(std::expm1(low + dice.drawFraction() * (high - low)), dice);
}

uint64_t Dimension::drawNear(uint64_t option, Dice &dice) const {
  if (!isNumeric() || dice.flip(0.2))
    return draw(dice);
  if (isWide()) {
    double factor = std::exp2(3 * dice.drawFraction() - 1.5);
    if (uint64_t scaled = findRound(getNumber(option) * factor, dice);
        scaled != option)
      return scaled;
  }
  uint64_t distance = dice.flip(0.7) ? 1 : 2;
  bool goesUp = option == 0 || (option + 1 < count && dice.flip(0.5));
  return goesUp ? std::min(option + distance, count - 1)
                : option - std::min(option, distance);
}

std::string Dimension::describe() const {
  if (!values.empty())
    return llvm::join(values, ", ");
  std::string text = llvm::formatv("{0} to {1}", first, getValue(count - 1));
  return step == 1 ? text : text + " step " + std::to_string(step);
}
