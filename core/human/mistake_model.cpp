#include "core/human/mistake_model.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <span>
#include <utility>

#include "core/analysis/judgement.hpp"
#include "core/analysis/stopping_rule.hpp"
#include "core/features/situation.hpp"
#include "core/human/move_policy.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/probability.hpp"

namespace blindspot::human {
namespace {

/// The indices of the moves whose chance is worth correcting: people's favourites and the engine's.
std::vector<std::size_t> candidates(const Evidence& evidence, const MoveOdds& odds) {
  constexpr std::size_t kFavourites = 5;
  auto indices = odds.ranking();
  indices.resize(std::min(indices.size(), kFavourites));
  const auto& lines = evidence.shallow.back().lines;
  for (const analysis::Line& line : std::span(lines).first(std::min<std::size_t>(lines.size(), 2))) {
    const std::size_t at = evidence.view.index_of(line.move());
    if (std::find(indices.begin(), indices.end(), at) == indices.end()) indices.push_back(at);
  }
  return indices;
}

/// How likely the policy finds the engine's first two moves.
void add_agreement(const Evidence& evidence, const MoveOdds& odds, learn::Features& features) {
  const auto chance_of = [&](analysis::Iterations iterations, std::size_t rank) -> std::optional<float> {
    if (iterations.empty() || rank >= iterations.back().lines.size()) return std::nullopt;
    return odds.played[evidence.view.index_of(iterations.back().lines[rank].move())];
  };
  features.begin("agreement");
  features.add("first", chance_of(evidence.shallow, 0));
  features.add("second", chance_of(evidence.shallow, 1));
  features.add("first_at_1", chance_of(analysis::up_to_depth(evidence.shallow, 1), 0));
}

/// The depths that every search of tempting moves reaches, and their names.
constexpr std::array<std::pair<int, std::string_view>, 4> kDepths{{{1, "at_1"}, {2, "at_2"}, {4, "at_4"}, {6, "at_6"}}};

/// The Win% points that a move is behind the best at one depth, where either search shows it.
std::optional<double> loss_at(int depth, const Evidence& evidence, Move move) {
  if (evidence.shallow.empty()) return std::nullopt;
  const analysis::Iteration& all = analysis::up_to_depth(evidence.shallow, depth).back();
  const analysis::Line* line = all.line_of(move);
  if (line != nullptr && line - all.lines.data() >= 2) line = nullptr;  // so that asking for more lines changes nothing
  if (line == nullptr && !evidence.tempting.empty())
    line = analysis::up_to_depth(evidence.tempting, depth).back().line_of(move);
  return line != nullptr ? std::optional(all.best().score.win_percent() - line->score.win_percent()) : std::nullopt;
}

/// People play what looks good at the depth to which they see (Biswas and Regan, 2015).
void add_losses_by_depth(const Evidence& evidence, const MoveOdds& odds, std::optional<Move> move,
                         learn::Features& features) {
  if (move) {
    features.begin("loss");
    for (const auto& [depth, name] : kDepths) features.add(name, loss_at(depth, evidence, *move));
    features.add("at_last", loss_at(analysis::StoppingRule::kLeastDepth, evidence, *move));
  }
  features.begin("others_loss");
  for (const auto& [depth, name] : kDepths) {
    double sum = 0;
    double covered = 0;
    for (std::size_t at = 0; at < odds.played.size(); ++at) {
      const Move other = evidence.view.moves()[at];
      const auto loss = other == move ? std::nullopt : loss_at(depth, evidence, other);
      sum += odds.played[at] * std::min(loss.value_or(0), 2 * analysis::kMistakeDrop);
      covered += loss ? odds.played[at] : 0;
    }
    features.add(name, covered > 0 ? std::optional(sum / covered) : std::nullopt);
  }
}

learn::Features choice_features(const Evidence& evidence, const Player& player, const MoveOdds& odds, std::size_t at) {
  const Move move = evidence.view.moves()[at];
  learn::Features features;
  features.begin("policy");
  features.add("played", learn::logit(odds.played[at]));
  features.add("looks_bad", odds.mistaken[at]);
  features.add("mistake", odds.mistake_chance());
  features::add_player(player, features);
  features::add_move_character(evidence.view.context(), move, features);
  features::add_search(evidence.shallow, features);
  add_agreement(evidence, odds, features);
  features::add_move_in_search("own", evidence.shallow, move, features);
  add_losses_by_depth(evidence, odds, move, features);
  // In Win%, a mate is no better than a large lead.
  const auto mate_in = [](const analysis::Line* line) {
    return line != nullptr && line->score.mates() ? line->score.mate() : std::nullopt;
  };
  features.begin("mate");
  features.add("own", mate_in(evidence.shallow.back().line_of(move)));
  features.add("best", mate_in(&evidence.shallow.back().best()));
  return features;
}

/// What the searches show of the moves that people play.
void add_known_losses(const Evidence& evidence, const MoveOdds& odds, learn::Features& features) {
  double losing = 0;
  double nearly_losing = 0;
  double sound = 0;
  double unknown_risk = 0;
  double expected_loss = 0;
  double blended_risk = 0;
  double covered = 0;
  std::optional<double> tempting_loss;
  for (std::size_t at = 0; !evidence.shallow.empty() && at < odds.played.size(); ++at) {
    const analysis::Iteration& last = evidence.shallow.back();
    const Move move = evidence.view.moves()[at];
    const analysis::Line* line = last.line_of(move);
    const analysis::Line* looked_at = evidence.tempting.empty() ? nullptr : evidence.tempting.back().line_of(move);
    const analysis::Line& bound = line != nullptr ? *line : looked_at != nullptr ? *looked_at : last.lines.back();
    const double loss = last.best().score.win_percent() - bound.score.win_percent();
    const double chance = odds.played[at];
    if (looked_at != nullptr) tempting_loss = std::max(tempting_loss.value_or(loss), loss);
    expected_loss += chance * std::clamp(loss, 0.0, 2 * analysis::kMistakeDrop);
    // A rough guess that weighs the search against the policy's own opinion of the move; the trees refine it.
    const bool searched = line != nullptr || looked_at != nullptr;
    const double by_search = (std::min(loss, 3 * analysis::kMistakeDrop) - analysis::kMistakeDrop) / 4;
    const double by_policy = learn::logit(odds.mistaken[at]);
    blended_risk +=
        chance * learn::sigmoid(searched ? by_search + by_policy / 2 + 0.5 : std::max(by_policy, by_search));
    covered += searched ? chance : 0;
    if (loss >= analysis::kMistakeDrop) {
      losing += chance;
    } else if (!searched) {
      unknown_risk += chance * odds.mistaken[at];
    } else {
      (loss >= analysis::kMistakeDrop / 2 ? nearly_losing : sound) += chance;
    }
  }
  features.begin("losses");
  features.add("losing", losing);
  features.add("nearly_losing", nearly_losing);
  features.add("sound", sound);
  features.add("unknown_risk", unknown_risk);
  features.add("total_risk", losing + nearly_losing / 3 + unknown_risk);
  features.add("blended_risk", learn::logit(blended_risk));
  features.add("covered", covered);
  features.add("expected", expected_loss);
  features.add("tempting", tempting_loss);
}

learn::Features mistake_features(const Evidence& evidence, const Player& player, const MoveOdds& odds) {
  learn::Features features;
  features.begin("policy");
  features.add("mistake", learn::logit(odds.mistake_chance()));
  features.add("entropy", odds.entropy());
  features.add("favourite", *std::max_element(odds.played.begin(), odds.played.end()));
  features.add("moves", odds.played.size());
  features::add_player(player, features);
  features::add_position(evidence.view.context(), features);
  features::add_search(evidence.shallow, features);
  add_agreement(evidence, odds, features);
  add_known_losses(evidence, odds, features);
  add_losses_by_depth(evidence, odds, std::nullopt, features);
  return features;
}

}  // namespace

void MistakeModel::Examples::add(const Evidence& evidence, const Player& player, Move played,
                                 std::optional<bool> mistake, std::uint64_t game) {
  const MoveOdds odds = evidence.view.odds(player);
  if (odds.played.size() < 2) return;
  // Some examples go without their search of tempting moves, as --exact and the GUI do.
  const Evidence shown{evidence.view, evidence.shallow, ++added % 5 != 0 ? evidence.tempting : analysis::Iterations()};
  for (const std::size_t at : candidates(shown, odds))
    choices.add(choice_features(shown, player, odds, at), shown.view.moves()[at] == played, game);
  if (!mistake) return;
  mistakes.add(mistake_features(shown, player, odds), *mistake, game);
  mistakes_without_engine.add(mistake_features({evidence.view, {}}, player, odds), *mistake, game);
}

MistakeModel MistakeModel::load(std::string_view file) {
  learn::ModelReader reader(file, kKind);
  learn::Predictor choice(reader);
  learn::Predictor mistake(reader);
  return {std::move(choice), std::move(mistake), learn::Predictor(reader)};
}

std::string MistakeModel::save() const {
  learn::ModelWriter writer(kKind);
  for (const learn::Predictor* predictor : {&choice_, &mistake_, &mistake_without_engine_}) predictor->save(writer);
  return writer.finish();
}

std::vector<float> MistakeModel::move_chances(const Evidence& evidence, const Player& player) const {
  const MoveOdds odds = evidence.view.odds(player);
  std::vector<float> chances = odds.played;
  if (evidence.shallow.empty() || chances.size() < 2) return chances;
  for (const std::size_t at : candidates(evidence, odds)) {
    chances[at] = static_cast<float>(choice_.chance(choice_features(evidence, player, odds, at)));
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

}  // namespace blindspot::human
