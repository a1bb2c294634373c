#pragma once

#include "plugin/cli/command.hpp"

// Each is in the file of its name in commands/.

namespace blindspot::cli {

Command annotate_command();
Command cache_command();
Command cluster_command();
Command coach_command();
Command drill_command();
Command fetch_command();
Command convert_command();
Command label_command();
Command merge_command();
Command openings_command();
Command outcome_command();
Command position_command();
Command predict_command();
Command prepare_command();
Command profile_command();
Command puzzles_audit_command();
Command puzzles_mine_command();
Command puzzles_rate_command();
Command rank_command();

}  // namespace blindspot::cli
