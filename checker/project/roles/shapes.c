#include "checker/project/roles/shapes.h"

List *shape_commented_macros(const Text *text) {
  static GRegex *listed;
  if (!listed)
    listed =
        g_regex_new("(?://|/\\*)[ \t]*#[ \t]*(?:define|undef)[ \t]+(\\w+)", G_REGEX_RAW, 0, NULL);
  List *names = list_new();
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(listed, text->bytes, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL))
    list_add(names, str_take(g_match_info_fetch(match, 1)));
  return names;
}
