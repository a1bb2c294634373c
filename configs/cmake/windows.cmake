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

# The DLLs are built on Microsoft's newer C library, and set its errno, not that of the one that MinGW links.
function(use_errno_of_ucrt target source)
  set(stub ${CMAKE_CURRENT_BINARY_DIR}/ucrt_errno)
  file(WRITE ${stub}.def "LIBRARY ucrtbase.dll\nEXPORTS\nucrt_errno == _errno\n")
  execute_process(COMMAND ${CMAKE_DLLTOOL} -d ${stub}.def -l ${stub}.a COMMAND_ERROR_IS_FATAL ANY)
  set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS _errno=ucrt_errno)
  target_link_libraries(${target} PRIVATE ${stub}.a)
endfunction()
