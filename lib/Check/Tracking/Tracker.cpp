//===- Tracker.cpp - Judges the events of one run -------------------------===//
//
// Each site has an allowance of elements to tell of, which bounds the work. It
// covers an op that passes over the largest buffer twice, as stores and copies
// do. The loads of a matmul's inner loop use it up, and get a little more at
// iterations 2, 4, 8, ... of a parallel loop around them.
//
//===----------------------------------------------------------------------===//

#include "Tracker.h"

#include <bit>

using namespace rota;
using namespace rota::tracking;
using Contents = ShadowBuffer::Contents;

static constexpr int64_t kFirstAllowance = 1 << 20;
static constexpr int64_t kLaterAllowance = 1 << 16;
static constexpr int64_t kPassesOverBuffer = 2;
/// A constant needs only its bounds checked, which the kernel mostly does.
static constexpr int64_t kConstantCost = 64;

template <typename T>
static MutableArrayRef<T> viewAs(MutableArrayRef<int64_t> words) {
  return {reinterpret_cast<T *>(words.data()),
          words.size() * sizeof(int64_t) / sizeof(T)};
}

Tracker::Tracker(std::deque<Site> &sites, const Filling &filling,
                 Origin firstTemporary, Observation &observation)
    : sites(sites), filling(filling), firstTemporary(firstTemporary),
      observation(observation), iterationCounts(sites.size()) {
  for (Site &site : sites)
    site.allowance = 0;
  grant(kFirstAllowance);
}

Tracker::~Tracker() {
  for (auto &[base, bytes] : globals)
    llvm::copy(bytes, base);
}

void Tracker::grant(int64_t elements) {
  if (filling.isUsual())
    for (Site &site : sites)
      site.allowance += elements;
}

void Tracker::startIteration(Site &site) {
  loops.startIteration();
  if (!std::has_single_bit(++iterationCounts[site.id]) || !filling.isUsual())
    return;
  for (unsigned id = site.firstNested; id < site.id; ++id)
    sites[id].allowance = std::max(sites[id].allowance, kLaterAllowance);
}

bool Tracker::fail(Diagnostic error) {
  observation.fault = std::move(error);
  return false;
}

bool Tracker::failForRace(const Site &site, const ShadowBuffer &buffer,
                          ShadowBuffer::Conflict conflict) {
  observation.isRace = true;
  return fail(AccessReport{site, &buffer, loops}.describeRace(
      conflict.cell, sites[conflict.earlier.site], conflict.earlier.time));
}

bool Tracker::settleRewrites() {
  for (const Rewrite &rewrite : rewrites)
    if (rewrite.buffer->getBytes(rewrite.conflict.cell) != rewrite.oldBytes)
      return failForRace(*rewrite.site, *rewrite.buffer, rewrite.conflict);
  rewrites.clear();
  return true;
}

ShadowBuffer *Tracker::findBuffer(int64_t address) {
  auto after = buffers.upper_bound(address);
  if (after == buffers.begin())
    return nullptr;
  auto &[base, buffer] = *std::prev(after);
  // The base of a `memref.view` lies inside its buffer.
  bool isInside =
      !buffer.getFreeSite() && address - base < buffer.getByteCount();
  return address == base || isInside ? &buffer : nullptr;
}

void Tracker::addBuffer(ShadowBuffer::Description description) {
  ShadowBuffer buffer(std::move(description));
  if (buffer.get().contents == Contents::Unwritten)
    std::fill_n(buffer.get().base, buffer.getByteCount(),
                filling.getByte(buffer.get().origin));
  // Doubling keeps the grants few.
  if (buffer.getCellCount() > largestBuffer) {
    int64_t larger = std::max(buffer.getCellCount(), 2 * largestBuffer);
    grant(kPassesOverBuffer * (larger - std::exchange(largestBuffer, larger)));
  }
  auto base = reinterpret_cast<intptr_t>(buffer.get().base);
  buffers.erase(
      buffers.lower_bound(base),
      buffers.lower_bound(base + std::max<int64_t>(buffer.getByteCount(), 1)));
  buffers.emplace(base, std::move(buffer));
}

void Tracker::handleBuffer(const Site &site, ArrayRef<int64_t> operands) {
  Contents contents = Contents::Unwritten;
  if (site.event != Event::Allocate) {
    if (ShadowBuffer *known = findBuffer(operands[0]);
        known && !known->getFreeSite())
      return;
    contents = site.event == Event::AdoptConstant ? Contents::Constant
                                                  : Contents::Variable;
  }
  // An adopted buffer is older than every loop, wherever it is first named.
  auto *base = std::bit_cast<char *>(operands[0]);
  addBuffer({base, site.elementBytes,
             SmallVector<int64_t, 4>(operands.drop_front()), contents,
             firstTemporary + site.id, "", &site,
             site.event == Event::Allocate ? loops.getTime() : 0});
  if (site.event == Event::AdoptVariable)
    globals.emplace_back(
        base, std::string(base, findBuffer(operands[0])->getByteCount()));
}

bool Tracker::handleFree(const Site &site, int64_t base) {
  ShadowBuffer *buffer = findBuffer(base);
  if (buffer && buffer->getFreeSite())
    return fail(AccessReport{site, buffer, loops}.describeUseAfterFree());
  if (buffer)
    buffer->markFreed(site);
  return true;
}

