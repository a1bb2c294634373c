# Settings, models and the report's assets are compiled in, so that the binary runs from anywhere.
file(GLOB resources CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/configs/*.toml ${PROJECT_SOURCE_DIR}/configs/models/*.model report/assets/*)
set(RESOURCE_DATA "")
set(RESOURCE_LIST "")
foreach(path IN LISTS resources)
  file(RELATIVE_PATH resource ${PROJECT_SOURCE_DIR} ${path})
  string(REGEX REPLACE "^configs/|^plugin/|assets/" "" resource ${resource})
  string(MAKE_C_IDENTIFIER "blindspot_${resource}" symbol)
  # The hash makes the source change with the file, which ccache and the build tool cannot otherwise see.
  file(SHA1 ${path} hash)
  string(APPEND RESOURCE_DATA "BLINDSPOT_EMBED(${symbol}, \"${path}\", \"${hash}\")\n")
  string(APPEND RESOURCE_LIST "  if (name == \"${resource}\") return std::string_view(${symbol}, ${symbol}_end);\n")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${resources})
configure_file(resources.cpp.in resources.cpp @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/resources.cpp PROPERTIES OBJECT_DEPENDS "${resources}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(blindspot_plugin STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/resources.cpp)
target_link_libraries(blindspot_plugin PUBLIC blindspot_engine_bridge PRIVATE CLI11::CLI11 tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json)
target_compile_definitions(blindspot_plugin PRIVATE BLINDSPOT_VERSION="${PROJECT_VERSION}")

add_executable(blindspot main.cpp)
target_link_libraries(blindspot PRIVATE blindspot_plugin)
