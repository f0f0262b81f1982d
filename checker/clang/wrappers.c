#include "checker/clang/wrappers.h"

/* From GCC's version, glibc would conclude that it can use types, attributes and built-in functions
   that clang lacks. So it is shown the version that clang passes for. */
static const char features[] = "#pragma push_macro(\"__GNUC__\")\n"
                               "#pragma push_macro(\"__GNUC_MINOR__\")\n"
                               "#undef __GNUC__\n"
                               "#undef __GNUC_MINOR__\n"
                               "#define __GNUC__ 4\n"
                               "#define __GNUC_MINOR__ 2\n"
                               "#if __has_include_next(<features.h>)\n"
                               "#include_next <features.h>\n"
                               "#endif\n"
                               "#pragma pop_macro(\"__GNUC__\")\n"
                               "#pragma pop_macro(\"__GNUC_MINOR__\")\n"
                               "#ifdef __GNUC_PREREQ\n"
                               "#undef __GNUC_PREREQ\n"
                               "#define __GNUC_PREREQ(a, b) (((a) << 16) + (b) <= (4 << 16) + 2)\n"
                               "#endif\n";

/* Clang's header gives way to any later one of its name, but only GCC can compile GCC's. */
static const char stdatomic[] = "#include <stdint.h>\n"
                                "#pragma clang diagnostic push\n"
                                "#pragma clang diagnostic ignored \"-Wbuiltin-macro-redefined\"\n"
                                "#pragma push_macro(\"__has_include_next\")\n"
                                "#undef __has_include_next\n"
                                "#define __has_include_next(name) 0\n"
                                "#include_next <stdatomic.h>\n"
                                "#pragma pop_macro(\"__has_include_next\")\n"
                                "#pragma clang diagnostic pop\n";

Map *wrappers_for(const Job *job) {
  Map *texts = map_new();
  EACH (Str, flag, job->flags)
    if (g_str_has_prefix(flag, "-fgnuc-version="))
      map_set(texts, str(WRAPPERS_FOLDER "/features.h"), features);
    else if (g_pattern_match_simple("-idirafter*/lib*/gcc*/*/*/include", flag))
      map_set(texts, str(WRAPPERS_FOLDER "/stdatomic.h"), stdatomic);
  return texts;
}
