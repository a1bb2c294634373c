#include "plugin/cli/program.hpp"
#include "plugin/server/serve.hpp"
#include "plugin/uci/session.hpp"
#ifdef BLINDSPOT_LAB
#include "plugin/lab/lab_commands.hpp"
#endif

int main(int argc, char** argv) {
  blindspot::cli::FrontEnds others{blindspot::uci::serve_uci, blindspot::server::serve};
#ifdef BLINDSPOT_LAB
  others.commands = blindspot::lab::lab_commands;
#endif
  return static_cast<int>(blindspot::cli::run_program(argc, argv, others));
}
