#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/training/choice_gradient.hpp"

// What the long runs of `train policy` and `train lookahead` share.
namespace blindspot::lab {

/// The path of the checkpoint beside a model. Throws UsageError if the model is not to go to a file.
std::string checkpoint_path(const std::string& output);

/// Gives `resume` the checkpoint if there is one, and tells whether there was.
bool resume_from(const std::string& path, const std::function<void(std::string_view)>& resume);

/// "loss 1.5012, top move 51.70%, mistake loss 0.2301"
std::string fit_text(const training::ChoiceFit& fit);
/// A point of the validation curve, with its line end.
std::string curve_text(const training::ChoiceFit& recent, const training::ChoiceFit& held_out);

}  // namespace blindspot::lab
