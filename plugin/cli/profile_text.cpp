#include "plugin/cli/profile_text.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/profile/wording.hpp"

namespace blindspot {
namespace {

constexpr const char* kColumns = "   met  missed  expected  ratio (95% interval)";

std::string tally_cells(const MissTally& tally) {
  return fmt::format("{:>6}  {:>6}  {:>8.1f}  {:.2f} ({:.2f} to {:.2f})", tally.encounters.size(), tally.missed,
                     tally.expected, tally.ratio(), tally.low, tally.high);
}

}  // namespace

std::string profile_headlines(const PlayerProfile& profile) {
  std::string text;
  for (const std::string& sentence : overall_sentences(profile)) text += sentence + '\n';
  for (const auto verdict : {Finding::Verdict::BlindSpot, Finding::Verdict::Strength}) {
    for (const Finding& finding : profile.spots.findings) {
      if (finding.verdict == verdict)
        text +=
            (verdict == Finding::Verdict::Strength ? "Strength: " : "Blind spot: ") + finding_sentence(finding) + '\n';
    }
  }
  return text;
}

std::string findings_table(std::span<const Finding> findings) {
  constexpr std::array<std::string_view, 3> kMarks{"", "  <- blind spot", "  <- strength"};
  std::string text;
  std::string_view group;
  for (const Finding& finding : findings) {
    if (std::exchange(group, finding.kind.group) != finding.kind.group)
      text += fmt::format("\n{}  by {}\n", kColumns, group);
    text += fmt::format("{}   {}{}\n", tally_cells(finding.tally), finding.kind.name,
                        kMarks[static_cast<std::size_t>(finding.verdict)]);
  }
  return text;
}

std::string trend_table(std::span<const Period> trend) {
  std::string text = trend.empty() ? "" : fmt::format("\n{}  over time, against your rating then\n", kColumns);
  for (const Period& period : trend)
    text += fmt::format("{}   {} to {}, accuracy {:.0f}%\n", tally_cells(period.tally), period.first_date,
                        period.last_date, period.accuracy);
  return text;
}

}  // namespace blindspot
