#include "core/study/plan/ledger.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/chess/game_facts.hpp"
#include "core/chess/provenance.hpp"
#include "core/chess/puzzle.hpp"

namespace blindspot::study {
namespace {

double peer_chance_of(const review::MoveReview& move) {
  for (const human::HumanMove& human : move.peers->forecast.moves) {
    if (human.move == move.played) return human.chance;
  }
  return 0;
}

/// Only what was known before a game counts in it, so that a player is not convicted by the games that accuse them.
void add_repeated_errors(std::vector<Ledger::Entry>& entries) {
  std::map<std::string, std::vector<Ledger::OpeningMove>> known;  // by position
  for (Ledger::Entry& entry : entries) {
    for (const Ledger::OpeningMove& move : entry.opening) {
      bool is_repeated = false;
      if (const auto before = known.find(move.position); before != known.end()) {
        for (const Ledger::OpeningMove& error : before->second) {
          entry.peers_repeat += error.peer_chance * error.points;
          if (error.played != move.played) continue;
          is_repeated = true;
          entry.costs.losses.push_back({Cause::RepeatedOpeningErrors, move.ply, error.points});
        }
      }
      if (!is_repeated && move.points > 0) known[move.position].push_back(move);
    }
  }
}

}  // namespace

void Ledger::add(std::size_t number, const Game& game, const review::GameReview& review, Color side) {
  Entry entry{number, date_of(game).value_or(""), std::string(player_name(game, !side)), {game, review, side}};
  entry.played = time_played(game);
  for (SoundMove& move : sound_moves_in(number, review, side)) accounts_.sound.push_back(std::move(move));
  std::set<std::string> visited;
  for (const review::MoveReview& move : review.moves) {
    if (move.mover() != side || !move.peers) continue;
    if (move.why) accounts_.errors.emplace_back(number, review.history.first(move.ply), move);
    if (move.ply >= kRepertoirePlies || !review.history.starts_as_usual()) continue;
    const std::string position = position_id(move.position);
    if (visited.insert(position).second)
      entry.opening.push_back(
          {move.ply, position, move.played, move.why ? move.loss() / 100 : 0, peer_chance_of(move)});
  }
  accounts_.entries.push_back(std::move(entry));
}

std::pair<Ledger::Accounts, Ledger::Accounts> Ledger::Accounts::split(
    const std::function<bool(const Entry&)>& is_early) const {
  std::pair<Accounts, Accounts> parts;
  std::map<std::size_t, Accounts*> part_of;  // by game
  for (const Entry& entry : entries) {
    part_of[entry.game] = is_early(entry) ? &parts.first : &parts.second;
    part_of[entry.game]->entries.push_back(entry);
  }
  for (const PlayerError& error : errors) part_of.at(error.game)->errors.push_back(error);
  for (const SoundMove& move : sound) part_of.at(move.game)->sound.push_back(move);
  return parts;
}

Ledger::Accounts Ledger::accounts() const {
  Accounts all = accounts_;
  std::vector<Entry>& entries = all.entries;
  // Sites export the newest game first, and a day's games are in the order of the file.
  if (!entries.empty() && entries.front().date > entries.back().date) std::reverse(entries.begin(), entries.end());
  std::stable_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return std::tie(a.date, a.played) < std::tie(b.date, b.played);
  });
  add_repeated_errors(entries);

  std::map<std::pair<std::size_t, std::size_t>, std::vector<Cause>> causes;  // by game and ply
  for (const Entry& entry : entries) {
    for (const Loss& loss : entry.costs.losses) causes[{entry.game, loss.ply}].push_back(loss.cause);
  }
  for (PlayerError& error : all.errors) error.causes = causes[{error.game, error.ply}];
  return all;
}

}  // namespace blindspot::study
