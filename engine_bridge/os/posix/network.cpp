#include "engine_bridge/os/network.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <system_error>

#include "core/base/text.hpp"

namespace blindspot::os {
namespace {

std::filesystem::path path_in(const char* variable) {
  const char* path = std::getenv(variable);
  return path == nullptr ? "" : path;
}

std::filesystem::path system_certificate_file() {
  for (const char* file : {"/etc/ssl/certs/ca-certificates.crt",                 // Debian, Ubuntu, Arch
                           "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  // Fedora, Red Hat
                           "/etc/pki/tls/certs/ca-bundle.crt",                   // their older name for it
                           "/etc/ssl/ca-bundle.pem",                             // openSUSE
                           "/var/lib/ca-certificates/ca-bundle.pem",             // what that links to
                           "/etc/ssl/cert.pem"}) {                               // Alpine, Void
    if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored)) return file;
  }
  return {};
}

}  // namespace

ProxySettings system_proxy_settings(const std::string& /*url*/) { return {}; }

std::optional<Certificates> trusted_certificates() {
  Certificates named{path_in("CURL_CA_BUNDLE"), path_in("SSL_CERT_DIR")};
  if (named.file.empty()) named.file = path_in("SSL_CERT_FILE");
#ifdef __APPLE__
  if (named.file.empty() && named.folder.empty()) return std::nullopt;
#endif
  if (named.file.empty()) named.file = system_certificate_file();
  return named;
}

// Only Linux has these tables. Root is no stranger: it can read our files anyway, and WSL relays in its name.
bool is_strangers_connection(int client_port, int server_port) {
  const std::string client = fmt::format(":{:04X}", client_port);
  const std::string server = fmt::format(":{:04X}", server_port);
  for (const char* file : {"/proc/net/tcp", "/proc/net/tcp6"}) {
    std::ifstream table(file);
    for (std::string row; std::getline(table, row);) {
      const auto fields = words(row);  // 1 is the socket's own address, 2 its peer's, and 7 its owner
      if (fields.size() < 8 || !fields[1].ends_with(client) || !fields[2].ends_with(server)) continue;
      const uid_t owner = parse_number<uid_t>(fields[7]).value_or(0);
      if (owner != 0 && owner != geteuid()) return true;
    }
  }
  return false;
}

}  // namespace blindspot::os
