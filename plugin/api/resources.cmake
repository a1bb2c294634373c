# Settings, models, puzzles and the page are compiled in, so that the binary runs from anywhere.
file(GLOB resources CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/configs/*.toml ${PROJECT_SOURCE_DIR}/configs/models/*.model
  ${PROJECT_SOURCE_DIR}/configs/puzzles/*.csv ${PROJECT_SOURCE_DIR}/docs/opera-game.pgn render/schemas.json
  web/*.html web/*.svg)

# The page's modules become one script, and one style sheet.
find_program(ESBUILD esbuild REQUIRED)
set(terms "")
foreach(package cm-chessboard preact @preact/signals @preact/signals-core chess.js)
  if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/web/node_modules/${package})
    message(FATAL_ERROR "The page lacks ${package}. Run ./bootstrap build, or: npm ci --prefix plugin/web")
  endif()
  file(READ web/node_modules/${package}/LICENSE text)
  string(APPEND terms "======== ${package}\n\n${text}\n")
endforeach()
set(licences ${CMAKE_CURRENT_BINARY_DIR}/web/licences.js)
file(CONFIGURE OUTPUT ${licences} CONTENT "/*\n@terms@*/\n" @ONLY)
file(GLOB_RECURSE modules CONFIGURE_DEPENDS web/api/*.ts web/board/* web/model/* web/styles/* web/views/*)
list(FILTER modules EXCLUDE REGEX "schemas.d.ts$")
set(script ${CMAKE_CURRENT_BINARY_DIR}/web/bundle.js)
set(style ${CMAKE_CURRENT_BINARY_DIR}/web/bundle.css)
set(bundle ${script} ${style})
add_custom_command(OUTPUT ${bundle} DEPENDS web/main.tsx ${modules} ${licences} web/package-lock.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/web COMMENT "Bundling the page"
  COMMAND ${ESBUILD} main.tsx --bundle --format=esm --charset=utf8 --jsx=automatic --jsx-import-source=preact
    --loader:.svg=text --log-level=warning --outfile=${script}.part
  COMMAND ${CMAKE_COMMAND} -E cat ${licences} ${script}.part > ${script}
  COMMAND ${ESBUILD} styles/all.css --bundle --charset=utf8 --log-level=warning --outfile=${style} VERBATIM)
list(APPEND resources ${bundle})

set(RESOURCE_DATA "")
set(RESOURCE_LIST "")
foreach(path IN LISTS resources)
  string(REGEX MATCH "((models|web)/)?[^/]+$" resource ${path})
  string(MAKE_C_IDENTIFIER "blindspot_${resource}" symbol)
  string(APPEND RESOURCE_DATA "BLINDSPOT_EMBED(${symbol}, \"${path}\")\n")
  string(APPEND RESOURCE_LIST "  if (name == \"${resource}\") return std::string_view(${symbol}, ${symbol}_end);\n")
endforeach()
configure_file(api/resources.cpp.in resources.cpp @ONLY)

add_library(blindspot-resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/resources.cpp ${bundle})
target_include_directories(blindspot-resources PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(blindspot-resources PRIVATE BLINDSPOT_VERSION="${PROJECT_VERSION}")
# Only the assembler reads the files, so a compiler cache would not see them change. Link-time optimisation, which some
# distributions turn on, would lose the symbols that the assembly defines.
set_target_properties(blindspot-resources PROPERTIES CXX_COMPILER_LAUNCHER "" UNITY_BUILD OFF)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/resources.cpp PROPERTIES
  OBJECT_DEPENDS "${resources}" COMPILE_OPTIONS -fno-lto)
