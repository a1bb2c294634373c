#pragma once

#include "plugin/cli/command.hpp"

// Each is in the file of its name.
namespace blindspot {

Command annotate_command();
Command cache_command();
Command convert_command();
Command evaluate_miss_command();
Command evaluate_mistakes_command();
Command evaluate_outcome_command();
Command evaluate_policy_command();
Command label_command();
Command outcome_command();
Command predict_command();
Command train_miss_command();
Command train_mistakes_command();
Command train_outcome_command();
Command train_policy_command();

}  // namespace blindspot
