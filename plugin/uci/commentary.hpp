#pragma once

#include "core/human/forecaster.hpp"
#include "plugin/uci/search_memory.hpp"

namespace blindspot {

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

struct CommentarySubject {
  const History& history;
  Player player;
  Trace trace;
  bool restricted = false;  ///< by searchmoves, so that the best line need not be the best move
  OnlyMoveRule rule;
};

Commentary comment_on(const CommentarySubject& subject, const HumanModels& models, const SearchMemory& memory);

}  // namespace blindspot
