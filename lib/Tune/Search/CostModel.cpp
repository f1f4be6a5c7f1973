//===- CostModel.cpp - Predicts how fast a candidate is -------------------===//

#include "CostModel.h"

#include <cmath>
#include <dlfcn.h>
#include <xgboost/c_api.h>

using namespace rota;
using namespace rota::tuning;

static void *getLibrary() {
  static void *library = [] {
    setenv("OMP_NUM_THREADS", "1", /*overwrite=*/1);
    return dlopen(ROTA_XGBOOST_LIBRARY, RTLD_LAZY);
  }();
  return library;
}

#define XGBOOST(function)                                                      \
  reinterpret_cast<decltype(&(function))>(dlsym(getLibrary(), #function))

static llvm::Error getLastError() {
  return llvm::createStringError(Twine("XGBoost failed: ") +
                                 XGBOOST(XGBGetLastError)());
}

/// Trees split on one feature at a time, so they are also given what tile sizes
/// act through: their alignment, and the footprint of each pair.
static void appendFeatures(const Space &space, const Point &point,
                           std::vector<float> &features) {
  constexpr size_t kMaxPaired = 10;
  SmallVector<float> sizes;
  for (unsigned index : space.getReached()) {
    const Dimension &dimension = space.getDimensions()[index];
    if (dimension.size() == 1)
      continue;
    bool isReached = point[index] != Space::kUnreached;
    double number = isReached ? dimension.getNumber(point[index]) : NAN;
    features.push_back(static_cast<float>(number));
    if (!dimension.isNumeric() || dimension.getNumber(0) < 1)
      continue;
    features.push_back(isReached
                           ? static_cast<float>(llvm::countr_zero<uint64_t>(
                                 std::llround(number)))
                           : NAN);
    if (sizes.size() < kMaxPaired)
      sizes.push_back(static_cast<float>(number));
  }
  for (auto [index, size] : llvm::enumerate(sizes))
    for (float other : ArrayRef(sizes).take_front(index))
      features.push_back(size * other);
}

/// Null after an error.
static std::shared_ptr<void> makeMatrix(const Space &space,
                                        ArrayRef<Point> points) {
  std::vector<float> features;
  for (const Point &point : points)
    appendFeatures(space, point, features);
  DMatrixHandle matrix = nullptr;
  if (XGBOOST(XGDMatrixCreateFromMat)(features.data(), points.size(),
                                      features.size() / points.size(), NAN,
                                      &matrix))
    return nullptr;
  return {matrix, XGBOOST(XGDMatrixFree)};
}

llvm::Expected<CostModel> CostModel::train(const Space &space,
                                           ArrayRef<Point> points,
                                           ArrayRef<float> scores,
                                           uint32_t seed) {
  constexpr int kTrees = 40;
  if (!getLibrary())
    return llvm::createStringError(
        "the strategy 'model' needs XGBoost, and " ROTA_XGBOOST_LIBRARY
        " cannot be loaded; install it, or use 'random' or 'grid'");

  std::shared_ptr<void> matrix = makeMatrix(space, points);
  DMatrixHandle data = matrix.get();
  BoosterHandle booster = nullptr;
  if (!data ||
      XGBOOST(XGDMatrixSetFloatInfo)(data, "label", scores.data(),
                                     scores.size()) ||
      XGBOOST(XGBoosterCreate)(&data, 1, &booster))
    return getLastError();
  CostModel model(space, {booster, XGBOOST(XGBoosterFree)});

  const std::pair<const char *, std::string> settings[] = {
      {"verbosity", "0"},
      {"nthread", "1"},
      {"tree_method", "exact"},
      {"max_depth", "4"},
      {"eta", "0.2"},
      {"subsample", "0.8"},
      {"colsample_bynode", "0.5"},
      {"seed", std::to_string(seed)}};
  for (const auto &[name, value] : settings)
    if (XGBOOST(XGBoosterSetParam)(booster, name, value.c_str()))
      return getLastError();
  for (int tree = 0; tree < kTrees; ++tree)
    if (XGBOOST(XGBoosterUpdateOneIter)(booster, tree, data))
      return getLastError();
  return model;
}

llvm::Expected<std::vector<float>>
CostModel::predict(ArrayRef<Point> points) const {
  std::shared_ptr<void> matrix = makeMatrix(*space, points);
  const bst_ulong *shape = nullptr;
  bst_ulong rank = 0;
  const float *scores = nullptr;
  if (!matrix || XGBOOST(XGBoosterPredictFromDMatrix)(
                     booster.get(), matrix.get(),
                     R"({"type": 0, "training": false, "strict_shape": false,)"
                     R"( "iteration_begin": 0, "iteration_end": 0})",
                     &shape, &rank, &scores))
    return getLastError();
  return std::vector<float>(scores, scores + points.size());
}
