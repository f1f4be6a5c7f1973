//===- Warp.cpp - 32 threads, and the order in which they run -------------===//

#include "Machine/Cluster.h"
#include "Memory/AddressMap.h"

using namespace rota;
using namespace rota::sim;

/// Long enough to make switching cheap, and short enough that a spinning warp
/// wastes little.
static constexpr int kBackwardJumpsPerTurn = 256;

uint64_t ThreadStack::grow(const Routine &routine) {
  size_t old = bytes.size();
  uint64_t address = alignTo(old, routine.frameAlignment);
  bytes.resize(address + alignTo(routine.frameBytes, 2));
  poison(bytes.data() + old, bytes.size() - old);
  return address;
}

Warp::Warp(Block &block, unsigned index, unsigned threads)
    : launch(block.cluster.launch), cluster(block.cluster), block(block),
      kernel(launch.kernel), index(index),
      firstAgent(block.firstAgent + index * kWarpSize),
      live(getLowMask(threads)) {}

void Warp::start() {
  registers.reserve(kernel.initialRegisters.size());
  for (uint64_t value : kernel.initialRegisters) {
    Row row;
    row.fill(value);
    registers.push_back(row);
  }
  for (const SpecialRegister &special : kernel.specialRegisters)
    for (unsigned lane : EachLane{live})
      registers[special.reg][lane] = special.read(*this, lane, special.axis);

  const Routine &entry = kernel.getEntry();
  for (unsigned lane : EachLane{live})
    registers[entry.framePointer][lane] = stacks[lane].grow(entry);
  lanePcs.fill(entry.firstPc);
  clock = cluster.makeClock();
  if (kernel.usesWgmma) {
    busyUntilGroup.resize(registers.size());
    writtenAtFence.resize(registers.size());
  }
}

void Warp::park(LaneMask lanes, uint32_t target) {
  for (unsigned lane : EachLane{lanes})
    lanePcs[lane] = target;
  active &= ~lanes;
  joinPc = 0;
}

void Warp::jump(LaneMask lanes, uint32_t target) {
  if (target <= currentPc && --backwardJumpsLeft <= 0)
    joinPc = 0;
  if (lanes == active)
    nextPc = target;
  else
    park(lanes, target);
}

void Warp::exit(LaneMask lanes) {
  park(lanes, currentPc);
  live &= ~lanes;
  block.noteExit(*this, lanes);
  runCompleteGroups();
}

void Warp::pollInVain(LaneMask lanes) {
  park(lanes, nextPc);
  polling |= lanes;
  pollingPc = currentPc;
}

void Warp::notePoll(LaneMask lanes, uint64_t digest) {
  if (std::exchange(pollDigests[currentPc], digest) == digest)
    pollInVain(lanes);
}

void Warp::suspend(const char *reason) {
  waitsFor = reason;
  joinPc = 0;
}

void Warp::execute(const Instruction &instruction, LaneMask lanes) {
  if (kernel.usesWgmma)
    watchRegisters(instruction, lanes);
  instruction.action(*this, lanes);
}

/// The lanes that can run `lane`'s instruction with it; none if some are late.
LaneMask Warp::findCompleteGroup(unsigned lane) const {
  const Instruction &instruction = getInstruction(lane);
  bool hasMask = instruction.convergence == Convergence::Members;
  LaneMask mask = hasMask ? registers[instruction.members][lane] : kAllLanes;
  if (mask & live & ~gathering)
    return 0;
  for (unsigned other : EachLane{mask & live}) {
    const Instruction &theirs = getInstruction(other);
    if (&theirs != &instruction &&
        (!hasMask || theirs.statement->opcode != instruction.statement->opcode))
      return 0;
    if (hasMask &&
        static_cast<LaneMask>(registers[theirs.members][other]) != mask)
      return 0;
  }
  return mask & live;
}

void Warp::runCompleteGroups() {
  for (unsigned lane : EachLane{gathering}) {
    if (!(gathering & getLaneBit(lane)) || cluster.hasFailed)
      continue;
    LaneMask group = findCompleteGroup(lane);
    if (!group)
      continue;
    gathering &= ~group;
    currentPc = lanePcs[lane];
    const Instruction &instruction = getInstruction(lane);
    if (instruction.convergence == Convergence::WholeWarp && group != kAllLanes)
      return fail(
          Fault::BarrierDivergence, lane,
          {"executes an instruction for a whole warp, but its warp has only ",
           std::popcount(group), " threads"});
    synchronize(group);
    execute(instruction, group);
    synchronize(group);
    for (unsigned member : EachLane{group})
      ++lanePcs[member];
    if (!gathering)
      return;
  }
}

void Warp::gather(const Instruction &instruction, LaneMask lanes) {
  if (instruction.convergence == Convergence::Members)
    for (unsigned lane : EachLane{lanes})
      if (LaneMask mask = registers[instruction.members][lane];
          !(mask & getLaneBit(lane)))
        return fail(Fault::BarrierDivergence, lane,
                    {"is not in its own member mask ", Hex{mask}});
  park(lanes, currentPc);
  gathering |= lanes;
  runCompleteGroups();
}

