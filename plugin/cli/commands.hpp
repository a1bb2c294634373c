#pragma once

#include "plugin/cli/command.hpp"

// Each is in the file of its name, unless its line says otherwise.

namespace blindspot {

Command annotate_command();
Command cache_command();
Command cluster_command();
Command coach_command();
Command convert_command();
Command evaluate_cluster_command();     // cluster.cpp
Command evaluate_difficulty_command();  // evaluate_puzzles.cpp
Command evaluate_miss_command();
Command evaluate_mistakes_command();
Command evaluate_outcome_command();
Command evaluate_policy_command();
Command evaluate_profile_command();
Command evaluate_puzzles_command();
Command evaluate_rank_command();
Command evaluate_rating_command();  // evaluate_puzzles.cpp
Command evaluate_result_command();  // trial.cpp
Command evaluate_themes_command();  // evaluate_puzzles.cpp
Command evaluate_winner_command();  // trial.cpp
Command experiments_command();
Command label_command();
Command lessons_command();
Command merge_command();
Command outcome_command();
Command predict_command();
Command profile_command();
Command puzzles_audit_command();
Command puzzles_mine_command();
Command puzzles_rate_command();
Command rank_command();
Command train_difficulty_command();  // train_tags.cpp
Command train_miss_command();
Command train_mistakes_command();
Command train_outcome_command();
Command train_policy_command();
Command train_rating_command();
Command train_result_command();  // train_games.cpp
Command train_themes_command();  // train_tags.cpp
Command train_winner_command();  // train_games.cpp

}  // namespace blindspot
