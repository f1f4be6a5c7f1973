rota_add_executable(rota-opt rota-opt.cpp)
