cmake_minimum_required(VERSION 3.20)
project(brokers LANGUAGES CXX)

add_subdirectory(../.. tiekit)
add_executable(brokers brokers.cpp)
target_link_libraries(brokers PRIVATE tiekit::core)
