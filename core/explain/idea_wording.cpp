#include "core/explain/idea_wording.hpp"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "core/chess/san.hpp"
#include "core/chess/square.hpp"
#include "core/explain/catalogue.hpp"
#include "core/explain/idea_id.hpp"

namespace blindspot::explain {
namespace {

std::string key_of(const Idea& idea, std::string_view form = "") { return std::string(name(idea.id)).append(form); }

/// The greatest first.
std::vector<std::string> counted(const std::vector<Role>& roles, bool traded_minors = false) {
  std::vector<std::string> parts;
  for (auto role = kRoles.rbegin(); role != kRoles.rend(); ++role) {
    const auto count = std::min<std::ptrdiff_t>(std::count(roles.begin(), roles.end(), *role), 4);
    if (count == 0) continue;
    const std::string key = count == 1 && *role == Role::Queen ? "count.queen" : "count." + std::to_string(count);
    const bool is_any_minor = traded_minors && count == 1 && roles.size() <= 2 &&
                              (*role == Role::Knight || *role == Role::Bishop) &&
                              !(std::count(roles.begin(), roles.end(), Role::Knight) > 0 &&
                                std::count(roles.begin(), roles.end(), Role::Bishop) > 0);
    parts.push_back(say(key, {{"piece", is_any_minor ? say("piece.minor") : std::string(name(*role))}}));
  }
  return parts;
}

std::string both(const std::vector<std::string>& parts) {
  if (parts.size() < 2) return parts.empty() ? "" : parts[0];
  return say("and", {{"first", parts[0]}, {"second", parts[1]}});
}

std::string line_in_words(Square from, Square to) {
  if (from.file() == to.file()) return say("line.file", {{"file", {letter(from.file())}}});
  if (from.rank() == to.rank()) return say("line.rank", {{"rank", say(std::string("rank.") + digit(from.rank()))}});
  return say("line.diagonal", {{"square", from.name()}, {"to", to.name()}});
}

/// What the reader has before them when an idea is worded.
struct Context {
  Color side;
  const Board* board = nullptr;  ///< a man that is not yet on its square there is named without one
  std::optional<Man> known;
  bool takes_first = false;  ///< the gain is the move's own capture, and is said first
};

Slots slots_of(const Idea& idea, const Context& context) {
  const Color side = context.side;
  const auto named = [&](Man man) {
    if (man == context.known && idea.men.size() == 1) return say("man.known");
    const bool is_there =
        context.board == nullptr || (context.board->at(man.square) && context.board->role_on(man.square) == man.role);
    return is_there ? in_words(man) : say("man.only", {{"piece", std::string(name(man.role))}});
  };
  Slots slots{{"side", std::string(name(side))}, {"opponent", std::string(name(!side))}};
  const auto set_square = [&](Square square) {
    slots["square"] = square.name();
    slots["file"] = {letter(square.file())};
  };
  if (!idea.men.empty()) {
    slots["man"] = named(idea.men[0]);
    slots["piece"] = name(idea.men[0].role);
    slots["a_man"] = counted({idea.men[0].role})[0];
    slots["taker"] = say(idea.men[0].role == Role::Pawn ? "taker.pawn" : "taker.piece");
    set_square(idea.men[0].square);
  }
  if (idea.men.size() > 1) {
    slots["other"] = named(idea.men[1]);
    slots["other_piece"] = name(idea.men[1].role);
  }
  if (!idea.squares.empty()) {
    set_square(idea.squares[0]);
    slots["own_square"] = slots["square"];
  }
  if (idea.backing) slots["backing"] = say(std::string("backing.").append(name(*idea.backing)));
  if (idea.net) slots[idea.net->given.empty() ? "net" : "net_for"] = in_words(*idea.net);
  if (idea.squares.size() > 1) slots["line"] = line_in_words(idea.squares[0], idea.squares[1]);
  return slots;
}

/// "forks the king and the rook on d2, and wins the exchange"
std::string deed_in_words(const Idea& idea, const Context& context) {
  Slots slots = slots_of(idea, context);
  std::string deed = say(key_of(idea), slots);
  if (idea.takes) return say("does.takes-and", {{"does", deed}, {"a_man", counted({idea.takes->role})[0]}});
  slots["gain"] = gain_in_words(idea);
  if (slots["gain"].empty()) return deed;
  if (context.takes_first && topic_of(idea.id) != Topic::Capture && idea.id != IdeaId::Combination)
    return say("does.wins-and", {{"does", deed}, {"gain", slots["gain"]}});
  if (std::string whole = say(key_of(idea), slots); whole != deed) return whole;
  // A piece that is trapped is lost, and nobody needs to be told so.
  if (idea.id == IdeaId::TrappedPiece || idea.id == IdeaId::Siege) return deed;
  return say("does.and-wins", {{"does", deed}, {"gain", slots["gain"]}});
}

std::string san_at(const ExplainedLine& line, std::size_t ply) {
  return to_san(line.line.after(ply), line.line.moves[ply]);
}

/// Whether what the whole line wins, after its trades, would read as a false account of the idea's own move.
bool is_gain_misleading(const ExplainedLine& line) {
  const Idea& idea = *line.idea;
  if (!idea.gain || idea.gain->exchange || idea.gain->won.empty()) return false;
  const Role prize = *std::max_element(idea.gain->won.begin(), idea.gain->won.end());
  const auto is_worth_as_much = [&](Man man) { return value(man.role) == value(prize); };
  if (idea.id == IdeaId::Fork) return std::none_of(idea.men.begin(), idea.men.end(), is_worth_as_much);
  const auto victim = line.line.after(idea.ply).victim(line.line.moves[idea.ply]);
  return idea.id == IdeaId::Combination && idea.ply > 0 && victim && prize == Role::Pawn && victim != Role::Pawn;
}

/// Of the move with which the idea is carried out.
std::string last_deed_of(const ExplainedLine& line, std::optional<Man> known) {
  if (!line.idea) return "";
  const std::string result = result_in_words(*line.idea);
  const Position& start = line.line.start;
  Idea idea = *line.idea;
  // To attack something is not all that a move does if it takes a piece.
  const auto victim = start.victim(line.line.moves[0]);
  if ((idea.id == IdeaId::Tempo || idea.id == IdeaId::Kick) && idea.ply == 0 && !idea.takes && !idea.gain &&
      victim > Role::Pawn)
    return say("does.captures-and", {{"a_man", counted({*victim})[0]},
                                     {"does", deed_in_words(idea, {start.turn(), &start.board(), known})}});
  idea.is_gain_open = idea.is_gain_open || is_gain_misleading(line);
  if (result.empty())
    return deed_in_words(idea,
                         {start.turn(), &start.board(), known, line.tactic.is_plain_capture && line.idea->ply == 0});
  return say(line.line.mates() && line.line.moves.size() == 1 ? "result.gives" : "result.leads", {{"result", result}});
}

}  // namespace

std::string in_words(Man man) {
  const bool is_the_only_one = man.role == Role::King || man.role == Role::Queen;
  return say(is_the_only_one ? "man.only" : "man",
             {{"piece", std::string(name(man.role))}, {"square", man.square.name()}});
}

std::string in_words(const Spoils& spoils) {
  std::vector<std::string> won = counted(spoils.won, spoils.traded_minors);
  std::vector<std::string> given = counted(spoils.given);
  if (spoils.exchange) won.insert(won.begin(), say("gain.exchange"));
  if (won.empty() || spoils.promotes == Role::Queen) return "";
  // A long sum hides the point.
  const auto drop_pawns = [](std::vector<std::string>& parts, const std::vector<Role>& roles) {
    if (parts.size() > 1 && std::count(roles.begin(), roles.end(), Role::Pawn) > 0) parts.pop_back();
  };
  if (won.size() + given.size() > 2) drop_pawns(won, spoils.won);
  if (won.size() + given.size() > 2) drop_pawns(given, spoils.given);
  const auto is_piece = [](Role role) { return role != Role::Pawn; };
  const auto pieces = std::count_if(spoils.won.begin(), spoils.won.end(), is_piece) +
                      std::count_if(spoils.given.begin(), spoils.given.end(), is_piece);
  if ((pieces > 3 && !given.empty()) || won.size() > 2 || given.size() > 2) return say("gain.mixed");
  return say("gain", {{"won", both(won)}, {"given", both(given)}});
}

std::string gain_in_words(const Idea& idea) {
  const std::string gain = idea.gain ? in_words(*idea.gain) : "";
  return idea.is_gain_open && !gain.empty() ? say("gain.mixed") : gain;
}

std::string flaw_in_words(const Idea& idea, Color side) {
  return topic_of(idea.id) == Topic::Draw ? say(key_of(idea, ".now")) : deed_in_words(idea, {side});
}

std::string result_in_words(const Idea& idea) {
  return try_to_say(key_of(idea, ".name"), {{"count", idea.mate_in > 1 ? std::to_string(*idea.mate_in) : ""}});
}

std::string first_move_of(const ExplainedLine& line) {
  const std::string move = san_at(line, 0);
  return line.line.moves[0].is_en_passant() ? say("move.en-passant", {{"move", move}}) : move;
}

std::string key_move_of(const ExplainedLine& line) { return san_at(line, line.idea ? line.idea->ply : 0); }

std::string aim_in_words(const ExplainedLine& line, std::optional<Man> known) {
  if (!line.idea || line.idea->ply == 0) return last_deed_of(line, known);
  return say("does.next", {{"next", san_at(line, line.idea->ply)}, {"does", last_deed_of(line, known)}});
}

std::string move_in_words(const ExplainedLine& line, std::optional<Man> known) {
  std::string move = first_move_of(line);
  if (move.ends_with('#')) return move;
  if (const std::size_t ply = line.idea ? line.idea->ply : 0; ply > 0)
    move = say(ply == 2 ? "moves.next" : "moves.later", {{"move", move}, {"next", san_at(line, ply)}});
  return say("move.which", {{"move", move}, {"does", last_deed_of(line, known)}});
}

std::string chance_in_words(const ExplainedLine& line) {
  const std::string result = line.idea ? result_in_words(*line.idea) : "";
  if (result.empty()) return move_in_words(line);
  return say(line.line.moves.size() == 1 ? "result.at-once" : "result.later",
             {{"result", result}, {"move", first_move_of(line)}});
}

}  // namespace blindspot::explain
