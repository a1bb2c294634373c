#pragma once

#include <string>

#include "plugin/api/results.hpp"

namespace blindspot::render {

/// A study: for each colour, a chapter with what the opponent plays, and one for each line to try and each repeated
/// error.
std::string preparation_pgn(const api::Preparation& preparation, const std::string& opponent, ByColor<bool> sides);

}  // namespace blindspot::render
