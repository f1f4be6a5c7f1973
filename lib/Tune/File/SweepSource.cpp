//===- SweepSource.cpp - Diagnostics in a sweep file ----------------------===//

#include "rota/Tune/SweepFile.h"

using namespace rota;
using namespace rota::tuning;

SweepSource::SweepSource(std::unique_ptr<llvm::MemoryBuffer> file) {
  manager.AddNewSourceBuffer(std::move(file), SMLoc());
}

StringRef SweepSource::getPath() const {
  return manager.getMemoryBuffer(1)->getBufferIdentifier();
}

StringRef SweepSource::getText() const {
  return manager.getMemoryBuffer(1)->getBuffer();
}

SMLoc SweepSource::getPlace(int line, int column) const {
  if (line < 0)
    return {};
  SMLoc place = manager.FindLocForLineAndColumn(1, line + 1, column + 1);
  return place.isValid() ? place
                         : SMLoc::getFromPointer(getText().rtrim().end());
}

LogicalResult SweepSource::emitError(SMLoc place, const Twine &message) const {
  manager.PrintMessage(place.isValid() ? place : getPlace(0, 0),
                       llvm::SourceMgr::DK_Error, message);
  return failure();
}

void SweepSource::emitWarning(SMLoc place, const Twine &message) const {
  manager.PrintMessage(place.isValid() ? place : getPlace(0, 0),
                       llvm::SourceMgr::DK_Warning, message);
}
