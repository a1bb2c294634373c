#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// The container of every model: a signature, a format version, a kind, the checksum of the model that this one was
// fitted on (0 for none, and absent in version 1), the content and a checksum.
namespace blindspot::learn {

static_assert(std::endian::native == std::endian::little, "model files hold numbers as they are in memory");

inline constexpr std::uint32_t kModelFormatVersion = 2;

/// Tells models apart: the checksum of the file.
using Fingerprint = std::uint32_t;

/// The same model, with a record of the one that it was fitted on.
std::string fitted_on(Fingerprint basis, std::string_view file);

class ModelWriter {
 public:
  explicit ModelWriter(std::string_view kind, std::optional<Fingerprint> basis = std::nullopt);

  template <class Plain>
  void put(const Plain& value) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  template <class Plain>
  void put_list(std::span<const Plain> values) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    put<std::uint64_t>(values.size());
    bytes_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  }
  void put_text(std::string_view text) { put_list<char>(text); }
  void put_texts(std::span<const std::string> texts);

  /// The whole file.
  std::string finish() const;

 private:
  friend std::string fitted_on(Fingerprint basis, std::string_view file);

  std::string bytes_;
};

/// Reads what a ModelWriter wrote, in the same order. Every fault throws ModelError.
class ModelReader {
 public:
  /// `file` must outlive the reader.
  explicit ModelReader(std::string_view file);
  ModelReader(std::string_view file, std::string_view expected_kind);

  const std::string& kind() const { return kind_; }
  Fingerprint fingerprint() const { return fingerprint_; }
  /// Of the model that this one was fitted on, if the file says.
  std::optional<Fingerprint> basis() const { return basis_; }

  template <class Plain>
  Plain get() {
    Plain value;
    std::memcpy(&value, take(1, sizeof value).data(), sizeof value);
    return value;
  }
  template <class Plain>
  std::vector<Plain> get_list() {
    const std::string_view bytes = take(get<std::uint64_t>(), sizeof(Plain));
    std::vector<Plain> values(bytes.size() / sizeof(Plain));
    if (!bytes.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
    return values;
  }
  /// A list of finite numbers, and of so many if a count is given.
  template <class Number>
  std::vector<Number> get_numbers(std::optional<std::size_t> count = std::nullopt) {
    auto numbers = get_list<Number>();
    require(!count || numbers.size() == *count);
    for (const Number number : numbers) require(std::isfinite(number));
    return numbers;
  }
  std::string get_text() { return std::string(take(get<std::uint64_t>(), 1)); }
  std::vector<std::string> get_texts();
  bool is_at_end() const { return rest_.empty(); }

  /// For a loader's own checks on what it read.
  static void require(bool consistent);

 private:
  friend std::string fitted_on(Fingerprint basis, std::string_view file);

  std::string_view take(std::uint64_t count, std::size_t size);

  std::string_view rest_;
  std::string kind_;
  Fingerprint fingerprint_ = 0;
  std::optional<Fingerprint> basis_;
};

}  // namespace blindspot::learn
