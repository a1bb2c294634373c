#include "core/review/note.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/judgement.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/base/text.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/explain/reason.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/rating_scale.hpp"
#include "core/tactics/position_context.hpp"

namespace blindspot::review {
namespace {

/// At or below this, an only move does not save the game.
constexpr analysis::Score kLostAnyway = analysis::Score::centipawns(-200);
constexpr analysis::Score kClearlyBetter = analysis::Score::centipawns(100);
/// An only move that at least this share of peers miss earns "!".
constexpr double kHard = 0.5;
/// A losing move that at least this share of peers choose is a trap.
constexpr double kTempting = 0.25;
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
  NoteWriter(const Review& review, std::size_t ply)
      : review_(review),
        ply_(ply),
        position_(review.analysis.positions[ply]),
        played_(review.analysis.played(ply)),
        best_(review.analysis.searches[ply].deepest().best()),
        labels_(review.analysis.labels[ply]),
        forecast_(*review.forecasts[ply]) {}

  Note write() && {
    if (labels_.judgement) mark();
    if (is_mistake() || labels_.missed) give_reason();
    if (labels_.missed_mate || labels_.only_move) {
      name_the_move_to_find();
    } else if (labels_.judgement) {
      say(fmt::format("Best was {}.", san(best_.move())));
      if (is_mistake()) compare_with_peers();
    }
    if (labels_.judgement || labels_.missed || labels_.missed_mate) show(best_);
    if (!is_mistake()) warn_of_trap();
    note_.text = join(sentences_, " ");
    return std::move(note_);
  }

 private:
  bool is_mistake() const { return labels_.judgement >= analysis::Judgement::Mistake; }
  std::string san(Move move) const { return to_san(position_, move); }
  void say(std::string sentence) { sentences_.push_back(std::move(sentence)); }

  std::string peers() const {
    const human::Rating& rating = review_.rating(ply_);
    return fmt::format("players rated {} {}{}", rating.own, rating.scale == human::RatingScale::Fide ? "" : "on ",
                       name(rating.scale));
  }

  void show(const analysis::Line& line) {
    const std::size_t plies = std::min<std::size_t>(line.pv.size(), line.score.mate() ? 10 : 6);
    note_.lines.emplace_back(line.pv.begin(), line.pv.begin() + static_cast<std::ptrdiff_t>(plies));
  }

  void mark() {
    constexpr std::array kGlyphs{Glyph::Dubious, Glyph::Mistake, Glyph::Blunder};
    note_.glyph = kGlyphs[static_cast<std::size_t>(*labels_.judgement)];
    say(capitalised(std::string(name(*labels_.judgement))) + '.');
    if (is_mistake())
      note_.weight = analysis::drop(best_.score, review_.analysis.scores[ply_ + 1].seen_by(position_.turn()));
  }

  /// What the move overlooks, and what it lets the opponent do.
  void give_reason() {
    const analysis::GameAnalysis& analysis = review_.analysis;
    std::vector<std::string> reasons;
    if (!labels_.missed_mate) reasons.push_back(explain::what_is_missed(analysis.history.first(ply_), best_));
    if (!analysis.is_over(ply_ + 1))
      reasons.push_back(
          explain::what_is_allowed(analysis.history.first(ply_ + 1), analysis.searches[ply_ + 1].deepest().best()));
    std::erase(reasons, "");
    if (!reasons.empty()) say(fmt::format("{} {}.", san(played_), join(reasons, " and ")));
  }

  void name_the_move_to_find() {
    const bool found = played_ == best_.move();
    const std::string heading = labels_.missed_mate          ? fmt::format("Missed mate in {}", *best_.score.mate())
                                : best_.score <= kLostAnyway ? "Best defence"
                                                             : "Only move";
    say(fmt::format("{}: {}.", heading, san(best_.move())));
    const double miss = *review_.miss_chance(ply_) - forecast_.equal_mates;
    say(miss < 0.05 ? fmt::format("Almost all {} find it.", peers())
                    : fmt::format("{} {} miss it.", capitalised(share_of(miss)), peers()));
    if (miss > kHard) {
      const auto from = review_.found_by_most_from(ply_);
      say(!from ? "It is hard for strong players too."
                : fmt::format("Most find it from about {}.", std::max(*from, review_.rating(ply_).own / 50 * 50 + 50)));
    }
    if (!found && miss < kSlip) say("A slip that most of them avoid.");
    if (!found) note_.weight = std::max(note_.weight, 10.0);
    if (found && miss >= kHard &&
        !tactics::PositionContext(review_.analysis.history.first(ply_)).is_recapture(played_)) {
      note_.glyph = Glyph::Good;
      note_.weight = 25 * miss;
    }
  }

  /// Tells a slip that most peers avoid from a mistake that they share.
  void compare_with_peers() {
    double known_wrong = 0;  // the forecast did not know that the move played is among them
    for (const human::HumanMove& human : forecast_.moves)
      known_wrong += human.move == played_ || human.loses == true ? human.chance : 0;
    const double wrong = std::max(known_wrong, forecast_.mistake_chance);
    say(wrong < kSlip ? fmt::format("A slip: {} {} do better.", share_of(1 - wrong), peers())
                      : fmt::format("{} {} go wrong here too.", capitalised(share_of(wrong)), peers()));
  }

  void warn_of_trap() {
    if (best_.score <= kLostAnyway) return;
    for (const human::HumanMove& human : forecast_.moves) {
      if (human.chance < kTempting) return;
      if (human.move == played_ || human.loses != true) continue;
      const std::string who = labels_.only_move ? "" : " " + peers();
      say(fmt::format("The natural {}, chosen by {}{}, {}.", san(human.move), in_ten(human.chance), who,
                      consequence(human)));
      if (human.line) show(*human.line);
      note_.weight = std::max(note_.weight, 15 * human.chance);
      return;
    }
  }

  std::string consequence(const human::HumanMove& trap) const {
    if (!trap.line || trap.line->pv.size() < 2) return "is a mistake";
    const analysis::Score score = trap.line->score;
    const std::string reply = to_san(position_.after(trap.move), trap.line->pv[1]);
    if (score <= kLostAnyway) return "loses to " + reply;
    if (best_.score.mates()) return "misses the mate";
    if (score >= kClearlyBetter) return "keeps less of the lead after " + reply;
    return (best_.score >= kClearlyBetter ? "gives up the lead after " : "runs into ") + reply;
  }

  const Review& review_;
  std::size_t ply_;
  const Position& position_;
  Move played_;
  const analysis::Line& best_;
  const analysis::MoveLabels& labels_;
  const human::PositionForecast& forecast_;
  std::vector<std::string> sentences_;
  Note note_;
};

}  // namespace

Note note_on_move(const Review& review, std::size_t ply) {
  return review.forecasts[ply] ? NoteWriter(review, ply).write() : Note();
}

std::string accuracy_sentence(const Review& review) {
  std::vector<std::string> parts;
  for (const Color side : kColors) {
    if (const auto percent = review.accuracy(side)) parts.push_back(fmt::format("{} {:.0f}%", name(side), *percent));
  }
  return parts.empty() ? "" : "Accuracy: " + join(parts, ", ") + '.';
}

}  // namespace blindspot::review
