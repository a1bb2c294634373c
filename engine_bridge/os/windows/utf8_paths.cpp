// GCC 12 makes a std::filesystem::path from a narrow string byte by byte, though it gives one back as UTF-8. The linker
// sends its calls of codecvt<wchar_t, char>::do_in here, so that both ways are UTF-8.

#include <codecvt>
#include <cwchar>

namespace blindspot::os {

std::codecvt_base::result widen(const void* facet, std::mbstate_t& state, const char* from, const char* from_end,
                                const char*& from_next, wchar_t* to, wchar_t* to_end,
                                wchar_t*& to_next) asm("__wrap_" BLINDSPOT_WIDENING);

std::codecvt_base::result widen(const void* /*facet*/, std::mbstate_t& state, const char* from, const char* from_end,
                                const char*& from_next, wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
  return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end, to_next);
}

}  // namespace blindspot::os
