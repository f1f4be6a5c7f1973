//===- Trial.cpp - What became of one candidate ---------------------------===//

#include "rota/Tune/Trial.h"

#include "rota/Report/HtmlPage.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace rota;
using namespace rota::tuning;
namespace json = llvm::json;

static constexpr std::array<StringRef, 11> kStatusNames = {
    "measured", "slow",    "verified", "excluded",      "refused", "pruned",
    "failed",   "crashed", "timeout",  "out-of-memory", "wrong"};

StringRef rota::tuning::getStatusName(Trial::Status status) {
  return kStatusNames[static_cast<size_t>(status)];
}

std::optional<Trial::Status> rota::tuning::parseStatusName(StringRef name) {
  const auto *found = llvm::find(kStatusNames, name);
  if (found == kStatusNames.end())
    return std::nullopt;
  return static_cast<Trial::Status>(found - kStatusNames.begin());
}

StringRef rota::tuning::getShortKnobName(StringRef name) {
  return name.substr(name.rfind('.') + 1);
}

void Trial::fail(Status failure, StringRef diagnostics) {
  constexpr size_t kMaxLength = 400;
  status = failure;
  seconds.reset();
  reason = diagnostics.trim().split('\n').first;
  for (StringRef line : llvm::split(diagnostics, '\n')) {
    auto [place, message] = line.split(": error: ");
    if (message.empty())
      continue;
    // The folder says nothing, and the database may outlive it.
    place = llvm::sys::path::filename(place);
    reason =
        place.contains(':') ? (place + ": " + message).str() : message.str();
    break;
  }
  reason = *toJsonText(reason, kMaxLength).getAsString();
}

void Trial::repeat(const Trial &original) {
  sameAs = original.sameAs.value_or(original.id);
  status = original.status;
  reason = original.reason;
  seconds = original.seconds;
  spread = original.spread;
  limit = original.limit;
  codeDigest = original.codeDigest;
}

KnobChoice Trial::getChoice() const {
  KnobChoice choice;
  for (const KnobSetting &knob : knobs)
    if (!knob.value.empty())
      choice[knob.name] = knob.value;
  return choice;
}

std::string Trial::describeKnobs() const {
  SmallVector<std::string> parts;
  for (const KnobSetting &knob : knobs)
    if (!knob.value.empty() && (knob.isChosen || isDefault))
      parts.push_back((getShortKnobName(knob.name) + "=" + knob.value).str());
  return llvm::join(parts, " ");
}

Final Final::get(ArrayRef<int64_t> trials, const RaceResult &race) {
  Final result = {{}, trials[race.winner], race.wins, race.rounds};
  for (auto [trial, seconds] : llvm::zip_equal(trials, race.seconds))
    result.entrants.push_back({trial, seconds});
  return result;
}

json::Value rota::tuning::toJSON(const KnobSetting &setting) {
  return json::Object{{"name", toJsonText(setting.name)},
                      {"value", toJsonText(setting.value)},
                      {"chosen", setting.isChosen}};
}

bool rota::tuning::fromJSON(const json::Value &value, KnobSetting &setting,
                            json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("name", setting.name) &&
         fields.map("value", setting.value) &&
         fields.map("chosen", setting.isChosen);
}

json::Value rota::tuning::toJSON(const Final::Entrant &entrant) {
  return json::Object{{"trial", entrant.trial}, {"seconds", entrant.seconds}};
}

bool rota::tuning::fromJSON(const json::Value &value, Final::Entrant &entrant,
                            json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("trial", entrant.trial) &&
         fields.map("seconds", entrant.seconds);
}

json::Value rota::tuning::toJSON(const Final &result) {
  return json::Object{{"entrants", result.entrants},
                      {"winner", result.winner},
                      {"wins", result.wins},
                      {"rounds", result.rounds}};
}

bool rota::tuning::fromJSON(const json::Value &value, Final &result,
                            json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("entrants", result.entrants) &&
         fields.map("winner", result.winner) &&
         fields.map("wins", result.wins) && fields.map("rounds", result.rounds);
}
