//===- ModelSearch.h - A search that learns as it goes ----------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_SEARCH_MODELSEARCH_H
#define ROTA_LIB_TUNE_SEARCH_MODELSEARCH_H

#include "rota/Tune/Search.h"

namespace rota::tuning {

std::unique_ptr<Search> createModelSearch(const Space &space, uint64_t seed);

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_SEARCH_MODELSEARCH_H