/// Activates the lanes at the lowest address, if any can run.
bool Warp::choosePath() {
  LaneMask ready = live & ~gathering & ~polling;
  if (!ready || waitsFor || cluster.hasFailed)
    return false;
  nextPc = joinPc = UINT32_MAX;
  for (unsigned lane : EachLane{ready})
    nextPc = std::min(nextPc, lanePcs[lane]);
  active = 0;
  for (unsigned lane : EachLane{ready}) {
    if (lanePcs[lane] == nextPc)
      active |= getLaneBit(lane);
    else
      joinPc = std::min(joinPc, lanePcs[lane]);
  }
  return true;
}

void Warp::runPath() {
  const Instruction *code = kernel.code.data();
  uint64_t count = 0;
  unsigned width = std::popcount(active);
  for (; nextPc < joinPc; ++count) {
    currentPc = nextPc++;
    const Instruction &instruction = code[currentPc];
    LaneMask lanes = active;
    if (instruction.guard != kNoReg) {
      const Row &guard = registers[instruction.guard];
      LaneMask set = 0;
      for (unsigned lane = 0; lane < kWarpSize; ++lane)
        set |= (guard[lane] & 1) << lane;
      lanes &= instruction.isGuardNegated ? ~set : set;
      if (!lanes)
        continue;
    }
    if (instruction.convergence == Convergence::None)
      execute(instruction, lanes);
    else
      gather(instruction, lanes);
  }
  cluster.counters.warpInstructions += count;
  cluster.counters.threadInstructions += count * width;
}

uint64_t Warp::digestState() const {
  uint64_t digest = 0;
  for (unsigned lane : EachLane{live}) {
    digest = mix(digest, lanePcs[lane]);
    for (const Row &row : registers)
      digest = mix(digest, row[lane]);
  }
  return digest;
}

/// Whether the warp has come back to an earlier state, with nothing else in the
/// cluster having changed.
bool Warp::isInEndlessLoop() {
  constexpr uint64_t kTurnsBeforeSuspicion = 32;
  if (loop.progress != cluster.progress)
    loop = {cluster.progress};
  if (loop.isCycle || ++loop.turns < kTurnsBeforeSuspicion)
    return loop.isCycle;

  uint64_t digest = digestState();
  loop.isCycle = digest == loop.digest;
  if (std::has_single_bit(loop.turns))
    loop.digest = digest;
  return loop.isCycle;
}

void Warp::takeTurn() {
  polling = 0;
  pollingPc.reset();
  backwardJumpsLeft = kBackwardJumpsPerTurn;
  while (choosePath()) {
    runPath();
    LaneMask path = active;
    park(path, nextPc);
    if (backwardJumpsLeft > 0)
      continue;
    if (!isInEndlessLoop()) {
      cluster.isComputing = true;
      return;
    }
    // Other lanes of this warp may be what the loop waits for.
    pollInVain(path);
    backwardJumpsLeft = kBackwardJumpsPerTurn;
  }
}

void Warp::synchronize(LaneMask lanes) {
  uint32_t time = ++cluster.time;
  for (unsigned lane : EachLane{lanes})
    clock.advance(firstAgent + lane, time);
}

void Warp::release(LaneMask lanes, Clock &into) {
  into.join(clock);
  uint32_t time = ++cluster.time;
  for (unsigned lane : EachLane{lanes})
    into.advance(firstAgent + lane, time);
}

void Warp::publish(LaneMask lanes, bool isGlobal) {
  release(lanes, cluster.published);
  ++cluster.publishedVersion;
  if (isGlobal)
    launch.publish(cluster.getTag(), cluster.time);
}

void Warp::acquirePublished() {
  cluster.hasAcquired = true;
  if (std::exchange(acquiredVersion, cluster.publishedVersion) !=
      cluster.publishedVersion)
    clock.join(cluster.published);
}

void Warp::watchRegisters(const Instruction &instruction, LaneMask lanes) {
  const std::vector<Reg> &operands = instruction.operands;
  if (instruction.registerUse == RegisterUse::Accumulate)
    return;
  uint32_t busyUntil = 0;
  bool isCopy = instruction.registerUse == RegisterUse::Copy;
  for (size_t i = isCopy ? instruction.resultCount : 0; i < operands.size();
       ++i)
    busyUntil = std::max(busyUntil, busyUntilGroup[operands[i]]);
  if (!isCopy && busyUntil > completedGroups)
    return fail(
        Fault::AsyncReadBeforeWait, getFirstLane(lanes),
        {"uses the accumulator of a wgmma that has not been waited for"});
  for (unsigned i = 0; i < instruction.resultCount; ++i) {
    busyUntilGroup[operands[i]] = busyUntil;
    writtenAtFence[operands[i]] = isCopy ? 0 : wgmmaFences;
  }
}

std::string Warp::describeThread(unsigned lane) const {
  return cluster.describeAgent(cluster.getTag(), firstAgent + lane);
}

void Warp::fail(Fault fault, unsigned lane, Pieces message,
                std::string_view notes) {
  joinPc = 0;
  if (!std::exchange(cluster.hasFailed, true))
    launch.report(true, fault, currentPc,
                  join({describeThread(lane), " ", join(message)}), notes);
}

void Warp::warn(Fault fault, unsigned lane, Pieces message,
                std::string_view notes) {
  if (launch.options.isStrict)
    return fail(fault, lane, message, notes);
  if (cluster.warned.emplace(fault, currentPc).second)
    launch.report(false, fault, currentPc,
                  join({describeThread(lane), " ", join(message)}), notes);
}
