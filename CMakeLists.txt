cmake_minimum_required(VERSION 3.25)
project(blindspot VERSION 0.1.0 LANGUAGES CXX)

option(BLINDSPOT_TESTS "Build the tests and benchmarks" ON)
option(BLINDSPOT_LAB "Build training and the experiments, which need XGBoost and libsvm" ON)
set(BLINDSPOT_SANITIZERS "" CACHE STRING "As for -fsanitize, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
# These let loops with sums and square roots use vector instructions, and need no OpenMP library.
add_compile_options(-fopenmp-simd -fno-math-errno -fno-trapping-math)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # GCC 12 sees an overlap in "literal" + std::string that is not there
endif()

if(BLINDSPOT_SANITIZERS)
  add_compile_options(-fsanitize=${BLINDSPOT_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1)
  add_compile_options(-Wno-pass-failed)  # checked loops cannot use vector instructions
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${BLINDSPOT_SANITIZERS})
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

find_package(Boost 1.74 REQUIRED COMPONENTS filesystem)
find_package(CLI11 REQUIRED)
find_package(CURL 7.85 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
# Debian 12's CMake packages for these are missing or do not load.
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
if(BLINDSPOT_LAB)
  find_path(XGBOOST_INCLUDE_DIR xgboost/c_api.h REQUIRED)
  find_library(XGBOOST_LIBRARY xgboost REQUIRED)
  find_path(SVM_INCLUDE_DIR svm.h PATH_SUFFIXES libsvm REQUIRED)
  find_library(SVM_LIBRARY svm REQUIRED)
endif()
include_directories(SYSTEM ${ZSTD_INCLUDE_DIR} ${UTF8PROC_INCLUDE_DIR})
set(json $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

include(GNUInstallDirs)
include(configs/cmake/layer.cmake)
add_subdirectory(core)
add_subdirectory(engine_bridge)
add_subdirectory(plugin)
if(BLINDSPOT_TESTS AND BLINDSPOT_LAB)
  enable_testing()
  add_subdirectory(tests)
endif()

set(descriptions ${PROJECT_BINARY_DIR}/blindspot.1 ${PROJECT_BINARY_DIR}/blindspot.bash)
add_custom_command(OUTPUT ${descriptions} DEPENDS blindspot
  COMMAND blindspot help man > blindspot.1 COMMAND blindspot help bash > blindspot.bash)
add_custom_target(blindspot-installable ALL DEPENDS ${descriptions})
install(TARGETS blindspot)
# It runs only on a processor like this one, so packages leave it out.
install(PROGRAMS ${PROJECT_BINARY_DIR}/engine/stockfish DESTINATION libexec/blindspot COMPONENT engine OPTIONAL)
install(FILES ${PROJECT_BINARY_DIR}/engine/Copying.txt DESTINATION libexec/blindspot COMPONENT engine OPTIONAL)
install(FILES ${PROJECT_BINARY_DIR}/blindspot.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/blindspot.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
  RENAME blindspot)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY configs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/blindspot USE_SOURCE_PERMISSIONS
  PATTERN models EXCLUDE PATTERN puzzles EXCLUDE PATTERN cmake EXCLUDE)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/blindspot)
write_basic_package_version_file(blindspot-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT blindspot-targets NAMESPACE blindspot:: DESTINATION ${package_folder} COMPONENT library)
install(FILES configs/cmake/blindspot-config.cmake ${PROJECT_BINARY_DIR}/blindspot-config-version.cmake
  DESTINATION ${package_folder} COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};blindspot;Unspecified;/")  # the program, not the library
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Blindspot authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "chess analysis that says whether a person would find the move")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Annotates games, rates and mines puzzles, reports a player's blind spots,
and runs in chess GUIs as a UCI engine.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DEPENDS stockfish)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
