# Most of a plain build's time goes into reading the same headers for each file. So files are compiled in batches, which
# are small enough to be compiled again in about ten seconds, and the headers that most of them read are precompiled.

set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile files in batches")
option(BLINDSPOT_WHOLE_FOLDERS "Make each folder one batch: less time in all, but more after an edit" OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 10)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC collects its own garbage from 128 MB on, which takes up to a fifth of its time. This is in kB.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:--param=ggc-min-heapsize=600000>)
  # It takes each file of a batch for a header, in which an unnamed namespace would be a fault.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
elseif(CMAKE_UNITY_BUILD)
  add_compile_options(-Wno-shadow)  # clang would compare the names of one file with those of all before it
endif()

# Precompiles configs/cmake/NAME.hpp, for compile_quickly's HEADERS.
function(precompile name)
  set(empty ${PROJECT_BINARY_DIR}/precompiled_${name}.cpp)
  file(CONFIGURE OUTPUT ${empty} CONTENT "")
  add_library(precompiled_${name} OBJECT ${empty})
  target_include_directories(precompiled_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(precompiled_${name} PRIVATE fmt::fmt ${ARGN})
  target_precompile_headers(precompiled_${name} PRIVATE ${PROJECT_SOURCE_DIR}/configs/cmake/${name}.hpp)
  set_target_properties(precompiled_${name} PROPERTIES UNITY_BUILD OFF)
endfunction()

#   HEADERS   the precompiled ones to start from
#   BATCH     how many files are compiled together
#   LEVEL     of optimisation in a release, for code in which little time is spent. The default is 3. From GCC 13
#             on, headers that were precompiled at level 1 serve only that level, and no others serve it
#   ALONE     files that are slow by themselves, or that bring in macros which would harm others
function(compile_quickly target)
  cmake_parse_arguments(PARSE_ARGV 1 its "" "HEADERS;BATCH;LEVEL" ALONE)
  if(its_HEADERS)
    target_precompile_headers(${target} REUSE_FROM precompiled_${its_HEADERS})
  endif()
  if(BLINDSPOT_WHOLE_FOLDERS)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  elseif(its_BATCH)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE ${its_BATCH})
  endif()
  if(DEFINED its_LEVEL AND NOT BLINDSPOT_SANITIZERS)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${its_LEVEL}>)
  endif()
  if(its_ALONE)
    set_source_files_properties(${its_ALONE} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endfunction()
