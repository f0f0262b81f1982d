#include "checker/schedule/pairs/orders.h"

struct Orders {
  guint count;
  size_t words;
  Bits *closures, *wanted, *unplaced; /* a row for each header */
  guint *sizes;                       /* of the closures */
  guint *includers;     /* a header itself; for a hidden file, one that brings it in */
  GPtrArray *forbidden; /* GArray of guint */
};

/* One order under construction. */
typedef struct {
  Orders *orders;
  Bits *wanted;     /* less what earlier orders of this plan place */
  Bits *open;       /* not yet brought in */
  guint *step;      /* the length of the order when a header was brought in; 0 if it is open */
  int *gain, *loss; /* wanted pairs with an open header, that this one leads or follows */
  GArray *order;
  const Bits *awaited; /* headers that must still be able to come; or NULL */
} Draft;

static Bits *row(const Orders *orders, Bits *matrix, guint header) {
  return matrix + header * orders->words;
}

static Bits *copy_matrix(const Orders *orders, const Bits *matrix) {
  return g_memdup2(matrix, (orders->count + 1) * orders->words * sizeof(Bits));
}

Orders *orders_new(guint count) {
  Orders *orders = g_new(Orders, 1);
  size_t words = bits_words(count);
  *orders = (Orders){.count = count,
                     .words = words,
                     .closures = g_new0(Bits, (count + 1) * words),
                     .wanted = g_new0(Bits, (count + 1) * words),
                     .unplaced = g_new0(Bits, (count + 1) * words),
                     .sizes = g_new0(guint, count + 1),
                     .includers = g_new0(guint, count + 1),
                     .forbidden = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
  for (guint i = 0; i < count; i++) {
    bits_add(orders_closure(orders, i), i);
    orders->includers[i] = i;
  }
  return orders;
}

void orders_free(Orders *orders) {
  g_free(orders->closures);
  g_free(orders->wanted);
  g_free(orders->unplaced);
  g_free(orders->sizes);
  g_free(orders->includers);
  g_ptr_array_unref(orders->forbidden);
  g_free(orders);
}

Bits *orders_closure(Orders *orders, guint header) { return row(orders, orders->closures, header); }

void orders_want(Orders *orders, guint header, const Bits *later) {
  bits_add_all(row(orders, orders->wanted, header), later, orders->count);
  bits_remove_all(row(orders, orders->wanted, header), orders_closure(orders, header),
                  orders->count);
  bits_add_all(row(orders, orders->unplaced, header), row(orders, orders->wanted, header),
               orders->count);
}

void orders_forbid(Orders *orders, const guint *sequence, guint length) {
  GArray *copy = g_array_new(FALSE, FALSE, sizeof(guint));
  list_add(orders->forbidden, g_array_append_vals(copy, sequence, length));
  if (length > 2)
    return;
  guint first = sequence[0], last = sequence[length - 1];
  g_autofree Bits *bring_last = bits_new(orders->count);
  for (guint i = 0; i < orders->count; i++)
    if (bits_has(orders_closure(orders, i), last))
      bits_add(bring_last, i);
  for (guint i = 0; i < orders->count; i++) {
    Bits *wanted = row(orders, orders->wanted, i);
    if (length == 1 && bits_has(bring_last, i))
      memset(wanted, 0, orders->words * sizeof(Bits));
    if (length == 1 || (bits_has(orders_closure(orders, i), first) && !bits_has(bring_last, i)))
      bits_remove_all(wanted, bring_last, orders->count);
  }
}

void orders_hide(Orders *orders, guint file, guint includer) { orders->includers[file] = includer; }

static guint64 strike(Orders *orders, Bits *wanted, const GArray *order) {
  guint count = orders->count;
  g_autofree Bits *later = bits_new(count), *brought = bits_new(count);
  for (guint i = 0; i < order->len; i++)
    bits_add_all(later, orders_closure(orders, g_array_index(order, guint, i)), count);
  guint64 struck = 0;
  for (guint i = 0; i < order->len; i++) {
    const Bits *closure = orders_closure(orders, g_array_index(order, guint, i));
    for (size_t w = 0; w < bits_words(count); w++)
      brought[w] = closure[w] & later[w];
    bits_remove_all(later, brought, count);
    EACH_BIT (header, brought, count) {
      struck += bits_count_common(row(orders, wanted, header), later, count);
      bits_remove_all(row(orders, wanted, header), later, count);
    }
  }
  return struck;
}

void orders_waive(Orders *orders, guint header, const Bits *later) {
  bits_remove_all(row(orders, orders->wanted, header), later, orders->count);
}

const Bits *orders_unplaced(Orders *orders, guint header) {
  return row(orders, orders->unplaced, header);
}

void orders_done(Orders *orders, const GArray *order) {
  strike(orders, orders->unplaced, order);
  strike(orders, orders->wanted, order);
}

static guint step_of(const Draft *draft, guint header) {
  return !draft->step[header] && draft->awaited && bits_has(draft->awaited, header)
             ? G_MAXUINT
             : draft->step[header];
}

static bool breaks_a_ban(const Draft *draft) {
  EACH (const GArray *, sequence, draft->orders->forbidden) {
    guint i = 0;
    for (guint before = 0;
         i < sequence->len && step_of(draft, g_array_index(sequence, guint, i)) > before; i++)
      before = step_of(draft, g_array_index(sequence, guint, i));
    if (i == sequence->len)
      return true;
  }
  return false;
}

/* Appends the headers, and takes them back if that breaks a ban. `fresh` is all that they bring. */
static bool try_append(Draft *draft, const GArray *headers, const GArray *fresh) {
  guint length = draft->order->len;
  for (guint i = 0; i < headers->len; i++) {
    guint header = g_array_index(headers, guint, i);
    if (draft->step[header] || draft->orders->includers[header] != header)
      continue;
    g_array_append_val(draft->order, header);
    const Bits *closure = orders_closure(draft->orders, header);
    for (guint j = 0; j < fresh->len; j++) {
      guint inner = g_array_index(fresh, guint, j);
      if (!draft->step[inner] && bits_has(closure, inner))
        draft->step[inner] = draft->order->len;
    }
  }
  if (!breaks_a_ban(draft))
    return true;
  g_array_set_size(draft->order, length);
  for (guint j = 0; j < fresh->len; j++)
    draft->step[g_array_index(fresh, guint, j)] = 0;
  return false;
}

static int compare_depth(const void *left, const void *right, void *data) {
  const guint *sizes = data, a = *(const guint *)left, b = *(const guint *)right;
  return sizes[a] != sizes[b] ? COMPARE(sizes[a], sizes[b]) : COMPARE(a, b);
}

/* The headers, with those that must not lead moved to the end. */
static GArray *with_leaders_last(const Draft *draft, const GArray *fresh, const Bits *closure) {
  GArray *early = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(GArray) late = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < fresh->len; i++) {
    guint header = g_array_index(fresh, guint, i);
    const Bits *own = orders_closure(draft->orders, header);
    bool leads = false;
    EACH (const GArray *, ban, draft->orders->forbidden) {
      guint last = g_array_index(ban, guint, ban->len - 1);
      leads |= bits_has(own, g_array_index(ban, guint, 0)) && !bits_has(own, last) &&
               bits_has(closure, last);
    }
    g_array_append_val(leads ? late : early, header);
  }
  return g_array_append_vals(early, late->data, late->len);
}

