//===- Registration.cpp - Every dialect, transform op and pass ------------===//

#include "rota/Interpreter/Registration.h"

#include "rota/Dialect/RotaDialect.h"
#include "rota/Interpreter/Plugins.h"
#include "rota/TransformOps/BlockOps.h"
#include "rota/TransformOps/BufferOps.h"
#include "rota/TransformOps/Constraints.h"
#include "rota/TransformOps/CubinOps.h"
#include "rota/TransformOps/ExpressionOps.h"
#include "rota/TransformOps/ForallOps.h"
#include "rota/TransformOps/FragmentOps.h"
#include "rota/TransformOps/GroupOps.h"
#include "rota/TransformOps/KernelOps.h"
#include "rota/TransformOps/LayoutOps.h"
#include "rota/TransformOps/LoopOps.h"
#include "rota/TransformOps/MappingOps.h"
#include "rota/TransformOps/NeighborOps.h"
#include "rota/TransformOps/PackOps.h"
#include "rota/TransformOps/RegisterOps.h"
#include "rota/TransformOps/SoftmaxOps.h"
#include "rota/TransformOps/StructureOps.h"
#include "rota/TransformOps/TileOps.h"
#include "rota/TransformOps/TuningOps.h"
#include "rota/TransformOps/VectorOps.h"
#include "rota/Transforms/Passes.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"

#include <mutex>

void rota::registerRota(mlir::DialectRegistry &registry) {
  registerRotaDialect(registry);
  registerBlockOps(registry);
  registerBufferOps(registry);
  registerCubinOps(registry);
  registerExpressionOps(registry);
  registerForallOps(registry);
  registerFragmentOps(registry);
  registerGroupOps(registry);
  registerKernelOps(registry);
  registerLayoutOps(registry);
  registerLoopOps(registry);
  registerMappingOps(registry);
  registerNeighborOps(registry);
  registerPackOps(registry);
  registerRegisterOps(registry);
  registerSoftmaxOps(registry);
  registerStructureOps(registry);
  registerTileOps(registry);
  registerTuningOps(registry);
  registerVectorOps(registry);
  implementConstraints(registry);

  static std::once_flag passesRegistered;
  std::call_once(passesRegistered, registerPasses);
}

void rota::registerEverything(mlir::DialectRegistry &registry) {
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllToLLVMIRTranslations(registry);
  static std::once_flag passesRegistered;
  std::call_once(passesRegistered, mlir::registerAllPasses);

  registerRota(registry);
  for (const Plugin &plugin : getPlugins())
    if (plugin.dialects)
      plugin.dialects->registerDialectRegistryCallbacks(registry);
}
