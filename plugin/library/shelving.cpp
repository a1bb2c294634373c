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

bool is_same_move(const GameMove& a, const GameMove& b) { return a.move == b.move; }

bool starts_with(const Variation& line, const Variation& start) {
  return start.moves.size() <= line.moves.size() &&
         std::equal(start.moves.begin(), start.moves.end(), line.moves.begin(), is_same_move);
}

/// The tags that a player looks at are named.
std::vector<std::string> changes_between(const Game& before, const Game& after) {
  std::vector<std::string> changes;
  for (const char* tag : {"White", "Black", "Result", "Date", "Round", "WhiteElo", "BlackElo"}) {
    if (before.tag(tag) == after.tag(tag)) continue;
    std::string label = tag;
    replace_all(label, "Elo", "'s rating");
    changes.push_back(fmt::format("{} is now {}", label, in_quotes(after.tag(tag))));
    if (!is_blank_tag(before.tag(tag))) changes.back() += ", not " + in_quotes(before.tag(tag));
  }
  const auto& [old_moves, new_moves] = std::tie(before.main_line.moves, after.main_line.moves);
  const auto [old_move, new_move] =
      std::mismatch(old_moves.begin(), old_moves.end(), new_moves.begin(), new_moves.end(), is_same_move);
  if (new_move != new_moves.end())
    changes.push_back(fmt::format("it has {} moves from move {}", old_move == old_moves.end() ? "further" : "other",
                                  after.history().first(new_move - new_moves.begin()).current().move_number()));
  if (notes_in(before.main_line) != notes_in(after.main_line)) changes.emplace_back("it has more notes");
  if (changes.empty()) changes.emplace_back("it has other details");
  return changes;
}

}  // namespace

const Shelver::Candidate& Shelver::candidate(Id game) {
  if (!candidates_.contains(game)) {
    const StoredGame stored = library_.games.get(game);
    const GameRecord record(stored.game(), stored.originals);
    candidates_[game] = {stored.place, stored.is_deleted, record.identities, record.version, !stored.originals.empty()};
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
  return record.version != candidate(game).version && library_.games.has_version(game, record.version);
}

bool Shelver::may_correct(Id game, const GameRecord& record) {
  if (arrival_ == Arrival::Sent) return true;
  if (is_superseded(game, record)) return false;
  const auto& earlier = record.earlier_versions;
  const std::string& here = candidate(game).version;
  return arrival_ == Arrival::InFile ||
         (here != record.version && std::find(earlier.begin(), earlier.end(), here) != earlier.end());
}

std::optional<GameRecord> Shelver::corrected_elsewhere(const GameRecord& record) {
  if (arrival_ != Arrival::InFile) return std::nullopt;
  for (const Id game : library_.games.like(record.identities[0])) {
    if (candidate(game).is_deleted || !is_superseded(game, record)) continue;
    const StoredGame stored = library_.games.get(game);
    Game corrected = stored.game();
    // The note on the whole game is for that person.
    corrected.main_line.comments_before.clear();
    merge_notes(corrected.main_line, StoredGame{.pgn = record.pgn}.game().main_line);
    GameRecord copy(corrected, stored.originals);
    copy.earlier_versions = library_.games.versions(game);
    return copy;
  }
  return std::nullopt;
}

std::string Shelver::other_owner(const Place& place, const GameRecord& record) {
  if (place.person == kNobody) return "";
  for (const Id game : library_.games.like(record.identities[0])) {
    const Candidate& known = candidate(game);
    const Id owner = known.place.person;
    if (!known.is_deleted && owner != kNobody && owner != place.person && known.place.judged == place.judged &&
        formats::likeness(record.identities[0], known.identities[0]) != formats::Likeness::Different)
      return library_.people.get(owner).name + " has it too, from the same side. Delete the copy that is wrong";
  }
  return "";
}

std::string Shelver::why_not_taken(Id game, const GameRecord& record) {
  const Candidate& known = candidate(game);
  if (arrival_ == Arrival::InFile && !known.is_corrected_here && is_superseded(game, record))
    return "your correction stays. To undo it, add the file's game alone";
  const formats::GameIdentity& here = known.identities[0];
  const formats::GameIdentity& there = record.identities[0];
  const bool conflicts = here.moves != there.moves || (here.result != there.result && !here.result.empty() &&
                                                       !there.result.empty() && record.originals.empty());
  if (arrival_ == Arrival::Restored && conflicts && !is_superseded(game, record) && !may_correct(game, record))
    return "the export has another result or other moves, and those that are here stay";
  return "";
}

std::vector<std::string> Shelver::update(Id game, const GameRecord& record) {
  StoredGame stored = library_.games.get(game);
  if (stored.pgn == record.pgn && record.originals.empty()) return {};
  const Game before = stored.game();
  Game merged = before;
  Game other = StoredGame{.pgn = record.pgn}.game();
  const bool corrects = may_correct(game, record);
  library_.games.add_version(game, record.version);
  for (const std::string& version : record.earlier_versions) library_.games.add_version(game, version);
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
    return {found.value_or(0), place.person, Outcome::Deleted,
            arrival_ == Arrival::InFile ? "you deleted it. To get it back, add it alone" : ""};
  if (!found) {
    const std::optional<GameRecord> corrected = corrected_elsewhere(record);
    const GameRecord& added = corrected ? *corrected : record;
    std::string clash = other_owner(place, added);
    const Id game = library_.games.add(place, added);
    touched_.insert(game);
    candidates_[game] = {place, false, added.identities, added.version, !added.originals.empty()};
    return {game, place.person, Outcome::Added, std::move(clash)};
  }
  const Id game = *found;
  touched_.insert(game);
  const Candidate known = candidate(game);
  const std::string refusal = why_not_taken(game, record);
  const bool is_claimed = known.place.person == kNobody && known.place.alias == kNobody && place.person != kNobody;
  if (is_claimed) library_.games.move(game, place);
  if (known.is_deleted) library_.games.set_deleted(game, false);
  if (is_claimed || known.is_deleted) candidates_.erase(game);
  std::vector<std::string> changes = arrival_ == Arrival::Fetched ? std::vector<std::string>() : update(game, record);
  const Outcome outcome = is_claimed || known.is_deleted ? Outcome::Added
                          : changes.empty()              ? Outcome::Known
                                                         : Outcome::Updated;
  if (!refusal.empty()) changes.push_back(refusal);
  if (arrival_ == Arrival::Restored && !is_claimed && place.person != kNobody && known.place.person != place.person &&
      known.place.person != kNobody)
    changes.push_back(fmt::format("it stays with {}, though the export has it under {}",
                                  library_.people.get(known.place.person).name,
                                  library_.people.get(place.person).name));
  if (known.is_deleted) changes.emplace_back("it had been deleted, and is back");
  return {game, is_claimed ? place.person : known.place.person, outcome, join(changes, "; ")};
}

}  // namespace blindspot::library
