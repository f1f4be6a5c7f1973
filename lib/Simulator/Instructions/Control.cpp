//===- Control.cpp - Branches, calls and exits ----------------------------===//
//
// Each routine has registers of its own, so only a recursive call saves any.
// Arguments and results are copied between the two frames.
//
//===----------------------------------------------------------------------===//

#include "Instructions/Opcodes.h"
#include "Instructions/SystemCalls.h"
#include "Machine/Cluster.h"
#include "Program/Linker.h"

#include <cstring>

using namespace rota;
using namespace rota::sim;

using Slot = Routine::Slot;

static Action decodeBranch(Decoder &decoder) {
  decoder.take("uni");
  decoder.instruction.fallsThrough = false;
  return [target = decoder.label()](Warp &warp, LaneMask lanes) {
    warp.jump(lanes, target);
  };
}

static Action decodeIndexedBranch(Decoder &decoder) {
  decoder.take("uni");
  decoder.instruction.fallsThrough = false;
  Reg index = decoder.input(kB32);
  std::string_view list = decoder.next().name;
  const auto *labels =
      decoder.linker.findBranchTargets(decoder.statement.scope, list);
  if (!labels)
    return decoder.fail({"'", list, "' is not a list of .branchtargets"});
  for (std::string_view label : *labels)
    decoder.toLabel(label);
  return [index, targets = decoder.instruction.targets](Warp &warp,
                                                        LaneMask lanes) {
    for (unsigned lane : EachLane{lanes}) {
      uint32_t chosen = warp[index][lane];
      if (chosen >= targets.size())
        return warp.fail(
            Fault::InvalidOperand, lane,
            {"branches to target ", chosen, " of ", targets.size()});
      warp.jump(getLaneBit(lane), targets[chosen]);
    }
  };
}

/// Where one lane keeps `slot`, for a frame at the local address `frame`.
static void *locate(Warp &warp, unsigned lane, const Slot &slot,
                    uint64_t frame) {
  if (slot.reg != kNoReg)
    return &warp[slot.reg][lane];
  return warp.stacks[lane].bytes.data() + frame + slot.offset;
}

static size_t getCapacity(const Slot &slot) {
  return slot.reg != kNoReg ? sizeof(uint64_t) : slot.size;
}

/// The values of `slots`, set aside while registers change hands.
static std::vector<std::string> readSlots(Warp &warp, unsigned lane,
                                          std::span<const Slot> slots,
                                          uint64_t frame) {
  std::vector<std::string> values;
  for (const Slot &slot : slots)
    values.emplace_back(static_cast<char *>(locate(warp, lane, slot, frame)),
                        getCapacity(slot));
  return values;
}

static void writeSlots(Warp &warp, unsigned lane, std::span<const Slot> slots,
                       uint64_t frame, std::span<const std::string> values) {
  for (size_t i = 0; i < slots.size(); ++i)
    values[i].copy(static_cast<char *>(locate(warp, lane, slots[i], frame)),
                   getCapacity(slots[i]));
}

namespace {
struct Call {
  Reg callerFrame, target = kNoReg;
  std::vector<Slot> results = {}, arguments = {};
  const SystemCall *system = nullptr;

  void operator()(Warp &warp, LaneMask lanes) const {
    for (unsigned lane : EachLane{lanes})
      system ? callSystem(warp, lane) : enter(warp, lane);
  }
  void enter(Warp &warp, unsigned lane) const;
  void callSystem(Warp &warp, unsigned lane) const;
};
} // namespace

void Call::callSystem(Warp &warp, unsigned lane) const {
  uint64_t frame = warp[callerFrame][lane];
  std::vector<uint64_t> words;
  for (const std::string &value : readSlots(warp, lane, arguments, frame))
    std::memcpy(&words.emplace_back(), value.data(),
                std::min(value.size(), sizeof(uint64_t)));
  uint64_t result = system->call(warp, lane, words);
  for (const Slot &slot : results)
    std::memcpy(locate(warp, lane, slot, frame), &result,
                std::min(getCapacity(slot), sizeof result));
}

void Call::enter(Warp &warp, unsigned lane) const {
  constexpr size_t kMaxDepth = 4096;
  auto callee = std::ranges::find(warp.kernel.routines, warp[target][lane],
                                  &Routine::address);
  if (callee == warp.kernel.routines.end() || callee->function->isEntry ||
      callee->parameters.size() != arguments.size() ||
      callee->results.size() < results.size())
    return warp.fail(Fault::InvalidOperand, lane,
                     {"calls ", Hex{warp[target][lane]},
                      ", which is not a function of this type"});
  ThreadStack &stack = warp.stacks[lane];
  if (stack.frames.size() == kMaxDepth ||
      stack.bytes.size() + callee->frameBytes > kMaxLocalBytes)
    return warp.fail(Fault::StackOverflow, lane,
                     {"overflows its stack, which holds ", kMaxDepth,
                      " calls and ", kMaxLocalBytes, " bytes"});

  uint64_t from = warp[callerFrame][lane];
  Frame frame{&*callee, warp.getPc() + 1, stack.bytes.size(), results, {}};
  for (Slot &result : frame.results)
    result.offset += from;
  if (std::ranges::find(stack.frames, frame.callee, &Frame::callee) !=
      stack.frames.end())
    for (Reg reg : callee->registers)
      frame.saved.push_back(warp[reg][lane]);
  stack.frames.push_back(std::move(frame));

  std::vector<std::string> values = readSlots(warp, lane, arguments, from);
  uint64_t to = warp[callee->framePointer][lane] = stack.grow(*callee);
  writeSlots(warp, lane, callee->parameters, to, values);
  warp.jump(getLaneBit(lane), callee->firstPc);
}

