#include "checker/clang/entries.h"

typedef struct {
  Parse *parse;
  GArray *open; /* the index of the entry being read at each depth */
} Inclusions;

static void add_entry(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
  Inclusions *inclusions = data;
  Parse *parse = inclusions->parse;
  Entry entry = {
      .path = parse_path(parse, file), .name = clang_text(clang_getFileName(file)), .parent = -1};
  if (!entry.path)
    return;
  if (entry.name == entry.path)
    entry.name = NULL;
  Place from = depth ? parse_place(parse, stack[0]) : (Place){0};
  if (from.file && depth <= inclusions->open->len) {
    entry.parent = g_array_index(inclusions->open, long, depth - 1);
    entry.line = from.line;
  }
  FACTS_ADD(parse->facts->entries, entry);
  g_array_set_size(inclusions->open, depth + 1);
  g_array_index(inclusions->open, long, depth) = parse->facts->entries->len - 1;
}

void collect_entries(Parse *parse) {
  g_autoptr(GArray) open = g_array_new(FALSE, TRUE, sizeof(long));
  Inclusions inclusions = {.parse = parse, .open = open};
  clang_getInclusions(parse->unit, add_entry, &inclusions);
}

/* The parts that were left out of one reading of a file. */
typedef struct {
  CXFile file;
  guint start; /* of that reading among all locations; they grow in the order of entry */
  List *lines;
} Skipped;

static int compare_starts(const void *a, const void *b) {
  return COMPARE(((const Skipped *)a)->start, ((const Skipped *)b)->start);
}

/* Lists of Skipped, by path. */
static Map *read_skipped(Parse *parse) {
  Map *by_path = map_new(), *by_start = map_new();
  CXSourceRangeList *ranges = clang_getAllSkippedRanges(parse->unit);
  for (unsigned i = 0; i < ranges->count; i++) {
    CXSourceLocation start = clang_getRangeStart(ranges->ranges[i]);
    unsigned first = 0, last = 0, offset = 0;
    Skipped skipped = {0};
    clang_getFileLocation(start, &skipped.file, &first, NULL, &offset);
    clang_getFileLocation(clang_getRangeEnd(ranges->ranges[i]), NULL, &last, NULL, NULL);
    void *key = GUINT_TO_POINTER(skipped.start = start.int_data - offset);
    if (!map_has(by_start, key)) {
      skipped.lines = map_list(by_start, key);
      list_add(map_list(by_path, parse_path(parse, skipped.file)), COPY(skipped));
    }
    list_add(map_get(by_start, key), str_f("%u %u", first, last));
  }
  clang_disposeSourceRangeList(ranges);
  return by_path;
}

/* libclang does not say to which reading of a file a range belongs, but for the first. */
void collect_skipped(Parse *parse) {
  Map *skipped = read_skipped(parse), *entries = map_new();
  EACH (Entry *, entry, parse->facts->entries)
    list_add(map_list(entries, entry->path), entry);
  EACH (Str, path, map_keys(entries)) {
    List *readings = map_get(entries, path),
         *parts = list_sort(map_list(skipped, path), compare_starts);
    const Skipped *first = list_first(parts);
    guint shift = first && parts->len < readings->len &&
                  clang_getLocationForOffset(parse->unit, first->file, 0).int_data != first->start;
    EACH (const Skipped *, part, parts)
      if (part_index + shift < readings->len)
        ((Entry *)readings->pdata[part_index + shift])->skipped = list_join(part->lines, " ");
  }
}
