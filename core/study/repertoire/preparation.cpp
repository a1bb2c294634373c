#include "core/study/repertoire/preparation.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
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
constexpr std::size_t kBeamWidth = 36;
constexpr std::size_t kMostLines = 5;
constexpr double kLeastReach = 0.03;
constexpr double kLeastMistakeChance = 0.15;
constexpr double kSoundLoss = 4;  // Win% points
constexpr analysis::Score kPlayable = analysis::Score::centipawns(-80);

struct Path {
  History history;
  double reach = 1;
  std::vector<LikelyMove> moves;  ///< those worth a search, of whoever is to move

  Path after(Move move, double chance) const {
    Path next{history, reach * chance};
    next.history.play(move);
    return next;
  }
  MovesToCheck to_check() const {
    MovesToCheck question{history};
    for (const LikelyMove& likely : moves) question.moves.push_back(likely.move);
    return question;
  }
};

double total_chance(std::span<const LikelyMove> moves) {
  double chance = 0;
  for (const LikelyMove& likely : moves) chance += likely.chance;
  return chance;
}

std::size_t games_at(const Opponent& opponent, const History& history) {
  const OpeningRecord::Node* node = opponent.record.find(history.current());
  return node != nullptr ? node->results.games : 0;
}

/// On our turn these are what the opponent has faced and what people play: moves that a person can remember.
std::vector<LikelyMove> candidates(const Opponent& opponent, const History& history) {
  constexpr std::size_t kMost = 5;
  const bool is_theirs = history.current().turn() == opponent.side;
  auto moves = likely_moves(opponent.record, history, is_theirs ? opponent.person.policy : opponent.crowd,
                            opponent.person.player);
  if (!is_theirs)
    std::stable_sort(moves.begin(), moves.end(),
                     [](const LikelyMove& a, const LikelyMove& b) { return a.games > b.games; });
  moves.resize(std::min(moves.size(), kMost));
  if (is_theirs) std::erase_if(moves, [](const LikelyMove& likely) { return likely.chance < 0.04; });
  return moves;
}

bool is_sound(const CheckedMoves& checked, const analysis::Line& line) {
  return checked.loss_of(line) < kSoundLoss && line.score >= kPlayable;
}

/// The path's moves that the search shows to lose, likeliest first.
std::vector<LikelyMove> mistakes_among(const Path& path, const CheckedMoves& checked) {
  std::vector<LikelyMove> mistakes;
  for (const LikelyMove& likely : path.moves) {
    const auto loses = [&](const analysis::Line& line) {
      // A move that only gives up the opponent's edge wins us nothing.
      return line.move() == likely.move && checked.loss_of(line) >= analysis::kMistakeDrop && line.score < kPlayable;
    };
    if (std::any_of(checked.lines.begin(), checked.lines.end(), loses)) mistakes.push_back(likely);
  }
  return mistakes;
}

/// Keeps each position once, and of those the likeliest. A position that the opponent has had is worth more, since
/// what they play there is known.
void narrow(std::vector<Path>& paths, const Opponent& opponent) {
  std::vector<std::pair<double, Path>> ranked;
  for (Path& path : paths) {
    const double promise = path.reach * (1 + std::log1p(static_cast<double>(games_at(opponent, path.history))));
    if (path.reach >= kLeastReach) ranked.emplace_back(promise, std::move(path));
  }
  std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  paths.clear();
  std::set<std::string> seen;
  for (auto& [promise, path] : ranked) {
    if (paths.size() == kBeamWidth) break;
    if (!seen.insert(position_id(path.history.current())).second || !has_legal_move(path.history.current())) continue;
    path.moves = candidates(opponent, path.history);
    if (!path.moves.empty()) paths.push_back(std::move(path));
  }
}

