#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// How this computer reaches others: through which proxy, and trusting whom.
namespace blindspot::os {

struct Proxy {
  std::string address;   ///< may hold a password
  std::string variable;  ///< or the setting that names it; empty if the system's settings do

  /// Its host and port and where it is set, without any password.
  std::string description() const;
  bool has_login() const { return address.find('@') != std::string::npos; }
  /// The address, with the signs in its login escaped that would otherwise end it.
  std::string url() const;
};

/// By the environment, as libcurl reads it. If that names no proxy at all, by the system's settings.
std::optional<Proxy> proxy_for(const std::string& url);

/// In the form that Windows uses.
struct ProxySettings {
  std::string servers;  ///< "proxy:8080", or "http=a:80;https=b:80"
  std::string bypass;   ///< "*.example.org;10.*"

  /// Empty if the address is reached directly.
  std::string server_for(std::string_view url) const;
};

/// On Windows, the user's Internet options, or what their script says of that address. Elsewhere there are none.
ProxySettings system_proxy_settings(const std::string& url);

/// The authorities that vouch for sites.
struct Certificates {
  std::filesystem::path file;    ///< empty if there is none
  std::filesystem::path folder;  ///< empty unless the user names one
};

/// Those that the environment names, or else this system's, which need not be where the system that built libcurl has
/// them. Absent on Windows and macOS, whose own store serves.
std::optional<Certificates> trusted_certificates();

/// Whether a connection between these ports of the loopback address is known to be another user's.
bool is_strangers_connection(int client_port, int server_port);

}  // namespace blindspot::os
