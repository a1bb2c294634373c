#include "core/training/thesis/lessons.hpp"

#include <algorithm>
#include <cstddef>
#include <span>

#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"

namespace blindspot::training {

void LessonBook::add(const Example& example) {
  const bool missed = example.label == 1;
  ++positions_;
  misses_ += missed ? 1 : 0;
  const auto note = [&](Lesson::Pattern pattern, const std::string& first, const std::string& second) {
    const std::string sequence = first + ' ' + second;
    Lesson& lesson = seen_.try_emplace({pattern, sequence}, Lesson{pattern, sequence}).first->second;
    if (std::exchange(lesson.last_game, example.game) == example.game) return;
    ++lesson.met;
    if (lesson.is_missed() != missed) return;
    ++lesson.count;
    const std::string fen = to_fen(example.history.current(), example.history.variant());
    if (lesson.examples.size() < 3 &&
        std::find(lesson.examples.begin(), lesson.examples.end(), fen) == lesson.examples.end())
      lesson.examples.push_back(fen);
  };
  std::vector<std::string> line;
  Position position = example.history.current();
  for (const Move move : std::span(example.line).first(std::min<std::size_t>(example.line.size(), 3))) {
    line.push_back(to_san(position, move));
    position.play(move);
  }
  if (line.size() > 1) note(Lesson::Pattern::Reply, line[0], line[1]);
  if (line.size() > 2) note(Lesson::Pattern::FollowUp, line[0], line[2]);
  const History last = example.history.last(1);
  if (last.plies() == 1) note(Lesson::Pattern::Answer, to_san(last.start(), last.moves()[0]), line[0]);
}

std::vector<Lesson> LessonBook::lessons(bool missed, std::size_t most) const {
  std::vector<Lesson> chosen;
  for (const auto& [key, lesson] : seen_) {
    if (lesson.is_missed() == missed && lesson.count > 0) chosen.push_back(lesson);
  }
  const double usual_rate = static_cast<double>(misses_) / static_cast<double>(std::max<std::size_t>(positions_, 1));
  const auto by_count = [](const Lesson& a, const Lesson& b) {
    return std::pair(b.count, a.met) < std::pair(a.count, b.met);
  };
  std::stable_sort(chosen.begin(), chosen.end(), by_count);
  std::stable_partition(chosen.begin(), chosen.end(),
                        [&](const Lesson& lesson) { return (lesson.miss_rate() > usual_rate) == missed; });
  chosen.erase(chosen.begin() + static_cast<std::ptrdiff_t>(std::min(most, chosen.size())), chosen.end());
  std::stable_sort(chosen.begin(), chosen.end(), by_count);
  return chosen;
}

}  // namespace blindspot::training
