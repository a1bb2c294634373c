find_package(Catch2 REQUIRED)
include(Catch)

add_executable(blindspot-fake-engine fake_engine/fake_engine.cpp)
target_link_libraries(blindspot-fake-engine PRIVATE blindspot_chess)

# The tests spend their time in the libraries, and compile twice as fast without optimisation.
precompile(testing Catch2::Catch2 ${json})
target_compile_options(precompiled_testing PRIVATE -O0)
set_source_files_properties(support/main.cpp support/sandbox.cpp support/test_files.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
function(compile_as_tests target)
  target_compile_options(${target} PRIVATE -O0)
  compile_quickly(${target} HEADERS testing BATCH 4 ALONE support/main.cpp)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS api/*.cpp core/*.cpp engine_bridge/*.cpp plugin/*.cpp support/*.cpp)
add_executable(blindspot-tests ${sources})
target_link_libraries(blindspot-tests PRIVATE blindspot_lab blindspot_server blindspot_uci Catch2::Catch2 nlohmann_json::nlohmann_json SQLite::SQLite3)
compile_as_tests(blindspot-tests)
set_source_files_properties(support/sandbox.cpp support/test_files.cpp PROPERTIES COMPILE_DEFINITIONS
  "BLINDSPOT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BLINDSPOT_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
add_dependencies(blindspot-tests blindspot blindspot-fake-engine)
catch_discover_tests(blindspot-tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 600)

# The same tests of threads, without the rest, so that the thread sanitizer has less to compile.
file(GLOB sources CONFIGURE_DEPENDS api/*.cpp engine_bridge/pool_test.cpp support/*.cpp)
add_executable(blindspot-thread-tests EXCLUDE_FROM_ALL ${sources})
target_link_libraries(blindspot-thread-tests PRIVATE blindspot_server Catch2::Catch2 nlohmann_json::nlohmann_json)
compile_as_tests(blindspot-thread-tests)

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

add_test_that_needs("python-chess proves every explanation by its lines"
  "${python} -c 'import chess'" "${python} -B hosts/check_explanations.py games support/club_games.pgn --depth 10")

add_test_that_needs("explanations find the solutions and themes of puzzles, and the labelled reasons"
  "${python} -c 'import chess'" "${python} -B hosts/check_explanations.py data '${PROJECT_SOURCE_DIR}/../shared/data'")

add_test_that_needs("the golden outputs of the models and the wording stay as they are"
  "echo uci | /usr/games/stockfish | grep -q 'id name Stockfish 15.1$'"
  "python3 -B golden/check.py \"$BLINDSPOT\" models wording")
add_test_that_needs("the golden outputs of the engine stay as they are"
  "echo uci | '${PROJECT_SOURCE_DIR}/build/engine/stockfish' | grep -q 'id name Stockfish 17.1$'"
  "python3 -B golden/check.py \"$BLINDSPOT\" engine")

if(NOT BLINDSPOT_SANITIZERS)
  add_test(NAME "the docs' example builds against the installed library"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hosts/check_library.sh ${PROJECT_BINARY_DIR})
endif()

add_test(NAME "games are fetched from stand-ins for the sites"
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/hosts/check_fetch.py $<TARGET_FILE:blindspot>)

add_test(NAME "certificates and proxies are used, and doctor says what is wrong with them"
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/hosts/check_network.py $<TARGET_FILE:blindspot>)

add_test(NAME "released: the library and the fetched games of 0.2.0 open whole"
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/hosts/check_released.py $<TARGET_FILE:blindspot>)

add_test_that_needs("the report works in Chromium" "test -d browser/node_modules" "node --test browser/report.test.mjs")
add_test_that_needs("the app works in Chromium" "test -d browser/node_modules" "node --test browser/app.test.mjs")

add_test_that_needs("openings work in Chromium" "test -d browser/node_modules" "node --test browser/openings.test.mjs")
add_test_that_needs("the board works in Chromium" "test -d browser/node_modules" "node --test browser/board.test.mjs")
add_test_that_needs("the app and the report work in Firefox"
  "test -d browser/node_modules && { command -v firefox-esr || command -v firefox; }" "node --test browser/firefox.test.mjs")
add_test(NAME "the page's models work without a browser" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/browser/model/run.sh)

add_test(NAME "the server admits only its own page, and loses nothing to a kill"
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/hosts/check_server.py $<TARGET_FILE:blindspot>)
set_tests_properties("the server admits only its own page, and loses nothing to a kill" PROPERTIES TIMEOUT 600)

add_test(NAME "the app knows who is who, and each game once"
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/hosts/check_people.py $<TARGET_FILE:blindspot>)
add_test(NAME "the app keeps notes, analyses, played games and settings"
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/hosts/check_boards.py $<TARGET_FILE:blindspot>)
add_test(NAME "the app fetches every new game"
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/hosts/check_app_fetch.py $<TARGET_FILE:blindspot>)
add_test(NAME "the app keeps a repertoire, and drills it"
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/hosts/check_repertoire.py $<TARGET_FILE:blindspot>)
add_test(NAME "the app restores, backs up, and outlasts faults"
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/hosts/check_keeping.py $<TARGET_FILE:blindspot>)
add_test_that_needs("the app's answers fit their schemas" "test -d browser/node_modules" "node --test browser/schemas.test.mjs")

# The longest start first, so that no core is idle at the end.
set_tests_properties("the app works in Chromium" "the board works in Chromium" "the report works in Chromium"
  "the server admits only its own page, and loses nothing to a kill"
  "python-chess reads annotations, analyses and plays" PROPERTIES COST 1000)

function(add_benchmark name source)
  add_executable(${name} bench/${source})
  target_link_libraries(${name} PRIVATE blindspot_api)
  compile_quickly(${name} HEADERS standard LEVEL 2)
endfunction()
add_benchmark(blindspot-fit-stopping fit_stopping.cpp)
add_benchmark(blindspot-bench-policy policy_speed.cpp)
add_benchmark(blindspot-bench-puzzles puzzle_speed.cpp)

# The fuzz targets are always compiled, so that they cannot rot. Only clang can link them.
add_library(blindspot-fuzz-targets OBJECT fuzz/entry.cpp fuzz/parsers.cpp fuzz/stored_files.cpp)
target_link_libraries(blindspot-fuzz-targets PUBLIC blindspot_lab blindspot_uci ZLIB::ZLIB ${json})
compile_quickly(blindspot-fuzz-targets HEADERS front_end LEVEL 1)
if(BLINDSPOT_SANITIZERS MATCHES fuzzer-no-link)
  add_executable(blindspot-fuzz)
  target_link_libraries(blindspot-fuzz PRIVATE blindspot-fuzz-targets -fsanitize=fuzzer)
endif()
