#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/human/rating_scale.hpp"
#include "plugin/library/database.hpp"

namespace blindspot::library {

/// Holds the games that belong to no one person. It is also the id of the alias by which they come.
inline constexpr Id kNobody = 0;

/// An opponent's games are kept for preparation, and are not reviewed.
enum class Standing : std::uint8_t { Me, Student, Opponent };

std::string_view name(Standing standing);
std::optional<Standing> parse_standing(std::string_view text);

/// A name under which somebody plays: an account on a site, or, with no site, a spelling in files.
struct Handle {
  std::string site;
  std::string name;

  /// The same in any letter case.
  std::string key() const;
};

/// An alias whose games are fetched from its site.
struct Account {
  std::optional<std::int64_t> since;  ///< all games that began at this time or later are wanted
  std::size_t older = 0;              ///< and so many before them, which have yet to come
  bool is_asked = false;              ///< a fetch is under way, or waits for its turn
  std::int64_t fetched_at = 0;        ///< when the last one ended
  std::size_t added = 0;              ///< since it was asked for
  bool has_failed = false;
  std::string message;  ///< why it failed, or what else it has to say
};

/// A handle that is known to be somebody's.
struct Alias {
  Id id = 0;
  Id person = 0;
  Handle handle;
  std::optional<Account> account;

  /// Such as "lichess:ann".
  std::string source() const { return handle.site + ':' + handle.key(); }
};

struct StatedRating {
  int value = 0;
  human::RatingScale scale = human::RatingScale::Lichess;

  friend bool operator==(const StatedRating&, const StatedRating&) = default;
};

struct Person {
  Id id = 0;
  std::string name;
  Standing standing = Standing::Student;
  std::optional<StatedRating> rating;  ///< for the games that have none
  bool counts_casual = false;          ///< in their plan
};

/// The library's people, and their names. All that takes an id throws NotFound if there is no such thing.
class People {
 public:
  explicit People(Database& database) : database_(database) {}

  std::vector<Person> all();
  Person get(Id person);
  std::optional<Person> me();
  /// Without a standing, the first person is the user, and later ones are students. An id of 0 takes the next.
  Id add(const std::string& name, std::optional<Standing> standing, Id id = 0);
  /// Whoever was the user until now becomes a student, if this one is. Throws UsageError for an empty name.
  void put(const Person& person);
  /// With all that is theirs. Of nobody, it removes the games.
  void remove(Id person);

  /// Nobody's is not among them.
  std::vector<Alias> aliases();
  std::vector<Alias> aliases_of(Id person);
  Alias alias(Id id);
  std::optional<Alias> find(const Handle& handle);
  /// Finds or adds. Throws UsageError if the handle is somebody else's.
  Id claim(Id person, const Handle& handle);
  void put_account(Id alias, const Account& account);

 private:
  std::vector<Alias> aliases_where(const std::string& condition, Parameters values);

  Database& database_;
};

}  // namespace blindspot::library
