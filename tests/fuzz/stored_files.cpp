// The files that Blindspot writes and reads back.

#include <zlib.h>

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <string>
#include <string_view>
#include <utility>

#include "core/analysis/score.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/human/miss_model.hpp"
#include "core/human/mistake_model.hpp"
#include "core/human/outcome_model.hpp"
#include "core/human/personal_policy.hpp"
#include "core/human/plain_model.hpp"
#include "core/human/policy.hpp"
#include "core/human/strength_model.hpp"
#include "core/human/thinking_model.hpp"
#include "core/learn/model_file.hpp"
#include "core/puzzles/puzzle_inputs.hpp"
#include "core/puzzles/rating_model.hpp"
#include "core/puzzles/tag_model.hpp"
#include "core/training/thesis/example.hpp"
#include "core/training/thesis/raw_model.hpp"
#include "plugin/api/resources.hpp"
#include "plugin/cli/shards/shard_reader.hpp"
#include "tests/fuzz/targets.hpp"

namespace blindspot::fuzz {
namespace {

std::string_view built_in_policy() { return api::resource("models/policy.model").value(); }

/// What the models are asked about: a mate in one, with few legal moves so that the answer comes quickly.
struct Subject {
  human::Policy policy = human::Policy::load(built_in_policy());
  History history = *History::parse("k7/2K5/8/8/8/8/8/1R6 w - - 0 1", "");
  Move mate = History::parse("k7/2K5/8/8/8/8/8/1R6 w - - 0 1", "b1a1")->moves()[0];
  Player player{1500};
  human::Policy::View view = policy.view(history);
  puzzles::PuzzleInputs puzzle{policy, {history, {mate}}};
  human::GameSoFar game{policy, history, {{1500, 1500}}};
};

/// Gives the content the right checksum, which no mutation would hit.
std::string sealed(std::string file) {
  const auto sum = static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(file.data()), file.size()));
  return std::move(file.append(reinterpret_cast<const char*>(&sum), sizeof sum));
}

}  // namespace

void model(std::string_view bytes) {
  static const Subject subject;
  const std::string file = sealed(std::string(bytes));
  const std::string kind = learn::ModelReader(file).kind();
  if (kind == human::MissModel::kKind) {
    human::MissModel::load(file).curve(subject.policy, {{subject.history, subject.player, subject.mate}});
  } else if (kind == human::MistakeModel::kKind) {
    human::MistakeModel::load(file).mistake_chance({subject.view}, subject.player);
  } else if (kind == human::OutcomeModel::kKind) {
    human::OutcomeModel::load(file).chances(subject.game, analysis::Score());
  } else if (kind == human::PlainModel::kKind) {
    human::PlainModel::load(file).curve({subject.policy, subject.history, {true, {subject.mate}}}, subject.player);
  } else if (kind == human::ThinkingModel::kKind) {
    require(human::ThinkingModel::load(file).usual_seconds(
                {subject.policy, subject.history, subject.player, {{600, 0}, 300}, {}}) >= 0);
  } else if (kind == human::Habits::kKind) {
    const human::Policy person = human::personal_policy(subject.policy, human::Habits::load(file));
    for (const float chance : person.view(subject.history).odds(subject.player).played)
      require(chance >= 0 && chance <= 1);
  } else if (kind == human::StrengthModel::kKind) {
    const auto strength = human::StrengthModel::load(file);
    const human::RatingEstimate estimate = strength.estimate(strength.performances(subject.policy, Game()).values);
    require(estimate.low <= estimate.rating && estimate.rating <= estimate.high);
  } else if (kind == puzzles::RatingModel::kKind) {
    const puzzles::PuzzleRating rating = puzzles::RatingModel::load(file).rate(subject.puzzle, {});
    require(rating.low() <= rating.rounded() && rating.rounded() <= rating.high());
  } else if (kind == puzzles::ThemeModel::kKind) {
    puzzles::ThemeModel::load(file).themes(subject.puzzle);
  } else if (kind == puzzles::DifficultyModel::kKind) {
    const double chance = puzzles::DifficultyModel::load(file).chance_of_difficult(subject.puzzle);
    require(chance >= 0 && chance <= 1);
  } else {
    training::RawModel(kind == name(training::Task::Winner) ? training::Task::Winner : training::Task::Result, file)
        .chances({subject.history});
  }
}

/// A policy has a fixed size of megabytes, so the input is a list of edits to the built-in one: three bytes for a place
/// and one for its new value.
void policy(std::string_view edits) {
  std::string file(built_in_policy().substr(0, built_in_policy().size() - sizeof(std::uint32_t)));
  for (; edits.size() >= 4; edits.remove_prefix(4)) {
    std::size_t at = 0;
    for (const unsigned char byte : edits.substr(0, 3)) at = at << 8 | byte;
    file[at % file.size()] = edits[3];
  }
  const History start;
  require(human::Policy::load(sealed(std::move(file))).view(start).odds({1500}).ranking().size() == 20);
}

void shard(std::string_view text) {
  constexpr std::string_view kResult = "aa";
  std::ofstream("fuzzed") << kResult;
  std::ofstream("fuzzed.shard") << text;
  std::string pieces;
  for (cli::ShardReader reader("fuzzed"); reader.advance();) pieces += reader.text;
  require(pieces == kResult);
}

}  // namespace blindspot::fuzz
