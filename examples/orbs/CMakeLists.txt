cmake_minimum_required(VERSION 3.16)
project(orbs C CXX)
find_package(rejoin REQUIRED)

add_executable(orbs main.c draw.c storage.c score.cpp ${REJOIN_ADAPTER_DIR}/wrap_files.c)
target_link_libraries(orbs rejoin::bv2_static)
target_link_options(orbs PRIVATE -Wl,@${REJOIN_ADAPTER_DIR}/wrap_files.args)
