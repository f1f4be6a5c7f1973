//===- Messages.cpp - A wrong access, in words ----------------------------===//

#include "Messages.h"

#include "llvm/Support/FormatVariadic.h"

using namespace rota;
using namespace rota::tracking;

static StringRef getNoun(const Site &site) {
  if (site.event == Event::Free)
    return "free";
  if (site.event == Event::Atomic)
    return "atomic update";
  return site.event == Event::Read ? "read" : "write";
}

static StringRef getVerb(const Site &site) {
  if (site.event == Event::Atomic)
    return "atomically updates";
  return site.event == Event::Read ? "reads" : "writes";
}

static std::string nameBuffer(const ShadowBuffer *buffer) {
  if (!buffer)
    return "a buffer";
  const ShadowBuffer::Description &described = buffer->get();
  if (!described.site)
    return ("'" + described.name + "'").str();
  if (described.site->event == Event::Allocate)
    return "a temporary";
  return described.site->event == Event::AdoptConstant ? "a constant"
                                                       : "a buffer";
}

static std::string formatElement(const ShadowBuffer &buffer, int64_t cell) {
  ArrayRef<int64_t> shape = buffer.get().shape;
  if (shape.empty())
    return nameBuffer(&buffer);
  return "element " + formatIndex(cell, shape.vec()) + " of " +
         nameBuffer(&buffer);
}

static std::string formatIteration(const LoopStack::Loop &loop, Time time) {
  SmallVector<int64_t> iteration = loop.getIteration(time);
  return llvm::formatv("iteration ({0})", llvm::iterator_range(iteration));
}

static Diagnostic startError(const AccessReport &report,
                             const std::string &message) {
  Diagnostic error(report.site.location, DiagnosticSeverity::Error);
  error << message;
  return error;
}

/// Says where the buffer comes from, and which iterations are running.
static Diagnostic addContext(const AccessReport &report, Diagnostic error,
                             const LoopStack::Loop *racing = nullptr) {
  if (const ShadowBuffer *buffer = report.buffer; buffer && buffer->get().site)
    error.attachNote(buffer->get().site->location)
        << "the buffer, of shape [" << ArrayRef(buffer->get().shape)
        << "], comes from here";
  for (const LoopStack::Loop &loop : llvm::reverse(report.loops.getLoops()))
    if (&loop != racing)
      error.attachNote(loop.site->location)
          << "in " << formatIteration(loop, report.loops.getTime())
          << " of this parallel loop";
  return error;
}

Diagnostic AccessReport::describeRace(int64_t cell, const Site &other,
                                      Time when) const {
  const LoopStack::Loop &loop = *loops.findUnordered(when);
  std::string earlier = formatIteration(loop, when);
  Diagnostic error = startError(
      *this,
      llvm::formatv("race: {0} of a parallel loop {1} {2}, which {3} {4}",
                    formatIteration(loop, loops.getTime()), getVerb(site),
                    formatElement(*buffer, cell), earlier, getVerb(other)));
  error.attachNote(other.location)
      << earlier << " " << getVerb(other) << " it here";
  error.attachNote(loop.site->location)
      << "the iterations of this loop may run at once, so none may write an "
         "element that another uses";
  return addContext(*this, std::move(error), &loop);
}

Diagnostic AccessReport::describeBadIndex(ArrayRef<int64_t> indices,
                                          unsigned dim,
                                          const Axis &axis) const {
  std::string legal = axis.lower < axis.upper
                          ? llvm::formatv("has indices from {0} to {1}",
                                          axis.lower, axis.upper - 1)
                                .str()
                          : "has no element";
  Diagnostic error = startError(
      *this,
      llvm::formatv("out-of-bounds {0} of {1}{2} at [{3}]: dimension {4} {5}",
                    getNoun(site), site.view ? "a view of " : "",
                    nameBuffer(buffer), llvm::iterator_range(indices), dim,
                    legal));
  if (site.view)
    error.attachNote(Location(site.view))
        << "the view is taken here, and has only what lies within its source";
  return addContext(*this, std::move(error));
}

Diagnostic AccessReport::describeBadCell(int64_t cell) const {
  Diagnostic error = startError(
      *this, llvm::formatv("out-of-bounds {0} of {1} at offset {2}: it has {3} "
                           "elements",
                           getNoun(site), nameBuffer(buffer), cell,
                           buffer->getCellCount()));
  if (site.view)
    error.attachNote(Location(site.view)) << "this view reaches beyond it";
  return addContext(*this, std::move(error));
}

Diagnostic AccessReport::describeWriteToConstant(int64_t cell) const {
  return addContext(
      *this,
      startError(*this,
                 llvm::formatv("out-of-bounds {0} of {1}: a kernel may "
                               "only read constants and tensor arguments",
                               getNoun(site), formatElement(*buffer, cell))));
}

Diagnostic AccessReport::describeUseAfterFree() const {
  Diagnostic error = startError(
      *this, llvm::formatv("out-of-bounds {0} of {1} that has been freed",
                           getNoun(site), nameBuffer(buffer)));
  error.attachNote(buffer->getFreeSite()->location) << "it is freed here";
  return addContext(*this, std::move(error));
}

Diagnostic AccessReport::describeUnwrittenRead(int64_t cell) const {
  return addContext(
      *this,
      startError(*this, llvm::formatv(
                            "uninitialized {0} of {1}: nothing has written it",
                            getNoun(site), formatElement(*buffer, cell))));
}
