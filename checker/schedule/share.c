#include "checker/schedule/share.h"

#include "checker/diagnose/errors.h"
#include "checker/schedule/trials.h"
#include "checker/schedule/witness.h"
#include "checker/source/text.h"

/* What proving a batch's new orders costs, in whole-set parses. */
enum { WITNESS_COST = 6 };

/* What is known under one language and one set of flags. */
typedef struct {
  Explorer *explorer;
  Language language;
  const List *flags, *search_path;
  Replay *replay;
  Map *bases; /* by unit and size of its focus */
  Map *tasks;
  Map *prefixes; /* joined operands of outside headers, to the units that start with them */
  Map *proven;   /* units whose new order is known to be harmless under no macro */
  Map *doubtful; /* units that had to be parsed plainly under no macro */
  Map *features; /* by file: those that its closure names */
} Sharing;

static Sharing *sharing_for(Explorer *explorer, const Batch *batch) {
  Sharing *sharing = map_get(explorer->shared, batch->flags);
  if (sharing)
    return sharing;
  const List *search_path = runner_search_path(explorer->runner, batch->flags);
  if (!map_has(explorer->replays, search_path))
    map_set(explorer->replays, search_path, replay_new(explorer->project, search_path));
  sharing = NEW(Sharing);
  *sharing = (Sharing){.explorer = explorer,
                       .language = batch->language,
                       .flags = batch->flags,
                       .search_path = search_path,
                       .replay = map_get(explorer->replays, search_path),
                       .bases = map_new(),
                       .tasks = map_new(),
                       .prefixes = map_new(),
                       .proven = map_new(),
                       .doubtful = map_new(),
                       .features = map_new()};
  map_set(explorer->shared, batch->flags, sharing);
  return sharing;
}

static const Bases *bases_of(Sharing *sharing, const Unit *unit) {
  Str key = str_f("%u %u", unit->index, list_length(unit->focus));
  if (!map_has(sharing->bases, key)) {
    Bases *bases =
        bases_find(sharing->explorer->project, sharing->replay, sharing->search_path, unit);
    map_set(sharing->bases, key, bases);
    Str joined = "";
    EACH (Str, operand, bases->outside) {
      joined = str_f("%s%s", joined, operand);
      list_add_once(map_list(sharing->prefixes, joined), unit);
    }
  }
  return map_get(sharing->bases, key);
}

static bool is_touched(Sharing *sharing, Str file, const List *defines) {
  Explorer *explorer = sharing->explorer;
  if (!list_length(defines))
    return false;
  if (!map_has(sharing->features, file)) {
    Map *named = map_new();
    EACH (Str, path, replay_closure(sharing->replay, file))
      EACH (const Feature *, feature, reach_file(explorer->reach, path))
        map_add(named, feature);
    map_set(sharing->features, file, named);
  }
  EACH (Str, define, defines) {
    const Feature *feature = feature_find(explorer->project->features, define_name(define));
    if (!feature || !feature->defines->len || map_has(map_get(sharing->features, file), feature))
      return true;
  }
  return replay_is_opaque(sharing->replay, file);
}

static bool any_touched(Sharing *sharing, const List *files, guint count, const List *defines) {
  for (guint i = 0; i < count; i++)
    if (is_touched(sharing, files->pdata[i], defines))
      return true;
  return false;
}

static guint through_heaviest(const Bases *bases) {
  guint index = 0;
  g_ptr_array_find(bases->leading, bases->heaviest->path, &index);
  return index + 1;
}

/* A forced include, such as CUDA's runtime, comes before all else and may read the macros. */
static bool has_forced_include(const Sharing *sharing) {
  EACH (Str, flag, sharing->flags)
    if (str_starts_with_any(flag, "-include -imacros"))
      return true;
  return sharing->language >= LANGUAGE_CUDA;
}

static Task *outside_task(Sharing *sharing, const List *operands, const List *defines) {
  Job job = {.language = sharing->language,
             .flags = sharing->flags,
             .defines = defines,
             .includes = operands,
             .wants =
                 explorer_needs(sharing->explorer, NEED_LAUNCHES) && sharing->language != LANGUAGE_C
                     ? WANT_LAUNCHES
                     : 0};
  return runner_add(sharing->explorer->runner, &job, NULL, BASE_LEAST_WEIGHT);
}

