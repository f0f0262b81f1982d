#include "checker/obligations/covering.h"

static bool is_constrained(const Project *project, const Choice *choice) {
  const Feature *feature = feature_find(project->settings->features, choice->name);
  bool constrained = feature && feature->needs->len;
  EACH (const List *, group, project->settings->exclusive)
    constrained |= list_has(group, choice->name);
  return constrained;
}

Covering *covering_new(const Project *project, const List *choices) {
  guint count = choices->len;
  Covering covering = {.project = project,
                       .choices = choices,
                       .open = keep(g_new(Bits *, count + 1), g_free),
                       .allowed = keep(g_new(Bits *, count + 1), g_free),
                       .ruled_out = list_new()};
  g_autofree Bits *constrained = bits_new(count);
  EACH (const Choice *, choice, choices)
    if (is_constrained(project, choice))
      bits_add(constrained, choice_index);
  EACH (const Choice *, a, choices) {
    covering.allowed[a_index] = keep(bits_new(count), g_free);
    EACH (const Choice *, b, choices) {
      bool are_free = !bits_has(constrained, a_index) && !bits_has(constrained, b_index);
      if (a->name != b->name &&
          (are_free || project_complete(project, variant_get(list_of(a, b, NULL)))))
        bits_add(covering.allowed[a_index], b_index);
    }
    covering.open[a_index] = keep(bits_copy(covering.allowed[a_index], count), g_free);
  }
  return COPY(covering);
}

guint64 covering_close(Covering *covering, const List *made) {
  guint count = covering->choices->len;
  g_autofree Bits *on = bits_new(count);
  EACH (const Choice *, choice, covering->choices)
    if (list_has(made, choice))
      bits_add(on, choice_index);
  guint64 closed = 0;
  EACH_BIT (i, on, count) {
    closed += bits_count_common(covering->open[i], on, count);
    bits_remove_all(covering->open[i], on, count);
  }
  return closed / 2;
}

/* `fitting` holds the choices that may join those that are `made`. */
static bool try_add(const Covering *covering, List *made, Bits *fitting, guint index) {
  if (!bits_has(fitting, index))
    return false;
  list_add(made, covering->choices->pdata[index]);
  if (covering->ruled_out->len) {
    const Variant *complete = project_complete(covering->project, variant_get(made));
    EACH (const Variant *, ruled_out, covering->ruled_out)
      if (variant_includes(complete, ruled_out)) {
        g_ptr_array_remove_index(made, made->len - 1);
        return false;
      }
  }
  bits_keep_common(fitting, covering->allowed[index], covering->choices->len);
  return true;
}

/* Starts from an open pair, and adds all that fits and has a pair open. */
const Variant *covering_next(Covering *covering) {
  guint count = covering->choices->len;
  for (guint first = 0; first < count; first++)
    EACH_BIT (second, covering->open[first], count) {
      g_autoptr(GPtrArray) made = g_ptr_array_new();
      g_autofree Bits *fitting = bits_copy(covering->allowed[first], count);
      bits_add(fitting, first);
      if (!try_add(covering, made, fitting, first) || !try_add(covering, made, fitting, second)) {
        bits_remove(covering->open[first], second);
        bits_remove(covering->open[second], first);
        continue;
      }
      const Variant *pair = variant_get(made);
      EACH_BIT (other, covering->open[first], count)
        try_add(covering, made, fitting, other);
      for (guint other = 0; other < count; other++)
        if (bits_count(covering->open[other], count))
          try_add(covering, made, fitting, other);
      const Variant *complete = project_complete(covering->project, variant_get(made));
      return complete ? complete : project_complete(covering->project, pair);
    }
  return NULL;
}
