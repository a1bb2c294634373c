#include "tests/support/catch.hpp"

#define CATCH_CONFIG_RUNNER

int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }
