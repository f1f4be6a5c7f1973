//===- ClusterLab.cpp - Has a cluster's workers do the jobs ---------------===//

#include "ClusterLab.h"

#include "rota/Support/Version.h"
#include "rota/Tune/Measure.h"

#include "llvm/Support/FileSystem.h"

using namespace rota;
using namespace rota::tuning;
namespace json = llvm::json;

static std::string makeTask(const json::Value &first) {
  return getVersion() + ("\n" + encode(first) + "\n");
}

llvm::Expected<json::Object> ClusterLab::receive() {
  llvm::Expected<json::Value> message = relay->receive();
  if (!message)
    return message.takeError();
  json::Path::Root root;
  json::ObjectMapper fields(*message, root);
  std::string error, note;
  std::optional<std::map<std::string, int64_t>> devices;
  if (!fields || !fields.mapOptional("error", error) ||
      !fields.mapOptional("note", note) || !fields.map("devices", devices) ||
      !fields.mapOptional("builders", builders))
    return root.getError();
  if (!error.empty())
    return llvm::createStringError(error);
  if (!note.empty())
    progress.note(note);
  if (devices)
    devicesByMachine = std::move(*devices);
  return std::move(*message->getAsObject());
}

/// Those that the database has trials from, the latest first.
static std::vector<std::string> findEarlierMachines(StringRef path) {
  if (!llvm::sys::fs::exists(path))
    return {};
  // The sweep reports a bad file when it opens it for good.
  std::optional<Database> database =
      llvm::expectedToOptional(Database::open(path));
  if (!database)
    return {};
  return llvm::expectedToOptional(database->findMachines())
      .value_or(std::vector<std::string>());
}

llvm::Error ClusterLab::chooseMachine(const SweepFile &sweep,
                                      const ClusterOptions &options) {
  std::vector<std::string> earlier = findEarlierMachines(sweep.database.value);
  std::optional<std::tuple<bool, ptrdiff_t, int64_t>> bestRank;
  SmallVector<std::string> names;
  for (const auto &[key, count] : devicesByMachine) {
    llvm::Expected<Machine> machine = json::parse<Machine>(key);
    if (!machine)
      return machine.takeError();
    names.push_back("'" + machine->name + "'");
    // A sweep that resumes goes on with the machine that it had.
    std::tuple rank(machine->name != kSimulator,
                    earlier.end() - llvm::find(earlier, machine->name), count);
    if (StringRef(machine->name).contains_insensitive(options.machine) &&
        bestRank < rank)
      std::tie(bestRank, machineKey, kit.machine) =
          std::tuple(rank, key, *machine);
  }
  if (!bestRank)
    return llvm::createStringError(
        "no machine that measures has '" + options.machine +
        "' in its name; there are " + llvm::join(names, " and "));

  progress.note("measuring on '" + kit.machine.name + "'");
  if (names.size() > 1 && options.machine.empty())
    progress.note(
        "unlike machines are not compared; '--machine' chooses among " +
        llvm::join(names, " and "));
  return llvm::Error::success();
}

llvm::Expected<std::unique_ptr<ClusterLab>>
ClusterLab::connect(const SweepFile &sweep, const SweepOptions &options,
                    Progress &progress) {
  llvm::Expected<Target> target = Target::lookup(sweep.target.value);
  if (!target)
    return target.takeError();
  llvm::Expected<std::unique_ptr<Relay>> relay = Relay::open(options.cluster);
  if (!relay)
    return relay.takeError();
  auto lab = std::make_unique<ClusterLab>(std::move(*relay), progress);

  bool wantsGpu = target->isGpu() && options.device != DeviceChoice::Simulator;
  lab->relay->send(json::Object{
      {"resource", wantsGpu ? "GPU" : "CPU"},
      {"wait", options.cluster.waitSeconds},
      {"builder_probe", makeTask(Probe{sweep.target.value, std::nullopt})},
      {"device_probe", makeTask(Probe{sweep.target.value, options.device})}});
  while (lab->devicesByMachine.empty())
    if (llvm::Error error = lab->receive().takeError())
      return error;
  if (llvm::Error error = lab->chooseMachine(sweep, options.cluster))
    return error;

  Kit &kit = lab->kit;
  // A GPU that fails must not be replaced by the simulator.
  if (target->isGpu())
    kit.device = kit.machine.name == kSimulator ? DeviceChoice::Simulator
                                                : DeviceChoice::Cuda;
  kit.isUnchecked = options.isUnchecked;
  kit.limits = options.limits;
  return lab;
}

size_t ClusterLab::countDevices() const {
  auto found = devicesByMachine.find(machineKey);
  return found == devicesByMachine.end() ? 0 : found->second;
}

/// A device finds its next candidate waiting, and yet `best` stays fresh.
size_t ClusterLab::getMeasuringRoom() const {
  return 2 * std::max<size_t>(countDevices(), 1);
}

/// Half of the window keeps every worker busy. The rest is filled at once, as
/// each proposal fits the model anew.
size_t ClusterLab::getRoom(size_t underWay) const {
  size_t window =
      std::max<size_t>(Search::kLeastBatch, 2 * (builders + countDevices()));
  return 2 * underWay <= window ? window - underWay : 0;
}

void ClusterLab::start(size_t ticket, const Subject &subject, Job job) {
  if (std::exchange(this->subject, &subject) != &subject) {
    kit.setSubject(subject);
    relay->send(json::Object{{"kit", makeTask(kit)}});
    sinceLastResult = {};
  }
  kindsByTicket[ticket] = job.kind;
  relay->send(json::Object{{"ticket", ticket},
                           {"job", encode(job)},
                           {"machine", job.kind == Job::Kind::Build
                                           ? json::Value(nullptr)
                                           : machineKey}});
}

llvm::Expected<std::pair<size_t, JobResult>> ClusterLab::await() {
  while (true) {
    bool isWithoutWorkers = countDevices() == 0;
    llvm::Expected<json::Object> message = receive();
    if (!message)
      return message.takeError();
    // A wait in a queue takes nothing from the sweep's budget.
    if (isWithoutWorkers)
      sinceLastResult = {};
    std::optional<int64_t> ticket = message->getInteger("ticket");
    auto kind = ticket ? kindsByTicket.extract(*ticket)
                       : decltype(kindsByTicket)::node_type();
    if (!kind)
      continue;
    if (kind.mapped() == Job::Kind::CheckMeasurable) {
      progress.clear();
      llvm::errs() << message->getString("log").value_or("");
    }
    llvm::Expected<JobResult> result =
        json::parse<JobResult>(message->getString("reply").value_or(""));
    if (!result)
      return result.takeError();
    result->seconds = std::exchange(sinceLastResult, {}).getSeconds();
    return std::pair(kind.key(), std::move(*result));
  }
}
