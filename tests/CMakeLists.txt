find_package(Catch2 REQUIRED)
include(Catch)

add_executable(blindspot-fake-engine fake_engine/fake_engine.cpp)
target_link_libraries(blindspot-fake-engine PRIVATE blindspot_chess)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp engine_bridge/*.cpp plugin/*.cpp support/*.cpp)
add_executable(blindspot-tests ${sources})
target_link_libraries(blindspot-tests PRIVATE blindspot_lab blindspot_uci Catch2::Catch2 nlohmann_json::nlohmann_json SQLite::SQLite3)
target_compile_options(blindspot-tests PRIVATE -O0)  # they spend their time in the libraries, and compile twice as fast
set_source_files_properties(support/sandbox.cpp PROPERTIES COMPILE_DEFINITIONS
  "BLINDSPOT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BLINDSPOT_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
add_dependencies(blindspot-tests blindspot blindspot-fake-engine)
catch_discover_tests(blindspot-tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 600)

add_test(NAME "python-chess reads annotations, analyses and plays"
  COMMAND sh -c [["${BLINDSPOT_PYTHON:-python3}" -c 'import chess' 2>/dev/null || { echo SKIPPED: no python-chess; exit; }
                  "${BLINDSPOT_PYTHON:-python3}" "$0" "$1"]]
          ${CMAKE_CURRENT_SOURCE_DIR}/hosts/check_python_chess.py $<TARGET_FILE:blindspot>)
set_tests_properties("python-chess reads annotations, analyses and plays" PROPERTIES
  SKIP_REGULAR_EXPRESSION "SKIPPED:" RUN_SERIAL ON)

add_test(NAME "the report works in Chromium"
  COMMAND sh -c [[test -d node_modules || { echo SKIPPED: run npm ci in tests/report; exit; }
                  BLINDSPOT="$0" node --test report.test.mjs]] $<TARGET_FILE:blindspot>
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/report)
set_tests_properties("the report works in Chromium" PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 600)

add_executable(blindspot-fit-stopping bench/fit_stopping.cpp)
target_link_libraries(blindspot-fit-stopping PRIVATE blindspot_api)
add_executable(blindspot-bench-policy bench/policy_speed.cpp)
target_link_libraries(blindspot-bench-policy PRIVATE blindspot_api)
add_executable(blindspot-bench-puzzles bench/puzzle_speed.cpp)
target_link_libraries(blindspot-bench-puzzles PRIVATE blindspot_api)

# The fuzz targets are always compiled, so that they cannot rot. Only clang can link them.
add_library(blindspot-fuzz-targets OBJECT fuzz/entry.cpp fuzz/parsers.cpp fuzz/stored_files.cpp)
target_link_libraries(blindspot-fuzz-targets PUBLIC blindspot_lab blindspot_uci ZLIB::ZLIB)
if(BLINDSPOT_SANITIZERS MATCHES fuzzer-no-link)
  add_executable(blindspot-fuzz)
  target_link_libraries(blindspot-fuzz PRIVATE blindspot-fuzz-targets -fsanitize=fuzzer)
endif()
