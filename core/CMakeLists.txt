file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(blindspot_core STATIC ${sources})
target_include_directories(blindspot_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(blindspot_core SYSTEM
  PRIVATE ${ZSTD_INCLUDE_DIR} ${XGBOOST_INCLUDE_DIR} ${SVM_INCLUDE_DIR} ${UTF8PROC_INCLUDE_DIR})
target_link_libraries(blindspot_core
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE ZLIB::ZLIB ${ZSTD_LIBRARY} ${XGBOOST_LIBRARY} ${SVM_LIBRARY} ${UTF8PROC_LIBRARY}
          Boost::headers nlohmann_json::nlohmann_json)
# These let loops with sums and square roots use vector instructions, and need no OpenMP library.
target_compile_options(blindspot_core PRIVATE -fopenmp-simd -fno-math-errno -fno-trapping-math)
