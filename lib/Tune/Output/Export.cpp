//===- Export.cpp - A sweep's trials as JSON and as CSV -------------------===//

#include "Export.h"

#include "rota/Report/HtmlPage.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace rota;
using namespace rota::tuning;
namespace json = llvm::json;

static constexpr int64_t kJsonVersion = 1;

static json::Array toJsonTexts(ArrayRef<std::string> texts) {
  return json::Array(
      llvm::map_range(texts, [](StringRef text) { return toJsonText(text); }));
}

static json::Value describe(const Trial &trial) {
  json::Object knobs;
  for (const auto &[name, value] : trial.getChoice())
    knobs[name] = toJsonText(value);
  return json::Object{
      {"id", trial.id},
      {"default", trial.isDefault},
      {"knobs", std::move(knobs)},
      {"status", getStatusName(trial.status)},
      {"reason", toJsonText(trial.reason)},
      {"seconds", trial.seconds},
      {"spread", trial.seconds ? json::Value(trial.spread) : nullptr},
      {"same_as", trial.sameAs},
      {"cost_seconds", trial.cost}};
}

static std::vector<std::string> describeShapes(const Subject &subject) {
  std::vector<std::string> calls;
  for (const ShapeSet &shapes : subject.shapes)
    if (!shapes.empty())
      calls.push_back(llvm::join(
          llvm::map_range(shapes,
                          [](const ShapeRequest &request) {
                            return request.argument +
                                   (request.argument.empty() ? "" : "=") +
                                   formatExtents(request.shape);
                          }),
          ","));
  return calls;
}

static llvm::Error writeKernel(json::OStream &out,
                               const KernelOutcome &outcome) {
  const Subject &subject = outcome.getSubject();
  const Space &space = outcome.ledger->getSpace();
  out.attribute("name", toJsonText(subject.name));
  out.attribute("places", toJsonTexts(subject.places));
  out.attribute("outline", toJsonTexts(subject.outline));
  out.attribute("shapes", toJsonTexts(describeShapes(subject)));
  out.attribute("target", toJsonText(outcome.key.target));
  out.attribute("threads", outcome.key.threads
                               ? json::Value(outcome.key.threads)
                               : nullptr);
  out.attribute("machine", toJsonText(outcome.key.machine));
  out.attribute("rota", outcome.key.version);
  out.attribute("summary", toJsonText(outcome.describe()));
  out.attribute("max_points", space.countPoints());
  out.attributeArray("knobs", [&] {
    for (unsigned index : space.getReached()) {
      const Dimension &dimension = space.getDimensions()[index];
      out.value(json::Object{{"name", toJsonText(dimension.getName())},
                             {"options", toJsonText(dimension.describe())}});
    }
  });
  out.attribute("final", outcome.finalRace);

  out.attributeBegin("trials");
  out.arrayBegin();
  llvm::Error error = outcome.ledger->forEachTrial(
      [&](const Trial &trial) { out.value(describe(trial)); });
  out.arrayEnd();
  out.attributeEnd();
  return error;
}

llvm::Expected<std::string>
rota::tuning::exportJson(const SweepFile &sweep,
                         ArrayRef<KernelOutcome> outcomes) {
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::Error error = llvm::Error::success();
  json::OStream out(os);
  out.object([&] {
    out.attribute("version", kJsonVersion);
    out.attribute("sweep", toJsonText(llvm::sys::path::filename(
                               sweep.source->getPath())));
    out.attribute("schedule", toJsonText(sweep.schedule.value));
    out.attribute("strategy", getStrategyName(sweep.strategy));
    out.attribute("seed", sweep.seed);
    out.attributeArray("constraints", [&] {
      for (const Located<std::string> &constraint : sweep.constraints)
        out.value(toJsonText(constraint.value));
    });
    out.attributeArray("kernels", [&] {
      for (const KernelOutcome &outcome : outcomes)
        out.object([&] {
          error = joinErrors(std::move(error), writeKernel(out, outcome));
        });
    });
  });
  if (error)
    return error;
  return text + '\n';
}

/// A spreadsheet would run text that looks like a formula.
static std::string toCell(StringRef text) {
  double number = 0;
  bool isFormula =
      text.find_first_of("=+-@\t\r") == 0 && text.getAsDouble(number);
  if (!isFormula && text.find_first_of(",\"\r\n") == StringRef::npos)
    return text.str();
  std::string cell = isFormula ? "\"'" : "\"";
  for (char character : text)
    cell.append(character == '"' ? 2 : 1, character);
  return cell + '"';
}

llvm::Expected<std::string>
rota::tuning::exportCsv(ArrayRef<KernelOutcome> outcomes) {
  SetVector<StringRef> knobs;
  for (const KernelOutcome &outcome : outcomes) {
    const Space &space = outcome.ledger->getSpace();
    for (const KnobSetting &knob : outcome.getSubject().knobs)
      knobs.insert(knob.name);
    for (unsigned index : space.getReached())
      knobs.insert(space.getDimensions()[index].getName());
  }

  std::string text;
  llvm::raw_string_ostream os(text);
  os << "kernel,place,trial,default,winner,status,seconds,spread,same_as,"
        "reason";
  for (StringRef knob : knobs)
    os << ',' << toCell(knob);
  os << '\n';
  for (const KernelOutcome &outcome : outcomes) {
    auto writeRow = [&](const Trial &trial) {
      os << toCell(outcome.getSubject().name) << ','
         << toCell(outcome.getSubject().places.front()) << ',' << trial.id
         << ',' << trial.isDefault << ','
         << (outcome.winner && outcome.winner->id == trial.id) << ','
         << getStatusName(trial.status) << ',';
      if (trial.seconds)
        os << llvm::format("%.6g,%.3g,", *trial.seconds, trial.spread);
      else
        os << ",,";
      os << (trial.sameAs ? std::to_string(*trial.sameAs) : "") << ','
         << toCell(trial.reason);
      KnobChoice values = trial.getChoice();
      for (StringRef knob : knobs)
        os << ',' << toCell(values[knob.str()]);
      os << '\n';
    };
    if (llvm::Error error = outcome.ledger->forEachTrial(writeRow))
      return error;
  }
  return text;
}
