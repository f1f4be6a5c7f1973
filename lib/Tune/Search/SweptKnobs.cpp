//===- SweptKnobs.cpp - A sweep's knobs, in their schedule ----------------===//

#include "SweptKnobs.h"

#include "llvm/ADT/SetVector.h"

using namespace rota;
using namespace rota::tuning;

static int64_t getInteger(Attribute option) {
  return cast<IntegerAttr>(option).getValue().getSExtValue();
}

static Dimension getAllOptions(const Knob &knob) {
  uint64_t count = knob.getNumOptions();
  if (knob.hasRange() && count > 1) {
    int64_t first = getInteger(knob.getOption(0));
    return {knob.getName().str(), first, getInteger(knob.getOption(1)) - first,
            count};
  }
  std::vector<std::string> values;
  for (uint64_t index : llvm::seq(count))
    if (std::string value = Knob::spell(knob.getOption(index));
        !llvm::is_contained(values, value))
      values.push_back(std::move(value));
  return {knob.getName().str(), std::move(values)};
}

static FailureOr<Dimension> getDimension(const KnobEntry &entry,
                                         const Knob &knob,
                                         const SweepSource &source) {
  std::vector<std::string> values;
  auto add = [&](StringRef text, SMLoc place) {
    llvm::Expected<Attribute> option = knob.parseOption(text);
    if (!option)
      return source.emitError(place, toString(option.takeError()));
    if (!llvm::is_contained(values, Knob::spell(*option)))
      values.push_back(Knob::spell(*option));
    return success();
  };

  if (entry.range) {
    auto [first, last, step] = *entry.range;
    uint64_t count = (last - first) / step + 1;
    // Two values and the last settle it for a range. A list soon runs out.
    uint64_t toCheck = knob.hasRange() || knob.getNumOptions() == 0
                           ? std::min<uint64_t>(count, 2)
                           : count;
    for (uint64_t index : llvm::seq(toCheck))
      if (failed(add(std::to_string(first + static_cast<int64_t>(index) * step),
                     entry.name.place)))
        return failure();
    if (failed(add(std::to_string(last), entry.name.place)))
      return failure();
    if (values.size() < count)
      return Dimension(knob.getName().str(), first, step, count);
  }
  for (const auto &[value, place] : entry.values)
    if (failed(add(value, place)))
      return failure();
  if (!values.empty())
    return Dimension(knob.getName().str(), std::move(values));

  if (knob.getNumOptions() == 0)
    return source.emitError(
        entry.name.place,
        "knob '" + knob.getName() +
            "' has neither a list nor a range of options, so give its values");
  return getAllOptions(knob);
}

/// In the schedule's order, where a choice comes before the knobs inside it.
static FailureOr<std::vector<Dimension>> getDimensions(const SweepFile &sweep,
                                                       ArrayRef<Knob> knobs) {
  DenseMap<const Knob *, const KnobEntry *> entries;
  if (sweep.knobs) {
    for (const KnobEntry &entry : sweep.knobs->value) {
      llvm::Expected<const Knob *> knob = findKnob(knobs, entry.name.value);
      if (!knob)
        return sweep.source->emitError(entry.name.place,
                                       toString(knob.takeError()));
      if (!entries.try_emplace(*knob, &entry).second)
        return sweep.source->emitError(entry.name.place,
                                       "knob '" + (*knob)->getName() +
                                           "' is listed twice");
    }
  }

  std::vector<Dimension> dimensions;
  for (const Knob &knob : knobs) {
    if (!sweep.knobs && knob.getNumOptions() != 0)
      dimensions.push_back(getAllOptions(knob));
    if (const KnobEntry *entry = entries.lookup(&knob)) {
      FailureOr<Dimension> dimension =
          getDimension(*entry, knob, *sweep.source);
      if (failed(dimension))
        return failure();
      dimensions.push_back(std::move(*dimension));
    }
  }
  return dimensions;
}

FailureOr<Space> rota::tuning::defineSpace(const SweepFile &sweep,
                                           const Schedule &schedule,
                                           const Target &target) {
  ArrayRef<Knob> knobs = schedule.getKnobs();
  FailureOr<std::vector<Dimension>> dimensions = getDimensions(sweep, knobs);
  if (failed(dimensions))
    return failure();

  // A swept knob is what a short name most likely means.
  SmallVector<Knob> swept =
      llvm::filter_to_vector(knobs, [&](const Knob &knob) {
        return llvm::any_of(*dimensions, [&](const Dimension &dimension) {
          return dimension.getName() == knob.getName();
        });
      });
  auto qualify = [&](StringRef name) -> llvm::Expected<StringRef> {
    if (std::optional<const Knob *> knob =
            llvm::expectedToOptional(findKnob(swept, name)))
      return (*knob)->getName();
    llvm::Expected<const Knob *> knob = findKnob(knobs, name);
    if (!knob)
      return knob.takeError();
    return (*knob)->getName();
  };

  std::vector<Constraint> constraints;
  for (const Located<std::string> &text : sweep.constraints) {
    llvm::Expected<Constraint> constraint =
        Constraint::parse(text, qualify, target);
    if (!constraint)
      return sweep.source->emitError(text.place,
                                     toString(constraint.takeError()));
    constraints.push_back(std::move(*constraint));
  }
  return Space(std::move(*dimensions), std::move(constraints));
}
