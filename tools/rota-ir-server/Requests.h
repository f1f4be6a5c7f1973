//===- Requests.h - What Python may ask of MLIR -----------------*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_IR_SERVER_REQUESTS_H
#define ROTA_TOOLS_ROTA_IR_SERVER_REQUESTS_H

#include "rota/Interpreter/Engine.h"

#include "llvm/Support/JSON.h"

namespace rota {

/// Does what `verb` says with `text`. Every failure has been diagnosed.
FailureOr<llvm::json::Value> answer(Engine &engine, StringRef verb,
                                    StringRef text);

} // namespace rota

#endif // ROTA_TOOLS_ROTA_IR_SERVER_REQUESTS_H
