#include "checker/project/toolchain/stand_ins.h"

#include "checker/base/path.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/source/text.h"

static const struct {
  const char *name, *header, *macros;
} stand_ins[] = {
#define STAND_IN(name, header, macros) {name, header, macros},
#include "checker/project/toolchain/stand_ins.def"
#undef STAND_IN
};

/* A platform's own standard library is written to bear its macros, and this one is not. */
static void include_standard_headers(const Project *project, GString *text) {
  Map *names = map_new();
  EACH (Str, path, map_keys(project->macros->files))
    EACH (const Directive *, include, text_get(path)->directives)
      if (include->kind == DIRECTIVE_INCLUDE && vendor_is_standard_header(include->name))
        map_add(names, include->name);
  g_string_append(text, "#ifdef __cplusplus\n");
  EACH (Str, name, map_keys(names))
    g_string_append_printf(text, "#include <%s>\n", name);
  g_string_append(text, "#endif\n");
}

Str stand_in_provide(const Project *project, Str name) {
  for (size_t i = 0; i < G_N_ELEMENTS(stand_ins); i++) {
    if (!str_in(name, stand_ins[i].name))
      continue;
    g_autoptr(GString) text = g_string_new("#pragma once\n#pragma GCC system_header\n");
    include_standard_headers(project, text);
    EACH (Str, macro, list_split(stand_ins[i].macros, ";")) {
      Str defined = str_n(macro, strcspn(macro, " ("));
      /* The real headers yield to an earlier definition of these. */
      if (str_in(defined, "min max TRUE FALSE IN OUT OPTIONAL CONST VOID STRICT NEAR FAR"))
        g_string_append_printf(text, "#ifndef %s\n#define %s\n#endif\n", defined, macro);
      else
        g_string_append_printf(text, "#define %s\n", macro);
    }
    Str path = path_join(BUILT_IN_FOLDER, stand_ins[i].header);
    text_provide(text_scan(path, str(text->str)));
    return path;
  }
  return NULL;
}
