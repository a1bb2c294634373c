#include "core/study/profile/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/human/rating_scale.hpp"

namespace blindspot::study {

std::vector<std::string> overall_sentences(const PlayerProfile& profile) {
  const MissTally& all = profile.overall;
  if (all.attempts.empty())
    return {"These games hold no position with only one good move, so there is nothing to compare."};
  std::vector<std::string> sentences{fmt::format(
      "You missed {} of {} only moves. Players rated {} {}{} would miss about {:.0f} of the same.", all.missed,
      all.attempts.size(), profile.rating.own, profile.rating.scale == human::RatingScale::Fide ? "" : "on ",
      name(profile.rating.scale), all.expected)};
  if (!profile.has_enough()) {
    sentences.push_back(fmt::format(
        "These are too few games to tell which kinds of only move you miss. That takes at least {} only moves, "
        "or about 75 games.",
        BlindSpots::kEnough));
  } else if (all.low > 1 || all.high < 1) {
    sentences.push_back(fmt::format("You miss them {} than they do, and the kinds of move below allow for it.",
                                    all.low > 1 ? "more often" : "less often"));
  } else {
    sentences.emplace_back("That is in line with your rating.");
  }
  if (profile.plays_like)
    sentences.push_back(
        fmt::format("Over all your moves, you play like {}.", profile.rating.estimate_in_words(*profile.plays_like)));
  const auto& findings = profile.spots.findings;
  if (profile.has_enough() && std::none_of(findings.begin(), findings.end(),
                                           [](const Finding& f) { return f.status == Finding::Status::BlindSpot; }))
    sentences.emplace_back("Among the only moves nothing stands out: chance can explain every excess of misses below.");
  if (profile.duplicates > 0)
    sentences.push_back(fmt::format("Games that came again are counted once ({}).", profile.duplicates));
  return sentences;
}

std::string name_of(const BlindSpot& spot, const PlayerProfile& profile) {
  return spot.cause ? std::string(text_of(*spot.cause).name)
                    : "Missing " + profile.spots.findings[spot.findings[0]].kind.name;
}

std::string in_words(const BlindSpot& spot, const PlayerProfile& profile) {
  std::vector<std::string> sentences;
  if (spot.cause) {
    const CauseCost& cost = profile.plan.causes[*spot.cause];
    sentences.push_back(
        fmt::format("It costs you {:.1f} points in 100 games, and your peers {:.1f}.", cost.cost, cost.peers));
  }
  for (const std::size_t at : spot.findings) sentences.push_back(finding_sentence(profile.spots.findings[at]));
  return join(sentences, " ");
}

std::string finding_sentence(const Finding& finding) {
  const MissTally& tally = finding.tally;
  const double ratio = tally.ratio();
  const std::string how = ratio < 1                   ? "less often than"
                          : std::abs(ratio - 2) < 0.1 ? "twice as often as"
                                                      : fmt::format("{:.1f} times as often as", ratio);
  return fmt::format("You miss {} {} players of your level: {} of {}, against {:.1f} expected.", finding.kind.name, how,
                     tally.missed, tally.attempts.size(), tally.expected);
}

}  // namespace blindspot::study
