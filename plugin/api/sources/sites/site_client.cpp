#include "plugin/api/sources/sites/site_client.hpp"

#include <curl/curl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/resources.hpp"
#include "plugin/api/sources/sites/site_settings.hpp"

namespace blindspot::api {
namespace {

constexpr int kMostTries = 4;
constexpr long kProxyWantsLogin = 407;
constexpr std::size_t kLargestBody = 256 << 20;
constexpr double kLongestPauseSeconds = 600;

/// What libcurl's callbacks work on. No exception may pass through the library.
struct Transfer {
  CURL* handle;
  const SiteRequest& request;
  const Job& job;
  std::chrono::seconds patience;
  SiteReply reply;
  std::chrono::steady_clock::time_point last_piece = std::chrono::steady_clock::now();
  bool hung_up = false;
  std::exception_ptr exception;

  bool take(std::string_view piece) {
    last_piece = std::chrono::steady_clock::now();
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &reply.status);
    if (reply.status == 200 && request.on_piece) {
      hung_up = !request.on_piece(piece);
      return !hung_up;
    }
    if (reply.body.size() > kLargestBody) throw SiteError("the site's reply is larger than 256 MB");
    reply.body += piece;
    return true;
  }

  bool is_silent() const { return std::chrono::steady_clock::now() - last_piece > patience; }
};

std::size_t on_write(char* bytes, std::size_t /*one*/, std::size_t count, void* context) {
  auto& transfer = *static_cast<Transfer*>(context);
  try {
    return transfer.take({bytes, count}) ? count : 0;
  } catch (...) {
    transfer.exception = std::current_exception();
    return 0;
  }
}

/// A long history takes many minutes, so only silence is limited. Anything but 0 ends the transfer.
int on_progress(void* context, curl_off_t /*to_get*/, curl_off_t /*got*/, curl_off_t /*to_send*/, curl_off_t /*sent*/) {
  const auto& transfer = *static_cast<const Transfer*>(context);
  return transfer.job.stop.stop_requested() || transfer.is_silent() ? 1 : 0;
}

std::string header_of(CURL* handle, const char* name) {
  curl_header* header = nullptr;
  return curl_easy_header(handle, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK ? header->value : "";
}

void use_proxy(CURL* handle, const os::Proxy& proxy) {
  curl_easy_setopt(handle, CURLOPT_PROXY, proxy.url().c_str());
  curl_easy_setopt(handle, CURLOPT_PROXYAUTH, CURLAUTH_ANY);
  // No name and no password stand for the user's own login to Windows, which an office's proxy expects.
  if (proxy.variable.empty()) curl_easy_setopt(handle, CURLOPT_PROXYUSERPWD, ":");
}

void use_certificates(CURL* handle, const os::Certificates& certificates) {
  const std::string file = certificates.file.string();
  for (const CURLoption option : {CURLOPT_CAINFO, CURLOPT_PROXY_CAINFO})
    curl_easy_setopt(handle, option, file.empty() ? nullptr : file.c_str());
  if (certificates.folder.empty()) return;
  for (const CURLoption option : {CURLOPT_CAPATH, CURLOPT_PROXY_CAPATH})
    curl_easy_setopt(handle, option, certificates.folder.string().c_str());
}

/// `status` is the proxy's answer to a request for a tunnel, or 0.
std::optional<std::string> proxy_fault(const os::Proxy& proxy, CURLcode code, long status, bool is_on_screen) {
  const std::string subject = "the proxy " + proxy.description();
  if (status == kProxyWantsLogin && proxy.has_login()) return subject + " does not accept that name and password";
  if (status == kProxyWantsLogin)
    return subject + (is_on_screen
                          ? " asks for a login; give it under Settings, as http://NAME:PASSWORD@HOST:PORT"
                          : " asks for a login; add the setting sites.proxy = 'http://NAME:PASSWORD@HOST:PORT'");
  if (status >= 300) return fmt::format("{} refuses it (HTTP {}); ask whoever runs that to allow it", subject, status);
  if (code == CURLE_COULDNT_RESOLVE_PROXY)
    return subject + " is no address that can be found; write it " +
           (is_on_screen ? "as http://HOST:PORT" : "in single quotes, as 'http://HOST:PORT'");
  if (code == CURLE_SSL_CONNECT_ERROR && status == 0 && to_lower(proxy.address).starts_with("https:"))
    return subject + " does not speak HTTPS; begin its address with http://";
  if (code == CURLE_COULDNT_CONNECT || code == CURLE_PROXY)
    return subject + " does not answer; mend or remove that setting";
  return std::nullopt;
}

/// `detail` is in libcurl's words.
std::string connection_fault(CURLcode code, const std::string& detail,
                             const std::optional<os::Certificates>& certificates) {
  if (code == CURLE_SSL_CACERT_BADFILE && certificates)
    return fmt::format("no certificates can be read from {}; name a file of them in the variable SSL_CERT_FILE",
                       printable(certificates->file.string()));
  if (code == CURLE_PEER_FAILED_VERIFICATION && certificates && certificates->file.empty() &&
      certificates->folder.empty())
    return "this system has no certificates to check it by; install the package ca-certificates, or name a file of "
           "them in the variable SSL_CERT_FILE";
  if (code == CURLE_PEER_FAILED_VERIFICATION)
    return fmt::format(
        "its certificate is not trusted ({}). Check this computer's date, and whether the network wants a login in "
        "your "
        "browser. At work or at school, ask for the network's certificate to be installed",
        detail);
  if (code == CURLE_SSL_CONNECT_ERROR)
    return fmt::format("no secure connection can be made ({}); does this network need a login, or a proxy?", detail);
  if (code == CURLE_URL_MALFORMAT || code == CURLE_UNSUPPORTED_PROTOCOL)
    return fmt::format("{}; mend the setting that gives this address", detail);
  return fmt::format("{}; is the network up, or does it need a proxy?", detail);
}

}  // namespace

SiteClient::SiteClient(Site site, const SiteSettings& settings, const Job& job, const std::string& account)
    : site_(site),
      settings_(settings),
      job_(job),
      base_(site == Site::Lichess ? settings.lichess : settings.chess_com),
      token_(site == Site::Lichess ? settings.lichess_token : ""),
      handle_(curl_easy_init(), curl_easy_cleanup) {
  if (!handle_) throw SiteError("libcurl cannot start");
  while (base_.ends_with('/')) base_.pop_back();
  // Lichess refuses an agent that names an HTTP library, and chess.com asks for a way to reach the user.
  std::string user = settings.contact;
  if (user.empty() && site == Site::ChessCom)
    user = settings.chess_com_user.empty() ? account : settings.chess_com_user;
  const std::string contact = user.empty() ? "" : "; contact: " + printable(user);
  const std::string agent = fmt::format("Blindspot/{} (personal chess analysis{})", version(), contact);
  CURL* handle = handle_.get();
  curl_easy_setopt(handle, CURLOPT_USERAGENT, agent.c_str());
  curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(handle, CURLOPT_REDIR_PROTOCOLS_STR, base_.starts_with("http:") ? "http,https" : "https");
  curl_easy_setopt(handle, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(handle, CURLOPT_MAXREDIRS, 5L);
  curl_easy_setopt(handle, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, on_write);
  curl_easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, on_progress);
  // Windows would refuse a certificate whose list of revocations it cannot get, as behind a proxy that inspects HTTPS.
  curl_easy_setopt(handle, CURLOPT_SSL_OPTIONS, static_cast<long>(CURLSSLOPT_REVOKE_BEST_EFFORT));
  proxy_ = settings.proxy.empty() ? os::proxy_for(base_)
                                  : os::Proxy{settings.proxy, settings_.are_on_screen ? "Settings" : "sites.proxy"};
  if (proxy_) use_proxy(handle, *proxy_);
  if (certificates_) use_certificates(handle, *certificates_);
}

SiteReply SiteClient::get_once(const SiteRequest& request) {
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(nullptr, curl_slist_free_all);
  const auto add_header = [&](const std::string& line) {
    headers.reset(curl_slist_append(headers.release(), printable(line).c_str()));
  };
  add_header("Accept: " + request.accept);
  if (!request.etag.empty()) add_header("If-None-Match: " + request.etag);
  // libcurl does not pass this on to another host.
  if (!token_.empty()) add_header("Authorization: Bearer " + token_);

  CURL* handle = handle_.get();
  Transfer transfer{handle, request, job_, std::chrono::seconds(settings_.timeout)};
  curl_easy_setopt(handle, CURLOPT_URL, (base_ + request.path).c_str());
  curl_easy_setopt(handle, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(handle, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(handle, CURLOPT_XFERINFODATA, &transfer);
  std::array<char, CURL_ERROR_SIZE> detail{};
  curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, detail.data());
  const CURLcode code = curl_easy_perform(handle);
  curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, nullptr);
  if (transfer.exception) std::rethrow_exception(transfer.exception);
  job_.throw_if_stopped();

  SiteReply reply = std::move(transfer.reply);
  curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &reply.status);
  if (code != CURLE_OK && !transfer.hung_up)
    reply.fault = code == CURLE_ABORTED_BY_CALLBACK ? fmt::format("nothing came for {} seconds", settings_.timeout)
                                                    : curl_easy_strerror(code);
  long proxy_status = reply.status;
  if (proxy_status != kProxyWantsLogin) curl_easy_getinfo(handle, CURLINFO_HTTP_CONNECTCODE, &proxy_status);
  auto obstacle = proxy_ ? proxy_fault(*proxy_, code, proxy_status, settings_.are_on_screen) : std::nullopt;
  const bool was_dropped = code == CURLE_GOT_NOTHING || code == CURLE_RECV_ERROR;
  if (!obstacle && reply.status == 0 && !was_dropped) {
    const bool has_detail = detail[0] != '\0' && code != CURLE_ABORTED_BY_CALLBACK;
    obstacle = connection_fault(code, has_detail ? printable(detail.data()) : reply.fault, certificates_);
  }
  if (obstacle) throw SiteError(fmt::format("cannot reach {} at {}: {}", name(), base_, *obstacle));
  reply.etag = header_of(handle, "ETag");
  if (const auto seconds = parse_number<unsigned>(header_of(handle, "Retry-After")))
    reply.retry_after.emplace(*seconds);
  return reply;
}

