#include "engine_bridge/os/descriptor.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <system_error>

#include "core/base/text.hpp"

namespace blindspot::os {
namespace {

HANDLE handle_of(int descriptor) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));  // NOLINT(performance-no-int-to-ptr): as it is meant
}

}  // namespace

// A file has the rights of its folder, and the user's own folders are private.
int open_for_writing(const std::filesystem::path& path, Opening opening) {
  const int flags = opening == Opening::Append ? 0 : opening == Opening::New ? _O_CREAT | _O_EXCL : _O_CREAT;
  return _wopen(path.c_str(), _O_WRONLY | _O_BINARY | _O_NOINHERIT | flags, _S_IREAD | _S_IWRITE);
}

bool is_stream(const std::string& path) {
  std::error_code ignored;
  return equal_ignoring_case(path, "nul") || equal_ignoring_case(path, "con") || path.starts_with(R"(\\.\)") ||
         std::filesystem::is_directory(path, ignored);
}

// Not the C library's read, which holds a lock while it waits, and so would hold up the program's end.
std::size_t read_some(int descriptor, std::span<char> bytes) {
  HANDLE source = handle_of(descriptor);
  DWORD count = 0;
  while (ReadFile(source, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) != 0) {
    // A pipe that is still open gives nothing, and no error, after a write of no bytes. Only such a one can be peeked
    // into: a file cannot, nor can the Unix pipe that Wine passes on, for both of which nothing means the end.
    if (count > 0 || PeekNamedPipe(source, nullptr, 0, nullptr, nullptr, nullptr) == 0) return count;
  }
  return 0;
}

void copy_permissions(const std::filesystem::path& /*from*/, int /*to*/) {}

bool sync_file(int descriptor) { return _commit(descriptor) == 0; }

bool try_lock(int descriptor) {
  // Nobody can read locked bytes, so the lock is on one far beyond the file's end.
  return LockFile(handle_of(descriptor), 0, 1, 1, 0) != 0;
}

std::optional<int> open_nameless_file(const std::filesystem::path& /*folder*/) { return std::nullopt; }

bool give_name(int /*nameless_file*/, const std::filesystem::path& /*path*/) { return false; }

}  // namespace blindspot::os
