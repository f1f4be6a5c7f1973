target_sources(RotaCheck PRIVATE
  HostProbe.cpp
  LoopStack.cpp
  Messages.cpp
  ShadowBuffer.cpp
  SimulatorProbe.cpp
  TrackedKernel.cpp
  Tracker.cpp
  UnwrittenReads.cpp
)
target_link_libraries(RotaCheck PUBLIC RotaTrackingTransforms)