/* The longest run of outside headers that another unit starts with too. */
static Task *outside_base(Sharing *sharing, const Bases *bases, const List *defines) {
  List *operands = list_new();
  guint64 weight = 0;
  Str joined = "";
  EACH (Str, operand, bases->outside) {
    joined = str_f("%s%s", joined, operand);
    /* Under a macro, the unit's other trials are the ones that share. */
    if (list_length(map_get(sharing->prefixes, joined)) < 2 && !list_length(defines))
      break;
    list_add(operands, operand);
    weight = MAX(weight, replay_weight(sharing->replay, bases->leading->pdata[operand_index]));
  }
  if (weight < BASE_LEAST_WEIGHT)
    g_ptr_array_set_size(operands, 0);
  bool forced = has_forced_include(sharing);
  if (!operands->len && sharing->language < LANGUAGE_CUDA)
    return NULL;
  return outside_task(
      sharing, operands,
      forced || any_touched(sharing, bases->leading, operands->len, defines) ? defines : NULL);
}

static bool may_reorder(Sharing *sharing, Batch *batch, const Unit *unit, const List *defines) {
  const Bases *bases = bases_of(sharing, unit);
  if (!bases->heaviest || bases->heaviest->aids->len || map_has(sharing->doubtful, unit))
    return false;
  guint count = through_heaviest(bases);
  if (map_has(sharing->proven, unit) && !(list_length(defines) && has_forced_include(sharing)) &&
      !any_touched(sharing, bases->leading, count, defines))
    return true;
  if (!batch->may_reorder || !defines_equal(defines, batch->defines) ||
      !map_has(batch->by_unit, unit))
    return false;
  for (guint i = 0; i < count; i++) {
    const Unit *ahead = project_unit(sharing->explorer->project, bases->leading->pdata[i]);
    if (ahead && ahead->kind == UNIT_HEADER && !map_has(batch->by_unit, ahead) &&
        (!trial_find(ahead, batch->language, NULL) || is_touched(sharing, ahead->path, defines)))
      return false;
  }
  map_set(batch->reordered, unit, bases);
  return true;
}

static Task *task_for(Sharing *sharing, Batch *batch, Unit *unit, const List *defines,
                      Trial *trial);

static Task *own_base(Sharing *sharing, Batch *batch, Unit *base, const List *defines) {
  bool touched = has_forced_include(sharing) || is_touched(sharing, base->path, defines);
  return task_for(sharing, batch, base, touched ? defines : NULL, NULL);
}

static Task *base_for(Sharing *sharing, Batch *batch, Unit *unit, const List *defines,
                      const Job *job) {
  if (list_length(unit->after) || list_length(unit->required) || unit->aids->len ||
      job->once->len || unit->kind == UNIT_VENDOR)
    return NULL;
  const Bases *bases = bases_of(sharing, unit);
  if (may_reorder(sharing, batch, unit, defines))
    return own_base(sharing, batch, bases->heaviest, defines);
  /* A source's own parse is to report on all that it includes. */
  if (bases->first && !bases->first->aids->len && unit->kind == UNIT_HEADER)
    return own_base(sharing, batch, bases->first, defines);
  return outside_base(sharing, bases, defines);
}

/* With a trial, also asks for its scene. */
static Task *task_for(Sharing *sharing, Batch *batch, Unit *unit, const List *defines,
                      Trial *trial) {
  Explorer *explorer = sharing->explorer;
  Str key = str_f("%u %u %u %u %d %s", unit->index, list_length(unit->focus), unit->aids->len,
                  explorer->once->len, map_has(sharing->doubtful, unit), list_join(defines, " "));
  Task *task = map_get(sharing->tasks, key);
  if (task && trial)
    scene_await(explorer, &trial->scene, task);
  if (task)
    return task;
  Trial stand_in = {{sharing->language, list_of(unit, NULL), defines, NULL, NULL}, unit, false};
  Job job = trial_job(explorer, &stand_in);
  Task *base = base_for(sharing, batch, unit, defines, &job);
  task = scene_ask_job(explorer, trial ? &trial->scene : COPY(stand_in.scene), &job, base);
  map_set(sharing->tasks, key, task);
  return task;
}

static bool reordering_pays(Sharing *sharing, const Batch *batch) {
  g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
  guint64 saved = 0, whole = 0;
  EACH (const Trial *, trial, batch->trials) {
    const Bases *bases = trial->unit->kind == UNIT_VENDOR ? NULL : bases_of(sharing, trial->unit);
    if (!bases || !bases->heaviest)
      continue;
    saved += replay_weight(sharing->replay, bases->heaviest->path) -
             (bases->first ? replay_weight(sharing->replay, bases->first->path) : 0);
    EACH (Str, path, replay_closure(sharing->replay, bases->heaviest->path))
      whole += map_add(files, path) ? text_get(path)->size : 0;
  }
  return saved > WITNESS_COST * whole;
}

