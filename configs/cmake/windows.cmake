# What a build with MinGW needs.
enable_language(RC)
add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN _FILE_OFFSET_BITS=64)
# GCC 12's own semaphore can miss its wake-up here, and then a stop_callback that is ending waits for ever.
add_compile_definitions(_GLIBCXX_USE_POSIX_SEMAPHORE=1)
# GCC takes the stack to be aligned for AVX, which on Windows it is not.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move>)
# Threads get the stack that they have on Linux.
add_link_options(-static LINKER:--stack,8388608)

set(package ${PROJECT_SOURCE_DIR}/configs/package)
set(windows_resources ${PROJECT_BINARY_DIR}/blindspot.rc)
configure_file(${package}/blindspot.rc.in ${windows_resources})

# GNU libiconv is under the LGPL. So it is a DLL, which users may replace, made from the source that the downloads hold.
enable_language(C)
set(libiconv ${package}/libiconv/node_modules/iconv)
add_library(iconv SHARED ${libiconv}/deps/libiconv/lib/iconv.c ${libiconv}/support/localcharset.c)
target_include_directories(iconv SYSTEM PUBLIC ${libiconv}/support)
target_compile_definitions(iconv PUBLIC ICONV_CONST=const PRIVATE ENABLE_EXTRA=1)
set_target_properties(iconv PROPERTIES PREFIX "" COMPILE_OPTIONS "-w;-O1" UNITY_BUILD OFF)
add_library(Iconv::Iconv ALIAS iconv)
