# Settings, models and the report's assets are compiled in, so that the binary runs from anywhere.
file(GLOB resources CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/configs/*.toml ${PROJECT_SOURCE_DIR}/configs/models/*.model web/*)
set(RESOURCE_DATA "")
set(RESOURCE_LIST "")
foreach(path IN LISTS resources)
  file(RELATIVE_PATH resource ${PROJECT_SOURCE_DIR} ${path})
  string(REGEX REPLACE "^configs/|^plugin/" "" resource ${resource})
  string(MAKE_C_IDENTIFIER "blindspot_${resource}" symbol)
  # The hash makes the source change with the file, which ccache and the build tool cannot otherwise see.
  file(SHA1 ${path} hash)
  string(APPEND RESOURCE_DATA "BLINDSPOT_EMBED(${symbol}, \"${path}\", \"${hash}\")\n")
  string(APPEND RESOURCE_LIST "  if (name == \"${resource}\") return std::string_view(${symbol}, ${symbol}_end);\n")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${resources})
configure_file(api/resources.cpp.in resources.cpp @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/resources.cpp PROPERTIES OBJECT_DEPENDS "${resources}")

blindspot_layer(api USES pool study LIBRARIES tomlplusplus::tomlplusplus)
target_sources(blindspot_api PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/resources.cpp)
blindspot_layer(render USES api LIBRARIES ${json})
blindspot_layer(uci USES render PRIVATE)
blindspot_layer(cli USES render PRIVATE LIBRARIES CLI11::CLI11 ${json})
set_source_files_properties(uci/session.cpp cli/program.cpp cli/self_description.cpp PROPERTIES
  COMPILE_DEFINITIONS BLINDSPOT_VERSION="${PROJECT_VERSION}")

add_executable(blindspot main.cpp)
target_link_libraries(blindspot PRIVATE blindspot_cli blindspot_uci)
if(BLINDSPOT_LAB)
  blindspot_layer(lab USES cli training PRIVATE LIBRARIES tomlplusplus::tomlplusplus ${json})
  target_link_libraries(blindspot PRIVATE blindspot_lab)
  target_compile_definitions(blindspot PRIVATE BLINDSPOT_LAB)
endif()
