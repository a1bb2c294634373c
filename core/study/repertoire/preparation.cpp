#include "core/study/repertoire/preparation.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "core/analysis/judgement.hpp"
#include "core/analysis/search_memo.hpp"
#include "core/analysis/verdict.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/puzzle.hpp"
#include "core/explain/searcher.hpp"
#include "core/study/repertoire/move_check.hpp"

namespace blindspot::study {
namespace {

constexpr std::size_t kMostPlies = 16;
/// The lines that are followed at each ply. The time grows with it.
constexpr std::size_t kBeamWidth = 20;
constexpr std::size_t kMostLines = 5;
constexpr double kLeastReach = 0.02;

constexpr double kSoundLoss = 4;  // Win% points
constexpr analysis::Score kPlayable = analysis::Score::centipawns(-80);
/// Our moves that must be the repertoire's: where it has one, and where it has none.
constexpr std::size_t kKeptMoves = 4;
constexpr std::size_t kKeptMovesAtItsEnd = 2;

struct Path {
  History history;
  double reach = 1;
  std::optional<PreparedLine::Departure> departure;
  std::size_t new_moves = 0;  ///< of ours, that would have to be learnt
  bool has_second_choice = false;
  std::vector<LikelyMove> moves;  ///< those worth a search, of whoever is to move
};

/// The chances have been weighed. A mistake that they have made themselves is worth knowing even if it is unlikely.
bool are_worth_a_line(std::span<const LikelyMove> mistakes) {
  const bool is_theirs = std::any_of(mistakes.begin(), mistakes.end(), [](const auto& one) { return one.games > 0; });
  return total_chance(mistakes) >= (is_theirs ? 0.02 : 0.1);
}

class TrapSearch {
 public:
  TrapSearch(const Opponent& opponent, const Repertoire* own, const analysis::AnalysisOptions& options,
             analysis::Evaluator& evaluator)
      : opponent_(opponent), own_(own), options_(options), engine_(evaluator) {}

  /// A beam search, one ply at a time. Returns the paths at whose end the opponent seems likely to err, best first.
  std::vector<Path> promising_paths() {
    std::vector<std::pair<double, Path>> found;
    std::vector<Path> beam{{}};
    for (std::size_t ply = 0; ply < kMostPlies; ++ply) {
      narrow(beam);
      std::vector<Path> next;
      std::vector<MovesToCheck> questions;
      for (const Path& path : beam) {
        for (const Move move : chosen_moves(path.history)) next.push_back(after(path, move));
        if (!path.moves.empty()) questions.push_back({path.history, moves_among(path.moves)});
      }
      std::erase_if(beam, [](const Path& path) { return path.moves.empty(); });
      const auto checks = check_moves(questions, first_look(options_.limits), engine_);
      for (std::size_t at = 0; at < beam.size(); ++at) {
        const Path& path = beam[at];
        if (!is_theirs(path.history)) {
          add_sound_moves(path, checks[at], next);
        } else if (const auto mistakes = add_replies(path, checks[at], next); are_worth_a_line(mistakes)) {
          found.emplace_back(promise_of(path) * total_chance(mistakes), path);
        }
      }
      beam = std::move(next);
    }
    return best_first(std::move(found));
  }

  /// Gets the verdicts on a path: on the likely errors at its end, and then on each of our moves.
  std::optional<PreparedLine> confirmed(const Path& path) {
    std::vector<analysis::MoveToJudge> theirs;
    theirs.reserve(path.moves.size());
    for (const LikelyMove& likely : path.moves) theirs.push_back({path.history, likely.move});
    const auto verdicts = analysis::verdicts_on(theirs, options_, engine_);
    const auto loses = [](const analysis::Verdict& verdict) {
      return verdict.labels.judgement >= analysis::Judgement::Mistake && -verdict.after < kPlayable;
    };
    PreparedLine line{.history = path.history, .departure = path.departure};
    for (std::size_t at = 0; at < theirs.size(); ++at) {
      if (loses(verdicts[at])) line.mistakes.push_back(path.moves[at]);
    }
    opponent_.weigh_mistakes(path.history, line.mistakes);
    if (!are_worth_a_line(line.mistakes) || !are_our_moves_sound(path.history)) return std::nullopt;

    const auto is_likeliest = [&](const analysis::MoveToJudge& one) { return one.move == line.mistakes[0].move; };
    const auto likeliest = std::find_if(theirs.begin(), theirs.end(), is_likeliest) - theirs.begin();
    line.why = explain::explain_verdict(theirs[likeliest], verdicts[likeliest], {engine_, options_.limits});
    line.if_right = answer_to(path.history, right_move(path, verdicts));
    line.games = opponent_.record.games_at(path.history.current());
    const std::vector<Position> positions = path.history.positions();
    for (std::size_t ply = 0; ply < positions.size(); ++ply) {
      if (opponent_.record.games_at(positions[ply]) > 0) line.known_plies = ply;
    }
    if (line.games > 0 && opponent_.has_enough_games()) {
      line.reach = path.reach;
      line.mistake_chance = total_chance(line.mistakes);
    }
    return line;
  }

