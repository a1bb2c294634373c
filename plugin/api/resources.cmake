# Settings, models, puzzles and the page are compiled in, so that the binary runs from anywhere.
file(GLOB resources CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/configs/*.toml ${PROJECT_SOURCE_DIR}/configs/models/*.model
  ${PROJECT_SOURCE_DIR}/configs/puzzles/*.csv ${PROJECT_SOURCE_DIR}/docs/opera-game.pgn render/schemas.json
  web/*.html web/*.css web/*.svg)

# The page's modules become one script.
find_program(ESBUILD esbuild REQUIRED)
if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/web/node_modules/cm-chessboard)
  message(FATAL_ERROR "The page's board is missing. Run ./bootstrap build, or: npm ci --prefix plugin/web")
endif()
file(GLOB modules CONFIGURE_DEPENDS web/*.ts web/app/*.ts web/board/*.ts web/study/*.ts web/views/*.ts)
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/web/bundle.js)
set(licence ${CMAKE_CURRENT_BINARY_DIR}/web/licence.js)
file(READ web/node_modules/cm-chessboard/LICENSE terms)
file(CONFIGURE OUTPUT ${licence} CONTENT "/* The board is cm-chessboard.\n\n@terms@*/\n" @ONLY)
add_custom_command(OUTPUT ${bundle} DEPENDS ${modules} ${licence} web/package-lock.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/web COMMENT "Bundling the page"
  COMMAND ${ESBUILD} main.ts --bundle --format=esm --charset=utf8 --log-level=warning --outfile=${bundle}.part
  COMMAND ${CMAKE_COMMAND} -E cat ${licence} ${bundle}.part > ${bundle} VERBATIM)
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
