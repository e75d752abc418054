# Games that open their own windows. browser/ported.js plays them.
cmake_minimum_required(VERSION 3.18)
project(own_windows C CXX)
find_package(rejoin REQUIRED)

add_executable(glut glut.c)
rejoin_add_page(glut TITLE [[<GLUT> & "co"]] ASSETS shipped@/usr/share/games/glut ARGUMENTS --name [["Ada" </script>\]])

add_executable(sdl sdl.cpp)
rejoin_add_page(sdl)
target_link_options(sdl PRIVATE -sUSE_SDL=1)
