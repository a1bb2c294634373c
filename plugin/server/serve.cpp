#include "plugin/server/serve.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <memory>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "plugin/api/environment.hpp"
#include "plugin/api/files.hpp"
#include "plugin/library/archive.hpp"
#include "plugin/render/report.hpp"
#include "plugin/server/library_json.hpp"
#include "plugin/server/route.hpp"
#include "plugin/server/tickets.hpp"

namespace blindspot::server {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr int kUsualPort = 8642;
constexpr std::size_t kLargestUploadMegabytes = 50;
/// Each open tab's event stream holds one.
constexpr std::size_t kThreads = 24;

void warn(const std::string& text) { fmt::print(stderr, "blindspot: {}\n", text); }

/// Takes as long whichever character differs.
bool is_same_secret(std::string_view given, std::string_view secret) {
  int difference = given.size() == secret.size() ? 0 : 1;
  for (std::size_t at = 0; at < std::min(given.size(), secret.size()); ++at) difference |= given[at] ^ secret[at];
  return difference == 0;
}

/// Through a provider, since the library would otherwise spend seconds on compressing it.
void send(httplib::Response& response, int status, std::string text, std::string_view type) {
  response.status = status;
  const auto body = std::make_shared<std::string>(std::move(text));
  if (body->empty()) return;
  response.set_content_provider(body->size(), std::string(type),
                                [body](std::size_t from, std::size_t size, httplib::DataSink& sink) {
                                  return from + size <= body->size() && sink.write(body->data() + from, size);
                                });
}

void refuse(httplib::Response& response, int status, const std::string& cause) {
  send(response, status, render::to_text({{"error", cause}}), "application/json");
}

/// False, with the answer in `response`, unless the request may go on. Its body has not been read yet.
bool admit(const httplib::Request& request, httplib::Response& response, int port, const std::string& secret) {
  const std::string host = request.get_header_value("Host");
  const std::string suffix = port == 80 ? "" : fmt::format(":{}", port);
  const std::size_t megabytes =
      request.path == "/api/import" ? library::kLargestArchiveMegabytes : kLargestUploadMegabytes;
  const bool is_public = request.method == "GET" && (request.path == "/" || request.path == "/api/openapi.json");
  if (host != kLoopback + suffix && host != "localhost" + suffix) {
    refuse(response, 403, "Blindspot answers only at the address that it printed");
  } else if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    refuse(response, 403, "Blindspot answers only its own page");
  } else if (!is_public && !is_same_secret(request.get_header_value("Authorization"), "Bearer " + secret) &&
             !is_same_secret(request.get_param_value("key"), secret)) {
    refuse(response, 401, "this address is out of date; start Blindspot again, and it opens the right one");
  } else if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding")) {
    refuse(response, 411, "send the body as it is, with its Content-Length");
  } else if (request.has_header("Content-Length") &&
             parse_number<std::size_t>(request.get_header_value("Content-Length")).value_or(SIZE_MAX) > megabytes
                                                                                                            << 20) {
    refuse(response, 413, fmt::format("a file may have {} MB at most", megabytes));
  } else {
    return true;
  }
  return false;
}

void answer(App& app, const Route& route, const httplib::Request& request, std::string body,
            httplib::Response& response) {
  try {
    const Id id = request.matches.size() > 1 ? std::stoll(request.matches[1]) : 0;
    std::stop_source stop =
        request.has_param("errand") ? app.errands.named(request.get_param_value("errand")) : std::stop_source();
    const std::stop_callback on_closing(app.closing.get_token(), [&] { stop.request_stop(); });
    const Request asked{id, {request.params.begin(), request.params.end()}, std::move(body), {stop.get_token()}};
    send(response, 200, route.answer(app, asked), media_type_of(route.gives));
  } catch (const Cancelled& error) {
    refuse(response, 409, error.what());
  } catch (const library::NotFound& error) {
    refuse(response, 404, error.what());
  } catch (const UsageError& error) {
    refuse(response, 400, error.what());
  } catch (const Json::exception&) {
    refuse(response, 400, "the JSON lacks a field, or has one of the wrong type");
  } catch (const EngineError& error) {
    refuse(response, 500, error.what());
  } catch (const Error& error) {
    refuse(response, route.takes == kAnyFile ? 400 : 500, error.what());  // puzzles that cannot be read
  } catch (const std::exception& error) {
    refuse(response, 500, error.what());
  }
}

