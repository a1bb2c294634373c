#include "core/human/mistake_model.hpp"

#include <numeric>

#include "core/features/situation.hpp"
#include "core/human/played_games.hpp"
#include "core/learn/probability.hpp"

namespace blindspot {
namespace {

/// The places of the moves whose chance is worth correcting: people's favourites and the engine's.
std::vector<std::size_t> candidates(const Evidence& evidence, const MoveOdds& odds) {
  constexpr std::size_t kFavourites = 4;
  auto places = odds.ranking();
  places.resize(std::min(places.size(), kFavourites));
  const auto& lines = evidence.shallow.back().lines;
  for (const Line& line : std::span(lines).first(std::min<std::size_t>(lines.size(), 2))) {
    const std::size_t place = evidence.view.place_of(line.move());
    if (std::find(places.begin(), places.end(), place) == places.end()) places.push_back(place);
  }
  return places;
}

/// How likely the policy finds the engine's first two moves.
void add_agreement(const Evidence& evidence, const MoveOdds& odds, Features& features) {
  const auto chance_of = [&](Trace trace, std::size_t rank) -> std::optional<float> {
    if (trace.empty() || rank >= trace.back().lines.size()) return std::nullopt;
    return odds.played[evidence.view.place_of(trace.back().lines[rank].move())];
  };
  features.begin("agreement");
  features.add("first", chance_of(evidence.shallow, 0));
  features.add("second", chance_of(evidence.shallow, 1));
  features.add("first_at_1", chance_of(up_to_depth(evidence.shallow, 1), 0));
}

Features choice_features(const Evidence& evidence, const Player& player, const MoveOdds& odds, std::size_t place) {
  const Move move = evidence.view.moves()[place];
  Features features;
  features.begin("policy");
  features.add("played", logit(odds.played[place]));
  features.add("looks_bad", odds.mistaken[place]);
  features.add("mistake", odds.mistake_chance());
  add_player(player, features);
  add_move_character(evidence.view.scene(), move, features);
  add_search(evidence.shallow, features);
  add_agreement(evidence, odds, features);
  add_move_in_search("own", evidence.shallow, move, features);
  return features;
}

/// What the searches show of the moves that people play.
void add_known_losses(const Evidence& evidence, const MoveOdds& odds, Features& features) {
  double losing = 0;
  double nearly_losing = 0;
  double sound = 0;
  double unknown_risk = 0;
  double expected_loss = 0;
  double blended_risk = 0;
  double covered = 0;
  std::optional<double> tempting_loss;
  for (std::size_t place = 0; !evidence.shallow.empty() && place < odds.played.size(); ++place) {
    const Iteration& last = evidence.shallow.back();
    const Move move = evidence.view.moves()[place];
    const Line* line = last.line_of(move);
    const Line* looked_at = evidence.tempting != nullptr ? evidence.tempting->line_of(move) : nullptr;
    const Line& bound = line != nullptr ? *line : looked_at != nullptr ? *looked_at : last.lines.back();
    const double loss = last.best().score.win_percent() - bound.score.win_percent();
    const double chance = odds.played[place];
    if (looked_at != nullptr) tempting_loss = std::max(tempting_loss.value_or(loss), loss);
    expected_loss += chance * std::clamp(loss, 0.0, 2 * kMistakeDrop);
    // A rough guess that weighs the search against the policy's own opinion of the move; the trees refine it.
    const bool searched = line != nullptr || looked_at != nullptr;
    const double by_search = (std::min(loss, 3 * kMistakeDrop) - kMistakeDrop) / 4;
    const double by_policy = logit(odds.mistaken[place]);
    blended_risk += chance * sigmoid(searched ? by_search + by_policy / 2 + 0.5 : std::max(by_policy, by_search));
    covered += searched ? chance : 0;
    if (loss >= kMistakeDrop) {
      losing += chance;
    } else if (!searched) {
      unknown_risk += chance * odds.mistaken[place];
    } else {
      (loss >= kMistakeDrop / 2 ? nearly_losing : sound) += chance;
    }
  }
  features.begin("losses");
  features.add("losing", losing);
  features.add("nearly_losing", nearly_losing);
  features.add("sound", sound);
  features.add("unknown_risk", unknown_risk);
  features.add("total_risk", losing + nearly_losing / 3 + unknown_risk);
  features.add("blended_risk", logit(blended_risk));
  features.add("covered", covered);
  features.add("expected", expected_loss);
  features.add("tempting", tempting_loss);
}

Features mistake_features(const Evidence& evidence, const Player& player, const MoveOdds& odds) {
  Features features;
  features.begin("policy");
  features.add("mistake", logit(odds.mistake_chance()));
  features.add("entropy", odds.entropy());
  features.add("favourite", *std::max_element(odds.played.begin(), odds.played.end()));
  features.add("moves", odds.played.size());
  add_player(player, features);
  add_position(evidence.view.scene(), features);
  add_search(evidence.shallow, features);
  add_agreement(evidence, odds, features);
  add_known_losses(evidence, odds, features);
  return features;
}

}  // namespace

void MistakeModel::Examples::add(const Evidence& evidence, const Player& player, Move played,
                                 std::optional<bool> mistake, std::uint64_t game) {
  const MoveOdds odds = evidence.view.odds(player);
  if (odds.played.size() < 2) return;
  for (const std::size_t place : candidates(evidence, odds)) {
    choices_.add(choice_features(evidence, player, odds, place), evidence.view.moves()[place] == played, game);
  }
  if (!mistake) return;
  // Some examples go without their look at tempting moves, as --exact and the GUI do.
  const bool keep_look = mistakes_.size() % 5 != 0;
  mistakes_.add(
      mistake_features({evidence.view, evidence.shallow, keep_look ? evidence.tempting : nullptr}, player, odds),
      *mistake, game);
  mistakes_without_engine_.add(mistake_features({evidence.view, {}}, player, odds), *mistake, game);
}

MistakeModel MistakeModel::train(const Examples& examples, std::uint64_t seed, const TrainingReport& report,
                                 bool by_group) {
  const TrainingOptions options{ClassifierKind::Trees, seed, "policy.mistake"};
  Predictor choice = train_predictor("move played", examples.choices_,
                                     {ClassifierKind::Trees, seed, "policy.played", 5, 0.15}, report);
  Predictor mistake = train_predictor("mistake", examples.mistakes_,
                                      {ClassifierKind::Trees, seed, "losses.blended_risk", 4, 0.04}, report, by_group);
  return {std::move(choice), std::move(mistake),
          train_predictor("mistake, no engine", examples.mistakes_without_engine_, options, report)};
}

MistakeModel MistakeModel::load(std::string_view file) {
  ModelReader reader(file, kKind);
  Predictor choice(reader);
  Predictor mistake(reader);
  return {std::move(choice), std::move(mistake), Predictor(reader)};
}

std::string MistakeModel::save() const {
  ModelWriter writer(kKind);
  for (const Predictor* predictor : {&choice_, &mistake_, &mistake_without_engine_}) predictor->save(writer);
  return writer.finish();
}

std::vector<float> MistakeModel::move_chances(const Evidence& evidence, const Player& player) const {
  const MoveOdds odds = evidence.view.odds(player);
  std::vector<float> chances = odds.played;
  if (evidence.shallow.empty() || chances.size() < 2) return chances;
  for (const std::size_t place : candidates(evidence, odds)) {
    chances[place] = static_cast<float>(choice_.chance(choice_features(evidence, player, odds, place)));
  }
  const float total = std::accumulate(chances.begin(), chances.end(), 0.0F);
  for (float& chance : chances) chance /= total;
  return chances;
}

double MistakeModel::mistake_chance(const Evidence& evidence, const Player& player) const {
  const MoveOdds odds = evidence.view.odds(player);
  if (odds.played.size() < 2) return 0;
  return (evidence.shallow.empty() ? mistake_without_engine_ : mistake_)
      .chance(mistake_features(evidence, player, odds));
}

}  // namespace blindspot
