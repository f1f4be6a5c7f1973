//===- FlightRecord.cpp - What a child leaves for its parent --------------===//

#include "FlightRecord.h"

#include <csignal>
#include <sys/mman.h>
#include <unistd.h>

using namespace rota;

void PathList::add(StringRef path) {
  size_t begin = size.fetch_add(path.size() + 1);
  if (path.empty() || begin + path.size() >= characters.size())
    return;
  // A process may be killed here, and half a path would name some other file.
  // So the first character comes last, and until then marks the path as void.
  characters[begin] = kUnfinished;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  llvm::copy(path.drop_front(), &characters[begin + 1]);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  characters[begin] = path.front();
}

SmallVector<StringRef> PathList::getPaths() const {
  SmallVector<StringRef> paths;
  StringRef(characters.data(), std::min(size.load(), characters.size()))
      .split(paths, '\0', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  llvm::erase_if(paths, [](StringRef path) { return path[0] == kUnfinished; });
  return paths;
}

static bool isAlive(pid_t process) {
  return process > 0 && kill(process, 0) == 0;
}

SmallVector<FlightRecord *> CommandRecord::getFlightsUnderWay() {
  SmallVector<FlightRecord *> underWay;
  for (auto [flight, owner] : llvm::zip_equal(flights, owners))
    if (owner != 0 && !flight.exitStatus && isAlive(flight.process))
      underWay.push_back(&flight);
  return underWay;
}

/// The memory is zero-filled, and takes no room until it is used.
template <typename Record>
static Shared<Record> mapShared() {
  auto unmap = +[](Record *record) { munmap(record, sizeof(Record)); };
  void *memory = mmap(nullptr, sizeof(Record), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  return {memory == MAP_FAILED ? nullptr : static_cast<Record *>(memory),
          unmap};
}

Shared<CommandRecord> rota::mapCommandRecord() {
  Shared<CommandRecord> command = mapShared<CommandRecord>();
  if (command) {
    command->owners.front() = getpid();
    command->maxTime = getLimit(Limit::Time);
    command->maxMemory = getLimit(Limit::Memory);
  }
  return command;
}

static void releaseFlight(FlightRecord *flight) {
  CommandRecord &command = *CommandRecord::current;
  flight->process = 0;
  command.owners[flight - command.flights.data()] = 0;
}

/// One of the command's records if any is free, so that the supervisor sees it.
static Shared<FlightRecord> claimFlight() {
  if (CommandRecord *command = CommandRecord::current)
    for (auto [flight, owner] :
         llvm::drop_begin(llvm::zip_equal(command->flights, command->owners)))
      if (pid_t last = owner;
          !isAlive(last) && owner.compare_exchange_strong(last, getpid()))
        return {new (&flight) FlightRecord(), releaseFlight};
  return mapShared<FlightRecord>();
}

Shared<FlightRecord> rota::mapFlightRecord() {
  Shared<FlightRecord> record = claimFlight();
  if (const FlightRecord *own = FlightRecord::current; own && record) {
    record->activities = own->activities;
    record->activityDepth = own->activityDepth;
    record->faultMeanings = own->faultMeanings;
    record->faultMeaningCount = own->faultMeaningCount;
  }
  return record;
}