void add(httplib::Server& server, App& app, const Route& route) {
  std::string pattern(route.path);
  replace_all(pattern, "{id}", "(\\d{1,15})");
  // Reading the body here keeps the library from taking it for a form, and from waiting for one that was not announced.
  const auto with_body = [&app, route](const httplib::Request& request, httplib::Response& response,
                                       const httplib::ContentReader& read) {
    if (request.is_multipart_form_data()) return refuse(response, 415, "send the file itself as the body, not a form");
    std::string body;
    const auto append = [&](const char* data, std::size_t size) { return !body.append(data, size).empty(); };
    if (request.has_header("Content-Length") && !read(append)) return refuse(response, 400, "the body was cut short");
    answer(app, route, request, std::move(body), response);
  };
  if (route.method == "POST") server.Post(pattern, with_body);
  if (route.method == "PUT") server.Put(pattern, with_body);
  if (route.method == "DELETE") server.Delete(pattern, with_body);
  if (route.method == "GET")
    server.Get(pattern,
               [&app, route](const auto& request, auto& response) { answer(app, route, request, "", response); });
}

void stream_state(App& app, httplib::Response& response) {
  response.set_chunked_content_provider("text/event-stream", [&app](std::size_t /*sent*/, httplib::DataSink& sink) {
    library::Changes& changes = app.library.database.changes();
    const auto seen = changes.count();
    const std::string event = "data: " + state_text(app) + "\n\n";
    if (!sink.write(event.data(), event.size())) return false;
    // A tab that was closed must not keep its thread.
    while (changes.count() == seen) {
      changes.wait(seen, app.closing.get_token(), std::chrono::milliseconds(500));
      if (app.closing.stop_requested() || !sink.is_writable()) return false;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(100));  // a burst of changes is one event
    return true;
  });
}

void add_routes(httplib::Server& server, App& app) {
  std::vector<Route> routes = all_routes();
  for (const Route& route : routes) add(server, app, route);
  server.Get("/api/events", [&app](const auto& /*request*/, auto& response) { stream_state(app, response); });
  routes.push_back({.method = "GET",
                    .path = "/api/events",
                    .summary = "The state, now and after each change",
                    .gives = "text/event-stream"});
  server.Post("/api/quit", [&](const httplib::Request& /*request*/, httplib::Response& response,
                               const httplib::ContentReader& /*read*/) {
    response.set_content("{}", "application/json");
    app.closing.request_stop();
  });
  routes.push_back({.method = "POST",
                    .path = "/api/quit",
                    .summary = "End the program; requests under way are cancelled",
                    .gives = "Nothing"});
  server.Get("/api/openapi.json",
             [text = render::to_text(description_of(routes))](const auto& /*request*/, auto& response) {
               send(response, 200, text, "application/json");
             });
  server.set_error_handler([](const httplib::Request& /*request*/, httplib::Response& response) {
    if (!response.has_header("Content-Type"))
      refuse(response, response.status, "that is none of the requests in /api/openapi.json");
  });
}

/// Without a good ticket or key, the page itself says how to get in.
void add_page(httplib::Server& server, const Tickets& tickets, int port, const std::string& secret) {
  server.Get("/", [=, page = render::app_html()](const httplib::Request& request, httplib::Response& response) {
    // Another user who reads the browser's command line may be quicker than the browser.
    if (request.has_param("ticket") && !api::is_strangers_connection(request.remote_port, port) &&
        tickets.redeem(request.get_param_value("ticket")))
      return response.set_redirect("/?key=" + secret, 303);
    send(response, 200, page, "text/html; charset=utf-8");
  });
}

