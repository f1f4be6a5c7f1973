target_sources(RotaInterpreter PRIVATE
  GpuGuards.cpp
  StockGuard.cpp
)
