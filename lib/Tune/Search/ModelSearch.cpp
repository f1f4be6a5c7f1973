//===- ModelSearch.cpp - A search that learns as it goes ------------------===//
//
// After a few random trials, each batch trains cost models on what is known and
// climbs them: from the best trials and from random points, it keeps moving to
// neighbours that the model rates higher. A model only knows what it has seen,
// so each batch also has a neighbour of the best trial, and a random point.
//
//===----------------------------------------------------------------------===//

#include "ModelSearch.h"

#include "CostModel.h"
#include "rota/Support/IsolatedTask.h"

#include <cmath>
#include <set>

using namespace rota;
using namespace rota::tuning;

namespace {
struct Observation {
  Point point;
  /// Infinite for a failure.
  double seconds;
};

class ModelSearch : public Search {
public:
  ModelSearch(const Space &space, uint64_t seed) : Search(space, seed) {}

  void startFrom(const Point &point) override { start = point; }
  void learn(const Point &point, std::optional<double> seconds) override;

private:
  llvm::Error fill(Batch &batch) override;
  /// Runs `climb` for some models in a fork, and offers what they find.
  llvm::Error fillFromModels(Batch &batch, size_t count);
  /// Untried points, with those first that a new model rates highest.
  llvm::Expected<std::vector<Point>> climb();

  Point drawNear(Point point);
  Point drawFar();
  void offerOne(Batch &batch, function_ref<Point()> draw);

  std::optional<Point> start;
  /// The fastest first.
  std::vector<Observation> observations;
};
} // namespace

void ModelSearch::learn(const Point &point, std::optional<double> seconds) {
  // This bounds the time of a batch, and the memory of a long sweep.
  constexpr size_t kMaxKept = 512;
  Observation observation{point, seconds.value_or(INFINITY)};
  auto isFaster = [](const Observation &left, const Observation &right) {
    return left.seconds < right.seconds;
  };
  observations.insert(llvm::upper_bound(observations, observation, isFaster),
                      observation);
  if (observations.size() > kMaxKept)
    observations.erase(
        observations.end() - 1 -
        static_cast<ptrdiff_t>(dice.drawBelow(kMaxKept * 3 / 4)));
}

Point ModelSearch::drawNear(Point point) {
  ArrayRef<Dimension> dimensions = space.getDimensions();
  for (auto [dimension, option] : llvm::zip_equal(dimensions, point))
    if (option == Space::kUnreached)
      option = dimension.draw(dice);
  do {
    unsigned index =
        space.getReached()[dice.drawBelow(space.getReached().size())];
    point[index] = dimensions[index].drawNear(point[index], dice);
  } while (dice.flip(0.4));
  return point;
}

/// In a vast space nearly every point is absurd, so only some knobs are drawn.
Point ModelSearch::drawFar() {
  constexpr double kVast = 1e6, kRedrawn = 0.3;
  Point point = space.draw(dice);
  if (!start || space.countPoints() < kVast)
    return point;
  bool hasBest =
      !observations.empty() && std::isfinite(observations[0].seconds);
  Point anchor =
      drawNear(hasBest && dice.flip(0.5) ? observations[0].point : *start);
  for (auto [option, kept] : llvm::zip_equal(point, anchor))
    if (!dice.flip(kRedrawn))
      option = kept;
  return point;
}

void ModelSearch::offerOne(Batch &batch, function_ref<Point()> draw) {
  constexpr unsigned kMaxDraws = 200;
  for (unsigned draws = 0; draws < kMaxDraws && !batch.isFull(); ++draws)
    if (batch.offer(draw()))
      return;
}

