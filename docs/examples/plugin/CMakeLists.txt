cmake_minimum_required(VERSION 3.21)
project(Commute LANGUAGES CXX)

find_package(Rota REQUIRED)
rota_add_plugin(Commute Commute.cpp Commute.td)
