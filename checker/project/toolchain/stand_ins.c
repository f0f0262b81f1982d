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
Str stand_ins_prelude(const Project *project) {
  Map *lines = map_new();
  EACH (Str, path, map_keys(project->macros->files))
    EACH (const Directive *, include, text_get(path)->directives)
      if (include->kind == DIRECTIVE_INCLUDE && vendor_is_standard_header(include->name))
        map_add(lines, str_f("#include <%s>\n", include->name));
  for (size_t i = 0; i < G_N_ELEMENTS(stand_ins); i++)
    if (list_has(project->settings->with, str(stand_ins[i].name)))
      return str_f("#ifdef __cplusplus\n%s#endif\n", list_join(map_keys(lines), ""));
  return str("");
}

Str stand_in_provide(const Project *project, Str name) {
  for (size_t i = 0; i < G_N_ELEMENTS(stand_ins); i++) {
    if (!str_in(name, stand_ins[i].name))
      continue;
    g_autoptr(GString) text = g_string_new("#pragma once\n#pragma GCC system_header\n");
    g_string_append(text, stand_ins_prelude(project));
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
