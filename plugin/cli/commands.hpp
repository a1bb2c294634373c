#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "plugin/api/config.hpp"
#include "plugin/cli/command.hpp"

// Each is in the file of its name in commands/.

namespace blindspot::cli {

Command annotate_command();
Command cache_command();
Command cluster_command();
Command coach_command();
Command doctor_command();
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
Command rating_command();
Command train_player_command();

/// Takes the folder, the port, and whether to open a browser.
using ServeApp = std::function<void(api::Config, const std::filesystem::path&, std::optional<int>, bool)>;
Command serve_command(const ServeApp& serve);

}  // namespace blindspot::cli
