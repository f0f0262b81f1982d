#include "checker/base/path.h"
#include "checker/project/roles/conventions.h"
#include "checker/source/outline.h"
#include "rules/common/hygiene.h"
#include "rules/rule.h"

/* A habit is what so many declarations follow, and at most one in so many does not. */
enum { LEAST_FOR_A_HABIT = 3, EXCEPTIONS_ONE_IN = 5 };

static bool exports(const Directive *define) {
  return directive_mentions(define, str("dllexport")) ||
         (directive_mentions(define, str("\"default\"")) &&
          (directive_mentions(define, str("visibility")) ||
           directive_mentions(define, str("__visibility__"))));
}

/* The attribute may be written out. A parameter or a function of the same name is none. */
static bool is_export_attribute(const Token *token) {
  if (token_is(token, "__declspec") && token_is(token + 1, "("))
    return token_is(token + 2, "dllexport");
  return token_is(token, "visibility") && token_is(token + 1, "(") &&
         token[2].kind == TOKEN_LITERAL;
}

/* The export macro in the head of the declaration at the place, or NULL. */
static Str export_macro_at(const Evidence *evidence, Place at) {
  Text *text = text_get(at.file);
  const Token *token = text_token_at(text, at);
  while (token > text_code(text) && !str_in(token[-1].text, "; { }"))
    token--;
  for (; token->kind && !str_in(token->text, "; {"); token++)
    if (is_export_attribute(token) || hygiene_macro_leads_to(evidence, token->text, exports))
      return token->text;
  return NULL;
}

static bool sets_visibility(const Compilation *compilation) {
  EACH (Str, path, compilation->unit->own_files)
    EACH (const Directive *, pragma, text_get(path)->directives)
      if (pragma->kind == DIRECTIVE_PRAGMA && directive_mentions(pragma, str("visibility")))
        return true;
  return false;
}

/* A name that a macro makes has no place where the export macro could be added. */
static bool is_written_out(const Symbol *symbol) {
  Str word = text_token_at(text_get(symbol->at.file), symbol->at)->text;
  return word == scope_leaf(symbol->name) || str_in(word, "operator ~");
}

static bool is_private_by_convention(Str name) {
  EACH (Str, scope, list_split(scope_parent(name), "::"))
    if (convention_matches(CONVENTION_PRIVATE_SCOPE, scope))
      return true;
  return convention_matches(CONVENTION_RESERVED_NAME, scope_leaf(name));
}

/* What the library is to define, as written out in a checked header. */
static List *find_linked(const Evidence *evidence) {
  Map *settled = map_new();
  List *linked = list_new();
  EACH (const Compilation *, each, evidence->compilations)
    EACH (const Symbol *, symbol, each->facts->symbols)
      if (symbol->is_definition)
        map_add(settled, symbol->id);
  EACH (const Compilation *, each, hygiene_compilations(evidence)) {
    if (!each->facts->symbols || sets_visibility(each))
      continue;
    EACH (const Symbol *, symbol, each->facts->symbols) {
      Blemish blemish = {
          .compilation = each, .at = symbol->at, .name = symbol->name, .detail = symbol};
      if (hygiene_is_subject(evidence, each, symbol->at.file) && !strchr(symbol->name, '<') &&
          !str_in(symbol->name, "main") && is_written_out(symbol) && map_add(settled, symbol->id))
        list_add(linked, COPY(blemish));
    }
  }
  return linked;
}

/* The declarations of one kind. */
typedef struct {
  guint exported;
  List *lacking;                 /* blemishes */
  Map *exported_in, *lacking_in; /* the same, by file and by folder */

  Str macro;
} Habit;

static void count(Habit *habit, Blemish *blemish, Str macro) {
  habit->exported += macro != NULL;
  habit->macro =
      macro && (!habit->macro || strlen(macro) < strlen(habit->macro)) ? macro : habit->macro;
  EACH (Str, holder, list_of(blemish->at.file, path_folder(blemish->at.file), NULL))
    list_add(map_list(macro ? habit->exported_in : habit->lacking_in, holder), blemish);
  if (!macro)
    list_add(habit->lacking, blemish);
}

/* So many in one header or folder are no oversight: they are private, or another library's. */
static bool has_no_habit(const Habit *habit, Str holder) {
  return list_length(map_get(habit->lacking_in, holder)) >
         list_length(map_get(habit->exported_in, holder)) + LEAST_FOR_A_HABIT;
}