int bind(httplib::Server& server, std::optional<int> port) {
  // The library's own options would let another program listen on the same port.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
#ifdef _WIN32
    constexpr int kOption = SO_EXCLUSIVEADDRUSE;
#else
    constexpr int kOption = SO_REUSEADDR;
#endif
    setsockopt(socket, SOL_SOCKET, kOption, reinterpret_cast<const char*>(&yes), sizeof yes);
  });
  if (port != 0 && server.bind_to_port(kLoopback, port.value_or(kUsualPort))) return port.value_or(kUsualPort);
  if (port > 0) throw IoError(fmt::format("port {} is taken; --port 0 takes a free one", *port));
  const int free = server.bind_to_any_port(kLoopback);
  if (free <= 0) throw IoError("cannot listen on the loopback address");
  return free;
}

/// Ends the program soon after `closing`, unless the thread that it returns has been stopped by then. An engine that
/// hangs as it starts cannot be cancelled. The library is whole at every moment, so nothing is lost.
std::jthread end_at_the_latest(std::stop_token closing) {
  return std::jthread([closing = std::move(closing)](const std::stop_token& has_ended) {
    constexpr std::chrono::milliseconds kGrace{1500};
    library::Changes begun;
    const std::stop_callback on_closing(closing, [&] { begun.announce(); });
    while (begun.count() == 0 && !has_ended.stop_requested()) begun.wait(0, has_ended);
    begun.wait(1, has_ended, kGrace);
    if (!has_ended.stop_requested()) std::_Exit(EXIT_SUCCESS);
  });
}

/// Prints the address. The thread that it returns starts a browser, if `opens`.
std::jthread show(const std::string& address, const Tickets& tickets, bool opens) {
  api::write_file("-", address + '\n');
  if (!opens) return {};
  return std::jthread([entrance = address.substr(0, address.find('?')) + "?ticket=" + tickets.issue()] {
    if (api::open_in_browser(entrance)) return;
    warn("no browser could be started; open that address yourself");
    if (!api::errors_go_to_terminal())
      api::notify_desktop("No browser could be started. Run 'blindspot serve' in a terminal to get the address.");
  });
}

}  // namespace

void serve(api::Config config, const std::filesystem::path& folder, std::optional<int> port, bool opens) {
  api::make_private_folder(folder);
  api::InstanceLock lock(folder / "serve.lock");
  const Tickets tickets(folder);
  if (!lock.is_ours()) {
    const std::jthread opening = show(lock.note(), tickets, opens);
    return warn("the app is running already, at that address");
  }
  std::jthread deadline;  // before the app, so that it outlasts its end
  App app(std::move(config), folder, warn);
  deadline = end_at_the_latest(app.closing.get_token());
  httplib::Server server;
  const int bound = bind(server, port);
  const std::string secret = new_secret();
  server.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  // A refused request's body is never read, so nothing may follow it. An open connection would also be polled.
  server.set_keep_alive_max_count(1);
  server.set_tcp_nodelay(true);
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"X-Frame-Options", "DENY"},
                              {"Referrer-Policy", "same-origin"}});
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    using Handled = httplib::Server::HandlerResponse;
    return admit(request, response, bound, secret) ? Handled::Unhandled : Handled::Handled;
  });
  add_routes(server, app);
  add_page(server, tickets, bound, secret);

  const std::string address = fmt::format("http://{}:{}/?key={}", kLoopback, bound, secret);
  lock.write_note(address);
  const std::jthread opening = show(address, tickets, opens);
  warn("the app runs until you choose Quit or press Ctrl+C; your games are kept in " + folder.string());
  const api::InterruptHandler on_interrupt([&] { app.closing.request_stop(); });
  const std::stop_callback on_closing(app.closing.get_token(), [&] {
    lock.clear_note();  // so that a new start waits for the lock, and gives no dead address
    server.stop();
  });
  if (!server.listen_after_bind() && !app.closing.stop_requested()) throw IoError("the server has stopped");
}

}  // namespace blindspot::server