llvm::Expected<std::vector<Point>> ModelSearch::climb() {
  constexpr size_t kElite = 8, kScattered = 200, kRounds = 4, kClimbers = 32,
                   kMoves = 10;
  std::vector<Point> known;
  std::vector<float> scores;
  for (const auto &[point, seconds] : observations) {
    known.push_back(point);
    // The power spends the model's precision on the points that are nearly
    // best.
    scores.push_back(
        static_cast<float>(std::pow(observations[0].seconds / seconds, 3)));
  }
  llvm::Expected<CostModel> model =
      CostModel::train(space, known, scores, dice.drawBelow(INT32_MAX));
  if (!model)
    return model.takeError();

  std::set<Point> seen;
  std::vector<Point> fresh;
  auto consider = [&](Point point) {
    if (!space.findBar(point) && seen.insert(point).second)
      fresh.push_back(std::move(point));
  };
  for (size_t draws = 0; draws < kScattered; ++draws) {
    consider(drawFar());
    consider(drawNear(known[draws % std::min(kElite, known.size())]));
  }

  std::vector<std::pair<float, Point>> rated;
  for (size_t round = 0; round < kRounds && !fresh.empty(); ++round) {
    llvm::Expected<std::vector<float>> predicted = model->predict(fresh);
    if (!predicted)
      return predicted.takeError();
    for (auto [score, point] : llvm::zip_equal(*predicted, fresh))
      rated.emplace_back(-score, point);
    llvm::sort(rated);
    rated.resize(std::min(rated.size(), kClimbers));
    fresh.clear();
    for (const Point &climber : llvm::make_second_range(rated))
      for (size_t moves = 0; moves < kMoves; ++moves)
        consider(drawNear(climber));
  }
  auto points = llvm::make_second_range(rated);
  return std::vector<Point>(points.begin(), points.end());
}

llvm::Error ModelSearch::fillFromModels(Batch &batch, size_t count) {
  // Models that saw different parts of the data disagree where little is known,
  // so giving each a share of the batch explores just there.
  constexpr size_t kModels = 3;
  size_t roomAfter = batch.getRoom() - count;
  auto work = [&](raw_ostream &answer) {
    for (size_t models = kModels; models > 0 && batch.getRoom() > roomAfter;
         --models) {
      llvm::Expected<std::vector<Point>> points = climb();
      if (!points) {
        llvm::errs() << toString(points.takeError());
        return failure();
      }
      size_t share = llvm::divideCeil(batch.getRoom() - roomAfter, models);
      for (const Point &point : *points)
        if (share > 0 && batch.offer(point)) {
          answer.write(reinterpret_cast<const char *>(point.data()),
                       point.size_in_bytes());
          --share;
        }
    }
    return success();
  };
  llvm::Expected<IsolatedTask> task =
      IsolatedTask::start(work, {.capturesDiagnostics = true});
  if (!task)
    return task.takeError();
  IsolatedTask::Outcome outcome = task->wait();
  if (outcome.ending != IsolatedTask::Ending::Succeeded)
    return llvm::createStringError(outcome.diagnostics + outcome.obituary);

  // The fork's draws did not move these dice on.
  dice = Dice(dice.drawBelow(UINT64_MAX));
  Point point(space.getDimensions().size());
  for (StringRef bytes = outcome.answer; !bytes.empty();
       bytes = bytes.drop_front(point.size_in_bytes())) {
    std::memcpy(point.data(), bytes.data(), point.size_in_bytes());
    batch.offer(point);
  }
  return llvm::Error::success();
}

llvm::Error ModelSearch::fill(Batch &batch) {
  constexpr size_t kLeastToLearnFrom = 16, kShare = 8;
  if (space.countPoints() == 1)
    return llvm::Error::success();

  if (observations.size() >= kLeastToLearnFrom &&
      std::isfinite(observations[0].seconds)) {
    size_t unguided = batch.getRoom() / kShare;
    for (size_t count = 0; count < unguided; ++count)
      offerOne(batch, [&] { return drawNear(observations[0].point); });
    if (llvm::Error error = fillFromModels(batch, batch.getRoom() - unguided))
      return error;
  }
  for (size_t room = batch.getRoom(); room > 0; --room)
    offerOne(batch, [&] { return drawFar(); });
  return llvm::Error::success();
}

std::unique_ptr<Search> rota::tuning::createModelSearch(const Space &space,
                                                        uint64_t seed) {
  return std::make_unique<ModelSearch>(space, seed);
}