 private:
  bool is_theirs(const History& history) const { return history.current().turn() == opponent_.side; }

  std::vector<Move> chosen_moves(const History& history) const {
    return own_ == nullptr || is_theirs(history) ? std::vector<Move>() : own_->moves_at(history.current());
  }

  bool is_chosen(const History& history, Move move) const {
    return own_ != nullptr && own_->has(history.current(), move);
  }

  Path after(const Path& path, Move move, double chance = 1) const {
    Path next{path.history.after(move), path.reach * chance, path.departure, path.new_moves, path.has_second_choice};
    if (!is_theirs(path.history) && is_chosen(path.history, move) && move != chosen_moves(path.history)[0])
      next.has_second_choice = true;
    if (own_ == nullptr || is_theirs(path.history) || is_chosen(path.history, move)) return next;
    const std::vector<Move> chosen = chosen_moves(path.history);
    ++next.new_moves;
    if (!next.departure)
      next.departure = {path.history.plies(), chosen.empty() ? std::nullopt : std::optional(chosen[0])};
    return next;
  }

  /// A position that the opponent has had is worth more, since what they play there is known; and so is one of ours.
  double promise_of(const Path& path) const {
    const std::size_t games = opponent_.record.games_at(path.history.current());
    const double known = games == 0 ? 0.15 : 1;
    const double kept = !path.departure ? 1 : path.departure->instead_of ? 0.4 : 0.8;
    return path.reach * known * kept * (path.has_second_choice ? 0.4 : 1) /
           (1 + 0.1 * static_cast<double>(path.new_moves));
  }

  static std::vector<Path> best_first(std::vector<std::pair<double, Path>> ranked) {
    std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
    std::vector<Path> paths;
    paths.reserve(ranked.size());
    for (auto& [promise, path] : ranked) paths.push_back(std::move(path));
    return paths;
  }

  /// On our turn these are moves that a person can remember, and none while the repertoire must be kept to.
  std::vector<LikelyMove> worth_a_search(const History& history) const {
    const bool is_open =
        own_ == nullptr || history.plies() / 2 >= (chosen_moves(history).empty() ? kKeptMovesAtItsEnd : kKeptMoves);
    if (!is_theirs(history) && !is_open) return {};
    std::vector<LikelyMove> moves = is_theirs(history) ? opponent_.moves(history) : opponent_.faced(history);
    moves.resize(std::min<std::size_t>(moves.size(), is_theirs(history) ? 5 : 4));
    if (is_theirs(history)) std::erase_if(moves, [](const LikelyMove& likely) { return likely.chance < 0.02; });
    return moves;
  }

  /// Keeps each position once, and of those the most promising.
  void narrow(std::vector<Path>& paths) const {
    std::vector<std::pair<double, Path>> ranked;
    for (Path& path : paths) {
      if (path.reach >= kLeastReach) ranked.emplace_back(promise_of(path), std::move(path));
    }
    paths.clear();
    std::set<std::string> seen;
    for (Path& path : best_first(std::move(ranked))) {
      if (paths.size() == kBeamWidth) break;
      if (!seen.insert(position_id(path.history.current())).second || !has_legal_move(path.history.current())) continue;
      path.moves = worth_a_search(path.history);
      paths.push_back(std::move(path));
    }
  }

  void add_sound_moves(const Path& path, const CheckedMoves& checked, std::vector<Path>& next) const {
    for (const analysis::Line& line : checked.lines) {
      if (checked.loss_of(line.move()) < kSoundLoss && line.score >= kPlayable)
        next.push_back(after(path, line.move()));
    }
    next.push_back(after(path, checked.best.move()));
  }

  /// Adds the replies that are no mistakes, and returns those that lose.
  std::vector<LikelyMove> add_replies(const Path& path, const CheckedMoves& checked, std::vector<Path>& next) const {
    std::vector<LikelyMove> mistakes;
    for (const LikelyMove& likely : path.moves) {
      const analysis::Line* line = checked.line_of(likely.move);
      const bool is_mistake = checked.loss_of(likely.move) >= analysis::kMistakeDrop;
      // A pet gambit may be a mistake, but the game goes on from it.
      if (!is_mistake || likely.games >= 3) next.push_back(after(path, likely.move, likely.chance));
      // A move that only gives up their edge wins us nothing.
      if (is_mistake && line != nullptr && line->score < kPlayable) mistakes.push_back(likely);
    }
    opponent_.weigh_mistakes(path.history, mistakes);
    return mistakes;
  }

