add_subdirectory(checks)
add_subdirectory(rota-opt)
