#include "core/study/ranking/traits.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "core/chess/attacks.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/square.hpp"
#include "core/human/move_policy.hpp"
#include "core/puzzles/puzzle_inputs.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/tactics/exchange.hpp"
#include "core/tactics/playout.hpp"
#include "core/tactics/theme_rules.hpp"
#include "core/tactics/threats.hpp"

namespace blindspot::study {
namespace {

void add_board(const Position& position, learn::Features& traits) {
  const Board& board = position.board();
  const Color us = position.turn();
  const tactics::Phase phase = tactics::phase_of(position);
  const int lead = board.material(us) - board.material(!us);
  traits.begin("board");
  traits.add("openings", phase == tactics::Phase::Opening);
  traits.add("middlegames", phase == tactics::Phase::Middlegame);
  traits.add("endgames", phase == tactics::Phase::Endgame);
  traits.add("White to move", us == Color::White);
  traits.add("many men on the board", board.occupied().count());
  traits.add("ten men or fewer", board.occupied().count() <= 10);
  traits.add("25 men or more", board.occupied().count() >= 25);
  constexpr std::array<std::string_view, 5> kMany{"many pawns", "many knights", "many bishops", "many rooks",
                                                  "queens on the board"};
  for (std::size_t role = 0; role < kMany.size(); ++role) traits.add(kMany[role], board.pieces(kRoles[role]).count());
  traits.add("pawns alone", board.occupied() == (board.pieces(Role::Pawn) | board.pieces(Role::King)));
  traits.add("rooks and pawns alone",
             board.pieces(Role::Rook) && !(board.diagonal_sliders() | board.pieces(Role::Knight)));
  traits.add("a lead in material", std::clamp(lead, -10, 10));
  traits.add("even material", std::abs(lead) <= 1);
  traits.add("castling rights", position.castling_rooks().count());
  traits.add("a king in check", position.in_check());
  traits.add("a pawn near promotion",
             static_cast<bool>(board.pieces(us, Role::Pawn) &
                               (Bitboard(relative(us, Rank::Seventh)) | Bitboard(relative(us, Rank::Sixth)))));
  const Square king = board.king(!us);
  const tactics::Control ours(board, us);
  traits.add("the enemy king in the open", index(king.seen_by(!us).rank()));
  traits.add("the enemy king on the kingside", king.file() >= File::G);
  traits.add("the enemy king on the queenside", king.file() <= File::C);
  traits.add("pressure on the enemy king", (king_attacks(king) & ours.all()).count());
  traits.add("an enemy king with room to move", (king_attacks(king) - ours.all() - board.pieces(!us)).count());
  traits.add("an active king", index(board.king(us).seen_by(us).rank()));
}

void add_prospects(const human::Policy& policy, const History& history, learn::Features& traits) {
  const human::Policy::View view = policy.view(history);
  const tactics::Threats& ours = view.context().tactics.threats[view.context().us];
  const tactics::Threats& theirs = view.context().tactics.threats[!view.context().us];
  traits.begin("prospects");
  traits.add("many legal moves", view.moves().size());
  traits.add("material to be taken", ours.best_gain);
  traits.add("own material under attack", theirs.best_gain);
  traits.add("safe checks to give", ours.safe_checks);
  traits.add("a fork in the air", ours.fork);
  traits.add("a mate on the board", ours.mate_in_one);
  traits.add("a mate to fend off", theirs.mate_in_one);
  const bool can_move = !view.moves().empty();
  const human::MoveOdds odds = can_move ? view.odds({}) : human::MoveOdds();
  const human::MoveOdds strong = can_move ? view.odds({2400}) : human::MoveOdds();
  const std::size_t favourite = can_move ? strong.ranking()[0] : 0;
  traits.add("no obvious move", odds.entropy());
  traits.add("easy ways to go wrong", 3 * odds.mistake_chance());
  traits.add("moves that only strong players see",
             can_move ? 3 * (strong.played[favourite] - odds.played[favourite]) : 0);
  traits.add("a promising check", can_move && history.current().after(view.moves()[favourite]).in_check());
  traits.add("a promising sacrifice",
             can_move && tactics::exchange_value(history.current(), view.moves()[favourite]) < 0);
}

const std::map<std::string, std::string>& theme_phrases() {
  static const auto phrases = [] {
    std::map<std::string, std::string> all{{"oneMove", "one-move puzzles"},
                                           {"short", "two-move puzzles"},
                                           {"long", "three-move puzzles"},
                                           {"veryLong", "very long puzzles"},
                                           {"crushing", "crushing blows"},
                                           {"advantage", "modest gains"},
                                           {"equality", "saving moves"},
                                           {"enPassant", "en passant"},
                                           {"castling", "castling"},
                                           {"capturingDefender", "captures of a defender"},
                                           {"attackingF2F7", "attacks on f2 or f7"},
                                           {"doubleCheck", "double checks"},
                                           {"intermezzo", "in-between moves"}};
    for (const std::string& theme : tactics::known_themes()) {
      all.try_emplace(
          theme, theme.starts_with("mateIn") ? "mates in " + theme.substr(6) : tactics::theme_in_words(theme) + 's');
    }
    return all;
  }();
  return phrases;
}

void add_solution(const puzzles::PuzzleModels& models, const Puzzle& puzzle, learn::Features& traits) {
  const puzzles::PuzzleInputs inputs(models.policy, puzzle);
  const tactics::Themes themes = models.themes.themes(inputs);
  traits.begin("themes");
  for (const auto& [theme, phrase] : theme_phrases()) traits.add(phrase, 2 * themes.count(theme));

  const tactics::Playout& play = inputs.play;
  const tactics::PlayedMove& first = play.ours[0];
  const auto share = [&](auto holds) {
    return 2.0 * static_cast<double>(std::count_if(play.ours.begin(), play.ours.end(), holds)) /
           static_cast<double>(play.ours.size());
  };
  traits.begin("moves");
  traits.add("long solutions", std::min<std::size_t>(play.ours.size(), 6));
  traits.add("solutions of three moves or more", 2 * (play.ours.size() >= 3 ? 1 : 0));
  traits.add("long mates", play.mates && play.ours.size() >= 3);
  constexpr std::array<std::string_view, 6> kFirst{"a pawn move first", "a knight move first", "a bishop move first",
                                                   "a rook move first", "a queen move first",  "a king move first"};
  constexpr std::array<std::string_view, 6> kAny{"pawn moves", "knight moves", "bishop moves",
                                                 "rook moves", "queen moves",  "king moves"};
  for (const Role role : kRoles) traits.add(kFirst[index(role)], first.role == role);
  for (const Role role : kRoles)
    traits.add(kAny[index(role)], share([&](const tactics::PlayedMove& ply) { return ply.role == role; }));
  traits.add("a check first", first.checks);
  traits.add("a capture first", first.victim.has_value());
  traits.add("a recapture first",
             first.victim && play.lead_in && play.lead_in->victim && play.lead_in->to() == first.to());
  traits.add("a quiet first move", !first.checks && !first.victim);
  traits.add("an offer first", tactics::exchange_value(first.before, first.move) < 0);
  traits.add("queen sacrifices", share([](const tactics::PlayedMove& ply) {
                                   return ply.role == Role::Queen && tactics::exchange_value(ply.before, ply.move) < 0;
                                 }) > 0);
  traits.add("checks", share([](const tactics::PlayedMove& ply) { return ply.checks; }));
  traits.add("captures", share([](const tactics::PlayedMove& ply) { return ply.victim.has_value(); }));
  traits.add("backward moves", share([&](const tactics::PlayedMove& ply) {
               return ply.to().seen_by(play.us).rank() < ply.from().seen_by(play.us).rank();
             }));
  traits.add("big gains of material", std::clamp(play.lead(play.end()) - play.lead(play.start()), -9, 9));

  const double rating = models.rating.rate(inputs, {}).guess.mean;
  const auto near = [&](double middle) { return 2 * std::exp(-std::pow((rating - middle) / 300, 2)); };
  traits.begin("difficulty");
  traits.add("hard puzzles", rating);
  traits.add("fairly easy puzzles", near(1200));
  traits.add("middling puzzles", near(1550));
  traits.add("fairly hard puzzles", near(1900));
  traits.add("moves that few people find", std::log(0.05 - inputs.log_chance));
}

}  // namespace

Traits::Traits(const puzzles::PuzzleModels& models, const Puzzle& puzzle) {
  add_board(puzzle.position(), of_position);
  add_prospects(models.policy.at_a_glance(), History(puzzle.position()), of_position);
  if (puzzle.solution.empty()) return;
  with_solution = of_position;
  add_solution(models, puzzle, *with_solution);
}

}  // namespace blindspot::study
