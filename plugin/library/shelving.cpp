#include "plugin/library/shelving.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/notes.hpp"
#include "core/chess/provenance.hpp"
#include "core/formats/pgn_writer.hpp"

namespace blindspot::library {
namespace {

bool is_corrected(const Originals& originals, const std::string& tag) {
  return std::any_of(originals.begin(), originals.end(),
                     [&](const auto& one) { return equal_ignoring_case(one.first, tag); });
}

void merge_tags(Game& game, Originals& originals, const Game& other, const Originals& others, bool corrects) {
  for (const auto& [tag, value] : other.tags) {
    const bool is_result = tag == "Result";
    const bool is_known_here = is_result ? game.is_finished() : !is_blank_tag(game.tag(tag));
    const bool is_known_there = is_result ? other.is_finished() : !is_blank_tag(value);
    const bool wins = others.contains(tag) || (is_known_there && (corrects || !is_known_here));
    if (!wins || is_corrected(originals, tag)) continue;
    if (others.contains(tag)) originals[tag] = others.at(tag);
    game.set_tag(tag, value);
    if (is_result) game.result = other.result;
  }
}

bool starts_with(const Variation& line, const Variation& start) {
  const auto is_same = [](const GameMove& a, const GameMove& b) { return a.move == b.move; };
  return start.moves.size() <= line.moves.size() &&
         std::equal(start.moves.begin(), start.moves.end(), line.moves.begin(), is_same);
}

/// The tags that a player looks at are named.
std::vector<std::string> changes_between(const Game& before, const Game& after) {
  std::vector<std::string> changes;
  for (const char* tag : {"White", "Black", "Result", "Date", "Round", "WhiteElo", "BlackElo"}) {
    if (before.tag(tag) == after.tag(tag)) continue;
    changes.push_back(fmt::format("{} is now {}", tag, in_quotes(after.tag(tag))));
    if (!is_blank_tag(before.tag(tag))) changes.back() += ", not " + in_quotes(before.tag(tag));
  }
  if (!starts_with(before.main_line, after.main_line)) changes.emplace_back("it has other or further moves");
  if (notes_in(before.main_line) != notes_in(after.main_line)) changes.emplace_back("it has more notes");
  if (changes.empty()) changes.emplace_back("it has other details");
  return changes;
}

}  // namespace

const Shelver::Candidate& Shelver::candidate(Id game) {
  if (!candidates_.contains(game)) {
    const StoredGame stored = library_.games.get(game);
    const GameRecord record(stored.game(), stored.originals);
    candidates_[game] = {stored.place, stored.is_deleted, record.identities,
                         stored.originals.empty() ? record.version : ""};
  }
  return candidates_[game];
}

std::optional<Id> Shelver::find(const Place& place, const GameRecord& record, std::optional<Id> other_than) {
  std::optional<Id> found;
  std::tuple<formats::Likeness, bool, bool> best{formats::Likeness::Different, true, true};
  for (const formats::GameIdentity& identity : record.identities) {
    for (const Id game : library_.games.like(identity)) {
      const Candidate& known = candidate(game);
      const bool has_alias = place.alias && known.place.alias == place.alias;
      const bool has_person =
          known.place.person == place.person && (known.place.judged == place.judged || place.person == kNobody);
      // An export may hold one game in two places, and an edit touches no third copy.
      const bool may_cross = !other_than && (arrival_ != Arrival::Restored || !touched_.contains(game));
      const bool is_unclaimed = may_cross && known.place.person == kNobody && known.place.alias == kNobody;
      // A game that somebody has is no stranger's.
      const bool is_anybodys =
          may_cross && place.person == kNobody && arrival_ != Arrival::Fetched && !known.is_deleted;
      if (game == other_than || (!has_alias && !has_person && !is_unclaimed && !is_anybodys)) continue;
      for (const formats::GameIdentity& other : known.identities) {
        const formats::Likeness like = formats::likeness(identity, other);
        // A correction comes after what it corrects. Two records of one file that differ are two games.
        if (like == formats::Likeness::Corrected && touched_.contains(game)) continue;
        if (const std::tuple rank{like, !known.is_deleted, has_alias || has_person}; rank > best) {
          best = rank;
          found = game;
        }
      }
    }
  }
  return found;
}

bool Shelver::is_superseded(Id game, const GameRecord& record) {
  return arrival_ == Arrival::InFile && record.version != candidate(game).version &&
         library_.games.has_version(game, record.version);
}

std::vector<std::string> Shelver::update(Id game, const GameRecord& record) {
  StoredGame stored = library_.games.get(game);
  if (stored.pgn == record.pgn && record.originals.empty()) return {};
  const Game before = stored.game();
  Game merged = before;
  Game other = StoredGame{.pgn = record.pgn}.game();
  const bool corrects = is_sent() && !is_superseded(game, record);
  library_.games.add_version(game, record.version);
  merge_tags(merged, stored.originals, other, record.originals, corrects);
  if (corrects && !starts_with(merged.main_line, other.main_line)) std::swap(merged.main_line, other.main_line);
  merge_notes(merged.main_line, other.main_line);
  if (formats::to_pgn(merged) == stored.pgn) return {};
  library_.games.replace(game, GameRecord(merged, std::move(stored.originals)));
  candidates_.erase(game);
  return changes_between(before, merged);
}

Shelver::Shelved Shelver::shelve(const Place& place, const GameRecord& record) {
  const auto found = find(place, record);
  const bool spares_deletions = arrival_ == Arrival::Fetched || arrival_ == Arrival::InFile;
  if (spares_deletions && (found ? candidate(*found).is_deleted : library_.games.is_dismissed(place.person, record)))
    return {found.value_or(0), place.person, Outcome::Deleted};
  const Id game = found ? *found : library_.games.add(place, record);
  touched_.insert(game);
  if (!found) {
    candidates_[game] = {place, false, record.identities, record.version};
    return {game, place.person, Outcome::Added};
  }
  const Candidate known = candidate(game);
  const bool is_earlier = !known.version.empty() && is_superseded(game, record);
  const bool is_claimed = known.place.person == kNobody && known.place.alias == kNobody && place.person != kNobody;
  if (is_claimed) library_.games.move(game, place);
  if (known.is_deleted) library_.games.set_deleted(game, false);
  if (is_claimed || known.is_deleted) candidates_.erase(game);
  std::vector<std::string> changes = arrival_ == Arrival::Fetched ? std::vector<std::string>() : update(game, record);
  const Outcome outcome = is_claimed || known.is_deleted ? Outcome::Added
                          : changes.empty()              ? Outcome::Known
                                                         : Outcome::Updated;
  if (is_earlier) changes.emplace_back("your later version stays; add this one alone to go back to it");
  if (known.is_deleted) changes.emplace_back("it had been deleted, and is back");
  return {game, is_claimed ? place.person : known.place.person, outcome, join(changes, "; ")};
}

}  // namespace blindspot::library
