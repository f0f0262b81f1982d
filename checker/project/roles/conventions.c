#include "checker/project/roles/conventions.h"

#include "checker/source/branches.h"

typedef enum { WHOLE_NAME, WHOLE_WORD } Match;

static const struct {
  Match match;
  const char *words;
} conventions[] = {
#define CONVENTION(id, title, match, effect, words) [CONVENTION_##id] = {match, words},
#include "checker/project/roles/conventions.def"
#undef CONVENTION
};

bool convention_matches(Convention convention, const char *name) {
  const char *words = conventions[convention].words;
  if (conventions[convention].match == WHOLE_NAME)
    return str_in(name, words);
  g_autofree char *enclosed = g_strconcat("_", name, "_", NULL);
  EACH (Str, word, list_split(words, " "))
    if (strstr(enclosed, str_f("_%s_", word)))
      return true;
  return false;
}

#define SYSTEMS_AND_COMPILERS                                                                      \
  "WIN WIN32 WIN64 WINDOWS MAC MACOS MACOSX OSX IOS DARWIN APPLE ANDROID LINUX UNIX BSD FREEBSD "  \
  "NETBSD OPENBSD SOLARIS AIX HPUX QNX CYGWIN MINGW MSVC GCC GNU CLANG ICC INTEL NVCC NVHPC NVRTC"

static bool looks_like_guard(Str name) {
  EACH (Str, suffix,
        list_split("_H _H_ _H__ _HPP _HPP_ _HPP__ _HH _HXX _CUH _INCLUDED _INCLUDED_", " "))
    if (g_str_has_suffix(name, suffix))
      return !str_has_part(name, "HAVE HAS USE NO");
  return g_str_has_prefix(name, "H_") && !strchr(name + 2, '_');
}

bool macro_belongs_to_platform(Str name) {
  bool has_capital = name[strcspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")];
  return *name == '_' || !has_capital || looks_like_guard(name) || str_has_part(name, "DOXYGEN") ||
         (str_has_part(name, "SYS OS COMPILER") && str_has_part(name, SYSTEMS_AND_COMPILERS)) ||
         str_in(name,
                "WIN16 WIN32 WIN64 WINDOWS WINNT WINVER WINCE UNDER_CE MSDOS DOS OS2 VMS "
                "APPLE MACOS ANDROID LINUX UNIX CYGWIN SOLARIS AIX HPUX BSD VXWORKS "
                "EMSCRIPTEN UNICODE RC_INVOKED Q_MOC_RUN BYTE_ORDER BIG_ENDIAN LITTLE_ENDIAN "
                "NULL EOF TRUE FALSE SYCL_EXTERNAL SYCL_DEVICE_ONLY INT_MAX UINT_MAX LONG_MAX "
                "ULONG_MAX SIZE_MAX PATH_MAX UINTPTR_MAX") ||
         str_starts_with_any(name, "TARGET_OS_ TARGET_CPU_ TARGET_IPHONE_ WINAPI_ SWIG "
                                   "SYCL_IMPLEMENTATION_ SYCL_LANGUAGE_ CL_SYCL_LANGUAGE_ "
                                   "CL_VERSION_");
}

bool macro_selects_library_features(Str name) {
  return *name == '_' && (g_str_has_suffix(name, "_SOURCE") || g_str_has_suffix(name, "_MACROS") ||
                          g_str_has_prefix(name, "__STDC_WANT_"));
}

bool macro_is_named_internal(Str name) {
  return str_has_part(
             name, "BUILDING COMPILATION COMPILING EXPORTS INTERNAL INTERNALS INSIDE "
                   "AMALGAMATION AMALGAMATED DOC DOCS DOCUMENT DOCUMENTATION CMAKE MESON AUTOCONF "
                   "AUTOTOOLS BAZEL") &&
         !str_has_part(name, "NO DISABLE WITHOUT USE WITH ENABLE");
}

bool macro_asks_for_bodies(Str name) {
  return str_has_part(name, "IMPLEMENTATION IMPLEMENTATIONS");
}

bool macro_names_a_system(Str name) { return convention_matches(CONVENTION_SYSTEM_MACRO, name); }

bool macro_is_meant_as_guard(const Text *text) {
  if (text->guard || !text->wrapper)
    return text->guard != NULL;
  Str tested = directive_absent_macro(text->wrapper);
  const Directive *define = macro_guard_define(text);
  return tested && (looks_like_guard(tested) ||
                    (define && define->count == 1 &&
                     2 * (size_t)str_distance(tested, define->name) < strlen(tested)));
}
