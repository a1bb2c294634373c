#include "core/study/repertoire/repertoire.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "core/chess/puzzle.hpp"
#include "core/chess/remarks.hpp"
#include "core/chess/uci_move.hpp"

namespace blindspot::study {
namespace {

/// No opening is longer, and a file may be.
constexpr std::size_t kLongestLine = 120;

std::string text_of(Move move) { return to_uci(move, Variant::Standard); }

bool contains(const std::vector<std::string>& moves, const std::string& move) {
  return std::find(moves.begin(), moves.end(), move) != moves.end();
}

void add_note(std::string& note, const std::string& more) {
  if (note.find(more) == std::string::npos) note += (note.empty() ? "" : " ") + more;
}

/// The main one first. A second needs to be a real rival.
std::vector<Move> usual_choices(const OpeningRecord::Node& node, std::size_t fewest_games) {
  constexpr double kRivalShare = 0.5;
  std::vector<OpeningRecord::Choice> choices = node.choices;
  std::erase_if(choices, [&](const OpeningRecord::Choice& choice) { return choice.results.games < fewest_games; });
  std::stable_sort(choices.begin(), choices.end(), [](const auto& a, const auto& b) { return a.weight > b.weight; });
  std::vector<Move> moves;
  for (const OpeningRecord::Choice& choice : choices) {
    const bool is_rival = choice.results.games >= 3 && choice.weight >= kRivalShare * choices[0].weight;
    if (moves.empty() || is_rival) moves.push_back(choice.move);
  }
  return moves;
}

Variation lines_from(const Repertoire& repertoire, Position position, std::vector<Move> moves, std::size_t ply,
                     std::set<std::string>& written) {
  Variation line;
  std::vector<std::pair<Position, std::vector<Move>>> forks;
  while (!moves.empty() && ply + line.moves.size() < kLongestLine) {
    forks.emplace_back(position, moves);
    position.play(moves[0]);
    GameMove& node = line.moves.emplace_back(GameMove{moves[0]});
    if (!written.insert(position_id(position)).second) break;
    node.comments = comments_with({repertoire.note_at(position)});
    moves = repertoire.moves_at(position);
  }
  // The main line is written first, so that the side lines transpose into it.
  for (std::size_t at = 0; at < forks.size(); ++at) {
    for (const Move other : std::span(forks[at].second).subspan(1))
      line.moves[at].alternatives.push_back(lines_from(repertoire, forks[at].first, {other}, ply + at, written));
  }
  return line;
}

}  // namespace

Repertoire Repertoire::as_played(const OpeningRecord& record, Color side) {
  constexpr std::size_t kFewGames = 10;
  Repertoire repertoire(side);
  const std::size_t fewest = record.games_at(Position()) < kFewGames ? 1 : 2;
  for (const auto& [id, node] : record.nodes()) {
    const Position& position = node.history.current();
    if (position.turn() == side) {
      for (const Move move : usual_choices(node, fewest)) repertoire.add(position, move);
      continue;
    }
    for (const OpeningRecord::Choice& reply : node.choices) {
      const OpeningRecord::Node* next = record.find(position.after(reply.move));
      if (next != nullptr && !usual_choices(*next, fewest).empty()) repertoire.add(position, reply.move);
    }
  }
  return repertoire.pruned();
}

std::vector<Move> Repertoire::moves_at(const Position& position) const {
  std::vector<Move> moves;
  const auto entry = entries_.find(position_id(position));
  if (entry == entries_.end()) return moves;
  for (const std::string& text : entry->second.moves) {
    if (const auto move = parse_uci(position, text); move && !move->is_null()) moves.push_back(*move);
  }
  return moves;
}

bool Repertoire::has(const Position& position, Move move) const {
  const auto entry = entries_.find(position_id(position));
  return entry != entries_.end() && contains(entry->second.moves, text_of(move));
}

std::string Repertoire::note_at(const Position& position) const {
  const auto entry = entries_.find(position_id(position));
  return entry == entries_.end() ? "" : entry->second.note;
}

std::vector<History> Repertoire::positions() const {
  std::vector<History> found{{}};
  std::set<std::string> seen{position_id(Position())};
  for (std::size_t at = 0; at < found.size() && found[at].plies() < kLongestLine; ++at) {
    for (const Move move : moves_at(found[at].current())) {
      History next = found[at].after(move);
      if (seen.insert(position_id(next.current())).second) found.push_back(std::move(next));
    }
  }
  return found;
}

Repertoire Repertoire::pruned() const {
  Repertoire kept(side_);
  for (const History& history : positions()) {
    if (const auto entry = entries_.find(position_id(history.current())); entry != entries_.end())
      kept.entries_.insert(*entry);
  }
  return kept;
}

void Repertoire::add(const Position& position, Move move) {
  std::vector<std::string>& moves = entries_[position_id(position)].moves;
  if (!contains(moves, text_of(move))) moves.push_back(text_of(move));
}

void Repertoire::add_line(const History& line) {
  Position position = line.start();
  for (const Move move : line.moves()) {
    add(position, move);
    position.play(move);
  }
}

std::vector<Position> Repertoire::replaced_by(const History& line) const {
  std::vector<Position> replaced;
  Position position = line.start();
  for (std::size_t ply = 0; ply < line.plies(); position.play(line.moves()[ply++])) {
    if (position.turn() == side_ && (ply + 1 == line.plies() || !has(position, line.moves()[ply])))
      replaced.push_back(position);
  }
  return replaced;
}

void Repertoire::choose(const History& line) {
  for (const Position& position : replaced_by(line)) entries_[position_id(position)].moves.clear();
  add_line(line);
}

void Repertoire::remove(const History& line) {
  if (line.plies() > 0) std::erase(entries_[position_id(line.last(1).start())].moves, text_of(line.moves().back()));
}

void Repertoire::set_note(const Position& position, std::string note) {
  entries_[position_id(position)].note = std::move(note);
}

void Repertoire::add_study(const Position& start, const Variation& line, bool is_variation) {
  // A main line may be dubious on purpose, as a gambit is.
  const auto is_bad = [&](Glyph glyph) {
    return glyph == Glyph::Mistake || glyph == Glyph::Blunder || (is_variation && glyph == Glyph::Dubious);
  };
  Position position = start;
  std::string prose = remarks_in(line.comments_before).prose;
  std::vector<std::pair<Position, const Variation*>> alternatives;

  for (const GameMove& node : line.moves) {
    for (const Variation& other : node.alternatives) alternatives.emplace_back(position, &other);

    const bool is_warning = position.turn() == side_ && std::any_of(node.glyphs.begin(), node.glyphs.end(), is_bad);
    if (node.move.is_null() || is_warning) break;
    add(position, node.move);
    position.play(node.move);
    add_note(prose, remarks_in(node.comments).prose);
    add_note(entries_[position_id(position)].note, std::exchange(prose, ""));
  }
  for (const auto& [from, other] : alternatives) add_study(from, *other, true);
}

void Repertoire::fill_from(const Repertoire& other) {
  std::set<std::string> chosen;
  for (const History& history : other.positions()) {
    if (history.current().turn() == side_ && !moves_at(history.current()).empty())
      chosen.insert(position_id(history.current()));
  }
  const Repertoire reached = other.pruned();
  for (const auto& [id, theirs] : reached.entries_) {
    Entry& own = entries_[id];
    add_note(own.note, theirs.note);
    for (const std::string& move : theirs.moves) {
      if (!chosen.contains(id) && !contains(own.moves, move)) own.moves.push_back(move);
    }
  }
}

std::size_t Repertoire::overlay(const Repertoire& other, OldMoves old_moves) {
  std::size_t replaced = 0;
  for (const History& history : positions()) {
    const Position& position = history.current();
    const std::vector<Move> own = moves_at(position);
    const std::vector<Move> theirs = other.moves_at(position);
    if (position.turn() != side_ || own.empty() || theirs.empty()) continue;
    replaced += own[0] == theirs[0] ? 0 : 1;
    entries_[position_id(position)].moves.clear();
    for (const Move move : theirs) add(position, move);
    if (old_moves == OldMoves::Go) continue;
    for (const Move move : own) add(position, move);
  }
  for (const auto& [id, theirs] : other.entries_) {
    Entry& own = entries_[id];
    add_note(own.note, theirs.note);
    for (const std::string& move : theirs.moves) {
      if (!contains(own.moves, move)) own.moves.push_back(move);
    }
  }
  return replaced;
}

Variation Repertoire::as_study() const {
  std::set<std::string> written{position_id(Position())};
  Variation study = lines_from(*this, Position(), moves_at(Position()), 0, written);
  study.comments_before = comments_with({note_at(Position())});
  return study;
}

}  // namespace blindspot::study
