#include "core/explain/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/endings.hpp"
#include "core/base/text.hpp"
#include "core/chess/san.hpp"
#include "core/explain/spoils.hpp"
#include "core/tactics/mate_patterns.hpp"

namespace blindspot::explain {
namespace {

using Aim = Idea::Aim;

/// More moves than this are for the board, not for a sentence.
constexpr std::size_t kMostPliesNamed = 5;

std::string the(Man man) {
  return man.role == Role::King || man.role == Role::Queen
             ? fmt::format("the {}", name(man.role))
             : fmt::format("the {} on {}", name(man.role), man.square.name());
}

std::string moves_of(const PlayedLine& line, std::size_t from, std::size_t to) {
  std::vector<std::string> moves;
  for (std::size_t ply = from; ply < to; ++ply) moves.push_back(to_san(line.after(ply), line.moves[ply]));
  return join(moves, " ");
}

std::string first_move(const Idea& idea) { return moves_of(idea.line, 0, 1); }

std::string listed(const std::vector<Role>& roles) {
  constexpr std::array<std::string_view, 3> kCounts{"two", "three", "several"};
  std::vector<std::string> parts;
  for (auto role = kRoles.rbegin(); role != kRoles.rend(); ++role) {
    const auto count = static_cast<std::size_t>(std::count(roles.begin(), roles.end(), *role));
    if (count == 1) parts.push_back(fmt::format("{} {}", *role == Role::Queen ? "the" : "a", name(*role)));
    if (count > 1) parts.push_back(fmt::format("{} {}s", kCounts[std::min<std::size_t>(count, 4) - 2], name(*role)));
  }
  if (parts.size() < 2) return join(parts, "");
  return join(std::span(parts).first(parts.size() - 1), ", ") + " and " + parts.back();
}

/// "wins the queen for a rook"
std::string gain_in_words(const Idea& idea, std::string_view wins = "wins", std::string_view gets = "gets") {
  const Spoils spoils = spoils_of(idea.counted_from, idea.line.after(idea.collected), idea.line.start.turn());
  if (spoils.promotes == Role::Queen || (spoils.promotes && spoils.won.empty() && !spoils.exchange))
    return fmt::format("{} a new {}", gets, name(*spoils.promotes));
  std::vector<std::string> won;
  if (spoils.exchange) won.emplace_back("the exchange");
  if (!spoils.won.empty()) won.push_back(listed(spoils.won));
  return fmt::format("{} {}{}", wins, join(won, " and "), spoils.given.empty() ? "" : " for " + listed(spoils.given));
}

/// What the move with which a tactic begins does; empty if there is nothing to say but what it wins.
std::string device_in_words(const Idea& idea) {
  const auto& [theme, ply, men, is_plain_capture] = idea.tactic;
  if (theme == "fork") return fmt::format("forks {} and {}", the(men[0]), the(men[1]));
  if (theme == "skewer") return fmt::format("skewers {} and {}", the(men[0]), the(men[1]));
  if (theme == "pin") {
    const Position before = idea.line.after(ply);
    const bool is_new = !before.board().shields(men[1].square, before.turn()).contains(men[0].square);
    return fmt::format("{} {} to {}", is_new ? "pins" : "exploits the pin of", the(men[0]), the(men[1]));
  }
  if (theme == "doubleCheck") return "gives double check";
  if (theme == "discoveredCheck") return "uncovers a check";
  if (theme == "discoveredAttack") return "uncovers an attack on " + the(men[0]);
  if (theme == "trappedPiece") return "traps " + the(men[0]);
  if (ply > 0) return "";  // the rest explain nothing in the midst of a line
  if (theme == "capturingDefender" && !men.empty()) return "removes the defender of " + the(men[0]);
  if (theme == "attraction") return fmt::format("lures the {} to {}", name(men[0].role), men[0].square.name());
  if (theme == "deflection") return fmt::format("draws the {} away from {}", name(men[0].role), men[0].square.name());
  if (theme == "interference") return "cuts off the defence of " + the(men[0]);
  if (theme == "intermezzo") return "comes before the recapture";
  return "";
}

/// The plies up to the move that takes what is won, without the recaptures.
std::size_t plies_to_name(const Idea& idea) {
  const std::vector<Move>& moves = idea.line.moves;
  if (idea.tactic.is_plain_capture) return 1;
  std::size_t plies = idea.collected - (idea.collected + 1) % 2;
  while (plies > 1 && !idea.line.after(plies - 1).victim(moves[plies - 1]) && !moves[plies - 1].promotion()) plies -= 2;
  return plies;
}

std::string material_in_words(const Idea& idea) {
  std::string gain = gain_in_words(idea);
  const std::string device = device_in_words(idea);
  const std::size_t ply = idea.tactic.ply;
  const std::size_t plies = plies_to_name(idea);
  if (!device.empty() && ply == 0) return fmt::format("{}, and {}", device, gain);
  if (!device.empty())
    return fmt::format("{}: after {}, {} {}", gain, moves_of(idea.line, 1, ply), moves_of(idea.line, ply, ply + 1),
                       device);
  if (plies == 1) return gain;
  if (plies <= kMostPliesNamed + 2) return fmt::format("{} after {}", gain, moves_of(idea.line, 1, plies));
  return gain + " in the end";
}

/// "a back-rank mate", "mate in 3"
std::string mate_name(const Idea& idea) {
  const std::size_t moves = (idea.line.moves.size() + 1) / 2;
  // The rarer names would teach a club player nothing.
  for (const tactics::MatePattern& pattern : tactics::mate_patterns().first(2)) {
    if (pattern.theme == idea.tactic.theme)
      return std::string(pattern.phrase) + (moves > 1 && idea.mate_in ? fmt::format(" in {}", *idea.mate_in) : "");
  }
  return moves == 1                   ? "mate"
         : idea.mate_in && moves <= 7 ? fmt::format("mate in {}", *idea.mate_in)
                                      : "a long forced mate";
}

std::string_view draw_name(Ending ending) {
  switch (ending) {
    case Ending::Stalemate: return "stalemate";
    case Ending::Perpetual: return "a perpetual check";
    case Ending::Repetition: return "a draw by repetition";
    case Ending::FiftyMoves: return "a draw by the fifty-move rule";
    case Ending::TheoreticalDraw: return "a theoretical draw";
    default: return "a dead draw";
  }
}

/// Why the ending in which a line stops is drawn, to follow its name. Empty if the books give no short reason.
std::string_view book_reason(const PlayedLine& line) {
  const auto draw = line.ending == Ending::TheoreticalDraw ? analysis::book_draw(line.end()) : std::nullopt;
  switch (draw.value_or(analysis::BookDraw::Plain)) {
    case analysis::BookDraw::RookPawn: return ": the king cannot be driven from the corner";
    case analysis::BookDraw::WrongBishop:
      return ": the bishop is of the wrong colour to drive the king from the corner";
    case analysis::BookDraw::TwoKnights: return ": two knights cannot force mate";
    default: return "";
  }
}

/// Of a move that draws at once.
std::string drawn_in_words(const PlayedLine& line) {
  switch (line.ending) {
    case Ending::Stalemate: return "gives stalemate";
    case Ending::DeadPosition: return "leaves a dead draw, in which nobody can mate";
    case Ending::FiftyMoves:
      return "allows a draw by the fifty-move rule, since it is neither a capture nor a pawn move";
    case Ending::TheoreticalDraw: return fmt::format("leaves a theoretical draw{}", book_reason(line));
    default: return "repeats the position for the third time";
  }
}

/// "mate in 2: Qa7+ Kc6 Qxc7#", "Ne4+, which forks..."; to follow "allows" or "misses".
std::string as_object(const Idea& idea) {
  const std::size_t plies = idea.line.moves.size();
  if ((idea.aim != Aim::Mate && idea.aim != Aim::Draw) || idea.line.ending == Ending::TheoreticalDraw)
    return first_move(idea) + ", which " + aim_in_words(idea);
  const std::string what = idea.aim == Aim::Mate ? mate_name(idea) : std::string(draw_name(idea.line.ending));
  if (plies > kMostPliesNamed) return fmt::format("{}, starting with {}", what, first_move(idea));
  return fmt::format("{} with {}", what, moves_of(idea.line, 0, plies));
}

std::string line_name(Square a, Square b) {
  if (a.file() == b.file()) return fmt::format("the {}-file", letter(a.file()));
  return fmt::format("the {} from {} to {}", a.rank() == b.rank() ? "rank" : "diagonal", a.name(), b.name());
}

std::string fault_in_words(const Explanation& why) {
  const auto& [kind, man] = why.fault;
  if (kind == Fault::Kind::None) return "";
  const Move reply = why.refutation.line.moves[0];
  switch (kind) {
    case Fault::Kind::WrongPiece: return "takes with the wrong piece";
    case Fault::Kind::Miscounts: return "miscounts the exchange on " + man->square.name();
    case Fault::Kind::PutsEnPrise: return fmt::format("puts the {} where it can be taken", name(man->role));
    case Fault::Kind::LeavesAttacked: return fmt::format("leaves {} under attack", the(*man));
    case Fault::Kind::OpensLine: return "opens " + line_name(reply.from(), reply.to());
    case Fault::Kind::MovesDefender: return "takes a defender away from " + the(*man);
    case Fault::Kind::BlocksDefender: return "cuts off a defender of " + the(*man);
    default: return "stops guarding " + reply.to().name();
  }
}

std::string allowed_in_words(const Explanation& why) {
  const Idea& reply = why.refutation;
  if (reply.line.moves.empty()) return drawn_in_words(reply.line);
  if (why.fault.kind == Fault::Kind::IgnoresThreat) return "ignores the threat of " + as_object(reply);
  const std::string fault = fault_in_words(why);
  if (fault.empty()) return "allows " + as_object(reply);
  if (reply.aim == Aim::Mate) return fmt::format("{}, and allows {}", fault, as_object(reply));
  std::string aim = aim_in_words(reply);
  replace_all(aim, ": after", ", since after");
  return fmt::format("{}: {} {}", fault, first_move(reply), aim);
}

/// What the side that makes a concession does, or with `by_opponent` what the other side does to it.
std::string concession_in_words(const Concession& concession, Color side, bool by_opponent) {
  const auto [role, square] = concession.man;
  const auto either = [&](std::string own, std::string theirs) {
    return by_opponent ? std::move(theirs) : std::move(own);
  };
  switch (concession.kind) {
    case Concession::Kind::PawnEnding: return "trades into a pawn ending";
    case Concession::Kind::PassedPawn: return fmt::format("gives {} a passed pawn on {}", name(!side), square.name());
    case Concession::Kind::Castling: return fmt::format("costs {} the right to castle", name(side));
    case Concession::Kind::KingCover:
      return fmt::format("leaves {}'s king without pawn cover on the {}-file", name(side), letter(square.file()));
    case Concession::Kind::DoubledPawns:
      return fmt::format("leaves {} with doubled pawns on the {}-file", name(side), letter(square.file()));
    case Concession::Kind::IsolatedPawn:
      return fmt::format("leaves {} with an isolated pawn on {}", name(side), square.name());
    case Concession::Kind::ShutIn: return "shuts in " + the(concession.man);
    case Concession::Kind::BishopPair:
      return either(fmt::format("gives {} the bishop pair", name(!side)), "gains the bishop pair");
    case Concession::Kind::SeventhRank:
      return either(fmt::format("lets a rook in on {}", square.name()),
                    fmt::format("gets a rook in on {}", square.name()));
    case Concession::Kind::OpenFile:
      return either(fmt::format("gives {} the open {}-file", name(!side), letter(square.file())),
                    fmt::format("takes the open {}-file", letter(square.file())));
    default: return "leaves pieces undeveloped";
  }
}

std::string positional_in_words(const Explanation& why) {
  const Idea& reply = why.refutation;
  const Color mover = why.position().turn();
  if (why.fault.kind != Fault::Kind::None)
    return fmt::format("{}, and {} takes it", fault_in_words(why), first_move(reply));
  if (why.concession) {
    std::string text = concession_in_words(*why.concession, mover, false);
    if (why.concession->kind == Concession::Kind::PawnEnding && why.after.clamped() <= -200)
      text = "trades into a lost pawn ending";
    return why.concession->plies > 1 ? text + " after " + moves_of(reply.line, 0, why.concession->plies - 1) : text;
  }
  if (reply.aim == Aim::ThreatensMate || reply.aim == Aim::Attacks) return "allows " + as_object(reply);
  return "is best met by " + first_move(reply);
}

bool is_far_off(const Idea& idea, std::size_t most_plies) {
  return idea.aim == Aim::Material && plies_to_name(idea) > most_plies;
}

enum class Standing : std::uint8_t { Lost, Worse, Level, Better, Winning };

Standing standing_of(analysis::Score score) {
  const int size = std::abs(score.clamped());
  const int steps = size >= 300 ? 2 : size >= 80 ? 1 : 0;
  return static_cast<Standing>(2 + (score.clamped() < 0 ? -steps : steps));
}

}  // namespace

std::string aim_in_words(const Idea& idea) {
  const std::size_t plies = idea.line.moves.size();
  switch (idea.aim) {
    case Aim::None: return "";
    case Aim::Mate: return (plies == 1 ? "gives " : "leads to ") + mate_name(idea);
    case Aim::Draw: return fmt::format("leads to {}{}", draw_name(idea.line.ending), book_reason(idea.line));
    case Aim::Material: return material_in_words(idea);
    case Aim::TakesBack: return "takes back " + the(*idea.man);
    case Aim::StopsMate: return "stops the mate";
    case Aim::Rescue: return fmt::format("moves the {} to safety", name(idea.man->role));
    case Aim::TakesAttacker: return fmt::format("takes the attacking {}", name(idea.man->role));
    case Aim::Blocks: return "blocks the attack on " + the(*idea.man);
    case Aim::Guards: return "guards " + idea.man->square.name();
    case Aim::Concession:
      return concession_in_words(*idea.concession, !idea.line.start.turn(), true) +
             (idea.concession->plies > 1 ? " after " + moves_of(idea.line, 1, idea.concession->plies) : "");
    case Aim::ThreatensMate: return "threatens mate";
    case Aim::Captures: return "takes " + the(*idea.man);
    case Aim::Attacks: return "attacks " + the(*idea.man);
    case Aim::Castles: return "gets the king to safety";
    case Aim::Develops: return "develops a piece";
  }
  return "";
}

std::string move_with_aim(std::string_view lead_in, const Idea& idea, std::size_t most_plies) {
  const std::string move = first_move(idea);
  const bool is_plain = idea.aim == Aim::None || move.ends_with('#') || is_far_off(idea, most_plies);
  return fmt::format("{} {}{}.", lead_in, move, is_plain ? "" : ", which " + aim_in_words(idea));
}

bool names_better_move(const Explanation& why) { return why.misses && !why.leads_with_refutation(); }

std::string reason_in_words(const Explanation& why) {
  if (names_better_move(why)) return "misses " + as_object(why.better);
  return why.allows ? allowed_in_words(why) : positional_in_words(why);
}

std::string verdict_in_words(const Explanation& why) {
  const Idea& reply = why.refutation;
  if (reply.line.moves.empty()) return reason_in_words(why);
  if (reply.aim == Aim::Mate || reply.aim == Aim::Draw) return "allows " + as_object(reply);
  if (reply.aim == Aim::Material)
    return fmt::format("{} to {}", gain_in_words(reply, "loses", "concedes"), first_move(reply));
  if (why.better.aim == Aim::Mate) return "misses the mate";
  const Standing was = standing_of(why.before);
  const Standing is = standing_of(why.after);
  const std::string_view loss = is == Standing::Lost && was != is ? "loses to"
                                : is >= Standing::Better          ? "keeps less of the lead after"
                                : was >= Standing::Better         ? "gives up the lead after"
                                                                  : "runs into";
  return fmt::format("{} {}", loss, first_move(reply));
}

std::string cost_in_words(Color mover, analysis::Score before, analysis::Score after) {
  constexpr std::array<std::string_view, 5> kNames{"lost", "worse", "level", "better", "winning"};
  const Standing was = standing_of(before);
  const Standing is = std::min(was, standing_of(after));
  if (was == Standing::Winning && after == analysis::Score()) return "A win becomes a draw.";
  if (before.is_tablebase_draw() && is == Standing::Lost) return "A draw becomes a loss.";
  if (was != is)
    return fmt::format("{} goes from {} to {}.", name(mover), kNames[static_cast<std::size_t>(was)],
                       kNames[static_cast<std::size_t>(is)]);
  if (is == Standing::Lost) return fmt::format("{} was already lost.", name(mover));
  if (is == Standing::Winning) return fmt::format("{} is still winning.", name(mover));
  const std::string still = is == Standing::Level   ? "the game is still about level"
                            : is == Standing::Worse ? fmt::format("{} was already worse", name(mover))
                                                    : fmt::format("{} is still better", name(mover));
  return fmt::format("The score drops by {:.1f}; {}.", std::max(0, before.clamped() - after.clamped()) / 100.0, still);
}

std::string in_words(const Explanation& why, std::string_view lead_in) {
  std::string text = fmt::format("{} {}.", to_san(why.position(), why.played), reason_in_words(why));
  if (!names_better_move(why)) {
    text += ' ' + move_with_aim(lead_in, why.better, 3);
  } else if (why.allows && !is_far_off(why.refutation, 3)) {
    text += fmt::format(" It also {}.", allowed_in_words(why));
  }
  if (why.kind == Explanation::Kind::AllowsMate) return text;
  return text + ' ' + cost_in_words(why.position().turn(), why.before, why.after);
}

std::string_view advice_for(const Explanation& why) {
  if (names_better_move(why)) return "look at every check and capture that you have before you choose a move";
  if (why.kind == Explanation::Kind::AllowsDraw) return "when you are winning, ask how your opponent could still draw";
  switch (why.fault.kind) {
    case Fault::Kind::WrongPiece: return "when two pieces can capture, ask what each of them leaves behind";
    case Fault::Kind::Miscounts: return "count the attackers and the defenders before you capture";
    case Fault::Kind::PutsEnPrise: return "before you let go of a piece, check that its new square is safe";
    case Fault::Kind::LeavesAttacked:
    case Fault::Kind::IgnoresThreat: return "after each of your opponent's moves, ask what it threatens";
    case Fault::Kind::OpensLine: return "before you move a piece, look at what stands behind it";
    case Fault::Kind::MovesDefender:
    case Fault::Kind::BlocksDefender:
    case Fault::Kind::LeavesSquare: return "before you move, ask what will no longer be guarded";
    case Fault::Kind::None: break;
  }
  return why.allows ? "before you move, look at every check and capture that your opponent will have"
                    : "find your opponent's best reply before you settle on a move";
}

}  // namespace blindspot::explain