  /// A move of the repertoire is the player's own choice, so only a mistake counts against it.
  bool are_our_moves_sound(const History& history) {
    std::vector<analysis::MoveToJudge> ours;
    for (std::size_t ply = opponent_.side == Color::White ? 1 : 0; ply < history.plies(); ply += 2)
      ours.push_back({history.first(ply), history.moves()[ply]});
    const auto verdicts = analysis::verdicts_on(ours, options_, engine_);
    for (std::size_t at = 0; at < ours.size(); ++at) {
      const analysis::MoveLabels& labels = verdicts[at].labels;
      if (is_chosen(ours[at].history, ours[at].move) ? labels.judgement >= analysis::Judgement::Mistake
                                                     : labels.is_error() || -verdicts[at].after < kPlayable)
        return false;
    }
    return true;
  }

  /// Their likeliest move that is nearly the best, or else the best.
  static analysis::Line right_move(const Path& path, std::span<const analysis::Verdict> verdicts) {
    for (std::size_t at = 0; at < verdicts.size(); ++at) {
      const analysis::Verdict& verdict = verdicts[at];
      if (verdict.loss() < kSoundLoss && !verdict.replies.empty())
        return analysis::after_move(path.moves[at].move, verdict.replies[0]);
    }
    return verdicts[0].best();
  }

  /// Our answer to their right move is the repertoire's, unless that is a mistake.
  analysis::Line answer_to(const History& history, const analysis::Line& best) {
    const History next = history.after(best.move());
    if (!has_legal_move(next.current())) return {best.score, {best.move()}};
    const std::vector<Move> chosen = chosen_moves(next);
    const Move tried = !chosen.empty() ? chosen[0] : best.pv.size() > 1 ? best.pv[1] : legal_moves(next.current())[0];
    const analysis::Verdict verdict = analysis::verdict_on({next, tried}, options_, engine_);
    const bool holds =
        chosen.empty() ? !verdict.labels.is_error() : verdict.labels.judgement < analysis::Judgement::Mistake;
    if (holds) return {verdict.after, {best.move(), tried}};
    return {-verdict.best().score, {best.move(), verdict.best().move()}};
  }

  const Opponent& opponent_;
  const Repertoire* own_;
  const analysis::AnalysisOptions& options_;
  analysis::SearchMemo engine_;
};

/// The same error with the same punishment, after other moves, is nothing new to learn.
bool is_like(const PreparedLine& line, const PreparedLine& other) {
  const auto& ours = line.why.refutation.line.moves;
  const auto& theirs = other.why.refutation.line.moves;
  return other.why.played == line.why.played && !ours.empty() && !theirs.empty() && ours[0] == theirs[0];
}

/// We can play only one move in a position.
bool agrees_with(std::span<const PreparedLine> lines, const History& history, Color side) {
  const std::vector<Position> positions = history.positions();
  for (std::size_t ply = side == Color::White ? 0 : 1; ply < history.plies(); ply += 2) {
    if (move_among(lines, positions[ply]).value_or(history.moves()[ply]) != history.moves()[ply]) return false;
  }
  return true;
}

}  // namespace

std::optional<Move> move_among(std::span<const PreparedLine> lines, const Position& position) {
  for (const PreparedLine& line : lines) {
    const std::vector<Position> positions = line.history.positions();
    for (std::size_t ply = 0; ply < line.history.plies(); ++ply) {
      if (positions[ply].repeats(position)) return line.history.moves()[ply];
    }
  }
  return std::nullopt;
}

std::vector<PreparedLine> prepare_against(const Opponent& opponent, const Repertoire* own,
                                          const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator) {
  if (opponent.record.games_at(Position()) == 0 || (own != nullptr && own->is_empty())) return {};
  TrapSearch search(opponent, own, options, evaluator);
  std::vector<PreparedLine> lines;
  std::size_t tries = 0;
  for (const Path& path : search.promising_paths()) {
    if (lines.size() == kMostLines || tries == 3 * kMostLines) break;
    if (own != nullptr && !agrees_with(lines, path.history, !opponent.side)) continue;
    ++tries;
    auto line = search.confirmed(path);
    if (line && std::none_of(lines.begin(), lines.end(), [&](const auto& other) { return is_like(*line, other); }))
      lines.push_back(std::move(*line));
  }
  return lines;
}

}  // namespace blindspot::study
