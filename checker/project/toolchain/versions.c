#include "checker/project/toolchain/versions.h"

#include "checker/base/path.h"
#include "checker/source/text.h"

#include <glob.h>

static guint defined_number(Str path, const char *macro) {
  const Directive *define =
      path_is_file(path) ? text_find_define(text_get(path), str(macro)) : NULL;
  return define && define->count == 2 ? g_ascii_strtoull(define->tokens[1].text, NULL, 10) : 0;
}

Version version_of_cuda(Str include) {
  guint number =
      include ? defined_number(path_join(include, "cuda_runtime_api.h"), "CUDART_VERSION") : 0;
  return (Version){.major = number / 1000, .minor = number % 1000 / 10};
}

static Version read_version(const char *text) {
  guint parts[3] = {0};
  for (size_t i = 0; i < G_N_ELEMENTS(parts) && g_ascii_isdigit(*text); i++) {
    parts[i] = g_ascii_strtoull(text, (char **)&text, 10);
    text += *text == '.';
  }
  return (Version){.major = parts[0], .minor = parts[1], .patch = parts[2]};
}

/* The driver also names the releases that it builds on, which are older. */
static Version banner_version(Str program) {
  static const char banner[] = "DPC++/C++ Compiler 20";
  g_autoptr(GMappedFile) file = program ? g_mapped_file_new(program, FALSE, NULL) : NULL;
  const char *at = file ? g_mapped_file_get_contents(file) : NULL, *newest = "";
  const char *end = at ? at + g_mapped_file_get_length(file) : NULL;
  while (at && (at = memmem(at, end - at, banner, strlen(banner)))) {
    at += strlen(banner) - 2;
    Str found = str_n(at, MIN((size_t)(end - at), sizeof "2025.10.10"));
    newest = strverscmp(found, newest) > 0 ? found : newest;
  }
  return read_version(newest);
}

Version version_of_icpx(Str program, Str include) {
  enum { YEAR_BEFORE_FIRST_LIBRARY = 2017 };
  Version version = banner_version(program);
  if (!version.major && include)
    version = banner_version(path_join(path_folder(include), "bin/icpx"));
  guint library =
      !version.major && program && include
          ? defined_number(path_join(include, "sycl/version.hpp"), "__LIBSYCL_MAJOR_VERSION")
          : 0;
  return library ? (Version){.major = YEAR_BEFORE_FIRST_LIBRARY + library} : version;
}

/* PREFIX/lib/gcc/TARGET/VERSION, for the target and the version in the program's name if it has
 * them. */
static Str gcc_folder(Str program) {
  Str real = g_path_is_absolute(program) ? path_real(program) : NULL, best = NULL;
  if (!real)
    return NULL;
  glob_t found = {0};
  glob(str_f("%s/lib*/gcc*/*/*/include/stddef.h", path_folder(path_folder(real))), 0, NULL, &found);
  int most = -1;
  for (size_t i = 0; i < found.gl_pathc; i++) {
    Str folder = path_folder(path_folder(found.gl_pathv[i]));
    int score = 2 * g_str_has_prefix(path_name(real), path_name(path_folder(folder))) +
                g_str_has_suffix(real, str_f("-%u", read_version(path_name(folder)).major));
    if (score > most || (score == most && strverscmp(path_name(folder), path_name(best)) > 0)) {
      most = score;
      best = folder;
    }
  }
  globfree(&found);
  return best;
}

Version version_of_gcc(Str program) {
  Str folder = gcc_folder(program);
  return read_version(folder ? path_name(folder) : "");
}

Str version_gcc_headers(Str program) {
  Str folder = gcc_folder(program);
  return folder ? path_join(folder, "include") : NULL;
}
