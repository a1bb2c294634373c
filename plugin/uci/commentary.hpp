#pragma once

#include <string>
#include <vector>

#include "core/chess/move.hpp"
#include "plugin/api/position_report.hpp"

namespace blindspot::uci {

/// What a GUI is told about people, for one state of a search.
///
/// Polyglot cuts an `info string` at words such as time, score and depth, and Nibbler takes one that starts with a
/// UCI move for statistics, so the sentence has neither.
struct Commentary {
  std::string sentence;
  Move best;                              ///< null if there is none yet
  std::string short_form;                 ///< for behind the best move's line, in Scid
  std::vector<std::string> policy_lines;  ///< for Nibbler's policy column
};

Commentary comment_on(const api::PositionReport& report);

}  // namespace blindspot::uci
