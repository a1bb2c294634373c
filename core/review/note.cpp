#include "core/review/note.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/base/text.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/san.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/rating_scale.hpp"
#include "core/review/move_review.hpp"

namespace blindspot::review {
namespace {

constexpr analysis::Score kClearlyBetter = analysis::Score::centipawns(100);
/// A move that fewer peers than this get wrong was a slip.
constexpr double kSlip = 0.25;

std::string in_ten(double share) { return fmt::format("{} in 10", std::clamp(std::lround(share * 10), 1L, 9L)); }

std::string share_of(double share) { return share >= 0.95 ? "almost all" : "about " + in_ten(share); }

std::string capitalised(std::string text) {
  text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

class NoteWriter {
 public:
  NoteWriter(const MoveReview& move, const Peers& peers) : move_(move), peers_(peers) {}

  std::string write() && {
    const analysis::MoveLabels& labels = move_.labels;
    if (labels.judgement) say(capitalised(std::string(name(*labels.judgement))) + '.');
    if (!move_.reason.empty()) say(fmt::format("{} {}.", san(move_.played), move_.reason));
    if (labels.missed_mate || labels.only_move) {
      name_the_move_to_find();
    } else if (labels.judgement) {
      say(fmt::format("Best was {}.", san(move_.best().move())));
      if (move_.is_mistake()) compare_with_peers();
    }
    if (move_.trap) warn_of(*move_.trap);
    return join(sentences_, " ");
  }

 private:
  std::string san(Move move) const { return to_san(move_.position, move); }
  void say(std::string sentence) { sentences_.push_back(std::move(sentence)); }

  std::string peers() const {
    const human::Rating& rating = peers_.rating;
    return fmt::format("players rated {} {}{}", rating.own, rating.scale == human::RatingScale::Fide ? "" : "on ",
                       name(rating.scale));
  }

  void name_the_move_to_find() {
    const analysis::Line& best = move_.best();
    const std::string heading = move_.labels.missed_mate    ? fmt::format("Missed mate in {}", *best.score.mate())
                                : best.score <= kLostAnyway ? "Best defence"
                                                            : "Only move";
    say(fmt::format("{}: {}.", heading, san(best.move())));
    const double miss = *move_.real_miss_chance();
    say(miss < 0.05 ? fmt::format("Almost all {} find it.", peers())
                    : fmt::format("{} {} miss it.", capitalised(share_of(miss)), peers()));
    if (miss > kHardMove) {
      const auto from = move_.found_by_most_from();
      say(!from ? "It is hard for strong players too."
                : fmt::format("Most find it from about {}.", std::max(*from, peers_.rating.own / 50 * 50 + 50)));
    }
    if (move_.played != best.move() && miss < kSlip) say("A slip that most of them avoid.");
  }

  /// Tells a slip that most peers avoid from a mistake that they share.
  void compare_with_peers() {
    double known_wrong = 0;  // the forecast did not know that the move played is among them
    for (const human::HumanMove& human : peers_.forecast.moves)
      known_wrong += human.move == move_.played || human.loses == true ? human.chance : 0;
    const double wrong = std::max(known_wrong, peers_.forecast.mistake_chance);
    say(wrong < kSlip ? fmt::format("A slip: {} {} do better.", share_of(1 - wrong), peers())
                      : fmt::format("{} {} go wrong here too.", capitalised(share_of(wrong)), peers()));
  }

  void warn_of(const human::HumanMove& trap) {
    const std::string who = move_.labels.only_move ? "" : " " + peers();
    say(fmt::format("The natural {}, chosen by {}{}, {}.", san(trap.move), in_ten(trap.chance), who,
                    consequence(trap)));
  }

  std::string consequence(const human::HumanMove& trap) const {
    if (!trap.line || trap.line->pv.size() < 2) return "is a mistake";
    const analysis::Score best = move_.best().score;
    const analysis::Score score = trap.line->score;
    const std::string reply = to_san(move_.position.after(trap.move), trap.line->pv[1]);
    if (score <= kLostAnyway) return "loses to " + reply;
    if (best.mates()) return "misses the mate";
    if (score >= kClearlyBetter) return "keeps less of the lead after " + reply;
    return (best >= kClearlyBetter ? "gives up the lead after " : "runs into ") + reply;
  }

  const MoveReview& move_;
  const Peers& peers_;
  std::vector<std::string> sentences_;
};

std::vector<Move> start_of(const analysis::Line& line) {
  const std::size_t plies = std::min<std::size_t>(line.pv.size(), line.score.mate() ? 10 : 6);
  return {line.pv.begin(), line.pv.begin() + static_cast<std::ptrdiff_t>(plies)};
}

}  // namespace

std::string_view name(ShownLine::Kind kind) {
  constexpr std::array<std::string_view, 3> kNames{"best", "trap", "refutation"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::vector<ShownLine> shown_lines(const MoveReview& move) {
  std::vector<ShownLine> lines;
  if (move.is_error()) lines.push_back({ShownLine::Kind::Best, start_of(move.best())});
  if (move.trap && move.trap->line) lines.push_back({ShownLine::Kind::Trap, start_of(*move.trap->line)});
  if (move.is_mistake() && move.reply) {
    std::vector<Move> moves = move.reply->pv;
    moves.resize(std::min<std::size_t>(moves.size(), 5));
    moves.insert(moves.begin(), move.played);
    lines.push_back({ShownLine::Kind::Refutation, moves});
  }
  return lines;
}

std::string note_on(const MoveReview& move) { return move.peers ? NoteWriter(move, *move.peers).write() : ""; }

std::string accuracy_sentence(const GameReview& review) {
  std::vector<std::string> parts;
  for (const Color color : kColors) {
    const SideReview& side = review.sides[color];
    if (side.is_reviewed()) parts.push_back(fmt::format("{} {:.0f}%", name(color), *side.accuracy));
  }
  return parts.empty() ? "" : "Accuracy: " + join(parts, ", ") + '.';
}

}  // namespace blindspot::review
