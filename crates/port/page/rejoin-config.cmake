# find_package(rejoin), for Emscripten. It gives one command, which docs/port-web.md explains:
#
#   rejoin_add_page(TARGET [TITLE text] [ASSETS folder[@/place]...] [ARGUMENTS word...])
#
# SPDX-License-Identifier: MIT OR Apache-2.0

if(NOT EMSCRIPTEN)
  set(rejoin_FOUND FALSE)
  set(rejoin_NOT_FOUND_MESSAGE "This build of rejoin is for web pages: configure with `emcmake cmake`.")
  return()
endif()

# Without this, a project of C++ alone would pass over the sources that a page adds to it.
enable_language(C)

get_filename_component(_rejoin "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(REJOIN_ADAPTER_DIR "${_rejoin}/share/rejoin/adapter")
set_property(GLOBAL PROPERTY REJOIN_PAGE_DIR "${_rejoin}/share/rejoin/page")

# A page has no shared libraries, so both names mean the static one. Rust's standard library throws
# WebAssembly's own exceptions, and all of a program must agree on their kind.
foreach(_name port port_static)
  if(NOT TARGET rejoin::${_name})
    add_library(rejoin::${_name} STATIC IMPORTED)
    set_target_properties(rejoin::${_name} PROPERTIES
      IMPORTED_LOCATION "${_rejoin}/lib/librejoin_port.a"
      INTERFACE_INCLUDE_DIRECTORIES "${_rejoin}/include/rejoin/port"
      INTERFACE_COMPILE_OPTIONS -fwasm-exceptions
      INTERFACE_LINK_OPTIONS -fwasm-exceptions)
  endif()
endforeach()

function(rejoin_add_page target)
  cmake_parse_arguments(PARSE_ARGV 1 page "" TITLE "ASSETS;ARGUMENTS")
  if(DEFINED page_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "rejoin_add_page takes TITLE, ASSETS and ARGUMENTS, and not: ${page_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT DEFINED page_TITLE)
    set(page_TITLE ${target})
  endif()
  get_property(kit GLOBAL PROPERTY REJOIN_PAGE_DIR)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}-page")

  set_target_properties(${target} PROPERTIES OUTPUT_NAME game SUFFIX .js RUNTIME_OUTPUT_DIRECTORY "${folder}")
  _rejoin_link(${target} "${kit}/link")
  _rejoin_pack(${target} ${page_ASSETS})
  _rejoin_write_shell(${target} "${kit}/shell" "${folder}" "${page_TITLE}" "${page_ASSETS}" "${page_ARGUMENTS}")
endfunction()

function(_rejoin_link target sources)
  # The hooks are a target of their own, since the game's compile options may not suit them.
  if(NOT TARGET rejoin_page_hooks)
    add_library(rejoin_page_hooks OBJECT "${sources}/waiting.c" "${sources}/windows.c")
    set_target_properties(rejoin_page_hooks PROPERTIES COMPILE_OPTIONS "" C_STANDARD 11 LINK_LIBRARIES rejoin::port)
  endif()
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:rejoin_page_hooks>)
  # target_link_libraries would clash with one or the other way in which the game may call it.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES rejoin::port)
  foreach(name exit emscripten_thread_sleep glutCreateWindow glutMainLoop glutSwapBuffers SDL_Delay SDL_PollEvent
      SDL_SetVideoMode SDL_GL_CreateContext SDL_GL_GetProcAddress SDL_GL_SwapBuffers SDL_GL_SwapWindow)
    target_link_options(${target} PRIVATE -Wl,--wrap=${name})
  endforeach()

  # JSPI pauses main. Asyncify, the older way, does not go with this kind of exceptions.
  # These come before the game's own options, which can so override them.
  target_link_options(${target} BEFORE PRIVATE
    "--js-library=${sources}/library.js" -sJSPI -Wno-experimental
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS
    -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH -sFORCE_FILESYSTEM -sEXIT_RUNTIME
    -sENVIRONMENT=web -sMODULARIZE -sEXPORT_ES6 -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=callMain,ENV,FS)

  # conda-forge pairs Emscripten 4 with a Binaryen that is too old for it, and -O1 is the most that needs none.
  execute_process(COMMAND "${EMSCRIPTEN_ROOT_PATH}/em-config" BINARYEN_ROOT OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE)
  execute_process(COMMAND "${binaryen}/bin/wasm-opt" --enable-bulk-memory-opt --version RESULT_VARIABLE is_old OUTPUT_QUIET ERROR_QUIET)
  if(is_old)
    target_link_options(${target} PRIVATE $<$<CONFIG:Release,RelWithDebInfo,MinSizeRel>:-O1>)
  endif()
endfunction()

function(_rejoin_pack target)
  foreach(asset IN LISTS ARGN)
    set(place /game)
    if(asset MATCHES "^(.+)@(/[^@]*)$")
      set(asset "${CMAKE_MATCH_1}")
      set(place "${CMAKE_MATCH_2}")
    endif()
    get_filename_component(asset "${asset}" ABSOLUTE)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${asset}/*")
    if(NOT files)
      message(FATAL_ERROR "rejoin_add_page: ${asset} is not a folder with files in it. ASSETS takes FOLDER or FOLDER@/PLACE.")
    endif()
    string(REPLACE @ @@ asset "${asset}")
    target_link_options(${target} PRIVATE "--preload-file=${asset}@${place}")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${files})
  endforeach()
endfunction()

function(_rejoin_write_shell target shell folder title assets arguments)
  string(REPLACE & "&amp;" title "${title}")
  string(REPLACE < "&lt;" title "${title}")
  string(REPLACE \" "&quot;" title "${title}")

  set(files [["game.wasm"]])
  if(assets)
    string(APPEND files [[, "game.data"]])
  endif()
  list(TRANSFORM arguments REPLACE [[(["\])]] [[\\\1]])
  list(TRANSFORM arguments REPLACE < [[\\u003c]])
  list(TRANSFORM arguments REPLACE "^(.+)$" [["\1"]])
  list(JOIN arguments ", " arguments)
  set(launch "{ \"name\": \"${target}\", \"files\": [${files}], \"arguments\": [${arguments}] }")

  file(COPY "${shell}/" DESTINATION "${folder}" PATTERN index.html EXCLUDE)
  configure_file("${shell}/index.html" "${folder}/index.html" @ONLY)
endfunction()
