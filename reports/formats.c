#include "reports/formats.h"

static const struct {
  const char *name;
  Format *write;
} formats[] = {{"text", format_text},     {"json", format_json},         {"sarif", format_sarif},
               {"rdjson", format_rdjson}, {"gitlab", format_gitlab},     {"github", format_github},
               {"junit", format_junit},   {"markdown", format_markdown}, {"html", format_html}};

Format *format_find(const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
    if (strcmp(formats[i].name, name) == 0)
      return formats[i].write;
  return NULL;
}

List *format_names(void) {
  List *names = list_new();
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
    list_add(names, formats[i].name);
  return names;
}
