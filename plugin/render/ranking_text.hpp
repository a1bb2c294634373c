#pragma once

#include <string>
#include <vector>

#include "plugin/api/results.hpp"
#include "plugin/api/sources/collections.hpp"

namespace blindspot::render {

/// What was learnt and how far it can be trusted, a message each.
std::vector<std::string> ranking_notes(const api::Ranking& ranking, const api::Collections& known);

/// Under "index,fen,score".
std::string ranking_line(const api::Ranking::Entry& entry);

}  // namespace blindspot::render