bool Tracker::accessCells(const Site &site, ShadowBuffer &buffer, int64_t begin,
                          int64_t end) {
  AccessReport report = {site, &buffer, loops};
  if (begin < 0 || end > buffer.getCellCount())
    return fail(report.describeBadCell(
        begin < 0 ? begin : std::max(begin, buffer.getCellCount())));
  if (buffer.get().contents == Contents::Constant)
    return site.event == Event::Read ||
           fail(report.describeWriteToConstant(begin));

  Origin origin = buffer.get().origin;
  if (site.event != Event::Write)
    if (std::optional<int64_t> cell = buffer.findUnwritten(begin, end);
        cell && !observation.unwrittenReads.contains(origin))
      observation.unwrittenReads.emplace(origin,
                                         report.describeUnwrittenRead(*cell));
  if (site.event != Event::Read)
    buffer.markWritten(begin, end);
  if (!loops.isShared(buffer.get().birth))
    return true;

  auto handle = [&](ShadowBuffer::Conflict conflict) {
    Event earlier = sites[conflict.earlier.site].event;
    if (earlier != site.event)
      return failForRace(site, buffer, conflict);
    if (earlier == Event::Write)
      rewrites.push_back(
          {&site, &buffer, conflict, buffer.getBytes(conflict.cell)});
    return true;
  };
  Stamp now = {loops.getTime(), site.id};
  if (site.event == Event::Atomic)
    return buffer.recordAtomic(begin, end, now, loops, handle);
  return site.event == Event::Read
             ? buffer.recordRead(begin, end, now, loops, handle)
             : buffer.recordWrite(begin, end, now, loops, handle);
}

/// Calls `visit` on the offset and the length of each contiguous run of a box.
static bool forEachRun(int64_t offset, ArrayRef<Axis> axes,
                       function_ref<bool(int64_t, int64_t)> visit) {
  if (axes.empty())
    return visit(offset, 1);
  const Axis &axis = axes.front();
  if (axes.size() == 1 && axis.stride == 1)
    return visit(offset + axis.first, axis.count);
  for (int64_t index = axis.first; index < axis.first + axis.count; ++index)
    if (!forEachRun(offset + (index * axis.stride), axes.drop_front(), visit))
      return false;
  return true;
}

bool Tracker::accessBox(Site &site, ShadowBuffer *buffer,
                        const AccessOperands &access, ArrayRef<Axis> axes) {
  AccessReport report = {site, buffer, loops};
  if (buffer && buffer->getFreeSite())
    return fail(report.describeUseAfterFree());
  int64_t elements = 1;
  for (auto [dim, axis] : llvm::enumerate(axes)) {
    elements *= axis.count;
    if (axis.first >= axis.lower && axis.first <= axis.upper - axis.count)
      continue;
    auto indices =
        llvm::map_to_vector(axes, [](const Axis &axis) { return axis.first; });
    if (axis.first >= axis.lower)
      indices[dim] = std::max(axis.first, axis.upper);
    return fail(report.describeBadIndex(indices, dim, axis));
  }
  if (site.allowance <= 0)
    return true;
  bool isConstant = !buffer || buffer->get().contents == Contents::Constant;
  site.allowance -= isConstant ? elements * kConstantCost : elements;
  if (!buffer)
    return true;

  int64_t start = access.base - reinterpret_cast<intptr_t>(buffer->get().base);
  int shift = std::countr_zero<uint64_t>(buffer->get().cellBytes);
  return forEachRun(access.offset, axes, [&](int64_t offset, int64_t length) {
    int64_t first = start + (offset * site.elementBytes);
    int64_t last = first + (length * site.elementBytes) - 1;
    return accessCells(site, *buffer, first >> shift, (last >> shift) + 1);
  });
}

bool Tracker::handleAccess(Site &site, const AccessOperands &access,
                           MutableArrayRef<Axis> axes) {
  if (llvm::any_of(axes, [](const Axis &axis) { return axis.count <= 0; })) {
    --site.allowance;
    return true;
  }
  ShadowBuffer *buffer = findBuffer(access.base);
  if (access.mask == AccessOperands::kAllLanes)
    return accessBox(site, buffer, access, axes);

  // Each run of active lanes is a box.
  Axis &row = axes.back();
  uint64_t lanes = access.mask & llvm::maskTrailingOnes<uint64_t>(row.count);
  while (lanes != 0) {
    int idle = std::countr_zero(lanes);
    row.first += idle;
    row.count = std::countr_one(lanes >> idle);
    if (!accessBox(site, buffer, access, axes))
      return false;
    row.first += row.count;
    lanes = lanes >> idle >> row.count;
  }
  return true;
}

bool Tracker::handle(Site &site, const int64_t *passed) {
  // A write has happened by the time that another op has something to tell.
  if (!rewrites.empty() && rewrites.back().site->op != site.op &&
      !settleRewrites())
    return false;
  SmallVector<int64_t, 32> operands;
  for (const std::optional<int64_t> &constant : site.operands)
    operands.push_back(constant ? *constant : *passed++);

  switch (site.event) {
  case Event::Read:
  case Event::Write:
  case Event::Atomic:
    return handleAccess(site, viewAs<AccessOperands>(operands).front(),
                        viewAs<Axis>(MutableArrayRef(operands).drop_front(
                            sizeof(AccessOperands) / sizeof(int64_t))));
  case Event::Free:
    return handleFree(site, operands[0]);
  case Event::Allocate:
  case Event::AdoptArgument:
  case Event::AdoptVariable:
  case Event::AdoptConstant:
    handleBuffer(site, operands);
    break;
  case Event::EnterLoop:
    loops.enter(site, viewAs<LoopRange>(operands));
    break;
  case Event::StartIteration:
    startIteration(site);
    break;
  case Event::LeaveLoop:
    loops.leave();
    break;
  }
  return true;
}
