#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/chess/piece.hpp"
#include "core/study/repertoire/deviation.hpp"
#include "core/study/repertoire/opening_survey.hpp"
#include "core/study/repertoire/repertoire.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/library/current_analyst.hpp"
#include "plugin/library/library.hpp"
#include "plugin/library/studies.hpp"
#include "plugin/library/upload.hpp"

namespace blindspot::library {

/// People's repertoires, and what follows from them and from their games. All throws NotFound for no such person.
class Openings {
 public:
  Openings(Library& library, CurrentAnalyst& analyst, Studies& studies, Forms forms)
      : library_(library), analyst_(analyst), studies_(studies), forms_(forms) {}

  /// Pruned. Until it is edited, it is what their newest games show.
  study::Repertoire repertoire(Id person, Color side);
  void edit(Id person, Color side, const std::function<void(study::Repertoire&)>& change);
  /// Adds the lines of their games, where no other move is chosen.
  void add_games(Id person, Color side);
  /// All goes to `side`, unless the person is named as the other. Returns what there is to say.
  std::vector<std::string> import(Id person, Color side, const Upload& upload, study::Repertoire::OldMoves old_moves);

  /// Of all their games with the colour, without the errors.
  study::OpeningSurvey survey(Id person, Color side);
  /// With the deviations of the newest few games, newest first.
  api::RepertoireCheck check(Id person, Color side);
  /// Absent if the game is not one person's, or there is no repertoire to leave.
  std::optional<study::Deviation> deviation(Id game);
  /// The likeliest first, each with the chance that their opponents play it.
  std::vector<study::LikelyMove> replies(Id person, Color side, const History& history);
  /// Of both colours, in the form of all cards.
  std::string cards(Id person, const api::Job& job);

 private:
  study::OpeningRecord recent_games(Id person, Color side);
  study::Repertoire whole(Id person, Color side);
  Player peer_of(Id person);

  Library& library_;
  CurrentAnalyst& analyst_;
  Studies& studies_;
  Forms forms_;
};

}  // namespace blindspot::library
