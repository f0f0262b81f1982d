/* Every pair of macro settings, in a few parses of the whole set with many macros on. */
#include "checker/base/bits.h"
#include "checker/schedule/faults.h"
#include "checker/schedule/quiet.h"
#include "checker/schedule/stages.h"
#include "checker/schedule/sweep.h"

enum { PARSE_LIMIT = 32 };

typedef struct {
  Explorer *explorer;
  List *defines;
  Bits **open; /* for each define: those that it has not yet been tried with */
  List *bans;  /* lists of defines that fail together */
} Combos;

static bool is_allowed(const Combos *combos, const List *defines) {
  EACH (const List *, ban, combos->bans)
    if (list_has_all(defines, ban))
      return false;
  return project_allows(combos->explorer->project, defines) &&
         !faults_rule_out(combos->explorer, defines);
}

static guint64 strike(Combos *combos, const List *defines) {
  guint count = combos->defines->len;
  g_autofree Bits *on = bits_new(count);
  EACH (Str, define, combos->defines)
    if (list_has(defines, define))
      bits_add(on, define_index);
  guint64 struck = 0;
  EACH_BIT (i, on, count) {
    struck += bits_count_common(combos->open[i], on, count);
    bits_remove_all(combos->open[i], on, count);
  }
  return struck / 2;
}

static bool try_add(const Combos *combos, List **setting, guint index) {
  List *more =
      setting_complete(combos->explorer->project,
                       defines_union(*setting, list_of(combos->defines->pdata[index], NULL)));
  if (!more || !is_allowed(combos, more))
    return false;
  *setting = more;
  return true;
}

/* Starts from an open pair, and adds all that fits and has a pair open. NULL if none is left. */
static List *next_setting(Combos *combos) {
  guint count = combos->defines->len;
  for (guint first = 0; first < count; first++)
    EACH_BIT (second, combos->open[first], count) {
      List *setting = NULL;
      if (!try_add(combos, &setting, first) || !try_add(combos, &setting, second)) {
        bits_remove(combos->open[first], second);
        bits_remove(combos->open[second], first);
        continue;
      }
      EACH_BIT (other, combos->open[first], count)
        try_add(combos, &setting, other);
      for (guint other = 0; other < count; other++)
        if (bits_count(combos->open[other], count))
          try_add(combos, &setting, other);
      return setting;
    }
  return NULL;
}

static Combos combos_new(Explorer *explorer, Language language) {
  Combos combos = {explorer, list_new(), NULL, list_new()};
  Map *reaching = map_new();
  EACH (const Trial *, trial, explorer->evidence->trials) {
    const Trial *usual = trial_find(trial->unit, trial->scene.language, NULL);
    if (trial->unit->kind != UNIT_HEADER || trial->scene.language != language)
      continue;
    if (!trial->clean && usual->clean)
      list_add(combos.bans, trial->scene.defines);
    EACH (Str, define, trial->scene.defines)
      map_add(reaching, define);
  }
  EACH (const Scene *, ban, explorer->bans)
    if (ban->language <= language && list_length(ban->defines))
      list_add(combos.bans, ban->defines);
  EACH (Str, define, map_keys(reaching))
    if (is_allowed(&combos, list_of(define, NULL)))
      list_add(combos.defines, define);
  guint count = combos.defines->len;
  combos.open = keep(g_new(Bits *, count + 1), g_free);
  EACH (Str, a, combos.defines) {
    combos.open[a_index] = keep(bits_new(count), g_free);
    EACH (Str, b, combos.defines)
      if (define_name(a) != define_name(b) &&
          !(project_declares(explorer->project, a) && project_declares(explorer->project, b))) {
        bits_add(combos.open[a_index], b_index);
        explorer->evidence->macro_pairs_possible += a_index < b_index;
      }
  }
  return combos;
}

static void combine(Explorer *explorer, const Scene *whole) {
  Combos combos = combos_new(explorer, whole->language);
  List *setting = NULL;
  for (guint parses = 0; parses < PARSE_LIMIT && (setting = next_setting(&combos)); parses++) {
    Scene *scene = scene_ask(explorer, whole->language, whole->units, setting, 0);
    scenes_finish(explorer);
    if (scene->facts->failure) {
      explorer_give_up(explorer, list_last(whole->units),
                       str_f("with the other headers and many macros, %s", scene->facts->failure));
      return;
    }
    if (facts_are_clean(explorer, scene->facts)) {
      explorer->evidence->macro_pairs_covered += strike(&combos, setting);
      quiet_clashes_in(explorer, scene);
      continue;
    }
    EACH (const Scene *, least, sweep_narrow_errors(explorer, scene)) {
      sweep_record(explorer, least, errors_of(explorer, least->facts));
      list_add(combos.bans, least->defines);
    }
  }
}

/* Where no two headers could be placed, each stands for the whole set. */
static void combine_singly(Explorer *explorer, Language language) {
  EACH (const Trial *, trial, list_copy(explorer->evidence->trials))
    if (trial->clean && trial->unit->kind == UNIT_HEADER && !trial->unit->out_of_scope &&
        trial->scene.language == language && !list_length(trial->scene.defines)) {
      combine(explorer, &trial->scene);
      return;
    }
}

void combos_check(Explorer *explorer) {
  for (Language language = LANGUAGE_C; language < LANGUAGE_COUNT; language++)
    if (explorer->whole_set[language])
      combine(explorer, explorer->whole_set[language]);
    else
      combine_singly(explorer, language);
}
