#include "plugin/library/accounts.hpp"

#include <algorithm>

#include "plugin/api/sources/sites/site_address.hpp"
#include "plugin/api/sources/sites/site_replies.hpp"

namespace blindspot::library {

Handle handle_of(const std::string& source) {
  const auto address = api::SiteAddress::parse(source);
  if (!address) throw UsageError(address.cause());
  if (!address->is_account()) throw UsageError("that is no account");
  return {address->site(), address->id};
}

void follow_newest(Library& library, Id alias, std::size_t games) {
  const auto days =
      library.database.rows("SELECT day FROM games WHERE alias = ? AND day != '' ORDER BY day DESC LIMIT ?",
                            {alias, games}, [](Row& row) { return row.text(); });
  Account account{.older = games - days.size()};
  if (!days.empty()) account.since = std::max<std::int64_t>(0, api::start_of_day(days.back()));
  library.people.put_account(alias, account);
}

void ask_for_games(Library& library, Id person, std::size_t older) {
  library.database.transaction([&] {
    for (Alias& alias : library.people.aliases_of(library.people.get(person).id)) {
      if (!alias.account) continue;
      if (!alias.account->is_asked) alias.account->added = 0;
      alias.account->is_asked = true;
      alias.account->older += older;
      library.people.put_account(alias.id, *alias.account);
    }
  });
}

}  // namespace blindspot::library
