#include "checker/base/path.h"
#include "checker/project/roles/conventions.h"
#include "checker/project/tree/files.h"
#include "checker/project/tree/install.h"
#include "checker/source/reading.h"
#include "rules/common/hygiene.h"
#include "rules/rule.h"

static void add_staged(List *blemishes, const StagedFault *fault) {
  if (fault->missing)
    blemish_add(blemishes, fault->compilation, fault->at, fault->missing,
                str_f("the installed header includes '%s', which is not installed", fault->missing),
                "install that file, or include it only from the sources");
  else
    blemish_add(blemishes, fault->compilation, fault->at, text_trimmed_line(fault->at),
                str_f("the installed header does not compile: %s", fault->text),
                "install the headers that go with this one");
}

static void report_staged(const Evidence *evidence, List *findings) {
  List *sure = list_new(), *guessed = list_new();
  Map *seen = map_new();
  EACH (const StagedFault *, fault, evidence->staged)
    if (!project_guesses(evidence->project, fault->compilation->configuration->variant) &&
        map_add(seen, place_key(&fault->at)))
      add_staged(sure, fault);
  EACH (const StagedFault *, fault, evidence->staged)
    if (map_add(seen, place_key(&fault->at)))
      add_staged(guessed, fault);
  EACH (const List *, group, hygiene_by_file(sure))
    hygiene_report(evidence, findings, group)->breaks_build = true;
  hygiene_report_all(evidence, findings, guessed);
  EACH (Finding *, finding, findings)
    finding->is_beyond_git = true;
}

static bool is_in_public_folder(const Project *project, Str path) {
  EACH (Str, root, project->roots) {
    if (!path_below(path, path_real(root)))
      continue;
    EACH (Str, folder, list_split(path_relative(root, project->settings->home), "/"))
      if (convention_matches(CONVENTION_PUBLIC_FOLDER, folder))
        return true;
  }
  return false;
}

static bool holds_sources(Str folder) {
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));)
    if (files_is_source(name))
      return true;
  return false;
}

static bool is_below_a_root(const Project *project, Str path) {
  EACH (Str, root, project->roots)
    if (path_below(path, path_real(root)))
      return true;
  return false;
}

static bool leaves_the_roots(const Project *project, const Directive *include, const Entry *entry) {
  return project_ships(project, entry->path) && !is_below_a_root(project, entry->path) &&
         (!entry->name || strstr(include->name, "../") ||
          !path_below_any(entry->name, project->roots));
}

/* Whether the flags name a folder for it that holds no sources. Such a folder may hold generated
   headers or another library's, which users get too. */
static bool is_in_other_root(const Directive *include, const Entry *entry) {
  return g_str_has_suffix(entry->path, str_f("/%s", include->name)) &&
         !holds_sources(str_n(entry->path, strlen(entry->path) - strlen(include->name)));
}

static void check(const Evidence *evidence, List *findings) {
  const Project *project = evidence->project;
  if (project->install) {
    report_staged(evidence, findings);
    return;
  }
  List *blemishes = list_new(), *doubtful = list_new();
  EACH (const Compilation *, each, hygiene_compilations(evidence))
    EACH (const Entry *, entry, each->trace->entries) {
      const Entry *parent = facts_parent(each->trace, entry);
      if (!parent || !project_ships(project, entry->path) ||
          !hygiene_is_subject(evidence, each, parent->path))
        continue;
      const Directive *include = reading_include_of(each->trace, entry);
      if (!include || !leaves_the_roots(project, include, entry))
        continue;
      bool is_sure =
          is_in_public_folder(project, parent->path) && !is_in_other_root(include, entry);
      blemish_add(
          is_sure ? blemishes : doubtful, each, text_place(text_get(parent->path), include->tokens),
          include->name,
          str_f("'%s' is outside every include root, so users will not have it", include->name),
          str("move it below the include folder, or include it only from the sources"));
    }
  hygiene_report_all(evidence, findings, blemishes);
  hygiene_waive_all(evidence, findings, doubtful,
                    "includes that leave the include roots, which only --installed can judge");
}

const Rule rule_not_installed = {
    {"not-installed", SEVERITY_WARNING,
     "A public header includes a project file that users will not have.",
     "It compiles in the source tree, and not once it is installed.\n"
     "\n"
     "```c\n"
     "#include \"../src/inner.h\"\n"
     "```\n"
     "\n"
     "With `--installed DIR`, the staged copy of each header is read with only the installed\n"
     "folders on the search path, and this is an error. The finding is at the source tree's\n"
     "line. Without it, this is a warning for an include that leaves a folder named `include`,\n"
     "by `..` or through a folder that holds sources. The report lists other headers that leave\n"
     "their root.\n"},
    NEED_ALONE | NEED_CONTENTS | NEED_INSTALL,
    check};
