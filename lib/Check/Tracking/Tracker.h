//===- Tracker.h - Judges the events of one run -----------------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_TRACKING_TRACKER_H
#define ROTA_LIB_CHECK_TRACKING_TRACKER_H

#include "Messages.h"

#include <deque>

namespace rota::tracking {

class Tracker {
public:
  /// Leaves what it finds in `observation`. Origins from `firstTemporary` on
  /// are its own to give.
  Tracker(std::deque<Site> &sites, const Filling &filling,
          Origin firstTemporary, Observation &observation);
  /// Gives global variables back their values, so that runs can be repeated.
  ~Tracker();

  /// Fills the buffer, if nothing has written it.
  void addBuffer(ShadowBuffer::Description description);

  /// Takes the operands that the kernel passes. Returns false after a fault.
  bool handle(Site &site, const int64_t *passed);

private:
  /// A write that races with another, unless it stores the same value.
  struct Rewrite {
    const Site *site;
    const ShadowBuffer *buffer;
    ShadowBuffer::Conflict conflict;
    SmallString<8> oldBytes;
  };

  bool fail(Diagnostic error);
  bool failForRace(const Site &site, const ShadowBuffer &buffer,
                   ShadowBuffer::Conflict conflict);
  bool settleRewrites();
  void grant(int64_t elements);
  void startIteration(Site &site);

  ShadowBuffer *findBuffer(int64_t address);
  void handleBuffer(const Site &site, ArrayRef<int64_t> operands);
  bool handleFree(const Site &site, int64_t base);
  bool handleAccess(Site &site, const AccessOperands &access,
                    MutableArrayRef<Axis> axes);
  bool accessBox(Site &site, ShadowBuffer *buffer, const AccessOperands &access,
                 ArrayRef<Axis> axes);
  bool accessCells(const Site &site, ShadowBuffer &buffer, int64_t begin,
                   int64_t end);

  std::deque<Site> &sites;
  const Filling &filling;
  Origin firstTemporary;
  Observation &observation;

  LoopStack loops;
  /// By their bases. A freed one stays until its memory is used again.
  std::map<int64_t, ShadowBuffer> buffers;
  std::vector<std::pair<char *, std::string>> globals;
  std::vector<Rewrite> rewrites;
  int64_t largestBuffer = 0;
  /// How many iterations have started, by the id of their site.
  std::vector<uint64_t> iterationCounts;
};

} // namespace rota::tracking

#endif // ROTA_LIB_CHECK_TRACKING_TRACKER_H
