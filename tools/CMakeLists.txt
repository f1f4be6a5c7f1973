add_subdirectory(benchmark/worker)
add_subdirectory(checks)
add_subdirectory(rota)
add_subdirectory(rota-opt)
