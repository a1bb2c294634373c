#include "core/review/shown_lines.hpp"

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.hpp"

namespace blindspot::review {

std::string_view name(ShownLine::Kind kind) {
  constexpr std::array<std::string_view, 3> kNames{"best", "trap", "refutation"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::vector<Move> refuted_line(const explain::Explanation& why) {
  std::vector<Move> moves = why.refutation.line.moves;
  moves.insert(moves.begin(), why.played);
  return moves;
}

std::vector<ShownLine> shown_lines(const MoveReview& move) {
  std::vector<ShownLine> lines;
  if (move.why) lines.push_back({ShownLine::Kind::Best, move.why->better.line.moves});
  if (move.trap) lines.push_back({ShownLine::Kind::Trap, refuted_line(move.trap->why)});
  if (move.why && move.labels.judgement && !move.why->refutation.line.moves.empty())
    lines.push_back({ShownLine::Kind::Refutation, refuted_line(*move.why)});
  return lines;
}

Drawing drawing_of(const explain::Explanation& why) {
  const auto arrow = [](char colour, Move move) { return colour + move.from().name() + move.destination().name(); };
  Drawing drawing{arrow('G', why.better.line.moves[0])};
  const explain::ExplainedLine& reply = why.refutation;
  if (!reply.idea) return drawing;
  drawing.arrows += ',' + arrow('R', reply.line.moves[0]);

  const Board& board = reply.line.start.board();
  Bitboard targets;
  if (reply.kind == explain::Outcome::Kind::Mate) {
    targets = board.king(why.position().turn());
  } else if (const auto victim = reply.idea->gain ? reply.victim : std::nullopt) {
    targets = victim->square;
  }
  for (const explain::Man& man : reply.idea->men) {
    if (reply.idea->ply == 0 && board.at(man.square) == Piece{why.position().turn(), man.role}) targets |= man.square;
  }
  std::vector<std::string> squares;
  for (const Square square : targets) squares.push_back('R' + square.name());
  drawing.squares = join(squares, ",");
  return drawing;
}

}  // namespace blindspot::review
