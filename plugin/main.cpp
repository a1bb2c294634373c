#include "plugin/cli/program.hpp"

int main(int argc, char** argv) { return static_cast<int>(blindspot::run_program(argc, argv)); }
