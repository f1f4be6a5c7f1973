//===- Replay.cpp - Searches a measured space again -----------------------===//
//
// Usage: rota-bench-replay REPORT.json STRATEGY TRIALS SEEDS
//
// The report is that of a sweep which has tried every point of its first
// kernel's grid. For each seed, prints the least time that the strategy finds.
//
//===----------------------------------------------------------------------===//

#include "rota/Tune/Search.h"

#include "llvm/Support/MemoryBuffer.h"

using namespace rota;
using namespace rota::tuning;
namespace json = llvm::json;

namespace {
struct MeasuredSpace {
  explicit MeasuredSpace(const json::Object &kernel);

  llvm::Expected<double> search(Strategy strategy, size_t trials,
                                uint64_t seed) const;

  std::vector<Dimension> dimensions;
  std::vector<Trial> trials;
};
} // namespace

MeasuredSpace::MeasuredSpace(const json::Object &kernel) {
  std::map<std::string, std::set<std::string>> options;
  for (const json::Value &entry : *kernel.getArray("trials")) {
    const json::Object &fields = *entry.getAsObject();
    Trial &trial = trials.emplace_back();
    trial.isDefault = fields.getBoolean("default") == true;
    trial.seconds = fields.getNumber("seconds");
    for (const json::Value &knob : *kernel.getArray("knobs")) {
      std::string name(knob.getAsObject()->getString("name").value_or(""));
      std::string value(
          fields.getObject("knobs")->getString(name).value_or(""));
      trial.knobs.push_back({name, value});
      if (!trial.isDefault)
        options[name].insert(value);
    }
  }
  for (const auto &[name, values] : options)
    dimensions.emplace_back(name, std::vector(values.begin(), values.end()));
}

llvm::Expected<double> MeasuredSpace::search(Strategy strategy, size_t budget,
                                             uint64_t seed) const {
  Space space(dimensions, /*constraints=*/{});
  std::unique_ptr<Search> search = Search::create(strategy, space, seed);
  std::map<Point, std::optional<double>> times;
  for (const Trial &trial : trials) {
    space.noteReached(trial.knobs);
    if (std::optional<Point> point = space.locate(trial))
      times[*point] = trial.seconds;
  }

  double best = INFINITY;
  while (budget > 0) {
    llvm::Expected<std::vector<Point>> points =
        search->propose(std::min(budget, Search::kLeastBatch));
    if (!points)
      return points.takeError();
    if (points->empty())
      break;
    for (const Point &point : *points) {
      space.markTried(point);
      search->learn(point, times[point]);
      best = std::min(best, times[point].value_or(INFINITY));
    }
    budget -= points->size();
  }
  return best;
}

int main(int argc, char **argv) {
  llvm::ExitOnError require("error: ");
  size_t trials = 0, seeds = 0;
  if (argc != 5 || StringRef(argv[3]).getAsInteger(10, trials) ||
      StringRef(argv[4]).getAsInteger(10, seeds))
    require(llvm::createStringError(
        "expected REPORT.json model|random TRIALS SEEDS"));
  auto file = require(errorOrToExpected(llvm::MemoryBuffer::getFile(argv[1])));
  json::Value report = require(json::parse(file->getBuffer()));
  MeasuredSpace space(
      *report.getAsObject()->getArray("kernels")->front().getAsObject());

  Strategy strategy = argv[2] == getStrategyName(Strategy::Model)
                          ? Strategy::Model
                          : Strategy::Random;
  for (uint64_t seed = 0; seed < seeds; ++seed)
    llvm::outs() << require(space.search(strategy, trials, seed)) << '\n';
}
