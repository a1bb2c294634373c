#include "plugin/render/ranking_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "core/formats/csv.hpp"
#include "core/study/ranking/top_half.hpp"

namespace blindspot::render {

std::vector<std::string> ranking_notes(const api::Ranking& ranking, const api::Collections& known) {
  std::vector<std::string> notes;
  if (const auto& learnt = ranking.preferences) {
    const bool are_misses = !known.liked.empty() && !known.liked[0].cell("missed").empty();
    notes.push_back((are_misses ? "you miss: " : "you like: ") +
                    (learnt->likes.empty() ? "nothing that stands out" : join(learnt->likes, ", ")));
    if (!learnt->dislikes.empty())
      notes.push_back((are_misses ? "you find: " : "you dislike: ") + join(learnt->dislikes, ", "));
  } else {
    notes.push_back(fmt::format("sample sizes: {}", fmt::join(ranking.sample_sizes, ",")));
  }
  if (const auto share = ranking.top_half_share) {
    notes.push_back(fmt::format(
        "cross-validated on your {} liked and {} disliked, {:.0f}% of the liked land in the top half (chance: 50%)",
        known.liked.size(), known.disliked.size(), 100 * *share));
    if (study::is_near_chance(*share, known.liked.size(), known.disliked.size()))
      notes.emplace_back("warning: that is near chance, so do not rely on this order");
  } else {
    notes.emplace_back(
        "warning: the collections are too small to check the order by cross-validation, so it may be no better than "
        "chance");
  }
  if (2 * ranking.tied > ranking.entries.size())
    notes.push_back(fmt::format("warning: most scores tie ({} of {}); those keep the order of the input", ranking.tied,
                                ranking.entries.size()));
  return notes;
}

std::string ranking_line(const api::Ranking::Entry& entry) {
  return formats::csv_line(std::vector{std::to_string(entry.index), entry.text, fmt::format("{:.4f}", entry.score)});
}

}  // namespace blindspot::render
