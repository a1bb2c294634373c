#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "engine_bridge/os/network.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/sources/sites/site_settings.hpp"

namespace blindspot::api {

/// A site cannot be reached, or does not give what was asked for.
struct SiteError : IoError {
  using IoError::IoError;
};

struct SiteRequest {
  std::string path;  ///< behind the site's base address, with its query
  std::string accept = "application/json";
  std::string etag;  ///< of the copy at hand, if any
  /// Takes the body of a good reply piece by piece, and returns false to hang up. Without it, the body is collected.
  std::function<bool(std::string_view)> on_piece;
};

struct SiteReply {
  long status = 0;
  std::string body;
  std::string etag;
  std::optional<std::chrono::seconds> retry_after;
  /// Why the reply is not whole; empty if it is, or if we hung up.
  std::string fault;
};

/// Asks one site for one thing at a time, and waits where the site asks for that.
class SiteClient {
 public:
  enum class Site : std::uint8_t { Lichess, ChessCom };

  /// `account` is the contact for chess.com, where the settings give none.
  SiteClient(Site site, const SiteSettings& settings, const Job& job, const std::string& account = "");

  std::string_view name() const { return site_ == Site::Lichess ? "Lichess" : "chess.com"; }
  const std::string& base() const { return base_; }
  const std::optional<os::Proxy>& proxy() const { return proxy_; }

  /// Tries a few times after a rate limit, a fault of the server, or a cut in a body that is collected. Throws
  /// SiteError if the site cannot be reached or the rate limit stays, and Cancelled.
  SiteReply get(const SiteRequest& request);
  /// One try, whatever the reply. Throws SiteError if the site cannot be reached, and Cancelled.
  SiteReply get_once(const SiteRequest& request);
  /// Before another try, which is counted from 0.
  void pause_briefly(int tries) const { pause(settings_.pause / 30 * (1 << tries)); }
  /// In words, for a reply that the caller has no use for.
  std::string cause_of(const SiteReply& reply) const;

 private:
  void pause(double seconds) const;

  Site site_;
  const SiteSettings& settings_;
  const Job& job_;
  std::string base_;
  std::string token_;  // until Lichess refuses it
  std::optional<os::Proxy> proxy_;
  std::optional<os::Certificates> certificates_ = os::trusted_certificates();
  std::shared_ptr<void> handle_;  // libcurl's, which keeps the connection open
};

}  // namespace blindspot::api
