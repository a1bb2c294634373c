#include "plugin/api/sources/sites/download.hpp"

#include <algorithm>
#include <cstdint>

#include "core/chess/provenance.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/game_filter.hpp"
#include "core/formats/pgn_reader.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/sources/sites/game_store.hpp"
#include "plugin/api/sources/sites/site_replies.hpp"

namespace blindspot::api {

Download::Download(GameStore& store, const formats::GameFilter& filter, const Job& job)
    : store_(store),
      filter_(filter),
      job_(job),
      since_(filter.since ? std::max<std::int64_t>(0, start_of_day(*filter.since)) : 0),
      until_(filter.until ? start_of_day(*filter.until) + 86'400 : kNoEnd) {
  for (const SiteGame& game : store.games()) count(game);
}

void Download::add(const SiteGame& game) {
  if (!store_.add(game)) return;
  ++added_;
  count(game);
  job_.tell(WorkDone{1});
}

void Download::count(const SiteGame& game) {
  if (!limit() || has_enough_from(game.start)) return;
  const auto record = formats::PgnReader(formats::memory_source(game.pgn)).next();
  if (!record || !filter_.admit(*record).is_admitted) return;
  newest_wanted_.insert(game.start);
  if (newest_wanted_.size() > *limit()) newest_wanted_.erase(newest_wanted_.begin());
}

bool Download::has_enough_from(std::int64_t start) const {
  const auto is_sought = [&](const SiteGame& game) { return site_id_in(game.id) == sought_; };
  if (!sought_.empty()) return std::any_of(store_.games().begin(), store_.games().end(), is_sought);
  return !newest_wanted_.empty() && newest_wanted_.size() == limit() && *newest_wanted_.begin() >= start;
}

}  // namespace blindspot::api
