# The tests that need neither a shell nor the training libraries, for builds for other systems.
file(GLOB sources CONFIGURE_DEPENDS ../core/*.cpp ../api/analyst_test.cpp ../engine_bridge/network_test.cpp
  ../engine_bridge/pool_test.cpp)
list(FILTER sources EXCLUDE REGEX "(classifiers|learn)_test")
add_executable(blindspot-portable-tests EXCLUDE_FROM_ALL ${sources} ${windows_resources}
  ../support/chess_samples.cpp ../support/main.cpp ../support/test_files.cpp)
target_link_libraries(blindspot-portable-tests PRIVATE blindspot_render Catch2::Catch2 nlohmann_json::nlohmann_json)
target_compile_definitions(blindspot-portable-tests PRIVATE BLINDSPOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(blindspot-portable-tests PRIVATE -O0 $<$<PLATFORM_ID:Windows>:-Wa,-mbig-obj>)
target_compile_options(blindspot-portable-tests PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-pedantic>)  # about Catch2's macros
compile_quickly(blindspot-portable-tests BATCH 16 ALONE ../support/main.cpp)
