//===- Trace.cpp - A page of what each step did ---------------------------===//

#include "rota/Trace/Trace.h"

#include "Recorder.h"
#include "rota/Report/HtmlPage.h"
#include "rota/Support/ChildProcess.h"
#include "rota/Support/IsolatedTask.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace rota;
using Ending = IsolatedTask::Ending;

static constexpr uint8_t kBody[] = {
#include "Trace.html.inc"
};
static constexpr uint8_t kStyle[] = {
#include "Trace.css.inc"
};
static constexpr uint8_t kScript[] = {
#include "Trace.js.inc"
};

static constexpr int kDataVersion = 1;
static constexpr size_t kMaxLogBytes = 8000;

static void writeJournal(llvm::json::OStream &json, StringRef journal) {
  // A crash may have cut the last line short.
  journal = journal.take_front(journal.rfind('\n') + 1);
  json.attributeArray("journal", [&] {
    for (StringRef event : llvm::split(journal, '\n'))
      if (!event.empty())
        json.rawValue(event);
  });
}

static std::string renderPage(const TraceRequest &request, const Places &places,
                              const IsolatedTask::Outcome &outcome) {
  std::string data;
  llvm::raw_string_ostream os(data);
  llvm::json::OStream json(os);
  json.object([&] {
    json.attribute("version", kDataVersion);
    json.attribute("payload", toJsonText(request.payloadName));
    json.attribute("target", toJsonText(request.targetName));
    json.attribute("hasFailed", outcome.ending != Ending::Succeeded);
    json.attribute("obituary", toJsonText(outcome.obituary, kMaxLogBytes));
    // Some failures are no diagnostics, but only text on standard error.
    if (outcome.ending == Ending::Failed)
      json.attribute(
          "log",
          toJsonText(StringRef(outcome.diagnostics).take_back(kMaxLogBytes)));
    places.write(json, request.files);
    writeJournal(json, outcome.answer);
  });

  std::string title =
      (llvm::sys::path::filename(request.payloadName) + " · rota trace").str();
  return HtmlPage{llvm::toStringRef(ArrayRef(kBody)),
                  llvm::toStringRef(ArrayRef(kStyle)),
                  llvm::toStringRef(ArrayRef(kScript)), title, data}
      .render();
}

llvm::Expected<Trace> rota::traceSchedule(const TraceRequest &request) {
  Places places(request.schedule);
  llvm::Expected<IsolatedTask> task = IsolatedTask::start(
      [&](raw_ostream &journal) {
        Recorder recorder(request.schedule.getModule().getContext(), places,
                          journal);
        return request.apply(recorder);
      },
      {.capturesDiagnostics = true, .endsAloneAtLimits = true});
  if (!task)
    return task.takeError();

  IsolatedTask::Outcome outcome = task->wait();
  llvm::errs() << outcome.diagnostics << outcome.obituary;
  if (outcome.ending == Ending::Crashed)
    requestReproducer();
  return Trace{renderPage(request, places, outcome),
               success(outcome.ending == Ending::Succeeded)};
}
