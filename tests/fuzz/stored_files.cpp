// The files that Blindspot writes and reads back.

#include <zlib.h>

#include "core/human/miss_model.hpp"
#include "core/human/mistake_model.hpp"
#include "core/human/outcome_model.hpp"
#include "core/puzzles/rating_model.hpp"
#include "core/puzzles/tag_model.hpp"
#include "core/thesis/raw_model.hpp"
#include "plugin/cli/shard_reader.hpp"
#include "plugin/resources.hpp"
#include "tests/fuzz/targets.hpp"

namespace blindspot::fuzz {
namespace {

std::string_view built_in_policy() { return resource("models/policy.model").value(); }

/// What the models are asked about: a mate in one, with few legal moves so that the answer comes quickly.
struct Subject {
  Policy policy = Policy::load(built_in_policy());
  History history = *History::parse("k7/2K5/8/8/8/8/8/1R6 w - - 0 1", "");
  Move mate = History::parse("k7/2K5/8/8/8/8/8/1R6 w - - 0 1", "b1a1")->moves()[0];
  Player player{1500};
  Policy::View view = policy.view(history);
  PuzzleInputs puzzle{policy, {history, {mate}}};
  GameSoFar game{policy, history, {{1500, 1500}}};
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
  const std::string kind = ModelReader(file).kind();
  if (kind == MissModel::kKind) {
    MissModel::load(file).curve(subject.policy, {{subject.history, subject.player, subject.mate}});
  } else if (kind == MistakeModel::kKind) {
    MistakeModel::load(file).mistake_chance({subject.view}, subject.player);
  } else if (kind == OutcomeModel::kKind) {
    OutcomeModel::load(file).chances(subject.game, Score());
  } else if (kind == RatingModel::kKind) {
    const PuzzleRating rating = RatingModel::load(file).rate(subject.puzzle, {});
    require(rating.low() <= rating.rounded() && rating.rounded() <= rating.high());
  } else if (kind == ThemeModel::kKind) {
    ThemeModel::load(file).themes(subject.puzzle);
  } else if (kind == DifficultyModel::kKind) {
    const double chance = DifficultyModel::load(file).chance_of_difficult(subject.puzzle);
    require(chance >= 0 && chance <= 1);
  } else {
    RawModel(kind == name(Task::Winner) ? Task::Winner : Task::Result, file).chances({subject.history});
  }
}

/// A policy has a fixed size of megabytes, so the input is a list of edits to the built-in one: three bytes for a place
/// and one for its new value.
void policy(std::string_view edits) {
  std::string file(built_in_policy().substr(0, built_in_policy().size() - sizeof(std::uint32_t)));
  for (; edits.size() >= 4; edits.remove_prefix(4)) {
    std::size_t place = 0;
    for (const unsigned char byte : edits.substr(0, 3)) place = place << 8 | byte;
    file[place % file.size()] = edits[3];
  }
  const History start;
  require(Policy::load(sealed(std::move(file))).view(start).odds({1500}).ranking().size() == 20);
}

void shard(std::string_view text) {
  constexpr std::string_view kResult = "aa";
  std::ofstream("fuzzed") << kResult;
  std::ofstream("fuzzed.shard") << text;
  std::string pieces;
  for (ShardReader reader("fuzzed"); reader.advance();) pieces += reader.text;
  require(pieces == kResult);
}

}  // namespace blindspot::fuzz
