#include "checker/project/toolchain/cross_targets.h"

#include "checker/base/path.h"
#include "checker/project/build/flags.h"
#include <glob.h>

/* Folders are globs, for Debian and then for Fedora. Of several versions, the last is taken. */
typedef struct {
  const char *name, *triple;
  const char *c_folders, *c_package; /* NULL where it keeps this machine's C library */
  const char *cxx_folders, *cxx_package;
} Preset;

static const Preset presets[] = {
    {"i686", "i686-linux-gnu", "/usr/i686-linux-gnu/include", "libc6-dev-i386-cross",
     "/usr/i686-linux-gnu/include/c++/*", "libstdc++-VERSION-dev-i386-cross"},
    {"aarch64", "aarch64-linux-gnu", "/usr/aarch64-linux-gnu/include", "libc6-dev-arm64-cross",
     "/usr/aarch64-linux-gnu/include/c++/*", "libstdc++-VERSION-dev-arm64-cross"},
    {"musl", "x86_64-linux-musl", "/usr/include/x86_64-linux-musl /usr/x86_64-linux-musl/include",
     "musl-dev", "/usr/x86_64-linux-musl/include/c++/*", NULL},
    {"mingw", "x86_64-w64-mingw32",
     "/usr/x86_64-w64-mingw32/include /usr/x86_64-w64-mingw32/sys-root/mingw/include",
     "mingw-w64-x86-64-dev",
     "/usr/lib/gcc/x86_64-w64-mingw32/*/include/c++ "
     "/usr/x86_64-w64-mingw32/sys-root/mingw/include/c++",
     "g++-mingw-w64-x86-64-posix"},
    {"libc++", NULL, NULL, NULL, HDRCHECK_LLVM "/include/c++/v1 /usr/include/c++/v1",
     "libc++-" HDRCHECK_LLVM_MAJOR "-dev"},
};

static const Preset *preset_of(const CrossTarget *target) {
  for (size_t i = 0; !target->flags && i < G_N_ELEMENTS(presets); i++)
    if (str_in(target->name, presets[i].name))
      return &presets[i];
  return NULL;
}

/* The last match of the first glob that has one with that header; or NULL. */
static Str find_folder(const char *globs, const char *header) {
  List *folders = list_new();
  EACH (Str, pattern, list_split(globs, " ")) {
    glob_t found = {0};
    glob(str_f("%s/%s", pattern, header), 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
      list_add(folders, path_folder(found.gl_pathv[i]));
    globfree(&found);
    if (folders->len)
      break;
  }
  return list_last(list_sort(folders, (GCompareFunc)strverscmp));
}

const CrossTarget *cross_target_find(const Settings *settings, Str name) {
  EACH (const CrossTarget *, target, settings->cross_targets)
    if (target->name == name)
      return target;
  return NULL;
}

bool cross_target_is_for(const CrossTarget *target, Language language) {
  return language != LANGUAGE_C || !preset_of(target) || preset_of(target)->c_folders;
}

Str cross_target_obstacle(const CrossTarget *target, Language language) {
  const Preset *preset = preset_of(target);
  if (preset && preset->c_folders && !find_folder(preset->c_folders, "stdio.h"))
    return str_f("the C library for %s was not found; install %s", target->name, preset->c_package);
  if (!preset || language == LANGUAGE_C || find_folder(preset->cxx_folders, "vector"))
    return NULL;
  if (!preset->cxx_package)
    return str_f("no C++ library for %s was found; give a target with the flags of one under "
                 "'targets' in .hdrcheck.yaml",
                 target->name);
  g_autoptr(GString) package = g_string_new(preset->cxx_package);
  Str native = find_folder("/usr/include/c++/[0-9]*", "vector");
  g_string_replace(package, "VERSION", native ? path_name(native) : "N", 0);
  return str_f("the C++ library for %s was not found; install %s", target->name, package->str);
}

static List *preset_flags(const Preset *preset, Language language) {
  List *flags = preset->triple
                    ? list_of(str_f("--target=%s", preset->triple), str("-nostdlibinc"), NULL)
                    : list_of(str("-nostdinc++"), NULL);
  Str cxx = language == LANGUAGE_C ? NULL : find_folder(preset->cxx_folders, "vector");
  if (cxx)
    list_add(flags, str_f("-isystem%s", cxx));
  EACH (Str, below, list_of("backward", preset->triple, NULL))
    if (cxx && path_is_folder(path_join(cxx, below)))
      list_add(flags, str_f("-isystem%s", path_join(cxx, below)));
  if (preset->c_folders)
    list_add(flags, str_f("-idirafter%s", find_folder(preset->c_folders, "stdio.h")));
  /* As for Debian's cross compilers, other libraries' headers are this machine's. */
  if (preset->triple && g_str_has_suffix(preset->triple, "linux-gnu"))
    list_add(flags, str("-idirafter/usr/include"));
  return flags;
}

List *cross_target_apply(const CrossTarget *target, Language language, const List *flags) {
  const Preset *preset = preset_of(target);
  List *own = preset ? preset_flags(preset, language) : flags_for_language(target->flags, language),
       *rest = list_new();
  Str triple = list_last(flags_values(own, "--target="));
  EACH (Str, flag, flags)
    if (triple && g_regex_match_simple("^-(I|isystem)/usr/include(/[^/]*-linux-gnu[^/]*)?$", flag,
                                       G_REGEX_RAW, 0))
      list_add(rest, str_f("-idirafter%s", strchr(flag, '/')));
    else if (!triple ||
             !(str_starts_with_any(
                   flag, "--target= --sysroot= -fgnuc-version= -D_Float -D__builtin_va_arg_pack") ||
               (g_str_has_prefix(flag, "-m") &&
                (str_in(flag, "-m32 -m64") || !str_starts_with_any(triple, "x86 i686")))))
      list_add(rest, flag);
  /* A preset's folders come ahead of the project's last resorts, and a user's flags have the last
   * word. */
  return preset ? list_concat(own, rest) : list_concat(rest, own);
}

Feature *cross_targets_feature(const Settings *settings) {
  List *names = list_new();
  EACH (const CrossTarget *, target, settings->cross_targets)
    list_add(names, target->name);
  return feature_of_platform(CHOICE_TARGET, names, true);
}
