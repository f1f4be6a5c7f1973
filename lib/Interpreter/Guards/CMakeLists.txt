target_sources(RotaInterpreter PRIVATE
  GpuGuards.cpp
  StockGuard.cpp
  Witness/Buffers.cpp
  Witness/Scenario.cpp
  Witness/Visits.cpp
)
