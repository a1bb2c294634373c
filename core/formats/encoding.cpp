#include "core/formats/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

// POSIX declares the input of iconv without const, and the libiconv of Windows with it.
#ifndef ICONV_CONST
#define ICONV_CONST
#endif

namespace blindspot::formats {
namespace {

constexpr std::string_view kReplacement = "\uFFFD";
constexpr std::string_view kByteOrderMark = "\uFEFF";

class Converter {
 public:
  Converter(const char* from, const char* to) : handle_(iconv_open(to, from)) {}
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() {
    if (is_open()) iconv_close(handle_);
  }

  bool is_open() const { return reinterpret_cast<std::intptr_t>(handle_) != -1; }

  /// Moves text from the start of `in` to the end of `out`. False if it stopped at a byte that is not valid. Otherwise
  /// `in` keeps only a character that is not yet whole.
  bool convert(std::string_view& in, std::string& out) {
    constexpr std::size_t kStep = 256;  // iconv works ahead of a fault, which must not make many faults slow
    while (!in.empty()) {
      std::array<char, 4 * kStep> buffer{};
      ICONV_CONST char* from =
          const_cast<char*>(in.data());  // NOLINT(cppcoreguidelines-pro-type-const-cast): it is only read
      char* to = buffer.data();
      std::size_t given = std::min(in.size(), kStep);
      std::size_t room = buffer.size();
      const bool is_invalid =
          iconv(handle_, &from, &given, &to, &room) == static_cast<std::size_t>(-1) && errno == EILSEQ;
      out.append(buffer.data(), to);
      const std::size_t used = from - in.data();
      in.remove_prefix(used);
      if (is_invalid || used == 0) return !is_invalid;
    }
    return true;
  }

 private:
  iconv_t handle_;
};

class Decoder {
 public:
  Decoder(ByteSource source, const std::string& encoding)
      : source_(std::move(source)),
        converter_(std::make_shared<Converter>(encoding.c_str(), "UTF-8")),
        is_utf16_(to_lower(encoding).starts_with("utf-16")) {
    if (!converter_->is_open()) throw UsageError("the encoding " + in_quotes(encoding) + " is not known");
  }

  std::size_t operator()(std::span<char> out) {
    while (decoded_.empty()) {
      std::array<char, 4096> chunk{};
      const std::size_t count = source_(chunk);
      if (count == 0) return 0;
      undecoded_.append(chunk.data(), count);
      decode();
    }
    const std::size_t count = decoded_.copy(out.data(), out.size());
    decoded_.erase(0, count);
    return count;
  }

 private:
  void decode() {
    std::string_view rest = undecoded_;
    while (!converter_->convert(rest, decoded_)) {
      // A stray byte is left as it is, so that the line reader notices it.
      decoded_ += is_utf16_ ? kReplacement : rest.substr(0, 1);
      rest.remove_prefix(std::min<std::size_t>(is_utf16_ ? 2 : 1, rest.size()));
    }
    undecoded_.erase(0, undecoded_.size() - rest.size());
  }

  ByteSource source_;
  std::shared_ptr<Converter> converter_;
  bool is_utf16_;
  std::string undecoded_;
  std::string decoded_;
};

}  // namespace

bool is_known_encoding(const std::string& name) {
  // To iconv, no name means the locale's, and a slash begins its options.
  return !name.empty() && name.find('/') == std::string::npos && Converter(name.c_str(), "UTF-8").is_open();
}

ByteSource decoded(ByteSource source, const std::string& encoding) {
  const std::string head = peek(source, 4);
  // Without a byte order mark, ASCII in UTF-16 shows as a zero in every other byte.
  const auto zero_at = [&](std::size_t at) {
    return head.size() == 4 && head[at] == 0 && head[at + 2] == 0 && head[1 - at] != 0;
  };
  if (to_lower(encoding).starts_with("utf-32"))
    return Decoder(std::move(source), encoding);  // its mark is like UTF-16's
  if (head.starts_with("\xFF\xFE") || zero_at(1)) return Decoder(std::move(source), "UTF-16LE");
  if (head.starts_with("\xFE\xFF") || zero_at(0)) return Decoder(std::move(source), "UTF-16BE");
  if (encoding.empty() || head.starts_with(kByteOrderMark)) return source;
  return Decoder(std::move(source), encoding);
}

bool mend_to_utf8(std::string& text) {
  if (std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; })) return true;
  // From UTF-8 to UTF-8, iconv would let through numbers beyond Unicode's last.
  static Converter validator("UTF-8", "UTF-16LE");
  static Converter windows("WINDOWS-1252", "UTF-8");
  static std::mutex in_use;  // MinGW destroys a thread_local object after it has freed it
  const std::lock_guard lock(in_use);
  if (!validator.is_open() || !windows.is_open()) throw IoError("this system's iconv lacks UTF-16 or Windows-1252");
  std::string mended;
  std::string unused;
  bool was_valid = true;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view start = rest;
    unused.clear();
    validator.convert(rest, unused);
    mended += start.substr(0, start.size() - rest.size());
    if (rest.empty()) break;
    was_valid = false;
    if (std::string_view stray = rest.substr(0, 1); !windows.convert(stray, mended)) mended += kReplacement;
    rest.remove_prefix(1);
  }
  replace_all(mended, kByteOrderMark, "");
  text = std::move(mended);
  return was_valid;
}

}  // namespace blindspot::formats
