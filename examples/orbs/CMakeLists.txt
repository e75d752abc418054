cmake_minimum_required(VERSION 3.18)
project(orbs C)
find_package(rejoin REQUIRED)

add_executable(orbs main.c draw.c storage.c ${REJOIN_ADAPTER_DIR}/wrap_files.c)
target_link_libraries(orbs rejoin::port_static)
target_link_options(orbs PRIVATE -Wl,@${REJOIN_ADAPTER_DIR}/wrap_files.args)

if(EMSCRIPTEN)
  rejoin_add_page(orbs TITLE Orbs ASSETS assets)
endif()
