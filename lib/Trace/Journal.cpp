//===- Journal.cpp - What a run did, as it happens ------------------------===//

#include "Journal.h"

#include "llvm/Support/FormatVariadic.h"

using namespace rota;
using llvm::json::Array;

static constexpr unsigned kMaxSteps = 100'000;
static constexpr uint64_t kMaxBytes = 64 << 20;

void Journal::write(const llvm::json::Value &event) { os << event << '\n'; }

Journal::Constant Journal::intern(const llvm::json::Value &value) {
  auto [entry, isNew] = constants.try_emplace(llvm::formatv("{0}", value).str(),
                                              constants.size());
  if (isNew)
    os << "[\"constant\"," << entry->getKey() << "]\n";
  return entry->second;
}

void Journal::writeEdit(const LineHistory::Edit &edit) {
  if (edit.removed.empty() && edit.insertions.empty())
    return;
  Array insertions;
  for (const LineHistory::Insertion &insertion : edit.insertions)
    insertions.push_back(Array{insertion.after, Array(insertion.texts)});
  write(Array{"edit", Array(edit.removed), std::move(insertions)});
}

unsigned Journal::beginStep(unsigned place, ArrayRef<Constant> operands) {
  write(Array{"begin", place, Array(operands)});
  // If the step crashes, the page must know that it began.
  os.flush();
  return numSteps++;
}

void Journal::endStep(StringRef outcome, std::chrono::nanoseconds time,
                      ArrayRef<Constant> results) {
  write(Array{"end", outcome, time.count(), Array(results)});
  os.flush();
}

void Journal::writeMessage(unsigned step, Constant message) {
  write(Array{"message", step, message});
  os.flush();
}

void Journal::writeGap() { write(Array{"gap"}); }

bool Journal::isFull() const {
  return numSteps >= kMaxSteps || os.tell() >= kMaxBytes;
}
