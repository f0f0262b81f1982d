#include "checker/schedule/explorer.h"

#include "checker/project/flags.h"
#include "checker/source/text.h"

typedef struct {
  Scene *scene;
  Task *task;
} Request;

bool explorer_needs(const Explorer *explorer, unsigned needs) {
  return explorer->evidence->needs & needs;
}

void explorer_give_up(Explorer *explorer, const Unit *unit, Str reason) {
  EACH (const Remark *, remark, explorer->evidence->unchecked)
    if (remark->file == unit->path)
      return;
  list_add(explorer->evidence->unchecked, remark_new(unit->path, reason));
}

Str flags_rejection(Explorer *explorer, const List *flags) {
  const Facts *facts = runner_probe(explorer->runner, flags);
  EACH (const Diag *, diag, facts->diags)
    if (diag->level == DIAG_ERROR && !diag->at.file)
      return diag->text;
  return facts->failure;
}

/* A build may be for another compiler, whose flags are no fault of the code. */
static const List *usable_flags(Explorer *explorer, Language language, const List *own) {
  const List *flags = toolchain_flags(explorer->toolchain, language, own);
  if (!own || !flags_rejection(explorer, flags))
    return flags;
  if (!map_has(explorer->usable_flags, flags)) {
    List *taken = list_new();
    EACH (Str, flag, own) {
      const List *tried = flags_intern(list_concat(taken, list_of(flag, NULL)));
      if (str_starts_with_any(flag, "-I -i -D -U") ||
          !flags_rejection(explorer, toolchain_flags(explorer->toolchain, language, tried)))
        list_add(taken, flag);
    }
    map_set(explorer->usable_flags, flags,
            toolchain_flags(explorer->toolchain, language, flags_intern(taken)));
  }
  return map_get(explorer->usable_flags, flags);
}

const List *scene_flags(Explorer *explorer, Language language, const List *units) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  const List *own = NULL;
  EACH (const Unit *, unit, units)
    if (unit->flags && map_add(seen, unit->flags))
      own = own ? flags_intern(flags_merge(own, unit->flags)) : unit->flags;
  return usable_flags(explorer, language, own);
}

Job scene_job(Explorer *explorer, const Scene *scene, unsigned wants) {
  List *includes = list_new(), *focus = list_new(), *once = list_new();
  Job job = {.language = scene->language,
             .flags = scene_flags(explorer, scene->language, scene->units),
             .defines = scene->defines,
             .includes = includes,
             .focus = focus,
             .once = once,
             .wants = wants};
  EACH (const Unit *, unit, scene->units) {
    if (list_length(unit->required))
      job.defines = defines_union(job.defines, unit->required);
    list_add_all(focus, wants ? unit->focus : NULL);
    if (!unit->operand) {
      job.source = unit->path;
      continue;
    }
    list_add_all(includes, unit->after);
    list_add_all(includes, unit->aids);
    list_add(includes, unit->operand);
  }
  const Unit *first = list_first(scene->units);
  EACH (Str, path, explorer->once)
    if (scene->units->len > 1 || list_has(first->own_files, path))
      list_add(once, path);
  list_sort_text(once);
  return job;
}

static guint64 estimate_cost(const Scene *scene) {
  guint64 bytes = 1;
  EACH (const Unit *, unit, scene->units)
    EACH (Str, path, scene->units->len == 1 ? unit->own_files : unit->focus)
      bytes += text_get(path)->size;
  return bytes;
}

void scene_await(Explorer *explorer, Scene *scene, Task *task) {
  Request request = {scene, task};
  list_add(explorer->asked, COPY(request));
}

Task *scene_ask_job(Explorer *explorer, Scene *scene, const Job *job, Task *base) {
  Task *task = runner_add(explorer->runner, job, base, estimate_cost(scene));
  scene_await(explorer, scene, task);
  return task;
}

Scene *scene_new(Language language, const List *units, const List *defines) {
  Scene scene = {language, units, defines, NULL, NULL};
  return COPY(scene);
}

Scene *scene_ask(Explorer *explorer, Language language, const List *units, const List *defines,
                 unsigned wants) {
  Scene *scene = scene_new(language, units, defines);
  Job job = scene_job(explorer, scene, wants);
  scene_ask_job(explorer, scene, &job, NULL);
  return scene;
}

void scenes_finish(Explorer *explorer) {
  runner_finish(explorer->runner);
  EACH (const Request *, request, explorer->asked) {
    request->scene->job = task_job(request->task);
    request->scene->facts = task_facts(request->task);
  }
  g_ptr_array_set_size(explorer->asked, 0);
}
