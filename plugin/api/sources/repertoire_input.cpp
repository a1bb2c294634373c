#include "plugin/api/sources/repertoire_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/provenance.hpp"
#include "core/study/repertoire/repertoire_source.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/api/sources/sites/site_address.hpp"

namespace blindspot::api {
namespace {

bool is_account(const std::string& file) {
  const auto address = SiteAddress::parse(file);
  return address && address->is_account();
}

}  // namespace

study::Repertoires read_repertoires(const std::vector<std::string>& files, const std::vector<std::string>& names,
                                    const Job& job) {
  formats::GameFilter newest;
  if (std::any_of(files.begin(), files.end(), is_account)) newest.last = study::Repertoire::kGamesLookedAt;
  GameInput input(files, job, newest);
  input.accept_any_length();
  ByColor<study::RepertoireSource> sources{
      {study::RepertoireSource(Color::White), study::RepertoireSource(Color::Black)}};
  std::size_t of_others = 0;
  while (const auto record = input.next()) {
    job.throw_if_stopped();
    ByColor<bool> sides = names.empty() ? ByColor<bool>() : formats::GameFilter{names}.sides(record->game);
    for (const Color side : kColors) {
      const auto is_colour = [&](const std::string& given) { return equal_ignoring_case(given, name(side)); };
      if (std::any_of(names.begin(), names.end(), is_colour)) sides[side] = true;
    }
    if (const auto shown = study::orientation_of(record->game); shown && sides == ByColor<bool>()) sides[*shown] = true;
    of_others += sides == ByColor<bool>() ? 1 : 0;
    for (const Color side : kColors) {
      if (sides[side]) sources[side].add(record->game);
    }
  }
  const std::string source = join(files, ", ");
  study::Repertoires repertoires;
  std::size_t apart = 0;
  for (const Color side : kColors) {
    repertoires[side] = sources[side].repertoire().pruned();
    apart += sources[side].apart_from(repertoires[side]);
  }
  if (repertoires[Color::White].is_empty() && repertoires[Color::Black].is_empty()) {
    throw UsageError(of_others == 0 ? source + " holds no line from the first position that can be read"
                     : names.empty()
                         ? "say with --me NAME who you are in " + source
                         : fmt::format("{} is neither White nor Black anywhere in {}; in a study, put that name into "
                                       "each chapter's White or Black tag, or write --me white or --me black",
                                       in_quotes(names[0]), source));
  }
  if (of_others > 0)
    job.tell(Notice{fmt::format("games or chapters in {} that are not yours are left out ({})", source, of_others)});
  if (apart > 0)
    job.tell(Notice{fmt::format("games or chapters in {} that begin where none of its lines leads are left out ({})",
                                source, apart)});
  return repertoires;
}

}  // namespace blindspot::api
