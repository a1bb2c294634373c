#include "engine_bridge/os/network.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "core/base/text.hpp"

namespace blindspot::os {
namespace {

std::string variable_text(const std::string& name) {
  const char* text = std::getenv(name.c_str());
  return text == nullptr ? "" : text;
}

/// The host and the port.
std::string_view authority_of(std::string_view url) {
  if (const auto scheme_end = url.find("://"); scheme_end != std::string_view::npos) url.remove_prefix(scheme_end + 3);
  if (const auto login_end = url.rfind('@'); login_end != std::string_view::npos) url.remove_prefix(login_end + 1);
  return url.substr(0, url.find('/'));
}

std::string host_of(std::string_view url) {
  const std::string_view authority = authority_of(url);
  return to_lower(authority.substr(0, authority.rfind(':')));
}

std::vector<std::string> entries_of(std::string_view list) {
  std::string text = to_lower(list);
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == ';' || c == ','; }, ' ');
  const auto entries = words(text);
  return {entries.begin(), entries.end()};
}

/// A star stands for any text.
bool fits_pattern(std::string_view host, std::string_view pattern) {
  const auto star = pattern.find('*');
  if (star == std::string_view::npos) return host == pattern;
  if (!host.starts_with(pattern.substr(0, star))) return false;
  for (std::size_t rest = star; rest <= host.size(); ++rest) {
    if (fits_pattern(host.substr(rest), pattern.substr(star + 1))) return true;
  }
  return false;
}

bool is_exempt_by_environment(const std::string& host) {
  const std::string list = variable_text("no_proxy").empty() ? variable_text("NO_PROXY") : variable_text("no_proxy");
  const auto domains = entries_of(list);
  return std::any_of(domains.begin(), domains.end(), [&](const std::string& domain) {
    return domain == "*" || ('.' + host).ends_with(domain.starts_with('.') ? domain : '.' + domain);
  });
}

}  // namespace

std::string Proxy::description() const {
  return printable(authority_of(address)) + " (from " + (variable.empty() ? "the system's settings" : variable) + ")";
}

std::string Proxy::url() const {
  if (!has_login()) return address;
  const std::size_t end = address.rfind('@');
  const std::size_t scheme_end = address.find("://");
  const std::size_t start = scheme_end < end ? scheme_end + 3 : 0;
  std::string login = address.substr(start, end - start);
  for (const char sign : {'@', '/', '?', '#', ' '})
    replace_all(login, {&sign, 1}, fmt::format("%{:02X}", static_cast<int>(sign)));
  return address.substr(0, start) + login + address.substr(end);
}

std::string ProxySettings::server_for(std::string_view url) const {
  const std::string host = host_of(url);
  for (const std::string& pattern : entries_of(bypass)) {
    if (pattern == "<local>" ? host.find('.') == std::string::npos : fits_pattern(host, authority_of(pattern)))
      return "";
  }
  const std::string own_scheme = to_lower(url.substr(0, url.find(':'))) + '=';
  std::string socks;
  for (const std::string& server : entries_of(servers)) {
    if (server.starts_with(own_scheme)) return server.substr(own_scheme.size());
    if (server.find('=') == std::string::npos) return server;
    if (server.starts_with("socks=")) socks = "socks4://" + server.substr(server.find('=') + 1);
  }
  return socks;
}

std::optional<Proxy> proxy_for(const std::string& url) {
  if (is_exempt_by_environment(host_of(url))) return std::nullopt;
  const bool is_secure = to_lower(url).starts_with("https:");
  bool names_any = false;
  for (const std::string name : {"http_proxy", "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"}) {
    const std::string address = variable_text(name);
    if (address.empty()) continue;
    if (!to_lower(name).starts_with(is_secure ? "http_" : "https_")) return Proxy{address, name};
    names_any = true;
  }
  const std::string server = names_any ? "" : system_proxy_settings(url).server_for(url);
  return server.empty() ? std::nullopt : std::optional(Proxy{server, ""});
}

}  // namespace blindspot::os