static void close_header(Draft *draft, guint header) {
  Orders *orders = draft->orders;
  bits_remove(draft->open, header);
  EACH_BIT (other, draft->open, orders->count) {
    draft->gain[other] -= bits_has(row(orders, draft->wanted, other), header);
    draft->loss[other] -= bits_has(row(orders, draft->wanted, header), other);
  }
}

/* A header's own includes go ahead of it one by one, so that those pairs are placed too. */
static bool place(Draft *draft, guint header) {
  Orders *orders = draft->orders;
  header = orders->includers[header];
  const Bits *closure = orders_closure(orders, header);
  g_autoptr(GArray) fresh = g_array_new(FALSE, FALSE, sizeof(guint));
  EACH_BIT (inner, closure, orders->count)
    if (!draft->step[inner])
      g_array_append_val(fresh, inner);
  g_array_sort_with_data(fresh, compare_depth, orders->sizes);
  if (!try_append(draft, fresh, fresh)) {
    g_autoptr(GArray) rearranged = with_leaders_last(draft, fresh, closure);
    g_autoptr(GArray) whole = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_append_val(whole, header);
    if (!try_append(draft, rearranged, fresh) && !try_append(draft, whole, fresh))
      return false;
  }
  for (guint i = 0; i < fresh->len; i++)
    if (bits_has(draft->open, g_array_index(fresh, guint, i)))
      close_header(draft, g_array_index(fresh, guint, i));
  return true;
}

static Draft draft_new(Orders *orders, Bits *wanted) {
  guint count = orders->count;
  Draft draft = {.orders = orders,
                 .wanted = wanted,
                 .open = bits_new(count),
                 .step = g_new0(guint, count + 1),
                 .gain = g_new0(int, count + 1),
                 .loss = g_new0(int, count + 1),
                 .order =
                     keep(g_array_new(FALSE, FALSE, sizeof(guint)), (GDestroyNotify)g_array_unref)};
  for (guint i = 0; i < count; i++)
    EACH_BIT (later, row(orders, wanted, i), count) {
      draft.gain[i]++;
      draft.loss[later]++;
    }
  for (guint i = 0; i < count; i++)
    if (draft.gain[i] || draft.loss[i])
      bits_add(draft.open, i);
  return draft;
}

static GArray *draft_finish(Draft *draft) {
  g_free(draft->open);
  g_free(draft->step);
  g_free(draft->gain);
  g_free(draft->loss);
  return draft->order;
}

