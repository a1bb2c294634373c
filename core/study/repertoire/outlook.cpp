#include "core/study/repertoire/outlook.hpp"

#include <algorithm>

#include "core/study/plan/game_costs.hpp"

namespace blindspot::study {
namespace {

class Outlook {
 public:
  Outlook(const Opponent& opponent, const Repertoire* own) : opponent_(opponent), own_(own) {}

  /// A line goes on while one of its branches is likely.
  void add_lines_from(const History& history, double reach) {
    constexpr double kLikely = 0.12;
    const std::size_t before = lines.size();
    const std::size_t games = opponent_.record.games_at(history.current());
    if (reach >= 0.5 && games > 0 && history.plies() > 1) trunk = {history, reach, games, history};
    for (const LikelyMove& next : next_moves(history)) {
      if (reach * next.chance >= kLikely) add_lines_from(history.after(next.move), reach * next.chance);
    }
    if (lines.size() == before && history.plies() > 0) lines.push_back(line_from(history, reach));
  }

  std::vector<LikelyLine> lines;
  std::optional<LikelyLine> trunk;  ///< the longest line that is likelier than not

 private:
  bool is_theirs(const History& history) const { return history.current().turn() == opponent_.side; }

  /// Those of their moves that they have played, or else our one.
  std::vector<LikelyMove> next_moves(const History& history) const {
    if (history.plies() >= kRepertoirePlies) return {};
    if (!is_theirs(history) && own_ != nullptr) {
      const std::vector<Move> chosen = own_->moves_at(history.current());
      return chosen.empty() ? std::vector<LikelyMove>() : std::vector<LikelyMove>{{chosen[0], 1}};
    }
    std::vector<LikelyMove> moves = is_theirs(history) ? opponent_.moves(history) : opponent_.faced(history);
    std::erase_if(moves, [](const LikelyMove& likely) { return likely.games == 0; });
    if (!is_theirs(history) && !moves.empty()) return {{moves[0].move, 1}};
    return moves;
  }

  LikelyLine line_from(const History& history, double reach) const {
    LikelyLine line{history, reach, opponent_.record.games_at(history.current()), history};
    for (auto next = next_moves(line.whole); !next.empty(); next = next_moves(line.whole))
      line.whole.play(next[0].move);
    if (is_theirs(line.whole) && opponent_.record.games_at(line.whole.current()) == 0) {
      line.end = LikelyLine::End::NewToThem;
    } else if (!is_theirs(line.whole) && own_ != nullptr && own_->moves_at(line.whole.current()).empty()) {
      line.end = LikelyLine::End::NoAnswer;
    }
    // Our own move is certain, but their games stand only behind the position before it.
    if (line.games == 0 && history.plies() > 1) {
      line.history = history.first(history.plies() - 1);
      line.games = opponent_.record.games_at(line.history.current());
    }
    return line;
  }

  const Opponent& opponent_;
  const Repertoire* own_;
};

}  // namespace

std::vector<LikelyLine> outlook_against(const Opponent& opponent, const Repertoire* own) {
  constexpr std::size_t kMostLines = 5;
  if (opponent.record.games_at(Position()) == 0 || (own != nullptr && own->is_empty())) return {};
  Outlook outlook(opponent, own);
  outlook.add_lines_from({}, 1);
  std::vector<LikelyLine>& lines = outlook.lines;
  std::stable_sort(lines.begin(), lines.end(), [](const auto& a, const auto& b) { return a.reach > b.reach; });
  if (outlook.trunk && outlook.trunk->reach > lines[0].reach) lines.insert(lines.begin(), *outlook.trunk);
  lines.resize(std::min(lines.size(), kMostLines));
  for (LikelyLine& line : lines) {
    if (!opponent.has_enough_games() || line.games == 0) line.reach.reset();
  }
  return lines;
}

}  // namespace blindspot::study
