#include "plugin/server/tickets.hpp"

#include <fmt/core.h>

#include <chrono>
#include <random>
#include <system_error>

#include "plugin/api/environment.hpp"

namespace blindspot::server {

std::string new_secret() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

std::string Tickets::issue() const {
  api::make_private_folder(folder_);
  remove_expired();
  std::string ticket = new_secret();
  api::write_private_file(folder_ / ticket, "");
  return ticket;
}

bool Tickets::redeem(std::string_view ticket) const {
  if (ticket.empty() || ticket.find_first_not_of("0123456789abcdef") != std::string_view::npos) return false;
  remove_expired();
  std::error_code ignored;
  return std::filesystem::remove(folder_ / ticket, ignored);
}

void Tickets::remove_expired() const {
  // Time for a browser's first start, or for the user to choose one.
  constexpr std::chrono::minutes kLife(10);
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator(folder_, ignored)) {
    if (file.last_write_time(ignored) + kLife < std::filesystem::file_time_type::clock::now())
      std::filesystem::remove(file, ignored);
  }
}

}  // namespace blindspot::server
