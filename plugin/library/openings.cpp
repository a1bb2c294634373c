#include "plugin/library/openings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/base/text.hpp"
#include "core/study/repertoire/repertoire_source.hpp"
#include "plugin/library/played_moves.hpp"

namespace blindspot::library {
namespace {

std::size_t own_moves_in(const study::Repertoire& repertoire) {
  const std::vector<History> positions = repertoire.positions();
  return std::count_if(positions.begin(), positions.end(), [&](const History& history) {
    return history.current().turn() == repertoire.side() && !repertoire.moves_at(history.current()).empty();
  });
}

}  // namespace

study::OpeningRecord Openings::recent_games(Id person, Color side) {
  return opening_record(library_.database, library_.people.get(person).id, side, study::Repertoire::kGamesLookedAt / 2,
                        study::kRepertoirePlies);
}

Player Openings::peer_of(Id person) { return {studies_.rating_of(library_.people.get(person)).on_lichess()}; }

study::Repertoire Openings::whole(Id person, Color side) {
  auto kept = library_.repertoires.of(person, side);
  return kept ? std::move(*kept) : study::Repertoire::as_played(recent_games(person, side), side);
}

study::Repertoire Openings::repertoire(Id person, Color side) { return whole(person, side).pruned(); }

void Openings::edit(Id person, Color side, const std::function<void(study::Repertoire&)>& change) {
  if (person == kNobody) throw UsageError("a repertoire is one person's, so add your own games first");
  library_.database.edit([&] {
    study::Repertoire changed = whole(person, side);
    change(changed);
    library_.repertoires.put(person, changed);
  });
}

void Openings::add_games(Id person, Color side) {
  edit(person, side,
       [&](study::Repertoire& own) { own.fill_from(study::Repertoire::as_played(recent_games(person, side), side)); });
}

std::vector<std::string> Openings::import(Id person, Color side, const Upload& upload,
                                          study::Repertoire::OldMoves old_moves) {
  formats::GameFilter theirs{{library_.people.get(person).name}};
  for (const Alias& alias : library_.people.aliases_of(person)) theirs.players.push_back(alias.handle.name);
  study::RepertoireSource source(side);
  std::size_t of_other_colour = 0;
  for (const UploadedGame& uploaded : upload.games) {
    const Game game = StoredGame{.pgn = uploaded.record.pgn}.game();
    const ByColor<bool> named = theirs.sides(game);
    if (named[!side] && !named[side]) {
      ++of_other_colour;
    } else {
      source.add(game);
    }
  }
  if (of_other_colour == upload.games.size())
    throw UsageError(fmt::format("you have {0} in all of it, so add it to your repertoire with {0}", name(!side)));

  std::vector<std::string> said = upload.messages.all();
  edit(person, side, [&](study::Repertoire& own) {
    const std::size_t before = own_moves_in(own);
    const std::size_t replaced = own.overlay(source.repertoire(), old_moves);
    said.push_back(fmt::format("your repertoire with {} now has a move in {} positions, where it had {}", name(side),
                               own_moves_in(own), before));
    if (replaced > 0) {
      said.push_back(fmt::format("in {} of them its move is now the main one, and yours {}", replaced,
                                 old_moves == study::Repertoire::OldMoves::Stay
                                     ? "stays as a second choice"
                                     : "has gone, with the lines behind it"));
    }
    if (const std::size_t apart = source.apart_from(own); apart > 0)
      said.push_back(fmt::format("chapters that begin where none of your lines leads yet: {}", apart));
  });
  if (of_other_colour > 0)
    said.push_back(fmt::format("left out, since you have {} in them: {}", name(!side), of_other_colour));

  return said;
}

study::OpeningSurvey Openings::survey(Id person, Color side) {
  // Hardly a line that a thirtieth of the games share is longer.
  constexpr std::size_t kPlies = 12;
  const study::OpeningRecord record =
      opening_record(library_.database, library_.people.get(person).id, side, std::numeric_limits<int>::max(), kPlies);
  return study::survey_of(record, side, {}, {}, nullptr);
}

api::RepertoireCheck Openings::check(Id person, Color side) {
  constexpr std::size_t kNewestGames = 20;
  const study::Repertoire own = repertoire(person, side);
  api::RepertoireCheck check;
  check.coverage[side] = analyst_->coverage(own, recent_games(person, side), peer_of(person));
  for (const StoredGame& stored : library_.games.of(person, kNewestGames)) {
    if (!stored.place.judged[side]) continue;
    if (auto deviation = study::deviation_in(stored.id, stored.game(), own))
      check.deviations.push_back(std::move(*deviation));
  }
  return check;
}

std::optional<study::Deviation> Openings::deviation(Id game) {
  const StoredGame stored = library_.games.get_live(game);
  if (stored.place.person == kNobody) return std::nullopt;
  const Color side = stored.place.judged[Color::White] ? Color::White : Color::Black;
  return study::deviation_in(game, stored.game(), repertoire(stored.place.person, side));
}

std::vector<study::LikelyMove> Openings::replies(Id person, Color side, const History& history) {
  const auto analyst = analyst_.get();
  return study::Opposition{recent_games(person, side), analyst->human_models().crowd, peer_of(person)}.replies(history);
}

std::string Openings::cards(Id person, const api::Job& job) {
  if (library_.people.get(person).id == kNobody) return forms_.cards({});
  const Player peer = peer_of(person);
  const auto games = library_.database.text(
      "SELECT count(*) || ' ' || total(id) || ' ' || total(revision) || ' ' || total(counted IS 0) FROM games"
      " WHERE person = ? AND deleted = 0",
      {person});
  const std::string inputs = fmt::format("{} {} {}", *games, peer.rating, library_.repertoires.json_of(person).dump());
  return studies_.kept(person, "lines", inputs, [&] {
    std::vector<study::Card> cards;
    for (const Color side : kColors) {
      for (study::Card& card : analyst_->line_cards(repertoire(person, side), recent_games(person, side), peer, job))
        cards.push_back(std::move(card));
    }
    const auto urgency = [](const study::Card& card) { return card.why ? 1 + card.loss : card.reach; };
    std::stable_sort(cards.begin(), cards.end(), [&](const auto& a, const auto& b) { return urgency(a) > urgency(b); });
    return forms_.cards(cards);
  });
}

}  // namespace blindspot::library
