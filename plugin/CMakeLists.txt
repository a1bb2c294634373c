include(api/resources.cmake)

if(BLINDSPOT_SANITIZERS STREQUAL thread)
  add_compile_options(-O0)  # optimising would take longer than the tests do
endif()
precompile(front_end ${json})
compile_quickly(precompiled_front_end LEVEL 1)
set(precompiled front_end)

blindspot_layer(api USES pool study LEVEL 1 BATCH 8 LIBRARIES tomlplusplus::tomlplusplus CURL::libcurl ${json})
target_sources(blindspot_api PRIVATE $<TARGET_OBJECTS:blindspot-resources>)
blindspot_layer(render USES api LEVEL 1 BATCH 8 LIBRARIES ${json})
blindspot_layer(uci USES render PRIVATE LEVEL 1 LIBRARIES ${json})
blindspot_layer(server USES render PRIVATE LEVEL 1 BATCH 4 ALONE serve.cpp LIBRARIES httplib::httplib SQLite::SQLite3 ${json})
blindspot_layer(cli USES render PRIVATE LEVEL 1 BATCH 12 ALONE program.cpp LIBRARIES CLI11::CLI11 ${json})

add_executable(blindspot main.cpp ${windows_resources})
target_link_libraries(blindspot PRIVATE blindspot_cli blindspot_server blindspot_uci ${json})
compile_quickly(blindspot HEADERS front_end LEVEL 1)
if(BLINDSPOT_LAB)
  blindspot_layer(lab USES cli training PRIVATE LEVEL 1 BATCH 9 LIBRARIES tomlplusplus::tomlplusplus ${json})
  target_link_libraries(blindspot PRIVATE blindspot_lab)
  target_compile_definitions(blindspot PRIVATE BLINDSPOT_LAB)
endif()
