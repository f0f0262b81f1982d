#include "checker/project/features.h"

#include "checker/project/flags.h"
#include "checker/source/conventions.h"

enum { VALUE_LIMIT = 6 };

typedef struct {
  Str fallback; /* the number that the project gives it by default */
  List *values; /* that it is compared with */
  bool tested_for_presence, tested_for_truth;
  bool defined, expanded;
} Usage;

typedef struct {
  const Project *project;
  Map *usages;
  Map *numbers; /* macros that the project defines as a number */
} Survey;

static bool is_number(const Survey *survey, const Token *token) {
  return token->kind == TOKEN_NUMBER || map_has(survey->numbers, token->text);
}

static Str shifted(const Survey *survey, const Token *value, int by) {
  Str text = value->kind == TOKEN_NUMBER ? value->text : map_get(survey->numbers, value->text);
  if (!by)
    return value->kind == TOKEN_NUMBER ? str_n(text, strcspn(text, "uUlL")) : value->text;
  guint64 number = g_ascii_strtoull(text, NULL, 0);
  return !number && by < 0 ? NULL : str_f("%" G_GUINT64_FORMAT, number + by);
}

/* Adds a value on each side of the comparison. `flipped` means that the macro is on the right. */
static bool add_compared(const Survey *survey, Usage *usage, const Token *sign, const Token *value,
                         bool flipped) {
  if (!str_in(sign->text, "== != < > <= >= &") || !is_number(survey, value))
    return false;
  int beside = str_in(sign->text, "> <=") ? 1 : str_in(sign->text, "< >=") ? -1 : 0;
  Str other = shifted(survey, value, flipped ? -beside : beside);
  list_add_once(usage->values, shifted(survey, value, 0));
  if (other)
    list_add_once(usage->values, other);
  return true;
}

static void survey_test(Survey *survey, const Text *text, const Directive *test) {
  const Token *first = test->tokens, *end = first + test->count;
  EACH (const Token *, token, directive_tested(test)) {
    Usage *usage = map_get(survey->usages, token->text);
    if (!usage) {
      usage = NEW(Usage);
      usage->values = list_new();
      map_set(survey->usages, token->text, usage);
    }
    usage->defined |=
        test == text->wrapper && (text->code_count || text->guard) && macro_is_meant_as_guard(text);
    if (macro_is_tested_for_presence(test, token)) {
      usage->tested_for_presence = true;
      continue;
    }
    bool compared = token + 2 < end && add_compared(survey, usage, token + 1, token + 2, false);
    compared |= token - first >= 2 && add_compared(survey, usage, token - 1, token - 2, true);
    usage->tested_for_truth |= !compared;
  }
}

static const Token *numeric_body(const Directive *define) {
  const Token *body = define->tokens + define->body;
  guint length = define->count - define->body;
  if (define->body != 1)
    return NULL;
  return length == 1 ? body : length == 3 && token_is(body, "(") ? body + 1 : NULL;
}

static bool gives_default(const Text *text, const Directive *define) {
  if (define->name == text->guard)
    return false;
  for (const Directive *branch = define->branch; branch; branch = branch->branch)
    if (directive_absent_macro(branch) == define->name ||
        (branch->earlier && !branch->count && strcmp(branch->earlier->keyword, "ifdef") == 0 &&
         branch->earlier->name == define->name))
      return true;
  return false;
}

static void survey_define(Survey *survey, const Text *text, const Directive *define) {
  Usage *usage = map_get(survey->usages, define->name);
  if (!usage)
    return;
  const Token *body = numeric_body(define);
  if (body && is_number(survey, body) && gives_default(text, define) &&
      project_owns(survey->project, text->path))
    usage->fallback = usage->fallback ? usage->fallback : shifted(survey, body, 0);
  else
    usage->defined = true;
}

static void mark_expanded(Survey *survey, const Token *tokens, guint count) {
  for (guint i = 0; i < count; i++) {
    Usage *usage = tokens[i].kind == TOKEN_WORD ? map_get(survey->usages, tokens[i].text) : NULL;
    if (usage)
      usage->expanded = true;
  }
}

