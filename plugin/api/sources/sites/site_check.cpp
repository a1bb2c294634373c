#include "plugin/api/sources/sites/site_check.hpp"

#include <algorithm>

#include "plugin/api/job.hpp"
#include "plugin/api/sources/sites/site_client.hpp"
#include "plugin/api/sources/sites/site_replies.hpp"

namespace blindspot::api {
namespace {

SiteCheck check_site(SiteClient::Site site, const std::string& profile, const SiteSettings& settings) {
  const Job job;
  SiteClient client(site, settings, job);
  SiteCheck check{std::string(client.name()), client.base()};
  if (client.proxy()) check.proxy = client.proxy()->description();
  try {
    const SiteReply reply = client.get_once({profile});
    // "No such user" is an answer too, should that account ever go.
    const bool is_answer = reply.status == 404 || (reply.status == 200 && is_closed_account(reply.body).has_value());
    if (!is_answer || !reply.fault.empty()) check.fault = client.cause_of(reply);
  } catch (const SiteError& error) {
    check.fault = error.what();
  }
  return check;
}

}  // namespace

std::vector<SiteCheck> check_sites(SiteSettings settings) {
  constexpr int kLongestWaitSeconds = 15;
  settings.timeout = std::min(settings.timeout, kLongestWaitSeconds);
  // Lichess's own account, and the one that chess.com's documentation asks for.
  return {check_site(SiteClient::Site::Lichess, "/api/user/lichess", settings),
          check_site(SiteClient::Site::ChessCom, "/player/erik", settings)};
}

}  // namespace blindspot::api
