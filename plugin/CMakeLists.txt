# Settings, models, puzzles and the report's assets are compiled in, so that the binary runs from anywhere.
file(GLOB resources CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/configs/*.toml ${PROJECT_SOURCE_DIR}/configs/models/*.model
  ${PROJECT_SOURCE_DIR}/configs/puzzles/*.csv ${PROJECT_SOURCE_DIR}/docs/opera-game.pgn web/*.html web/*.css web/*.svg)

# The page's modules become one script. That is done while configuring, like the hashes below, and so again whenever
# a module changes.
find_program(ESBUILD esbuild REQUIRED)
if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/web/node_modules/cm-chessboard)
  message(FATAL_ERROR "The page's board is missing. Run ./bootstrap build, or: npm ci --prefix plugin/web")
endif()
file(GLOB modules CONFIGURE_DEPENDS web/*.ts web/app/*.ts web/board/*.ts web/study/*.ts web/views/*.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${resources} ${modules})
execute_process(COMMAND ${ESBUILD} main.ts --bundle --format=esm --charset=utf8
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/web OUTPUT_VARIABLE script COMMAND_ERROR_IS_FATAL ANY)
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/web/bundle.js)
file(READ web/node_modules/cm-chessboard/LICENSE licence)
file(CONFIGURE OUTPUT ${bundle} CONTENT "/* The board is cm-chessboard.\n\n@licence@*/\n@script@" @ONLY)
list(APPEND resources ${bundle})

set(RESOURCE_DATA "")
set(RESOURCE_LIST "")
foreach(path IN LISTS resources)
  string(REGEX MATCH "((models|web)/)?[^/]+$" resource ${path})
  string(MAKE_C_IDENTIFIER "blindspot_${resource}" symbol)
  # The hash makes the source change with the file, which ccache and the build tool cannot otherwise see.
  file(SHA1 ${path} hash)
  string(APPEND RESOURCE_DATA "BLINDSPOT_EMBED(${symbol}, \"${path}\", \"${hash}\")\n")
  string(APPEND RESOURCE_LIST "  if (name == \"${resource}\") return std::string_view(${symbol}, ${symbol}_end);\n")
endforeach()
configure_file(api/resources.cpp.in resources.cpp @ONLY)
# Link-time optimisation, which some distributions turn on, would lose the symbols that its assembly defines.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/resources.cpp PROPERTIES
  OBJECT_DEPENDS "${resources}" COMPILE_OPTIONS -fno-lto)

blindspot_layer(api USES pool study LIBRARIES tomlplusplus::tomlplusplus CURL::libcurl ${json})
target_sources(blindspot_api PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/resources.cpp)
blindspot_layer(render USES api LIBRARIES ${json})
blindspot_layer(uci USES render PRIVATE)
blindspot_layer(server USES render PRIVATE LIBRARIES httplib::httplib SQLite::SQLite3 ${json})
set_source_files_properties(server/serve.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # it brings in Windows' macros
blindspot_layer(cli USES render PRIVATE LIBRARIES CLI11::CLI11 ${json})
set_source_files_properties(uci/session.cpp cli/program.cpp cli/self_description.cpp api/sources/sites/site_client.cpp
  PROPERTIES COMPILE_DEFINITIONS BLINDSPOT_VERSION="${PROJECT_VERSION}")

add_executable(blindspot main.cpp ${windows_resources})
target_link_libraries(blindspot PRIVATE blindspot_cli blindspot_server blindspot_uci)
if(BLINDSPOT_LAB)
  blindspot_layer(lab USES cli training PRIVATE LIBRARIES tomlplusplus::tomlplusplus ${json})
  target_link_libraries(blindspot PRIVATE blindspot_lab)
  target_compile_definitions(blindspot PRIVATE BLINDSPOT_LAB)
endif()
