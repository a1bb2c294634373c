# Debian's C++ libraries serve only its own compiler's standard library on its own processor. For any other build,
# BLINDSPOT_SOURCES holds the sources that configs/package/library_sources.sh gets, and the libraries that are only headers.
enable_language(C)
set(headers ${BLINDSPOT_SOURCES}/include)

foreach(library Boost::headers CLI11::CLI11 nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus httplib::httplib Catch2::Catch2)
  add_library(${library} INTERFACE IMPORTED)
  target_include_directories(${library} INTERFACE ${headers})
endforeach()
target_compile_definitions(Boost::headers INTERFACE BOOST_PROCESS_USE_STD_FS)
if(WIN32)
  target_link_libraries(httplib::httplib INTERFACE ws2_32)
endif()

add_library(fmt STATIC ${BLINDSPOT_SOURCES}/fmtlib/src/format.cc)
target_include_directories(fmt SYSTEM PUBLIC ${BLINDSPOT_SOURCES}/fmtlib/include)
add_library(fmt::fmt ALIAS fmt)

set(UTF8PROC_INCLUDE_DIR ${BLINDSPOT_SOURCES}/utf8proc)
set(UTF8PROC_LIBRARY utf8proc)
add_library(utf8proc STATIC ${UTF8PROC_INCLUDE_DIR}/utf8proc.c)
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)

find_package(SQLite3 REQUIRED)
file(GLOB sources ${BLINDSPOT_SOURCES}/sqlitecpp/src/*.cpp)
add_library(SQLiteCpp STATIC ${sources})
target_include_directories(SQLiteCpp SYSTEM PUBLIC ${BLINDSPOT_SOURCES}/sqlitecpp/include)
target_link_libraries(SQLiteCpp PUBLIC SQLite::SQLite3)

find_package(ZLIB REQUIRED)
set(MINIZIP_INCLUDE_DIR ${BLINDSPOT_SOURCES})
set(MINIZIP_LIBRARY minizip)
add_library(minizip STATIC ${BLINDSPOT_SOURCES}/minizip/unzip.c ${BLINDSPOT_SOURCES}/minizip/ioapi.c)
target_link_libraries(minizip PUBLIC ZLIB::ZLIB)
set_target_properties(fmt utf8proc SQLiteCpp minizip PROPERTIES COMPILE_OPTIONS -w)