static void survey_uses(Survey *survey, Text *text) {
  bool checked = project_checks(survey->project, text->path);
  if (checked)
    mark_expanded(survey, text_code(text), text->code_count);
  EACH (const Directive *, directive, text->directives) {
    if (directive->kind == DIRECTIVE_DEFINE)
      survey_define(survey, text, directive);
    if (checked && directive->count &&
        (directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_INCLUDE))
      mark_expanded(survey, directive->tokens + directive->body,
                    directive->count - directive->body);
  }
}

static Survey survey_project(const Project *project, const Map *reached) {
  Survey survey = {project, map_new(), map_new()};
  List *checked = map_keys(project->files);
  Map *all = map_new();
  EACH (Str, path, list_concat(checked, map_keys(reached)))
    map_add(all, path);
  EACH (const Unit *, unit, project->units)
    EACH (Str, path, unit->own_files)
      map_add(all, path);
  EACH (Str, path, checked)
    EACH (const Directive *, define, text_get(path)->directives) {
      const Token *body =
          define->kind == DIRECTIVE_DEFINE && define->count ? numeric_body(define) : NULL;
      if (body && body->kind == TOKEN_NUMBER && !gives_default(text_get(path), define))
        map_set(survey.numbers, define->name, body->text);
    }
  EACH (Str, path, map_keys(all))
    EACH (const Directive *, test,
          project_checks(project, path) ? text_get(path)->directives : NULL)
      survey_test(&survey, text_get(path), test);
  EACH (Str, path, map_keys(all))
    survey_uses(&survey, text_get(path));
  return survey;
}

static bool is_set_by_flags(const Project *project, Str name) {
  EACH (Str, define, flags_values(project->settings->flags, "-D -U"))
    if (define_name(define) == name)
      return true;
  return false;
}

static bool is_switch(const Project *project, Str name, const Usage *usage) {
  if (str_in(name, "NDEBUG _DEBUG"))
    return !is_set_by_flags(project, name);
  if (usage->defined || macro_belongs_to_platform(name) || is_set_by_flags(project, name))
    return false;
  if (usage->fallback)
    return true;
  /* The version of another library, which some header that is not included would define. */
  if (strstr(name, "_VERSION") && !strstr(name, "_TARGET_"))
    return false;
  return !usage->expanded || usage->values->len || usage->tested_for_truth;
}

static List *settings_for(Str name, const Usage *usage) {
  List *values = list_copy(usage->values), *defines = list_new();
  bool boolean = !values->len && str_in(usage->fallback, "0 1");
  if (usage->fallback && (usage->tested_for_truth || boolean))
    list_add_once(values, str(str_in(usage->fallback, "0") ? "1" : "0"));
  else if (!usage->fallback && (usage->tested_for_truth || !values->len))
    list_add(defines, name);
  if (!usage->fallback && !usage->tested_for_presence)
    g_ptr_array_remove(values, (void *)str("0"));
  EACH (Str, value, values)
    if (value != usage->fallback && defines->len < VALUE_LIMIT &&
        !(str_in(value, "1") && list_has(defines, name)))
      list_add(defines, str_f("%s=%s", name, value));
  return defines;
}

static void add_required(Project *project) {
  EACH (const Unit *, unit, project->units)
    EACH (Str, define, unit->required)
      if (!project_declares(project, define))
        list_add_once(feature_ensure(project->features, define_name(define))->defines, define);
}

static int compare_features(const void *a, const void *b) {
  return strcmp(((const Feature *)a)->name, ((const Feature *)b)->name);
}

void discover_features(Project *project, const Map *reached) {
  bool discover = project->settings->discover;
  Survey survey =
      discover || project->features->len ? survey_project(project, reached) : (Survey){0};
  EACH (Feature *, feature, project->features) {
    const Usage *usage = map_get(survey.usages, feature->name);
    if (feature->fixed || feature->defines->len || !feature->declared)
      continue;
    if (usage)
      feature->defines = settings_for(feature->name, usage);
    if (!feature->defines->len)
      list_add(feature->defines, feature->name);
  }
  EACH (Str, name, discover ? map_keys(survey.usages) : NULL) {
    const Usage *usage = map_get(survey.usages, name);
    List *defines = is_switch(project, name, usage) ? settings_for(name, usage) : NULL;
    if (list_length(defines) && !feature_find(project->features, name))
      feature_ensure(project->features, name)->defines = defines;
  }
  add_required(project);
  list_sort(project->features, compare_features);
}
