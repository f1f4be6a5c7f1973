//===- CostModel.h - Predicts how fast a candidate is -----------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_SEARCH_COSTMODEL_H
#define ROTA_LIB_TUNE_SEARCH_COSTMODEL_H

#include "rota/Tune/Space.h"

namespace rota::tuning {

/// Boosted trees over the knobs' values.
///
/// This loads XGBoost, and with it an OpenMP runtime, which would then ignore a
/// later choice of threads. So use it only in a process that runs no kernel.
class CostModel {
public:
  /// Fits a model to `scores`, of which higher ones are better. Models with
  /// different seeds see different parts of the data.
  static llvm::Expected<CostModel> train(const Space &space,
                                         ArrayRef<Point> points,
                                         ArrayRef<float> scores, uint32_t seed);

  llvm::Expected<std::vector<float>> predict(ArrayRef<Point> points) const;

private:
  CostModel(const Space &space, std::shared_ptr<void> booster)
      : space(&space), booster(std::move(booster)) {}

  const Space *space;
  std::shared_ptr<void> booster;
};

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_SEARCH_COSTMODEL_H
