//===- Python.h - Finds the user's Python -----------------------*- C++ -*-===//

#ifndef ROTA_SUPPORT_PYTHON_H
#define ROTA_SUPPORT_PYTHON_H

#include "llvm/Support/Error.h"

namespace rota {

/// The interpreter that `ROTA_PYTHON` names, else `python3` on `PATH`.
llvm::Expected<std::string> findPython();

} // namespace rota

#endif // ROTA_SUPPORT_PYTHON_H
