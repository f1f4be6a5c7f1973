rota_add_library(RotaDeviceTransforms
  AttachCubin.cpp
  Images.cpp
  KernelArguments.cpp
  LaunchLimits.cpp
  LowerDeviceCode.cpp
  LowerGpuOps.cpp
  LowerLaunches.cpp
  MemorySpaces.cpp
  OutlineLaunches.cpp
  PlaceKernelBuffers.cpp
  PointerFacts.cpp
  UseOneStream.cpp

  LINK
  RotaCodeGen
  RotaFinishTransforms
)
