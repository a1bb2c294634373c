find_package(Catch2 REQUIRED)
include(Catch)

add_executable(blindspot-fake-engine fake_engine/fake_engine.cpp)
target_link_libraries(blindspot-fake-engine PRIVATE blindspot_chess)

file(GLOB sources CONFIGURE_DEPENDS api/*.cpp core/*.cpp engine_bridge/*.cpp plugin/*.cpp support/*.cpp)
add_executable(blindspot-tests ${sources})
target_link_libraries(blindspot-tests PRIVATE blindspot_lab blindspot_server blindspot_uci Catch2::Catch2 nlohmann_json::nlohmann_json SQLite::SQLite3)
target_compile_options(blindspot-tests PRIVATE -O0)  # they spend their time in the libraries, and compile twice as fast
set_source_files_properties(support/sandbox.cpp support/test_files.cpp PROPERTIES COMPILE_DEFINITIONS
  "BLINDSPOT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BLINDSPOT_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(blindspot-tests blindspot blindspot-fake-engine)
catch_discover_tests(blindspot-tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 600)

# The same tests of threads, without the rest, so that the thread sanitizer has less to compile.
file(GLOB sources CONFIGURE_DEPENDS api/*.cpp engine_bridge/pool_test.cpp support/*.cpp)
add_executable(blindspot-thread-tests EXCLUDE_FROM_ALL ${sources})
target_link_libraries(blindspot-thread-tests PRIVATE blindspot_server Catch2::Catch2 nlohmann_json::nlohmann_json)
target_compile_options(blindspot-thread-tests PRIVATE -O0)

# A test that needs more than the build does. It is skipped if the shell command NEEDS fails, or fails under CI.
function(add_test_that_needs name needs command)
  add_test(NAME ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND sh -c "${needs} 2>/dev/null || { echo Run ./bootstrap test.; test -z \"$CI\" && exit 77 || exit 1; }; ${command}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
    ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${PROJECT_BINARY_DIR};BLINDSPOT=set:${PROJECT_BINARY_DIR}/blindspot")
endfunction()

set(python "\"\${BLINDSPOT_PYTHON:-${PROJECT_SOURCE_DIR}/build/python/bin/python}\"")
add_test_that_needs("python-chess reads annotations, analyses and plays"
  "${python} -c 'import chess'" "${python} hosts/check_python_chess.py \"$BLINDSPOT\"")
set_tests_properties("python-chess reads annotations, analyses and plays" PROPERTIES RUN_SERIAL ON)

add_test_that_needs("python-chess proves every explanation by its lines"
  "${python} -c 'import chess'" "${python} -B hosts/check_explanations.py games support/club_games.pgn --depth 10")

add_test_that_needs("explanations find the solutions and themes of puzzles, and the labelled reasons"
  "${python} -c 'import chess'" "${python} -B hosts/check_explanations.py data '${PROJECT_SOURCE_DIR}/../shared/data'")

add_test_that_needs("the golden outputs stay as they are"
  "echo uci | /usr/games/stockfish | grep -q 'id name Stockfish 15.1$'"
  "golden/run.sh '${PROJECT_BINARY_DIR}/golden' && python3 golden/compare.py golden/expected '${PROJECT_BINARY_DIR}/golden'")

if(NOT BLINDSPOT_SANITIZERS)
  add_test(NAME "the docs' example builds against the installed library"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hosts/check_library.sh ${PROJECT_BINARY_DIR})
endif()

add_test(NAME "games are fetched from stand-ins for the sites"
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/hosts/check_fetch.py $<TARGET_FILE:blindspot>)

add_test_that_needs("the report works in Chromium" "test -d browser/node_modules" "node --test browser/report.test.mjs")
add_test_that_needs("the app works in Chromium" "test -d browser/node_modules" "node --test browser/app.test.mjs")

add_test(NAME "the server admits only its own page, and loses nothing to a kill"
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/hosts/check_server.py $<TARGET_FILE:blindspot>)
set_tests_properties("the server admits only its own page, and loses nothing to a kill" PROPERTIES TIMEOUT 600)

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