static void leave(Warp &warp, unsigned lane) {
  ThreadStack &stack = warp.stacks[lane];
  const Frame &frame = stack.frames.back();
  const Routine &callee = *frame.callee;
  std::vector<std::string> values =
      readSlots(warp, lane, callee.results, warp[callee.framePointer][lane]);
  for (size_t i = 0; i < frame.saved.size(); ++i)
    warp[callee.registers[i]][lane] = frame.saved[i];
  writeSlots(warp, lane, frame.results, 0, values);
  warp.jump(getLaneBit(lane), frame.returnPc);
  stack.bytes.resize(frame.callerStackBytes);
  stack.frames.pop_back();
}

/// Decodes `(a, b)`, if that is what comes next.
static std::vector<Slot> decodeSlots(Decoder &decoder, bool areResults) {
  std::vector<Slot> slots;
  if (!decoder.peek() || decoder.peek()->kind != Operand::List)
    return slots;
  Linker &linker = decoder.linker;
  const Routine &caller = linker.getRoutine();
  for (const Operand &operand : decoder.next().elements) {
    const Variable *variable =
        linker.lookUp(*caller.function, decoder.statement.scope, operand.name)
            .variable;
    std::optional<Location> location =
        variable ? linker.locate(*variable) : std::nullopt;
    if (location && location->base == caller.framePointer)
      slots.push_back({kNoReg, location->offset, variable->getBytes()});
    else if (areResults)
      slots.push_back({decoder.toResult(operand)});
    else
      slots.push_back(
          {decoder.toInput(operand, variable ? *variable->type : kB64)});
  }
  return slots;
}

static Action decodeCall(Decoder &decoder) {
  decoder.take("uni");
  Linker &linker = decoder.linker;
  Call call{linker.getRoutine().framePointer};
  call.results = decodeSlots(decoder, true);
  const Operand &target = decoder.next();
  call.target = decoder.toInput(target, kB64);
  call.arguments = decodeSlots(decoder, false);

  const Function *callee = linker
                               .lookUp(*linker.getRoutine().function,
                                       decoder.statement.scope, target.name)
                               .function;
  if (!callee) {
    decoder.next(); // The prototype.
    return call;
  }
  if (!callee->isDefined) {
    call.system = findSystemCall(callee->name);
    if (!call.system)
      return decoder.fail(
          {"the function '", callee->name, "' is declared, but not defined"});
  }
  size_t count =
      call.system ? call.system->argumentCount : callee->parameters.size();
  if (call.arguments.size() != count)
    return decoder.fail({"'", callee->name, "' takes ", count,
                         " arguments, not ", call.arguments.size()});
  return call;
}

static Action decodeReturn(Decoder &decoder) {
  decoder.take("uni");
  decoder.instruction.fallsThrough = false;
  if (decoder.getName() == "exit" ||
      decoder.linker.getRoutine().function->isEntry)
    return [](Warp &warp, LaneMask lanes) { warp.exit(lanes); };
  return [](Warp &warp, LaneMask lanes) {
    for (unsigned lane : EachLane{lanes})
      leave(warp, lane);
  };
}

static Action decodeTrap(Decoder &decoder) {
  return [](Warp &warp, LaneMask lanes) {
    warp.fail(Fault::Trap, getFirstLane(lanes), {"traps"});
  };
}

static Action decodeSleep(Decoder &decoder) {
  decoder.takeType({"u32"});
  decoder.input(kB32);
  return [](Warp &, LaneMask) {};
}

/// A launch begins only once the one before it has ended.
static Action decodeGridDependency(Decoder &decoder) {
  decoder.requireTarget(90);
  decoder.takeOne({"launch_dependents", "wait"});
  return [](Warp &, LaneMask) {};
}

/// Only the assembler knows how many registers a warp starts with, so the
/// block's pool of them is not modelled.
static Action decodeSetMaxRegisters(Decoder &decoder) {
  decoder.requireTarget(90);
  decoder.takeOne({"inc", "dec"});
  decoder.takeSyncAligned();
  decoder.takeType({"u32"});
  uint64_t count = decoder.immediate();
  if (count < 24 || count > 256 || count % 8)
    return decoder.fail(
        {"setmaxnreg takes a multiple of 8 from 24 to 256, not ", count});
  return [](Warp &warp, LaneMask) { warp.block.waitForWarpgroup(warp); };
}

Family sim::getControlOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"bra", decodeBranch},
      {"brx.idx", decodeIndexedBranch},
      {"call", decodeCall},
      {"ret", decodeReturn},
      {"exit", decodeReturn},
      {"trap", decodeTrap},
      {"brkpt", decodeTrap},
      {"nanosleep", decodeSleep},
      {"griddepcontrol", decodeGridDependency},
      {"setmaxnreg", decodeSetMaxRegisters}};
  return kOpcodes;
}