/* The header's own pairs that are won by bringing it in now, for each pair that is lost with all
   that it includes. What costs nothing comes first. */
static double worth(const Draft *draft, guint header) {
  const Bits *closure = orders_closure(draft->orders, header);
  double loss = 0;
  for (size_t w = 0; w < draft->orders->words; w++)
    for (Bits left = closure[w] & draft->open[w]; left; left &= left - 1)
      loss += draft->loss[w * 64 + __builtin_ctzll(left)];
  return draft->gain[header] / (loss + 1e-6);
}

typedef struct {
  guint header;
  double worth;
} Choice;

/* Of those from `index` on. Only the first few are taken, so a sort would be wasted. */
static void move_best_to(GArray *choices, guint index) {
  Choice *first = &g_array_index(choices, Choice, index), *best = first;
  for (Choice *each = first; each < first + choices->len - index; each++)
    if (each->worth > best->worth || (each->worth == best->worth && each->header < best->header))
      best = each;
  Choice displaced = *first;
  *first = *best;
  *best = displaced;
}

/* Ranks the open headers and places the best, a larger share at a time in a larger project. */
static GArray *draft_greedily(Draft draft) {
  enum { RANKINGS = 200 };
  Orders *orders = draft.orders;
  g_autoptr(GArray) choices = g_array_new(FALSE, FALSE, sizeof(Choice));
  do {
    g_array_set_size(choices, 0);
    EACH_BIT (header, draft.open, orders->count) {
      Choice choice = {.header = header, .worth = worth(&draft, header)};
      g_array_append_val(choices, choice);
    }
    for (guint i = 0; i < MIN(choices->len, orders->count / RANKINGS + 1); i++) {
      move_best_to(choices, i);
      guint header = g_array_index(choices, Choice, i).header;
      if (bits_has(draft.open, header) && !place(&draft, header))
        close_header(&draft, header);
    }
  } while (choices->len);
  return draft_finish(&draft);
}

/* Bans can keep a greedy order from ever placing a header late. This one makes room for it. */
static GArray *draft_towards(Draft draft, guint last) {
  draft.awaited = orders_closure(draft.orders, draft.orders->includers[last]);
  for (guint first = 0; first < draft.orders->count; first++)
    if (!draft.step[first] && bits_has(row(draft.orders, draft.wanted, first), last))
      place(&draft, first);
  draft.awaited = NULL;
  place(&draft, last);
  return draft_greedily(draft);
}

static guint count_before(const Orders *orders, Bits *wanted, guint last) {
  guint count = 0;
  for (guint first = 0; first < orders->count; first++)
    count += bits_has(row(orders, wanted, first), last);
  return count;
}

/* The header that the most others are still to come before; `count` gets their number. */
static guint most_awaited(const Orders *orders, Bits *wanted, guint *count) {
  g_autofree guint *counts = g_new0(guint, orders->count + 1);
  guint best = 0;
  for (guint first = 0; first < orders->count; first++)
    EACH_BIT (last, row(orders, wanted, first), orders->count)
      counts[last]++;
  for (guint last = 0; last < orders->count; last++)
    best = counts[last] > counts[best] ? last : best;
  *count = counts[best];
  return best;
}

/* NULL once nothing is wanted. Pairs that not even an order of their own places are given up. */
static GArray *draft_next(Orders *orders, Bits *wanted) {
  for (;;) {
    guint awaiting = 0, last = most_awaited(orders, wanted, &awaiting);
    if (!awaiting)
      return NULL;
    g_autofree Bits *after_greedy = copy_matrix(orders, wanted), *after_aimed = NULL;
    GArray *greedy = draft_greedily(draft_new(orders, wanted));
    guint64 struck = strike(orders, after_greedy, greedy);
    if (struck >= awaiting)
      return greedy;
    GArray *aimed = draft_towards(draft_new(orders, wanted), last);
    after_aimed = copy_matrix(orders, wanted);
    guint64 struck_by_aim = strike(orders, after_aimed, aimed);
    if (count_before(orders, after_aimed, last) < awaiting)
      return struck_by_aim > struck ? aimed : greedy;
    for (guint first = 0; first < orders->count; first++)
      if (bits_has(row(orders, wanted, first), last)) {
        bits_remove(row(orders, wanted, first), last);
        bits_remove(row(orders, orders->wanted, first), last);
      }
  }
}

List *orders_plan(Orders *orders, guint most) {
  for (guint i = 0; i < orders->count; i++)
    orders->sizes[i] = bits_count(orders_closure(orders, i), orders->count);
  g_autofree Bits *wanted = copy_matrix(orders, orders->wanted);
  List *plan = list_new();
  for (GArray *order; plan->len < most && (order = draft_next(orders, wanted));) {
    strike(orders, wanted, order);
    list_add(plan, order);
  }
  return plan;
}
