rota_add_library(RotaTensorCoreTransforms
  AlignedRows.cpp
  ApproximateMath.cpp
  CopyPipeline.cpp
  DirectStores.cpp
  Distribute.cpp
  Factors.cpp
  LaunchCode.cpp
  Multiply.cpp
  MultiplyAdds.cpp
  PlanFragments.cpp
  ThreadCode.cpp
  TileCopies.cpp
  TileWork.cpp
  TmaPipeline.cpp
  TmaRing.cpp
  TmaStores.cpp
  Windows.cpp

  LINK
  RotaGPUTransforms
  RotaStructuredTransforms
)
set_target_properties(RotaTensorCoreTransforms PROPERTIES UNITY_BUILD_BATCH_SIZE 9)
