#include "engine_bridge/os/network.hpp"

// clang-format off
#include <windows.h>
#include <winhttp.h>
// clang-format on

#include <memory>

namespace blindspot::os {
namespace {

/// Frees a string that WinHTTP has made. It may be null.
std::wstring take_text(LPWSTR text) {
  std::wstring copy = text == nullptr ? L"" : text;
  GlobalFree(text);
  return copy;
}

ProxySettings take_settings(LPWSTR servers, LPWSTR bypass) {
  return {std::filesystem::path(take_text(servers)).string(), std::filesystem::path(take_text(bypass)).string()};
}

/// Runs the script at that address or, if it is empty, the one that the network offers. Absent if none can be had.
std::optional<ProxySettings> settings_by_script(const std::wstring& script, const std::string& url) {
  const std::unique_ptr<void, decltype(&WinHttpCloseHandle)> session(
      WinHttpOpen(L"Blindspot", WINHTTP_ACCESS_TYPE_NO_PROXY, nullptr, nullptr, 0), WinHttpCloseHandle);
  WINHTTP_AUTOPROXY_OPTIONS options{.fAutoLogonIfChallenged = TRUE};
  if (script.empty()) {
    options.dwFlags = WINHTTP_AUTOPROXY_AUTO_DETECT;
    options.dwAutoDetectFlags = WINHTTP_AUTO_DETECT_TYPE_DHCP | WINHTTP_AUTO_DETECT_TYPE_DNS_A;
  } else {
    options.dwFlags = WINHTTP_AUTOPROXY_CONFIG_URL;
    options.lpszAutoConfigUrl = script.c_str();
  }
  WINHTTP_PROXY_INFO answer{};
  if (!session || WinHttpGetProxyForUrl(session.get(), std::filesystem::path(url).c_str(), &options, &answer) == 0)
    return std::nullopt;
  return take_settings(answer.lpszProxy, answer.lpszProxyBypass);
}

}  // namespace

// In Windows' own order: the network's script, the user's script, and then the fixed proxy.
ProxySettings system_proxy_settings(const std::string& url) {
  WINHTTP_CURRENT_USER_IE_PROXY_CONFIG options{};
  if (WinHttpGetIEProxyConfigForCurrentUser(&options) == 0) return {};
  const ProxySettings fixed = take_settings(options.lpszProxy, options.lpszProxyBypass);
  const std::wstring script = take_text(options.lpszAutoConfigUrl);
  std::optional<ProxySettings> scripted;
  if (options.fAutoDetect != 0) scripted = settings_by_script(L"", url);
  if (!scripted && !script.empty()) scripted = settings_by_script(script, url);
  return scripted.value_or(fixed);
}

std::optional<Certificates> trusted_certificates() { return std::nullopt; }

// Other users cannot read a command line here, so they have no ticket to show.
bool is_strangers_connection(int /*client_port*/, int /*server_port*/) { return false; }

}  // namespace blindspot::os
