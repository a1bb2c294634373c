#include "engine_bridge/os/network.hpp"

#include "tests/support/catch.hpp"

namespace blindspot {

TEST_CASE("Windows' proxy settings are read by scheme, and less their exceptions") {
  const auto server = [](const char* servers, const char* bypass = "") {
    return os::ProxySettings{servers, bypass}.server_for("https://API.chess.com:443/pub");
  };
  CHECK(server("").empty());
  CHECK(server("proxy:8080") == "proxy:8080");
  CHECK(server("first:1; second:2") == "first:1");
  CHECK(server("http=plain:80;https=secure:81;socks=other:82") == "secure:81");
  CHECK(server("http=plain:80").empty());
  CHECK(server("http=plain:80;socks=other:82") == "socks4://other:82");
  for (const char* bypass : {"*", "api.chess.com", "<local>;*.Chess.com", "api.*.com", "https://*.chess.com"})
    CHECK(server("proxy:8080", bypass).empty());
  for (const char* bypass : {"<local>", "chess.com", "*.lichess.org;10.*"})
    CHECK(server("proxy:8080", bypass) == "proxy:8080");
}

TEST_CASE("a proxy is described without its password") {
  CHECK(os::Proxy{"http://ann:p@ss/word@proxy:3128/", "https_proxy"}.description() == "proxy:3128 (from https_proxy)");
  CHECK(os::Proxy{"proxy:80", ""}.description() == "proxy:80 (from the system's settings)");
}

}  // namespace blindspot
