#include "core/formats/byte_source.hpp"

#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "core/base/error.hpp"

namespace blindspot::formats {
namespace {

constexpr std::size_t kChunkBytes = 1 << 16;

struct Step {
  std::size_t consumed;
  std::size_t produced;
  bool at_frame_end;
  std::string fault;  // empty unless the data is damaged behind what was produced
};

class GzipCodec {
 public:
  GzipCodec() {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw IoError("cannot start to unpack gzip");
  }
  GzipCodec(const GzipCodec&) = delete;
  GzipCodec& operator=(const GzipCodec&) = delete;
  ~GzipCodec() { inflateEnd(&stream_); }

  Step run(std::span<char> in, std::span<char> out) {
    // Tapes and some archivers pad a file with zeros.
    const std::size_t padding = std::find_if(in.begin(), in.end(), [](char c) { return c != 0; }) - in.begin();
    if (stream_.total_in == 0 && padding > 0) return {padding, 0, true};
    stream_.next_in = reinterpret_cast<Bytef*>(in.data());
    stream_.avail_in = static_cast<uInt>(in.size());
    stream_.next_out = reinterpret_cast<Bytef*>(out.data());
    stream_.avail_out = static_cast<uInt>(out.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    Step step{in.size() - stream_.avail_in, out.size() - stream_.avail_out, status == Z_STREAM_END};
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) step.fault = "the gzip data is damaged";
    if (step.at_frame_end) inflateReset(&stream_);  // another member may follow
    return step;
  }

 private:
  z_stream stream_{};
};

class ZstdCodec {
 public:
  /// By default the library refuses the windows of `zstd --long=28` and above, which take up to 2 GB.
  ZstdCodec() {
    ZSTD_DCtx_setParameter(stream_.get(), ZSTD_d_windowLogMax, ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }

  Step run(std::span<char> in, std::span<char> out) {
    ZSTD_inBuffer input{in.data(), in.size(), 0};
    ZSTD_outBuffer output{out.data(), out.size(), 0};
    const std::size_t status = ZSTD_decompressStream(stream_.get(), &output, &input);
    Step step{input.pos, output.pos, status == 0};
    if (ZSTD_isError(status) != 0) step.fault = std::string("the zstd data is damaged: ") + ZSTD_getErrorName(status);
    return step;
  }

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> stream_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

template <class Codec>
class Unpacker {
 public:
  explicit Unpacker(ByteSource source) : source_(std::move(source)) {}

  std::size_t read(std::span<char> out) {
    while (true) {
      if (!fault_.empty()) throw IoError(fault_);
      if (pending_.empty()) pending_ = std::span(buffer_).first(source_(buffer_));
      const bool input_ended = pending_.empty();
      if (input_ended && at_frame_end_) return 0;
      const Step step = codec_.run(pending_, out);
      pending_ = pending_.subspan(step.consumed);
      at_frame_end_ = step.at_frame_end;
      fault_ = step.fault;
      if (step.produced > 0) return step.produced;
      if (input_ended && !at_frame_end_ && fault_.empty()) throw IoError("the compressed file is cut short");
    }
  }

 private:
  ByteSource source_;
  Codec codec_;
  std::vector<char> buffer_ = std::vector<char>(kChunkBytes);
  std::span<char> pending_;
  bool at_frame_end_ = false;
  std::string fault_;
};

template <class Codec>
ByteSource unpacked(ByteSource source) {
  return [state = std::make_shared<Unpacker<Codec>>(std::move(source))](auto out) { return state->read(out); };
}

}  // namespace

ByteSource memory_source(std::string bytes) {
  return [bytes = std::move(bytes), done = std::size_t{0}](std::span<char> out) mutable {
    const std::size_t count = bytes.copy(out.data(), out.size(), done);
    done += count;
    return count;
  };
}

std::string peek(ByteSource& source, std::size_t count) {
  std::string head(count, '\0');
  std::size_t filled = 0;
  try {
    while (filled < count) {
      const std::size_t got = source(std::span(head).subspan(filled));
      if (got == 0) break;
      filled += got;
    }
  } catch (const IoError& error) {  // it is met again after the bytes before it
    if (filled == 0) throw;
    source = [error](std::span<char> /*out*/) -> std::size_t { throw IoError(error); };
  }
  head.resize(filled);
  source = [again = memory_source(head), rest = std::move(source)](std::span<char> out) {
    const std::size_t got = again(out);
    return got > 0 ? got : rest(out);
  };
  return head;
}

ByteSource decompressed(ByteSource source) {
  const std::string head = peek(source, 4);
  if (head.starts_with("\x1F\x8B")) return unpacked<GzipCodec>(std::move(source));
  // The Lichess database files begin with a skippable frame.
  const bool skippable_frame = head.size() == 4 && (head[0] & 0xF0) == 0x50 && head.ends_with("\x2A\x4D\x18");
  if (head == "\x28\xB5\x2F\xFD" || skippable_frame) return unpacked<ZstdCodec>(std::move(source));
  if (head == "PK\x03\x04") throw IoError("it is a zip archive; unpack it first");
  if (head == "7z\xBC\xAF") throw IoError("it is a 7z archive; unpack it first");
  if (head == "Rar!") throw IoError("it is a rar archive; unpack it first");
  if (head ==
      "\xFD"
      "7zX")
    throw IoError("it is xz; unpack it first");
  if (head == "\x04\x22\x4D\x18") throw IoError("it is lz4; unpack it first");
  if (head.size() == 4 && head.starts_with("BZh") && head[3] <= '9') throw IoError("it is bzip2; unpack it first");
  return source;
}

std::string compressed(std::string_view bytes) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) throw IoError(ZSTD_getErrorName(size));
  packed.resize(size);
  return packed;
}

std::uint32_t checksum(const ByteSource& source) {
  std::vector<char> buffer(1 << 16);
  uLong sum = 0;
  while (const std::size_t count = source(buffer))
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(buffer.data()), count);
  return static_cast<std::uint32_t>(sum);
}

std::string read_all(const ByteSource& source) {
  std::string all;
  std::vector<char> chunk(kChunkBytes);
  while (const std::size_t count = source(chunk)) all.append(chunk.data(), count);
  return all;
}

}  // namespace blindspot::formats
