file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(blindspot_engine_bridge STATIC ${sources})
target_link_libraries(blindspot_engine_bridge
  PUBLIC blindspot_core
  PRIVATE Boost::boost Boost::filesystem SQLite::SQLite3 ZLIB::ZLIB ${ZSTD_LIBRARY})
target_include_directories(blindspot_engine_bridge SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
