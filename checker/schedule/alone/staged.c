#include "checker/schedule/alone/staged.h"

#include "checker/base/path.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/project/tree/install.h"
#include "checker/project/tree/units.h"
#include "checker/source/reading.h"

typedef struct {
  const Compilation *known;
  Compilation *copy;
} Staged;

static void ask(Compiler *compiler, Staged *staged, unsigned wants) {
  const Project *project = compiler->evidence->project;
  const Job *usual = staged->known->job;
  const Unit *unit = staged->known->unit;
  Job job = {
      .language = usual->language,
      .flags = install_flags(project, usual->flags),
      .variant = usual->variant,
      .includes = list_concat(
          unit->after,
          list_of(units_operand(map_get(project->install->copies, unit->path), false), NULL)),
      .wants = wants};
  staged->copy =
      compilation_new(usual->language, staged->known->configuration->variant, staged->known->units);
  compiler_ask_job(compiler, staged->copy, &job, NULL);
}

/* The line of the source tree that the installed one was made from. */
static Place source_place(const Install *install, const Staged *staged, Place at) {
  Str source = map_get(install->sources, at.file);
  if (!source)
    return (Place){staged->known->unit->path, 1, 1};
  Str line = text_line(text_get(at.file), at.line);
  if (text_line(text_get(source), at.line) != line)
    EACH (const Directive *, directive, text_get(source)->directives)
      if (text_line(text_get(source), directive->line) == line)
        return (Place){source, directive->line, at.column};
  return (Place){source, at.line, at.column};
}

static void add_fault(Evidence *evidence, const Staged *staged, Place at, Str missing, Str text) {
  StagedFault fault = {.compilation = staged->known,
                       .at = source_place(evidence->project->install, staged, at),
                       .missing = missing,
                       .text = text};
  list_add(evidence->staged, COPY(fault));
}

/* Whether the source tree's header gets a file of the project's under that name. */
static bool is_own_name(const Project *project, const Facts *trace, Str name) {
  EACH (const Entry *, entry, trace->entries) {
    const Directive *include =
        project_ships(project, entry->path) ? reading_include_of(trace, entry) : NULL;
    if (include && include->name == name &&
        !(*include->tokens->text == '"' && vendor_is_standard_header(name)))
      return true;
  }
  return false;
}

static bool is_installed(const Install *install, const Entry *entry) {
  return path_below(entry->path, install->folder) ||
         (entry->name && path_below(entry->name, install->folder));
}

/* Returns whether the copy has all its files, and only a parse can tell the rest. */
static bool read_trace(Evidence *evidence, const Staged *staged) {
  const Project *project = evidence->project;
  const Facts *trace = staged->copy->trace;
  guint before = evidence->staged->len;
  bool differs = false;
  EACH (const Diag *, diag, trace->diags)
    if (diag->kind == FAULT_MISSING_INCLUDE)
      add_fault(evidence, staged, diag->at, diag->name, diag->text);
  EACH (const Entry *, entry, trace->entries) {
    Str source = map_get(project->install->sources, entry->path);
    const Entry *parent = facts_parent(trace, entry);
    if (is_installed(project->install, entry)) {
      differs |= !source || strcmp(text_get(source)->bytes, text_get(entry->path)->bytes) != 0;
      continue;
    }
    /* An older release on this machine must not make up for it. */
    const Directive *include =
        parent && is_installed(project->install, parent) ? reading_include_of(trace, entry) : NULL;
    if (include && !str_in(include->keyword, "include_next") &&
        is_own_name(project, staged->known->trace, include->name))
      add_fault(evidence, staged, text_place(text_get(parent->path), include->tokens),
                include->name, str_f("it would be taken from %s", entry->path));
  }
  return differs && before == evidence->staged->len && staged->known->clean &&
         !subject_of(evidence, staged->known->unit)->added->len;
}

static void close_staged(Evidence *evidence, const Staged *staged, const Facts *facts) {
  evidence_close(evidence, CHECK_INSTALLED, staged->known,
                 facts->failure ? BLOCKED(str_f("as installed, %s", facts->failure), NULL)
                                : PROVED(facts));
}

void staged_check(Evidence *evidence, Compiler *compiler, const List *due) {
  List *all = list_new(), *differing = list_new();
  EACH (const Due *, each, due) {
    list_add(all, COPY(((Staged){.known = each->from})));
    ask(compiler, list_last(all), WANT_TRACE);
  }
  compiler_finish(compiler);
  EACH (Staged *, staged, all)
    if (staged->copy->trace->failure || !read_trace(evidence, staged)) {
      close_staged(evidence, staged, staged->copy->trace);
    } else {
      list_add(differing, staged);
      ask(compiler, staged, 0);
    }
  compiler_finish(compiler);
  EACH (const Staged *, staged, differing) {
    const Error *first = list_first(staged->copy->errors);
    if (first)
      add_fault(evidence, staged, first->diag->at, NULL, first->diag->text);
    close_staged(evidence, staged, staged->copy->facts);
  }
}