SiteReply SiteClient::get(const SiteRequest& request) {
  for (int tries = 0;; ++tries) {
    SiteReply reply = get_once(request);
    if ((reply.status == 401 || reply.status == 403) && !std::exchange(token_, "").empty()) {
      job_.tell(Notice{"Lichess does not accept your token for this, so it is asked without"});
      reply = get_once(request);
    }
    const bool is_limited = reply.status == 429;
    const bool is_lost = !reply.fault.empty() && (!request.on_piece || reply.status != 200);
    if (!is_limited && !is_lost && reply.status < 500) return reply;
    if (is_limited && !settings_.waits_out_limits)
      throw SiteError(fmt::format("{} says that there are too many requests; try again in a minute", name()));
    if (tries + 1 == kMostTries || (!settings_.waits_out_limits && (is_lost || tries > 0))) {
      if (is_limited)
        throw SiteError(fmt::format("{} still says that there are too many requests; try again later", name()));
      return reply;
    }
    if (!is_limited) {
      pause_briefly(tries);
      continue;
    }
    const double usual = site_ == Site::Lichess ? settings_.pause : settings_.pause / 30 * (1 << tries);
    const double seconds =
        reply.retry_after ? std::min(static_cast<double>(reply.retry_after->count()), kLongestPauseSeconds) : usual;
    job_.tell(
        Notice{.text = fmt::format("{} says that there are too many requests; waiting {:.0f} seconds", name(), seconds),
               .kind = Notice::Kind::Passing});
    pause(seconds);
  }
}

void SiteClient::pause(double seconds) const {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, job_.stop, std::chrono::duration<double>(seconds), [] { return false; });
  job_.throw_if_stopped();
}

std::string SiteClient::cause_of(const SiteReply& reply) const {
  if (!reply.fault.empty()) return fmt::format("{}'s reply broke off ({})", name(), reply.fault);
  if (reply.status == 200) return fmt::format("{}'s reply cannot be read; does this network need a login?", name());

  if (reply.status == 403 && site_ == Site::ChessCom)
    return std::string("chess.com refuses the request; it may want your e-mail address or user name, ") +
           (settings_.are_on_screen ? "which you can give under Settings"
                                    : "as in the setting sites.contact = \"YourName\"");
  if (reply.status == 429) return fmt::format("{} says that there are too many requests at the moment", name());
  if (reply.status >= 500) return fmt::format("{} has a fault (HTTP {}) at the moment", name(), reply.status);
  return fmt::format("{} refuses the request (HTTP {})", name(), reply.status);
}

}  // namespace blindspot::api
