//===- SweepFiles.cpp - Writes what a sweep has found ---------------------===//

#include "SweepFiles.h"

#include "Export.h"
#include "Report.h"
#include "TunedSchedule.h"
#include "rota/Report/HtmlPage.h"
#include "rota/Support/OutputFiles.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace rota;
using namespace rota::tuning;
namespace fs = llvm::sys::fs;

LogicalResult rota::tuning::prepareFolders(const SweepFile &sweep) {
  for (const auto &[path, place] : {sweep.database, sweep.output, sweep.report,
                                    sweep.csv, sweep.json, sweep.bundle}) {
    if (isStream(path))
      continue;
    StringRef folder = llvm::sys::path::parent_path(path);
    if (folder.empty())
      folder = ".";
    std::error_code error = fs::create_directories(folder);
    if (!error)
      error = fs::access(folder + "/.", fs::AccessMode::Write);
    if (error)
      return sweep.source->emitError(place, "cannot write '" + path +
                                                "': " + error.message());
  }
  return success();
}

static llvm::json::Value listFiles(const SweepFile &sweep, bool hasOutput,
                                   bool hasBundle) {
  return llvm::json::Object{
      {"version", 1},
      {"database", toJsonText(sweep.database.value)},
      {"output", hasOutput ? toJsonText(sweep.output.value) : nullptr},
      {"report", toJsonText(sweep.report.value)},
      {"csv", toJsonText(sweep.csv.value)},
      {"json", toJsonText(sweep.json.value)},
      {"bundle", hasBundle ? toJsonText(sweep.bundle.value) : nullptr}};
}

llvm::Error rota::tuning::writeSweepFiles(const Workshop &workshop,
                                          const SweepFile &sweep,
                                          ArrayRef<KernelOutcome> outcomes,
                                          const Bundle &bundle,
                                          bool listsAsJson) {
  std::string json, csv, schedule;
  if (llvm::Error error = exportJson(sweep, outcomes).moveInto(json))
    return error;
  if (llvm::Error error = exportCsv(outcomes).moveInto(csv))
    return error;
  std::string report = renderReport(sweep, json), packed = bundle.encode();
  std::vector<OutputFile> files = {{sweep.report.value, {report}},
                                   {sweep.csv.value, {csv}},
                                   {sweep.json.value, {json}}};

  if (!bundle.kernels.empty())
    files.push_back({sweep.bundle.value, {packed}});
  SmallVector<const KernelOutcome *> winners;
  for (const KernelOutcome &outcome : outcomes)
    if (outcome.winner)
      winners.push_back(&outcome);
  if (!winners.empty()) {
    if (llvm::Error error =
            makeTunedSchedule(workshop, sweep, winners).moveInto(schedule))
      return error;
    files.insert(files.begin(), {sweep.output.value, {schedule}});
  }

  if (llvm::Error error = writeOutputFiles(files))
    return error;
  if (listsAsJson) {
    llvm::outs() << listFiles(sweep, !winners.empty(), !bundle.kernels.empty())
                 << '\n';
    return llvm::Error::success();
  }
  llvm::outs() << "wrote ";
  llvm::interleaveComma(files, llvm::outs(), [](const OutputFile &file) {
    llvm::outs() << file.path;
  });
  llvm::outs() << '\n';
  if (!bundle.kernels.empty())
    llvm::outs() << "for the times, run 'rota-runner measure "
                 << llvm::sys::path::filename(sweep.bundle.value)
                 << " -o results.json' where there is a GPU, and then this "
                    "command with '--import results.json'\n";
  return llvm::Error::success();
}
