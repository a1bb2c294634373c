#include "plugin/lab/lab_commands.hpp"

namespace blindspot::lab {

std::vector<cli::Command> lab_commands() {
  return {
      lessons_command(),
      {"train",
       "Train a model",
       {},
       {},
       {train_miss_command(), train_policy_command(), train_lookahead_command(), train_plain_command(),
        train_thinking_command(), train_strength_command(), train_mistakes_command(), train_outcome_command(),
        train_peers_command(), train_rating_command(), train_difficulty_command(), train_themes_command(),
        train_result_command(), train_winner_command()}},
      {"evaluate",
       "Measure a model beside its baselines",
       {},
       {},
       {evaluate_miss_command(), evaluate_policy_command(), evaluate_player_command(), evaluate_mistakes_command(),
        evaluate_outcome_command(), evaluate_puzzles_command(), evaluate_rating_command(),
        evaluate_difficulty_command(), evaluate_themes_command(), evaluate_result_command(), evaluate_winner_command(),
        evaluate_rank_command(), evaluate_cluster_command(), evaluate_profile_command()}},
      experiments_command()};
}

}  // namespace blindspot::lab
