#include "checker/project/roles/conventions.h"
#include "checker/project/toolchain/implementation.h"
#include "checker/source/outline.h"
#include "rules/common/hygiene.h"
#include "rules/rule.h"

#define STANDARD_BACKENDS "opencl host all"

typedef struct {
  const Evidence *evidence;
  List *findings;
  Map *vendors; /* by the bare name of a backend */
} Survey;

/* `oneapi` and `level_zero` of ext_oneapi_level_zero; false if the name is not of that form. */
static bool split_backend(Str name, Str *vendor, Str *backend) {
  const char *joint = g_str_has_prefix(name, "ext_") ? strchr(name + strlen("ext_"), '_') : NULL;
  if (!joint || !joint[1])
    return false;
  *vendor = str_n(name + strlen("ext_"), joint - name - strlen("ext_"));
  *backend = str(joint + 1);
  return true;
}

static Str vendor_of(const Survey *survey, Str backend) {
  Str vendor = map_get(survey->vendors, backend);
  return vendor ? vendor : "<vendor>";
}

static Finding *report(const Survey *survey, const Declaration *declaration, Str message) {
  Finding *finding = finding_add(survey->findings, text_place(declaration->text, declaration->name),
                                 declaration->qualified, message);
  list_add(finding->includes, project_spell(survey->evidence->project, declaration->text->path));
  list_add(finding->affected, declaration->text->path);
  return finding;
}

static void check_enumerator(const Survey *survey, const Declaration *enumerator) {
  Str name = enumerator->name->text, vendor = NULL, backend = NULL;
  if (str_in(name, STANDARD_BACKENDS) || g_str_has_prefix(name, "khr_") ||
      split_backend(name, &vendor, &backend))
    return;
  backend = g_str_has_prefix(name, "ext_") ? str(name + strlen("ext_")) : name;
  report(survey, enumerator,
         str_f("the vendor backend 'sycl::backend::%s' lacks its ext_<vendor>_ prefix", name))
      ->help = str_f("name it ext_%s_%s, and keep the old name only as a deprecated alias",
                     vendor_of(survey, backend), backend);
}

static bool deprecates(const Directive *define) {
  return directive_mentions(define, str("deprecated")) ||
         directive_mentions(define, str("__deprecated__"));
}

/* Whether one of the words is that attribute, or a macro that can stand for it. */
static bool says_deprecated(const Evidence *evidence, const List *words) {
  EACH (Str, word, words)
    if (str_in(word, "deprecated __deprecated__") ||
        hygiene_macro_leads_to(evidence, word, deprecates))
      return true;
  return false;
}

static bool deprecates_something(const Evidence *evidence, Text *text) {
  List *words = list_new();
  for (const Token *token = text_code(text); token->kind; token++)
    list_add(words, token->text);
  return says_deprecated(evidence, words);
}

/* The first thing in the namespace that is not deprecated; NULL if it only keeps old names alive.
 */
static const Declaration *first_current(const Evidence *evidence, const Declaration *space) {
  Str inner = space->qualified, prefix = str_f("%s::", inner);
  bool empty = true;
  EACH (const Declaration *, each, outline_get(space->text)->declarations) {
    if (each->kind == OUTLINE_NAMESPACE ||
        (each->scope != inner && !g_str_has_prefix(each->scope, prefix)))
      continue;
    empty = false;
    if ((each->scope == inner || each->kind == OUTLINE_TYPE) &&
        !says_deprecated(evidence, each->marks))
      return each;
  }
  /* The outline has no functions; these count unless the file deprecates something. */
  return empty && !deprecates_something(evidence, space->text) ? space : NULL;
}

static void check_namespace(const Survey *survey, const Declaration *space) {
  List *path = list_split(space->scope, "::");
  Str backend = space->name->text;
  bool under_vendor = path->len > 2 && str_in(path->pdata[1], "ext");
  if (!map_has(survey->vendors, backend) || !str_in(list_first(path), "sycl") || under_vendor ||
      list_has(path, str("khr")))
    return;
  const Declaration *current = first_current(survey->evidence, space);
  if (!current)
    return;
  Str rest = path->len > 1 && !str_in(path->pdata[1], "ext") ? space->scope + strlen("sycl") : "";
  Finding *finding =
      report(survey, space,
             str_f("the backend namespace '%s' is outside sycl::ext::<vendor>", space->qualified));
  if (current->name)
    finding_relate(finding, text_place(current->text, current->name),
                   str_f("'%s' is declared in it", current->name->text));
  finding->help =
      str_f("move it to sycl::ext::%s::%s%s, and keep the old names only as deprecated aliases",
            vendor_of(survey, backend), backend, rest);
  EACH (Str, scope, path)
    if (convention_matches(CONVENTION_PRIVATE_SCOPE, scope))
      finding->waiver = str("backend namespaces in scopes whose names mark them as private");
}

static bool may_add_to_backends(const Survey *survey, Text *text) {
  bool names_one = text_mentions(text, str("backend")) && text_mentions(text, str("enum"));
  EACH (Str, backend, map_keys(survey->vendors))
    names_one |= text_mentions(text, backend);
  return names_one;
}

static void check(const Evidence *evidence, List *findings) {
  Survey state = {.evidence = evidence, .findings = findings, .vendors = map_new()};
  Str vendor = NULL, backend = NULL;
  const List *backends = implementation_get(evidence->project)->backends;
  EACH (Str, name, backends)
    if (split_backend(name, &vendor, &backend))
      map_set(state.vendors, backend, vendor);
  if (!g_hash_table_size(state.vendors))
    return;
  EACH (Str, name, list_concat(backends, list_split("cuda hip level_zero", " ")))
    if (!g_str_has_prefix(name, "ext_") && !str_in(name, STANDARD_BACKENDS) &&
        !map_has(state.vendors, name))
      map_set(state.vendors, name, NULL);
  EACH (Str, path, map_keys(evidence->project->files)) {
    Text *text = text_get(path);
    if (!may_add_to_backends(&state, text))
      continue;
    EACH (const Declaration *, each, outline_get(text)->declarations)
      if (!each->name || says_deprecated(evidence, each->marks))
        continue;
      else if (each->kind == OUTLINE_ENUMERATOR && str_in(each->scope, "sycl::backend"))
        check_enumerator(&state, each);
      else if (each->kind == OUTLINE_NAMESPACE)
        check_namespace(&state, each);
  }
}

const Rule rule_extension_naming = {
    {"extension-naming", SEVERITY_WARNING,
     "A vendor's addition to sycl:: ignores SYCL's extension naming.",
     "SYCL 2020 advises that a vendor's backend has the enumerator `ext_<vendor>_<backend>`\n"
     "and the namespace `sycl::ext::<vendor>::<backend>`. A name outside that scheme can\n"
     "collide with the standard or with another vendor, and must then be renamed at its users'\n"
     "cost.\n"
     "\n"
     "```c++\n"
     "namespace sycl {\n"
     "enum class backend { opencl, ext_acme_gpu, npu }; // should be ext_acme_npu\n"
     "namespace property::queue::gpu { struct eager; }  // belongs in sycl::ext::acme::gpu\n"
     "}\n"
     "```\n"
     "\n"
     "Old names that are marked deprecated are fine. The rule speaks only of code that adds to\n"
     "`sycl::`, and is silent in an implementation whose backends have no `ext_` names at all.\n"},
    0,
    check};
