#include "plugin/render/opening_words.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <string_view>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/san.hpp"
#include "core/explain/wording.hpp"

namespace blindspot::render {
namespace {

/// "6... Qg6"
std::string numbered(const Position& position, Move move) { return to_numbered_san(position, {&move, 1}); }

std::string move_at(const History& history, std::size_t ply) {
  return numbered(history.first(ply).current(), history.moves()[ply]);
}

/// To follow "you".
std::string standing_in_words(analysis::Score score) {
  const int size = std::abs(score.clamped());
  if (score.mate()) return score.mates() ? "have a mate" : "are getting mated";
  return fmt::format("stand {}{} ({:+.1f})",
                     size < 40    ? "level"
                     : size < 100 ? "slightly "
                     : size < 200 ? ""
                                  : "much ",
                     size < 40             ? ""
                     : score.clamped() > 0 ? "better"
                                           : "worse",
                     size < 5 ? 0.0 : score.clamped() / 100.0);
}

std::string evidence_in_words(const study::PreparedLine& trap) {
  const std::string move = to_san(trap.history.current(), trap.mistakes[0].move);
  for (const study::LikelyMove& mistake : trap.mistakes) {
    if (mistake.games == 0) continue;
    return fmt::format("They played {} in {} of {} with this position.{}", to_san(trap.history.current(), mistake.move),
                       mistake.games, games_in_words(trap.games),
                       mistake.move == trap.mistakes[0].move
                           ? ""
                           : fmt::format(" That is a mistake too, but {} is commoner at their rating.", move));
  }
  const std::string had =
      trap.games > 0
          ? fmt::format("They had this position in {}, and did not play {}", games_in_words(trap.games), move)
      : trap.known_plies == 0 ? "They have never had this position"
                              : fmt::format("They have never had this position: the line leaves their games after {}",
                                            move_at(trap.history, trap.known_plies - 1));
  return fmt::format("{}. Players of their rating often choose {}.", had, trap.games > 0 ? "it" : move);
}

std::string departure_in_words(const History& history, const study::PreparedLine::Departure& departure) {
  const std::string move = move_at(history, departure.ply);
  if (!departure.instead_of) return fmt::format("From {} on, the line goes beyond your repertoire.", move);
  return fmt::format("{} leaves your repertoire, which has {}.", move,
                     to_san(history.first(departure.ply).current(), *departure.instead_of));
}

}  // namespace

std::string percent(std::optional<double> share) { return share ? fmt::format("{:.0f}%", 100 * *share) : "-"; }

std::string games_in_words(std::size_t games) { return fmt::format("{} game{}", games, games == 1 ? "" : "s"); }

std::string moves_of(const History& history) { return to_numbered_san(history.start(), history.moves()); }

std::string results_in_words(const study::Results& results) {
  if (results.finished == 0) return games_in_words(results.games);
  return fmt::format("{}, scoring {} where the ratings expect {}", games_in_words(results.games),
                     percent(results.score()), percent(results.expected_score()));
}

std::string fault_in_words(const explain::Explanation& why) {
  return explain::reason_sentence(to_san(why.position(), why.played), why);
}

std::string error_in_words(const study::RepeatedError& error) {
  const study::Results& results = error.results;
  return fmt::format("Played in {} of {}{}. {}", results.games, games_in_words(error.chances),
                     results.finished > 0 ? fmt::format(", scoring {:g} of {}", results.points, results.finished) : "",
                     explain::in_words(error.why, explain::Advice::BetterIs));
}

std::string deviation_in_words(const study::Deviation& deviation) {
  const History& history = deviation.history;
  if (deviation.by == study::Deviation::By::Nobody) {
    return deviation.meant.empty() ? fmt::format("The game followed your repertoire to the end of its line, {}.",
                                                 move_at(history, history.plies() - 1))
                                   : "The game ended within your repertoire.";
  }
  const std::string played = numbered(history.current(), deviation.played);
  std::vector<std::string> meant;
  for (const Move move : deviation.meant) meant.push_back(to_san(history.current(), move));
  if (deviation.by == study::Deviation::By::Player)
    return fmt::format("You left your repertoire with {}. You meant to play {}.", played, join(meant, " or "));
  return fmt::format("Your opponent left your repertoire with {}, to which it has no answer.", played);
}

std::string outlook_in_words(const study::LikelyLine& line) {
  const History& whole = line.whole;
  std::vector<std::string> said;
  if (line.reach) said.push_back(fmt::format("The chance of getting here is {}.", percent(line.reach)));
  said.push_back(line.games == 0 ? "They have never had this position."
                                 : fmt::format("They had this position in {}.", games_in_words(line.games)));
  if (const auto& choice = line.least_sure; choice && choice->chances > line.games)
    said.push_back(fmt::format("On the way they chose {} in {} of {}.", move_at(whole, choice->ply), choice->games,
                               games_in_words(choice->chances)));
  if (whole.plies() > line.history.plies())
    said.push_back(fmt::format("Your lines and their likeliest moves go on {}.",
                               to_numbered_san(line.history.current(), whole.moves().subspan(line.history.plies()))));
  const std::string last = move_at(whole, whole.plies() - 1);
  if (line.end == study::LikelyLine::End::Branches) said.emplace_back("It branches into the lines below.");
  if (line.end == study::LikelyLine::End::NoAnswer)
    said.push_back(fmt::format("Your repertoire has no answer to {}.", last));
  if (line.end == study::LikelyLine::End::NewToThem && line.games > 0)
    said.push_back(fmt::format("They have not met your {} there.", last));
  if (line.advice)
    said.push_back(fmt::format("A sound way on is {}, and you {}.", to_numbered_san(whole.current(), line.advice->pv),
                               standing_in_words(line.advice->score)));
  return join(said, " ");
}

std::string chances_in_words(const study::PreparedLine& trap) {
  std::string text = evidence_in_words(trap) + ' ';
  if (!trap.reach) {
    text += "There is too little evidence to give a chance.";
  } else if (trap.history.plies() < 2) {
    text += fmt::format("The chance of a mistake here is {}.", percent(trap.mistake_chance));
  } else {
    text += fmt::format("The chance that they play along is {}, and of a mistake here {}.", percent(trap.reach),
                        percent(trap.mistake_chance));
  }
  const auto played = static_cast<double>(trap.mistakes[0].games);
  if (trap.mistake_chance && 2 * *trap.mistake_chance * static_cast<double>(trap.games) < played)
    text += " People seldom repeat a mistake.";
  return trap.departure ? text + ' ' + departure_in_words(trap.history, *trap.departure) : text;
}

std::string if_right_in_words(const study::PreparedLine& trap) {
  const Position& position = trap.history.current();
  const std::vector<Move>& moves = trap.if_right.pv;
  if (moves.size() < 2) return fmt::format("If they find {}, the game is over.", numbered(position, moves[0]));
  return fmt::format("If they find {}, answer {}, and you {}.", numbered(position, moves[0]),
                     numbered(position.after(moves[0]), moves[1]), standing_in_words(-trap.if_right.score));
}

}  // namespace blindspot::render
