#pragma once

#include <vector>

#include "plugin/cli/command.hpp"

namespace blindspot::lab {

/// `lessons`, `train`, `evaluate` and `experiments`.
std::vector<cli::Command> lab_commands();

// Each is in the file of its name, unless its line says otherwise.

cli::Command evaluate_cluster_command();
cli::Command evaluate_difficulty_command();  // evaluate_puzzles.cpp
cli::Command evaluate_miss_command();
cli::Command evaluate_mistakes_command();
cli::Command evaluate_outcome_command();
cli::Command evaluate_player_command();
cli::Command evaluate_policy_command();
cli::Command evaluate_profile_command();
cli::Command evaluate_puzzles_command();
cli::Command evaluate_rank_command();
cli::Command evaluate_rating_command();  // evaluate_puzzles.cpp
cli::Command evaluate_result_command();  // trial.cpp
cli::Command evaluate_themes_command();  // evaluate_puzzles.cpp
cli::Command evaluate_winner_command();  // trial.cpp
cli::Command experiments_command();
cli::Command lessons_command();
cli::Command train_difficulty_command();  // train_tags.cpp
cli::Command train_lookahead_command();
cli::Command train_miss_command();
cli::Command train_mistakes_command();
cli::Command train_outcome_command();
cli::Command train_peers_command();
cli::Command train_plain_command();
cli::Command train_policy_command();
cli::Command train_rating_command();
cli::Command train_result_command();  // train_games.cpp
cli::Command train_strength_command();
cli::Command train_themes_command();  // train_tags.cpp
cli::Command train_thinking_command();
cli::Command train_winner_command();  // train_games.cpp

}  // namespace blindspot::lab
