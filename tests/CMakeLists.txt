add_executable(blindspot-fit-stopping bench/fit_stopping.cpp)
target_link_libraries(blindspot-fit-stopping PRIVATE blindspot_plugin)
