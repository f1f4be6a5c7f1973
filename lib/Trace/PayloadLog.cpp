//===- PayloadLog.cpp - The payload's versions and handles ----------------===//

#include "PayloadLog.h"

#include "rota/Report/HtmlPage.h"
#include "rota/Support/Activity.h"

using namespace rota;
namespace json = llvm::json;

/// Of a larger handle or param, only the size is kept for the rest.
static constexpr size_t kMaxOps = 1000, kMaxParams = 64;
static constexpr size_t kMaxParamBytes = 1000;

void PayloadLog::recordChanges(const ScheduleRun &run) {
  ScopedActivity activity("", 0, 0, "recording the payload");
  run.inspectPayload([&](ModuleOp payload) {
    journal.writeEdit(history.advance(listing.update(payload)));
  });
}

static json::Value describeParam(Attribute param) {
  std::string text;
  llvm::raw_string_ostream os(text);
  AsmState state(param.getContext(),
                 OpPrintingFlags().elideLargeElementsAttrs(kMaxParams));
  param.print(os, state, /*elideType=*/isa<IntegerAttr>(param));
  return toJsonText(text, kMaxParamBytes);
}

json::Object PayloadLog::describe(ArrayRef<transform::MappedValue> contents,
                                  const ScheduleRun &run) const {
  json::Object handle{{"count", contents.size()}};
  // The interpreter rejects a null only after the step has returned it.
  if (contents.empty() || llvm::any_of(contents, std::logical_not()))
    return handle;
  if (isa<Attribute>(contents.front())) {
    handle["params"] = json::Array(
        llvm::map_range(contents.take_front(kMaxParams), [](auto param) {
          return describeParam(cast<Attribute>(param));
        }));
    return handle;
  }

  json::Array lines;
  json::Object hiddenNames;
  for (transform::MappedValue held : contents.take_front(kMaxOps)) {
    auto *op = dyn_cast<Operation *>(held);
    if (auto value = dyn_cast<Value>(held))
      op = isa<OpResult>(value) ? value.getDefiningOp()
                                : value.getParentBlock()->getParentOp();
    std::optional<Listing::Position> found = listing.find(run.getOriginal(op));
    if (!found)
      continue;
    if (!found->hiddenName.empty())
      hiddenNames[std::to_string(lines.size())] = toJsonText(found->hiddenName);
    lines.push_back(history.getNumber(found->line));
  }
  if (!hiddenNames.empty())
    handle["hiddenNames"] = std::move(hiddenNames);
  handle[isa<Value>(contents.front()) ? "values" : "ops"] = std::move(lines);
  return handle;
}

SmallVector<Journal::Constant>
PayloadLog::describe(const HandleContents &handles, const ScheduleRun &run) {
  return llvm::map_to_vector(handles, [&](const auto &contents) {
    return journal.intern(describe(contents, run));
  });
}