static void add_exceptions(const Habit *habit, List *blemishes) {
  List *lacking = list_new();
  EACH (Blemish *, each, habit->lacking)
    if (!has_no_habit(habit, path_folder(each->at.file)))
      list_add(lacking, each);
  if (habit->exported < LEAST_FOR_A_HABIT ||
      lacking->len * EXCEPTIONS_ONE_IN > habit->exported + lacking->len + 1)
    return;
  EACH (Blemish *, each, lacking) {
    if (has_no_habit(habit, each->at.file))
      continue;
    each->message = str_f(
        "'%s' lacks the export macro, so users of a shared build cannot link to it", each->name);
    each->help = str_f("add %s, as the library's other declarations do", habit->macro);
    list_add(blemishes, each);
  }
}

/* `members` are the blemishes of one class. */
static void judge_class(const Evidence *evidence, const List *members, Habit *classes,
                        List *without_table) {
  Blemish *whole = COPY(*(const Blemish *)list_first(members));
  whole->at = ((const Symbol *)whole->detail)->class_at;
  whole->name = scope_parent(whole->name);
  Str macro = export_macro_at(evidence, whole->at), of_member = NULL, of_virtual = NULL;
  if (macro) {
    count(classes, whole, macro);
    return;
  }
  EACH (const Blemish *, member, members) {
    Str own = export_macro_at(evidence, member->at);
    of_member = own ? own : of_member;
    of_virtual = own && ((const Symbol *)member->detail)->is_virtual ? own : of_virtual;
  }
  if (!of_member)
    count(classes, whole, NULL);
  if (!of_virtual)
    return;
  whole->message = str_f(
      "'%s' exports a virtual member but not itself, so its vtable stays hidden in a shared build",
      whole->name);
  whole->help = str_f("move %s from the members to the class", of_virtual);
  list_add(without_table, whole);
}

static void check(const Evidence *evidence, List *findings) {
  Habit free_ones = {.lacking = list_new(), .exported_in = map_new(), .lacking_in = map_new()},
        classes = {.lacking = list_new(), .exported_in = map_new(), .lacking_in = map_new()};
  Map *by_class = map_new();
  List *blemishes = list_new(), *excused = list_new();
  EACH (Blemish *, each, find_linked(evidence)) {
    const Symbol *symbol = each->detail;
    if (is_private_by_convention(symbol->name)) {
      if (!export_macro_at(evidence, each->at) &&
          !(symbol->class_at.file && export_macro_at(evidence, symbol->class_at)))
        blemish_add(excused, each->compilation, each->at, each->name, each->name, "");
    } else if (symbol->class_at.file) {
      list_add(map_list(by_class, place_key(&symbol->class_at)), each);
    } else {
      count(&free_ones, each, export_macro_at(evidence, each->at));
    }
  }
  EACH (Str, key, map_keys(by_class))
    judge_class(evidence, map_get(by_class, key), &classes, blemishes);
  /* A library that exports all its classes member by member means to. */
  if (blemishes->len >= LEAST_FOR_A_HABIT && blemishes->len > classes.exported)
    g_ptr_array_set_size(blemishes, 0);
  add_exceptions(&free_ones, blemishes);
  add_exceptions(&classes, blemishes);
  hygiene_report_all(evidence, findings, blemishes);
  if (MAX(free_ones.exported, classes.exported) >= LEAST_FOR_A_HABIT)
    hygiene_waive_all(evidence, findings, excused,
                      "declarations without the export macro, whose names mark them as private");
}

const Rule rule_missing_export = {
    {"missing-export", SEVERITY_WARNING,
     "A declaration lacks the export macro that the library uses elsewhere.",
     "The library's own tests link statically and pass. Users of the shared library cannot link.\n"
     "\n"
     "```c++\n"
     "INK_API int version();\n"
     "int revision();\n"
     "class writer { INK_API virtual void flush(); };   // the vtable is not exported\n"
     "```\n"
     "\n"
     "An export macro is one that can stand for `visibility(\"default\")` or `dllexport`. A\n"
     "function, variable or class that no header defines is reported if four in five of its kind\n"
     "have one. Private members are left alone, and so is a header or folder with many that lack\n"
     "one. The report lists the files in which `detail` namespaces or names that start with `_`\n"
     "lack it.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_SYMBOLS,
    check};
