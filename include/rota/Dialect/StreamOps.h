//===- StreamOps.h - Writes that bypass the caches --------------*- C++ -*-===//

#ifndef ROTA_DIALECT_STREAMOPS_H
#define ROTA_DIALECT_STREAMOPS_H

#include "rota/Dialect/RotaDialect.h"

#define GET_OP_CLASSES
#include "rota/Dialect/StreamOps.h.inc"

#endif // ROTA_DIALECT_STREAMOPS_H
