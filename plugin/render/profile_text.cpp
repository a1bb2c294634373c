#include "plugin/render/profile_text.hpp"

#include <fmt/core.h>

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

#include "core/study/profile/wording.hpp"
#include "plugin/render/plan_text.hpp"

namespace blindspot::render {
namespace {

constexpr const char* kTallyHeading = "   met  missed  expected  ratio (95% interval)";

std::string tally_cells(const study::MissTally& tally) {
  return fmt::format("{:>6}  {:>6}  {:>8.1f}  {:.2f} ({:.2f} to {:.2f})", tally.attempts.size(), tally.missed,
                     tally.expected, tally.ratio(), tally.low, tally.high);
}

std::string profile_headlines(const study::PlayerProfile& profile) {
  std::string text;
  for (const std::string& sentence : study::overall_sentences(profile)) text += sentence + '\n';
  for (const study::Finding& finding : profile.spots.findings) {
    if (finding.status == study::Finding::Status::Strength)
      text += "Strength: " + study::finding_sentence(finding) + '\n';
  }
  return text;
}

std::string trend_table(std::span<const study::Period> trend) {
  std::string text = trend.empty() ? "" : fmt::format("\n{}  over time, against your rating then\n", kTallyHeading);
  for (const study::Period& period : trend)
    text += fmt::format("{}   {} to {}, accuracy {:.0f}%\n", tally_cells(period.tally), period.first_date,
                        period.last_date, period.accuracy);
  return text;
}

}  // namespace

std::string findings_table(std::span<const study::Finding> findings) {
  constexpr std::array<std::string_view, 3> kMarks{"", "  <- blind spot", "  <- strength"};
  std::string text;
  std::string_view group;
  for (const study::Finding& finding : findings) {
    if (std::exchange(group, finding.kind.group) != finding.kind.group)
      text += fmt::format("\n{}  by {}\n", kTallyHeading, group);
    text += fmt::format("{}   {}{}\n", tally_cells(finding.tally), finding.kind.name,
                        kMarks[static_cast<std::size_t>(finding.status)]);
  }
  return text;
}

std::string profile_details(const study::PlayerProfile& profile) {
  return causes_table(profile.plan) + '\n' + profile_headlines(profile) + findings_table(profile.spots.findings) +
         trend_table(profile.trend);
}

}  // namespace blindspot::render
