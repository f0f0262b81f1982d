#include "rules/common/discovered.h"

#include "checker/project/toolchain/sdks.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/source/graph.h"

static List *discovered_macros(const Project *project, const Variant *variant) {
  List *names = list_new();
  EACH (const Choice *, choice, variant->macros)
    if (project_guesses(project, variant_plus(NULL, choice)))
      list_add(names, choice->name);
  return names;
}

Str discovered_by_convention(const Project *project, const Variant *variant,
                             Convention convention) {
  EACH (Str, name, discovered_macros(project, variant))
    if (convention_matches(convention, name))
      return name;
  return NULL;
}

/* Two things disagree, so there is nothing that a user could add to mend it. */
static bool is_clash(const Fault *fault) {
  bool has_own_rule = fault->kind != FAULT_OTHER && fault->kind != FAULT_MISSING_NAME &&
                      fault->kind != FAULT_MISSING_INCLUDE;
  return has_own_rule || fault->macro || fault->other.file || fault->compilation->units->len > 1;
}

static bool is_own_or_standard(const Project *project, Str operand) {
  EACH (const Unit *, unit, project->units)
    if (unit->kind != UNIT_VENDOR && unit->operand == operand)
      return true;
  return vendor_is_standard_header(str_n(operand + 1, strlen(operand) - 2));
}

/* Whether the test is an #ifndef around nothing but includes of the project's files. */
static bool only_drops_includes(const Project *project, const MacroSite *site) {
  const Directive *test = site->directive;
  if (!directive_absent_macro(test))
    return false;
  EACH (const Directive *, directive, site->text->directives) {
    if (directive->earlier == test)
      return directive->kind == DIRECTIVE_ENDIF && directive->code_before == test->code_before;
    if (directive->branch == test &&
        (directive->kind != DIRECTIVE_INCLUDE || !directive->name ||
         !project_ships(project, graph_target(site->text, directive, project->roots))))
      break;
  }
  return false;
}

/* A build that joins the headers into one file needs a macro that does only this in each. */
static bool takes_headers_apart(const Project *project, Str name) {
  Map *files = map_new();
  EACH (const MacroSite *, site, macros_get(project->macros, name)->tests) {
    if (!only_drops_includes(project, site))
      return false;
    map_add(files, site->text);
  }
  return g_hash_table_size(files) > 1;
}

static Str doubt_about_name(const Project *project, const Fault *fault, const List *macros) {
  Str setter = str_f("whoever sets %s", list_enumerate(macros));
  if (!fault->provider || !is_own_or_standard(project, fault->provider))
    return str_f("no header of the project or of the standard was found to supply it, so %s may be "
                 "meant to",
                 setter);
  EACH (Str, name, macros)
    if (convention_matches(CONVENTION_VERSION_MACRO, name) &&
        !macros_definition(project->macros, name))
      return str_f(
          "by the convention for version macros, %s may show that another library's header "
          "came first",
          name);
  EACH (Str, name, macros)
    if (takes_headers_apart(project, name))
      return str_f("all that the macro does is to leave out the project's includes, so %s may be "
                   "meant to put those files first",
                   setter);
  return NULL;
}

static bool is_known_outside_header(Str name) {
  for (const VendorSet *set = vendor_sets; set->name; set++)
    if (str_in(name, set->headers))
      return true;
  return sdk_of(name) || vendor_is_standard_header(name);
}

/* Whether the branch at the place holds no code, and takes the place of one that does. */
static bool replaces_own_code(Place at) {
  const Text *text = text_get(at.file);
  const Directive *own = text_branch_at(text, at.line), *first = own;
  while (first && first->earlier)
    first = first->earlier;
  bool has_sibling_with_code = false;
  const Directive *branch = first;
  EACH (const Directive *, next, text->directives) {
    if (!branch || next->earlier != branch)
      continue;
    bool has_code = next->code_before > branch->code_before;
    if (branch == own && has_code)
      return false;
    has_sibling_with_code |= has_code;
    branch = next;
  }
  return has_sibling_with_code;
}

bool discovered_lacks_own_file(const Project *project, const Fault *fault) {
  Place at = fault->diag->at;
  if (fault->kind != FAULT_MISSING_INCLUDE || !project_owns(project, at.file) ||
      discovered_by_convention(project, fault->compilation->configuration->variant,
                               CONVENTION_FOUND_MACRO))
    return false;
  if (strchr(fault->name, '/'))
    return !fault->outside_header_missing;
  bool is_quoted = text_get(at.file)->bytes[text_offset(text_get(at.file), &at)] == '"';
  return is_quoted && !is_known_outside_header(fault->name) && !replaces_own_code(at);
}

Str discovered_doubt(const Project *project, const Fault *fault) {
  const Variant *variant = fault->compilation->configuration->variant;
  const List *macros = discovered_macros(project, variant);
  if (!macros->len || is_clash(fault) || discovered_lacks_own_file(project, fault))
    return NULL;
  Str names = list_enumerate(macros);
  if (fault->kind == FAULT_MISSING_NAME)
    return doubt_about_name(project, fault, macros);
  if (fault->kind == FAULT_MISSING_INCLUDE)
    return str_f("whoever sets %s may be meant to supply that file", names);
  if (fault->diag->detail == DETAIL_FOREIGN_KEYWORD)
    return str_f("another compiler has this syntax, so %s may be meant for that one", names);
  if (fault->diag->detail == DETAIL_ASSERTION)
    return str_f("the header may mean to refuse %s here", names);
  if (fault->diag->is_syntax)
    return NULL;
  return str_f("the syntax is sound, so %s may be meant for other declarations or flags than these",
               names);
}
