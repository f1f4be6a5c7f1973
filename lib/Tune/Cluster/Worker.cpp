//===- Worker.cpp - A cluster's side of a sweep ---------------------------===//
//
// A task is a line with Rota's version. A line with a `Probe` follows, or else
// one with a `Kit` and one with a `Job`.
//
//===----------------------------------------------------------------------===//

#include "rota/Tune/Worker.h"

#include "Kit.h"
#include "rota/Support/Version.h"
#include "rota/Target/CodeGen.h"
#include "rota/Tune/Measure.h"

using namespace rota;
using namespace rota::tuning;

static llvm::Expected<Machine> answerProbe(const Probe &probe) {
  llvm::Expected<Target> target = Target::lookup(probe.target);
  if (!target)
    return target.takeError();
  if (llvm::Error error = findTools(*target))
    return error;
  Machine machine{"", llvm::cantFail(Target::lookup("host"))};
  if (!probe.device)
    return machine;

  if (auto missing = target->getFeaturesMissingOnHost(); !missing.empty())
    return llvm::createStringError("it cannot run code for '" + probe.target +
                                   "', as it lacks " +
                                   llvm::join(missing, ", "));
  Signature signature{"kernel", "", {}, {}, target->isGpu(), target->chips};
  if (llvm::Error error =
          identifyMachine(*probe.device, signature).moveInto(machine.name))
    return error;
  // Like GPUs are alike whatever their CPUs, so long as the code runs on those.
  if (target->isGpu())
    machine.host = {machine.host.arch, target->triple, target->cpu, "", {}};
  return machine;
}

llvm::Error tuning::doTask(StringRef task, raw_ostream &reply) {
  auto [version, rest] = task.split('\n');
  if (version != getVersion())
    return llvm::createStringError(Twine("this is Rota ") + getVersion() +
                                   ", and the sweep needs " +
                                   version.take_front(80));
  auto [first, second] = rest.split('\n');
  if (second.empty()) {
    llvm::Expected<Probe> probe = llvm::json::parse<Probe>(first);
    if (!probe)
      return probe.takeError();
    llvm::Expected<Machine> machine = answerProbe(*probe);
    if (machine)
      reply << toJSON(*machine);
    return machine.takeError();
  }

  llvm::Expected<Kit> kit = llvm::json::parse<Kit>(first);
  if (!kit)
    return kit.takeError();
  llvm::Expected<Job> job = llvm::json::parse<Job>(second);
  if (!job)
    return job.takeError();
  llvm::Expected<JobResult> result = kit->run(*job);
  if (result)
    reply << toJSON(*result);
  return result.takeError();
}
