//===- Warp.h - 32 threads, and the order in which they run -----*- C++ -*-===//
//
// Each lane has its own program counter. The lanes at the lowest one run
// together until they reach other lanes, which is how paths reconverge. A lane
// that must wait for others in its warp, or that polls in vain, steps aside.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_SIMULATOR_MACHINE_WARP_H
#define ROTA_LIB_SIMULATOR_MACHINE_WARP_H

#include "Machine/AsyncQueue.h"
#include "Machine/Clock.h"
#include "Memory/AddressMap.h"
#include "Program/Decoder.h"
#include "Support/Report.h"

#include <utility>

namespace rota::sim {

class Block;
class Cluster;
class Launch;

/// One register of every lane. A narrow value lies in the low bits, and the
/// bits above the register's declared width mean nothing.
using Row = std::array<uint64_t, kWarpSize>;

/// A call that one lane has not yet returned from.
struct Frame {
  const Routine *callee;
  uint32_t returnPc;
  size_t callerStackBytes;
  /// Where the results go, with offsets from the start of local memory.
  std::vector<Routine::Slot> results;
  /// The callee's registers, if it was already active.
  std::vector<uint64_t> saved;
};

struct ThreadStack {
  std::vector<char> bytes;
  std::vector<Frame> frames;

  /// Adds a poisoned frame for `routine`, and returns its local address.
  uint64_t grow(const Routine &routine);
};

class Warp {
public:
  Warp(Block &block, unsigned index, unsigned threads);
  /// Fills in the registers, once the whole cluster exists.
  void start();
  /// Runs until no lane can go on, or the warp has had its share.
  void takeTurn();

  Launch &launch;
  Cluster &cluster;
  Block &block;
  const Kernel &kernel;
  const unsigned index;
  /// Lane 0's number among the cluster's agents.
  const unsigned firstAgent;

  Row &operator[](Reg reg) { return registers[reg]; }
  bool test(Condition condition, unsigned lane) const {
    return (registers[condition.reg][lane] & 1) != condition.isNegated;
  }
  uint64_t getGenericAddress(const Address &address, unsigned lane) const;
  std::array<ThreadStack, kWarpSize> stacks;

  /// The instruction being executed, or waited at.
  uint32_t getPc() const { return currentPc; }
  /// For `Convergence::Members`, where each lane may be at its own.
  const Instruction &getInstruction(unsigned lane) const {
    return kernel.code[lanePcs[lane]];
  }
  LaneMask getLiveLanes() const { return live; }

  /// Lanes that wait for others of this warp.
  LaneMask getGatheringLanes() const { return gathering; }

  void jump(LaneMask lanes, uint32_t target);
  void exit(LaneMask lanes);
  /// Lets everything else run before these lanes ask again.
  void pollInVain(LaneMask lanes);
  /// Does so if this instruction last saw the same `digest` of global or
  /// shared memory.
  void notePoll(LaneMask lanes, uint64_t digest);
  /// Stops the whole warp until `waitsFor` is cleared.
  void suspend(const char *reason);
  const char *waitsFor = nullptr;
  /// The instruction at which it polled in vain during its latest turn.
  std::optional<uint32_t> pollingPc;

  Clock clock;
  /// Orders what `lanes` have done before what any lane of the warp does next.
  void synchronize(LaneMask lanes);
  /// Adds to `into` all that `lanes` have done, and all that they know of.
  void release(LaneMask lanes, Clock &into);
  /// For a fence, or a releasing access: makes that known to any later
  /// `acquirePublished`, in the cluster or with `isGlobal` in the grid.
  void publish(LaneMask lanes, bool isGlobal);
  void acquirePublished();

  AsyncQueue copies, bulkCopies, wgmmas;
  /// For each register, how many `wgmma` groups must be complete before it may
  /// be touched, and how many `wgmma.fence`s came before its latest write.
  std::vector<uint32_t> busyUntilGroup, writtenAtFence;
  uint32_t completedGroups = 0, wgmmaFences = 0;
  /// How many times it has arrived at the cluster's barrier, and waited there.
  uint64_t clusterArrivals = 0, clusterWaits = 0;
  /// Each lane's latest access to memory.
  std::array<uint32_t, kWarpSize> lastAccessPcs = {};

  /// Reports a fault at the current instruction and stops the cluster.
  void fail(Fault fault, unsigned lane, Pieces message,
            std::string_view notes = {});
  /// Likewise in strict mode; otherwise warns, once for each instruction.
  void warn(Fault fault, unsigned lane, Pieces message,
            std::string_view notes = {});
  /// A hash of its registers and program counters.
  uint64_t digestState() const;
  void blame(uint32_t pc) { currentPc = pc; }
  std::string describeThread(unsigned lane) const;

private:
  bool choosePath();
  void runPath();
  void park(LaneMask lanes, uint32_t target);
  void execute(const Instruction &instruction, LaneMask lanes);
  void gather(const Instruction &instruction, LaneMask lanes);
  LaneMask findCompleteGroup(unsigned lane) const;
  void runCompleteGroups();
  void watchRegisters(const Instruction &instruction, LaneMask lanes);
  bool isInEndlessLoop();

  std::vector<Row> registers;

  LaneMask live;
  LaneMask active = 0, gathering = 0, polling = 0;
  /// Where the active lanes go next, and where they will meet others.
  uint32_t nextPc = 0, joinPc = 0;
  uint32_t currentPc = 0;
  /// Where each of the other lanes is.
  std::array<uint32_t, kWarpSize> lanePcs = {};
  int backwardJumpsLeft = 0;

  std::map<uint32_t, uint64_t> pollDigests;
  uint64_t acquiredVersion = 0;

  /// Brent's cycle detection, over the turns since the cluster made progress.
  struct {
    uint64_t progress = 0, turns = 0, digest = 0;
    bool isCycle = false;
  } loop;
};

inline uint64_t Warp::getGenericAddress(const Address &address,
                                        unsigned lane) const {
  uint64_t value =
      (registers[address.base][lane] + address.offset) & address.mask;
  // A pointer to a parameter is a kernel's, or else points into a frame.
  if (address.space == Space::Parameter && !(value & kWindowMask))
    return kLocalWindow + value;
  return getWindow(address.space) + value;
}

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_MACHINE_WARP_H