/// A beam search, one ply at a time. Returns the paths at whose end the opponent seems likely to err, best first.
std::vector<Path> promising_paths(const Opponent& opponent, analysis::SearchLimits limits,
                                  analysis::Evaluator& evaluator) {
  std::vector<std::pair<double, Path>> found;
  std::vector<Path> beam{{}};
  for (std::size_t ply = 0; ply < kMostPlies; ++ply) {
    narrow(beam, opponent);
    std::vector<MovesToCheck> questions;
    questions.reserve(beam.size());
    for (const Path& path : beam) questions.push_back(path.to_check());
    const auto checks = check_moves(questions, limits, evaluator);

    std::vector<Path> next;
    for (std::size_t at = 0; at < beam.size(); ++at) {
      const Path& path = beam[at];
      const bool is_theirs = path.history.current().turn() == opponent.side;
      for (const analysis::Line& line : checks[at].lines) {
        const auto likely = std::find_if(path.moves.begin(), path.moves.end(),
                                         [&](const LikelyMove& one) { return one.move == line.move(); });
        if (likely == path.moves.end()) continue;
        if (is_theirs ? checks[at].loss_of(line) < analysis::kMistakeDrop : is_sound(checks[at], line))
          next.push_back(path.after(line.move(), is_theirs ? likely->chance : 1));
      }
      if (!is_theirs) next.push_back(path.after(checks[at].best.move(), 1));
      const double chance = is_theirs ? total_chance(mistakes_among(path, checks[at])) : 0;
      if (chance >= kLeastMistakeChance) found.emplace_back(path.reach * chance, path);
    }
    beam = std::move(next);
  }
  std::stable_sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<Path> paths;
  paths.reserve(found.size());
  for (auto& [promise, path] : found) paths.push_back(std::move(path));
  return paths;
}

/// Gets the verdicts on a path: on the likely errors at its end, and then on each of our moves.
std::optional<PreparedLine> confirmed(const Path& path, const Opponent& opponent,
                                      const analysis::AnalysisOptions& options, analysis::SearchMemo& engine) {
  std::vector<analysis::MoveToJudge> theirs;
  for (const LikelyMove& likely : path.moves) theirs.push_back({path.history, likely.move});
  const auto verdicts = analysis::verdicts_on(theirs, options, engine);
  const auto loses = [](const analysis::Verdict& verdict) {
    return verdict.labels.judgement >= analysis::Judgement::Mistake && -verdict.after < kPlayable;
  };
  std::vector<LikelyMove> mistakes;
  for (std::size_t at = 0; at < theirs.size(); ++at) {
    if (loses(verdicts[at])) mistakes.push_back(path.moves[at]);
  }
  if (total_chance(mistakes) < kLeastMistakeChance) return std::nullopt;

  std::vector<analysis::MoveToJudge> ours;
  for (std::size_t ply = opponent.side == Color::White ? 1 : 0; ply < path.history.plies(); ply += 2)
    ours.push_back({path.history.first(ply), path.history.moves()[ply]});
  for (const analysis::Verdict& verdict : analysis::verdicts_on(ours, options, engine)) {
    if (verdict.labels.is_error() || -verdict.after < kPlayable) return std::nullopt;
  }
  const auto likeliest = std::find_if(verdicts.begin(), verdicts.end(), loses) - verdicts.begin();
  return PreparedLine{path.history, path.reach, std::move(mistakes),
                      explain::explain_verdict(theirs[likeliest], verdicts[likeliest], {engine, options.limits}),
                      games_at(opponent, path.history)};
}

}  // namespace

double PreparedLine::mistake_chance() const { return total_chance(mistakes); }

std::vector<PreparedLine> prepare_against(const Opponent& opponent, const analysis::AnalysisOptions& options,
                                          analysis::Evaluator& evaluator) {
  if (opponent.record.find(Position()) == nullptr) return {};
  std::vector<Path> paths = promising_paths(opponent, first_look(options.limits), evaluator);
  paths.resize(std::min(paths.size(), 3 * kMostLines));
  analysis::SearchMemo engine(evaluator);
  std::vector<PreparedLine> lines;
  for (const Path& path : paths) {
    if (lines.size() == kMostLines) break;
    auto line = confirmed(path, opponent, options, engine);
    // The same error with the same punishment, after other moves, is nothing new to learn.
    const auto is_like = [&](const PreparedLine& other) {
      const auto& ours = line->why.refutation.line.moves;
      const auto& theirs = other.why.refutation.line.moves;
      return other.why.played == line->why.played && !ours.empty() && !theirs.empty() && ours[0] == theirs[0];
    };
    if (line && std::none_of(lines.begin(), lines.end(), is_like)) lines.push_back(std::move(*line));
  }
  std::stable_sort(lines.begin(), lines.end(), [](const PreparedLine& a, const PreparedLine& b) {
    return a.reach * a.mistake_chance() > b.reach * b.mistake_chance();
  });
  return lines;
}

}  // namespace blindspot::study
