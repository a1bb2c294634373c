#include "core/study/repertoire/outlook.hpp"

#include <algorithm>

#include "core/analysis/search_memo.hpp"
#include "core/analysis/verdict.hpp"
#include "core/chess/legal_moves.hpp"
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
    if (reach >= 0.5 && games > 0 && history.plies() > 1)
      trunk = {history, reach, games, history, LikelyLine::End::Branches, least_sure_in(history)};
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
    // With few games of theirs, our lines are followed by what their peers play.
    if (own_ == nullptr || opponent_.has_enough_games())
      std::erase_if(moves, [](const LikelyMove& likely) { return likely.games == 0; });
    if (!is_theirs(history) && !moves.empty()) return {{moves[0].move, 1}};
    return moves;
  }

  std::optional<LikelyLine::Choice> least_sure_in(const History& history) const {
    std::optional<LikelyLine::Choice> choice;
    double least = 1;
    for (std::size_t ply = opponent_.side == Color::White ? 0 : 1; ply < history.plies(); ply += 2) {
      const History before = history.first(ply);
      for (const LikelyMove& likely : opponent_.moves(before)) {
        if (likely.move != history.moves()[ply] || likely.games == 0 || likely.chance >= least) continue;
        least = likely.chance;
        choice = {ply, likely.games, opponent_.record.games_at(before.current())};
      }
    }
    return choice;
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
    line.least_sure = least_sure_in(line.history);
    return line;
  }

  const Opponent& opponent_;
  const Repertoire* own_;
};

}  // namespace

std::vector<LikelyLine> outlook_against(const Opponent& opponent, const Repertoire* own) {
  constexpr std::size_t kMostLikelyLines = 5;
  if (opponent.record.games_at(Position()) == 0 || (own != nullptr && own->is_empty())) return {};
  Outlook outlook(opponent, own);
  outlook.add_lines_from({}, 1);
  std::vector<LikelyLine>& lines = outlook.lines;
  std::stable_sort(lines.begin(), lines.end(), [](const auto& a, const auto& b) { return a.reach > b.reach; });
  const auto hangs_from_trunk = [&](const LikelyLine& line) {
    const auto start = outlook.trunk->history.moves();
    return line.history.plies() > start.size() && std::equal(start.begin(), start.end(), line.history.moves().begin());
  };
  if (outlook.trunk && std::count_if(lines.begin(), lines.end(), hangs_from_trunk) > 1)
    lines.insert(lines.begin(), *outlook.trunk);
  lines.resize(std::min(lines.size(), kMostLikelyLines));
  for (LikelyLine& line : lines) {
    if (!opponent.has_enough_games() || line.games == 0) line.reach.reset();
  }
  return lines;
}

void advise(LikelyLine& line, const Opponent& opponent, std::span<const PreparedLine> traps,
            const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator) {
  constexpr std::size_t kMostMoves = 4;
  if (line.end != LikelyLine::End::NoAnswer) return;
  analysis::SearchMemo engine(evaluator);
  History history = line.whole;
  std::vector<Move> moves;
  while (has_legal_move(history.current())) {
    // A sound move that they have faced comes first, since their answer to it is known.
    const std::optional<Move> prepared = move_among(traps, history.current());
    Move move = prepared.value_or(opponent.faced(history)[0].move);
    const analysis::Verdict verdict = analysis::verdict_on({history, move}, options, engine);
    const bool is_sound = prepared || (!verdict.labels.is_error() && verdict.loss() < 3);
    if (!is_sound) move = verdict.best().move();
    moves.push_back(move);
    line.advice = {is_sound ? -verdict.after : verdict.best().score, moves};
    history.play(move);
    const std::vector<LikelyMove> replies = opponent.moves(history);
    if (moves.size() / 2 + 1 == kMostMoves || replies.empty() || replies[0].games < 2) return;
    moves.push_back(replies[0].move);
    history.play(replies[0].move);
  }
}

}  // namespace blindspot::study
