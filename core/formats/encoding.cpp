#include "core/formats/encoding.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

namespace blindspot::formats {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

void append_utf8(std::string& text, char32_t code) {
  const int followers = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> kLeadBits{0x00, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(kLeadBits[followers] | (code >> (6 * followers)));
  for (int i = followers - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

/// The length of the character at the start, or 0 if that is not valid UTF-8.
std::size_t utf8_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t length = lead < 0xC0 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF8 ? 4 : 0;
  if (length == 0 || text.size() < length) return 0;
  char32_t code = lead & (0x7F >> length);
  for (const char follower : text.substr(1, length - 1)) {
    if ((follower & 0xC0) != 0x80) return 0;
    code = (code << 6) | (follower & 0x3F);
  }
  constexpr std::array<char32_t, 5> kSmallest{0, 0, 0x80, 0x800, 0x10000};
  return code < kSmallest[length] || code > 0x10FFFF || is_surrogate(code) ? 0 : length;
}

char32_t from_windows_1252(unsigned char byte) {
  // 0x80 to 0x9F; the rest is Latin-1.
  constexpr std::u32string_view kDiffering = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  return byte < 0xA0 ? kDiffering[byte - 0x80] : byte;
}

class Utf16Decoder {
 public:
  Utf16Decoder(ByteSource source, bool big_endian) : source_(std::move(source)), big_endian_(big_endian) {}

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
  char32_t unit_at(std::size_t at) const {
    const auto byte = [&](std::size_t offset) { return static_cast<unsigned char>(undecoded_[at + offset]); };
    return big_endian_ ? (byte(0) << 8) | byte(1) : (byte(1) << 8) | byte(0);
  }

  void decode() {
    std::size_t at = 0;
    for (; at + 2 <= undecoded_.size(); at += 2) {
      char32_t code = unit_at(at);
      if ((code & 0xFC00) == 0xD800) {
        if (at + 4 > undecoded_.size()) break;
        if ((unit_at(at + 2) & 0xFC00) == 0xDC00) {
          at += 2;
          code = 0x10000 + ((code & 0x3FF) << 10) + (unit_at(at) & 0x3FF);
        }
      }
      append_utf8(decoded_, is_surrogate(code) ? kReplacement : code);
    }
    undecoded_.erase(0, at);
  }

  ByteSource source_;
  bool big_endian_;
  std::string undecoded_;
  std::string decoded_;
};

}  // namespace

ByteSource from_utf16_if_so(ByteSource source) {
  const std::string head = peek(source, 4);
  // Without a byte order mark, ASCII in UTF-16 shows as a zero in every other byte.
  const auto zero_at = [&](std::size_t at) {
    return head.size() == 4 && head[at] == 0 && head[at + 2] == 0 && head[1 - at] != 0;
  };
  if (head.starts_with("\xFF\xFE") || zero_at(1)) return Utf16Decoder(std::move(source), false);
  if (head.starts_with("\xFE\xFF") || zero_at(0)) return Utf16Decoder(std::move(source), true);
  return source;
}

void mend_to_utf8(std::string& text) {
  if (std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; })) return;
  std::string mended;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t length = utf8_length(rest);
    if (length == 0) {
      append_utf8(mended, from_windows_1252(rest[0]));
    } else if (!rest.starts_with("\xEF\xBB\xBF")) {
      mended += rest.substr(0, length);
    }
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  text = std::move(mended);
}

}  // namespace blindspot::formats
