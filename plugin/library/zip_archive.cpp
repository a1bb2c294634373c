#include "plugin/library/zip_archive.hpp"

#include <minizip/unzip.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <span>

#include "core/base/error.hpp"

namespace blindspot::library {
namespace {

struct MemoryFile {
  std::string_view bytes;
  std::size_t place = 0;
};

MemoryFile& file_of(voidpf stream) { return *static_cast<MemoryFile*>(stream); }

zlib_filefunc64_def functions_for(MemoryFile& memory) {
  zlib_filefunc64_def functions{};
  functions.opaque = &memory;
  functions.zopen64_file = [](voidpf opaque, const void* /*name*/, int /*mode*/) { return opaque; };
  functions.zread_file = [](voidpf /*opaque*/, voidpf stream, void* buffer, uLong size) {
    MemoryFile& file = file_of(stream);
    const std::size_t count = file.bytes.copy(static_cast<char*>(buffer), size, file.place);
    file.place += count;
    return static_cast<uLong>(count);
  };
  functions.ztell64_file = [](voidpf /*opaque*/, voidpf stream) -> ZPOS64_T { return file_of(stream).place; };
  functions.zseek64_file = [](voidpf /*opaque*/, voidpf stream, ZPOS64_T offset, int origin) -> long {
    MemoryFile& file = file_of(stream);
    const std::size_t from = origin == ZLIB_FILEFUNC_SEEK_SET   ? 0
                             : origin == ZLIB_FILEFUNC_SEEK_CUR ? file.place
                                                                : file.bytes.size();
    if (offset > file.bytes.size() - from) return -1;
    file.place = from + offset;
    return 0;
  };
  functions.zclose_file = functions.zerror_file = [](voidpf /*opaque*/, voidpf /*stream*/) { return 0; };
  return functions;
}

formats::ByteSource content_of_current(unzFile archive, bool has_password) {
  const bool is_open = !has_password && unzOpenCurrentFile(archive) == UNZ_OK;
  return [=, has_ended = false](std::span<char> out) mutable -> std::size_t {
    if (has_password) throw IoError("it has a password; unpack it first");
    if (!is_open) throw IoError("it is packed in a way that Blindspot cannot read; unpack it first");
    const int count =
        has_ended ? 0 : unzReadCurrentFile(archive, out.data(), std::min<std::size_t>(out.size(), 1 << 16));
    // Closing it compares the checksum.
    if (count < 0 || (count == 0 && !std::exchange(has_ended, true) && unzCloseCurrentFile(archive) != UNZ_OK))
      throw IoError("the zip archive is damaged");
    return count;
  };
}

}  // namespace

bool is_zip_archive(std::string_view bytes) {
  return bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06");
}

void for_each_zipped_file(std::string_view bytes,
                          const std::function<void(const std::string&, formats::ByteSource)>& visit) {
  MemoryFile memory{bytes};
  zlib_filefunc64_def functions = functions_for(memory);
  const std::unique_ptr<void, decltype(&unzClose)> archive(unzOpen2_64("", &functions), unzClose);
  if (!archive) throw IoError("the zip archive is damaged, cut short or empty");
  int status = unzGoToFirstFile(archive.get());
  for (; status == UNZ_OK; status = unzGoToNextFile(archive.get())) {
    unz_file_info64 about{};
    std::array<char, 512> name{};
    status = unzGetCurrentFileInfo64(archive.get(), &about, name.data(), name.size() - 1, nullptr, 0, nullptr, 0);
    if (status != UNZ_OK) break;
    if (about.uncompressed_size > 0) visit(name.data(), content_of_current(archive.get(), (about.flag & 1) != 0));
  }
  if (status != UNZ_END_OF_LIST_OF_FILE) throw IoError("the zip archive is damaged");
}

}  // namespace blindspot::library
