#include "plugin/cli/rank_job.hpp"

#include <memory>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/puzzles/rating_model.hpp"
#include "core/puzzles/tag_model.hpp"
#include "core/study/ranking/arp.hpp"
#include "plugin/api/config.hpp"
#include "plugin/cli/make_analyst.hpp"

namespace blindspot::cli {

std::vector<Flag> RankJob::flags() {
  Command all;
  all.add(repeated_flag("--liked", "FILE", "Positions or puzzles that you like, oldest first", liked))
      .add(repeated_flag("--disliked", "FILE", "Those that you have rejected", disliked))
      .add(repeated_flag("--labels", "FILE",
                         "In place of both: the output of `label` (missed against found) or of `puzzles rate` "
                         "(difficult against easy)",
                         labels))
      .add(label_by_flag(difficulty_columns))
      .add(Flag{"--sample-sizes", Flag::Takes::One, "N,N,N", "ARP's chunk sizes (drawn from the seed)",
                [this](const std::string& text) {
                  given_sizes.clear();
                  for (const auto part : split(text, ','))
                    given_sizes.push_back(api::number_within(trim(part), 2, 100'000));
                }})
      .add(seed_flag(seed))
      .add(output_flag(output))
      .add(model_flag(models))
      .add(setting_flags("engine.jobs", sources));
  return all.flags;
}

std::vector<std::string> RankJob::files() const {
  if (labels.empty() ? liked.empty() || disliked.empty() : !liked.empty() || !disliked.empty())
    throw UsageError("give either --liked and --disliked, or --labels");
  std::vector<std::string> all;
  for (const auto* some : {&liked, &disliked, &labels}) all.insert(all.end(), some->begin(), some->end());
  return all;
}

std::vector<std::size_t> RankJob::sample_sizes() const {
  return given_sizes.empty() ? study::draw_sample_sizes(seed) : given_sizes;
}

api::Collections RankJob::read(const api::Job& job) const {
  return labels.empty() ? api::read_collections(liked, disliked, job)
                        : api::read_labelled_collections(labels, difficulty_columns, seed, job);
}

api::Analyst RankJob::analyst(Console& console) const {
  api::Config config = api::load_config(sources);
  config.models = models;
  return make_analyst(std::move(config), {puzzles::RatingModel::kKind, puzzles::ThemeModel::kKind}, console);
}

Flag label_by_flag(std::vector<std::string>& columns) {
  const auto chosen = std::make_shared<std::string>();
  Flag flag = choice_flag("--label-by", columns,
                          "The column that says whether a puzzle is difficult (the first that is filled)", *chosen);
  flag.set = [&columns, chosen, check = flag.set](const std::string& text) {
    check(text);
    columns = {text};
  };
  return flag;
}

}  // namespace blindspot::cli
