//===- Messages.cpp - What a sweep and its workers exchange ---------------===//

#include "Messages.h"

#include "rota/Report/HtmlPage.h"

#include "llvm/Support/Base64.h"

using namespace rota;
using namespace rota::tuning;
namespace json = llvm::json;

std::string tuning::encode(const json::Value &message) {
  return llvm::formatv("{0}", message);
}

json::Value tuning::toJSON(const Bytes &bytes) {
  return llvm::encodeBase64(bytes.data);
}

bool tuning::fromJSON(const json::Value &value, Bytes &bytes, json::Path path) {
  std::optional<StringRef> text = value.getAsString();
  std::vector<char> data;
  if (!text || llvm::errorToBool(llvm::decodeBase64(*text, data))) {
    path.report("expected base 64");
    return false;
  }
  bytes.data.assign(data.begin(), data.end());
  return true;
}

json::Value tuning::toJSON(const Machine &machine) {
  const Target &host = machine.host;
  json::Object fields{{"name", toJsonText(machine.name)},
                      {"arch", host.arch},
                      {"triple", host.triple},
                      {"cpu", host.cpu},
                      {"features", host.features}};
  for (const Target::Fact &fact : Target::getFacts())
    fields[fact.name] = host.*fact.member;
  return fields;
}

bool tuning::fromJSON(const json::Value &value, Machine &machine,
                      json::Path path) {
  json::ObjectMapper fields(value, path);
  Target &host = machine.host;
  return fields && fields.map("name", machine.name) &&
         fields.map("arch", host.arch) && fields.map("triple", host.triple) &&
         fields.map("cpu", host.cpu) && fields.map("features", host.features) &&
         llvm::all_of(Target::getFacts(), [&](const Target::Fact &fact) {
           return fields.map(fact.name, host.*fact.member);
         });
}

json::Value tuning::toJSON(const Probe &probe) {
  json::Object fields{{"target", probe.target}};
  if (probe.device)
    fields["device"] = static_cast<int>(*probe.device);
  return fields;
}

bool tuning::fromJSON(const json::Value &value, Probe &probe, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("target", probe.target) &&
         (!value.getAsObject()->get("device") ||
          mapEnum(fields, "device", probe.device.emplace()));
}

json::Value tuning::toJSON(const Trial &trial) {
  return json::Object{{"id", trial.id},
                      {"default", trial.isDefault},
                      {"knobs", trial.knobs},
                      {"status", static_cast<int>(trial.status)},
                      {"reason", toJsonText(trial.reason)},
                      {"seconds", trial.seconds},
                      {"spread", trial.spread},
                      {"ir", trial.irDigest},
                      {"code", trial.codeDigest},
                      {"limit", trial.limit}};
}

bool tuning::fromJSON(const json::Value &value, Trial &trial, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("id", trial.id) &&
         fields.map("default", trial.isDefault) &&
         fields.map("knobs", trial.knobs) &&
         mapEnum(fields, "status", trial.status) &&
         fields.map("reason", trial.reason) &&
         fields.map("seconds", trial.seconds) &&
         fields.map("spread", trial.spread) &&
         fields.map("ir", trial.irDigest) &&
         fields.map("code", trial.codeDigest) &&
         fields.map("limit", trial.limit);
}

json::Value tuning::toJSON(const Candidate &candidate) {
  return json::Object{{"trial", candidate.trial},
                      {"library", Bytes{candidate.library}},
                      {"contended", candidate.wasContended}};
}

bool tuning::fromJSON(const json::Value &value, Candidate &candidate,
                      json::Path path) {
  json::ObjectMapper fields(value, path);
  Bytes library;
  if (!fields || !fields.map("library", library))
    return false;
  candidate.library = std::move(library.data);
  return fields.map("trial", candidate.trial) &&
         fields.map("contended", candidate.wasContended);
}

json::Value tuning::toJSON(const Job &job) {
  std::vector<KnobSetting> choice;
  for (const auto &[name, value] : job.choice)
    choice.push_back({name, value});
  return json::Object{
      {"kind", static_cast<int>(job.kind)}, {"seconds", job.limits.seconds},
      {"bytes", job.limits.bytes},          {"choice", choice},
      {"candidates", job.candidates},       {"best", job.best}};
}

bool tuning::fromJSON(const json::Value &value, Job &job, json::Path path) {
  json::ObjectMapper fields(value, path);
  std::vector<KnobSetting> choice;
  if (!fields || !fields.map("choice", choice))
    return false;
  for (const KnobSetting &knob : choice)
    job.choice[knob.name] = knob.value;
  return mapEnum(fields, "kind", job.kind) &&
         fields.map("seconds", job.limits.seconds) &&
         fields.map("bytes", job.limits.bytes) &&
         fields.map("candidates", job.candidates) &&
         fields.map("best", job.best);
}

json::Value tuning::toJSON(const JobResult &result) {
  return json::Object{{"candidate", result.candidate},
                      {"final", result.finalRace}};
}

bool tuning::fromJSON(const json::Value &value, JobResult &result,
                      json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("candidate", result.candidate) &&
         fields.map("final", result.finalRace);
}