/* A header of another language that is overtaken must be known to parse alone in this one. */
static void add_stand_ins(Sharing *sharing, Batch *batch) {
  EACH (const Trial *, trial, batch->trials) {
    const Bases *bases = trial->unit->kind == UNIT_HEADER ? bases_of(sharing, trial->unit) : NULL;
    for (guint i = 0; bases && bases->heaviest && i < through_heaviest(bases); i++) {
      Unit *ahead = project_unit(sharing->explorer->project, bases->leading->pdata[i]);
      if (!ahead || ahead->kind != UNIT_HEADER || ahead->flags != trial->unit->flags ||
          batch_trial(batch, ahead))
        continue;
      Trial stand_in = {{batch->language, list_of(ahead, NULL), NULL, NULL, NULL}, ahead, false};
      list_add(batch->trials, COPY(stand_in));
      map_set(batch->by_unit, ahead, list_last(batch->trials));
    }
  }
}

static List *sort_into_batches(Explorer *explorer, const List *trials) {
  List *batches = list_new();
  Map *by_key = map_new();
  EACH (Trial *, trial, trials) {
    const List *flags = scene_flags(explorer, trial->scene.language, trial->scene.units);
    Str key = str_f("%p %s", (const void *)flags, list_join(trial->scene.defines, " "));
    if (!map_has(by_key, key)) {
      Batch batch = {.language = trial->scene.language,
                     .defines = trial->scene.defines,
                     .flags = flags,
                     .trials = list_new(),
                     .by_unit = map_new(),
                     .reordered = map_new()};
      list_add(batches, COPY(batch));
      map_set(by_key, key, list_last(batches));
    }
    Batch *batch = map_get(by_key, key);
    list_add(batch->trials, trial);
    map_set(batch->by_unit, trial->unit, trial);
  }
  return batches;
}

List *share_ask(Explorer *explorer, const List *trials) {
  List *batches = sort_into_batches(explorer, trials);
  EACH (Batch *, batch, batches) {
    if (batch->trials->len == 1 && !list_length(batch->defines)) {
      trial_ask_plainly(explorer, list_first(batch->trials));
      continue;
    }
    Sharing *sharing = sharing_for(explorer, batch);
    batch->may_reorder = reordering_pays(sharing, batch);
    if (batch->may_reorder && !list_length(batch->defines))
      add_stand_ins(sharing, batch);
    EACH (Trial *, trial, batch->trials)
      task_for(sharing, batch, trial->unit, batch->defines, trial);
  }
  return batches;
}

const Trial *batch_trial(const Batch *batch, const Unit *unit) {
  const Trial *trial = map_get(batch->by_unit, unit);
  return trial || !unit ? trial : trial_find(unit, batch->language, NULL);
}

/* A header that fails alone may pass once the base has come ahead of it. */
static bool overtakes_broken(const Explorer *explorer, const Batch *batch, const Bases *bases) {
  for (guint i = 0; i < through_heaviest(bases); i++) {
    const Trial *ahead =
        batch_trial(batch, project_unit(explorer->project, bases->leading->pdata[i]));
    if (ahead && (!ahead->clean || ahead->unit->aids->len))
      return true;
  }
  return false;
}

static bool is_doubtful(Explorer *explorer, const Batch *batch, const Trial *trial) {
  const Facts *facts = trial->scene.facts;
  const Bases *bases = map_get(batch->reordered, trial->unit);
  for (const Facts *base = facts->base; base; base = base->base)
    if (map_has(explorer->refuted, base))
      return true;
  return facts->base && (macro_clashes_of(explorer, facts)->len ||
                         (bases && (overtakes_broken(explorer, batch, bases) ||
                                    witness_casts_doubt(explorer, batch, batch->triggers, bases))));
}

static void audit(Explorer *explorer, Batch *batch, List *doubtful) {
  Sharing *sharing = map_get(explorer->shared, batch->flags);
  if (!batch->triggers && g_hash_table_size(batch->reordered))
    batch->triggers = witness_run(explorer, batch);
  EACH (Trial *, trial, batch->trials) {
    bool doubt = is_doubtful(explorer, batch, trial);
    if (doubt)
      list_add(doubtful, trial);
    if (sharing && !list_length(batch->defines) &&
        (doubt || (trial->scene.facts->base && map_has(batch->reordered, trial->unit))))
      map_add(doubt ? sharing->doubtful : sharing->proven, trial->unit);
  }
}

List *share_audit(Explorer *explorer, const List *batches) {
  List *doubtful = list_new();
  EACH (Batch *, batch, batches)
    audit(explorer, batch, doubtful);
  return doubtful;
}
