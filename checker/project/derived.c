#include "checker/project/derived.h"

#include "checker/source/text.h"

typedef struct {
  Map *testers;    /* macro to files */
  Map *dependants; /* macro to the macros that are defined under it or from it */
} Index;

static void index_definition(Index *index, const Text *text, const Directive *define) {
  for (guint i = define->body; define->kind == DIRECTIVE_DEFINE && i < define->count; i++)
    if (define->tokens[i].kind == TOKEN_WORD)
      list_add(map_list(index->dependants, define->tokens[i].text), define->name);
  for (const Directive *test = directive_condition(text, define); test;
       test = test->earlier ? test->earlier : directive_condition(text, test))
    for (guint i = 0; i < test->count; i++)
      if (test->tokens[i].kind == TOKEN_WORD)
        list_add(map_list(index->dependants, test->tokens[i].text), define->name);
}

static const Index *index_of(const Project *project) {
  static Index index;
  if (index.testers)
    return &index;
  index = (Index){map_new(), map_new()};
  EACH (Str, path, map_keys(project->files))
    EACH (const Directive *, directive, text_get(path)->directives)
      if (directive_is_test(directive))
        EACH (const Token *, token, directive_tested(directive))
          list_add(map_list(index.testers, token->text), path);
      else if (directive->name &&
               (directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_UNDEF))
        index_definition(&index, text_get(path), directive);
  return &index;
}

const Map *derived_testers(const Project *project, Str macro) {
  const Index *index = index_of(project);
  Map *files = map_new(), *seen = map_new();
  List *macros = list_of(macro, NULL);
  EACH (Str, name, macros) {
    EACH (Str, path, map_get(index->testers, name))
      map_add(files, path);
    EACH (Str, dependant, map_get(index->dependants, name))
      if (map_add(seen, dependant))
        list_add(macros, dependant);
  }
  return files;
}
