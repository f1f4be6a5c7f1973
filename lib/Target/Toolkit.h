//===- Toolkit.h - Finds the CUDA Toolkit -----------------------*- C++ -*-===//

#ifndef ROTA_TARGET_TOOLKIT_H
#define ROTA_TARGET_TOOLKIT_H

#include "llvm/Support/Error.h"

#include <vector>

namespace rota {

struct Toolkit {
  std::string ptxas;
  /// Empty if the toolkit has none.
  std::string libdevice;
  /// The versions of PTX that ptxas reads, times ten, in rising order.
  std::vector<int64_t> ptxVersions;
};

/// Looks in `CUDA_HOME` if that is set. Else looks on `PATH`, and then among
/// Python's packages. A process looks once.
llvm::Expected<const Toolkit &> findToolkit();

} // namespace rota

#endif // ROTA_TARGET_TOOLKIT_H
