#include "checker/cli/arguments.h"

#include <getopt.h>

enum { FIRST_CODE = 256 };

#define HEADING(text)
#define OPTION(id, name, value, help) {name, value},
static const struct {
  const char *name, *value;
} options[] = {
#include "checker/cli/arguments.def"
};
#undef OPTION
#undef HEADING

const char *arguments_name(Option option) { return options[option].name; }

static void add_help_line(GString *out, const char *name, const char *value, const char *help) {
  g_string_append_printf(out, "  %-24s %s\n", str_f("%s %s", name, value ? value : ""), help);
}

void arguments_help(GString *out) {
  g_string_append(
      out, "Usage: hdrcheck [OPTION]... PATH... [-- COMPILER-FLAG...]\n\n"
           "Parses every header below PATH alone, with the others and under the feature macros,\n"
           "and checks the GPU kernel names in headers and sources. It never runs the code.\n");
#define HEADING(text) g_string_append(out, "\n" text ":\n");
#define OPTION(id, name, value, help) add_help_line(out, name, value, help);
#include "checker/cli/arguments.def"
  g_string_append(
      out, "\nExit status: 0 clean, 1 findings, 2 bad usage or something was not checked.\n");
}

static bool fail_on_unknown(const char *word, GError **error) {
  List *names = list_new();
  for (Option each = 0; each < OPTION_COUNT; each++)
    list_add(names, options[each].name);
  if (word[1] != '-')
    return fail(error, "unknown option '%s'; compiler flags go after --", word);
  Str name = str_n(word, strcspn(word, "="));
  if (strcmp(str_nearest(name, names), name) == 0)
    return fail(error, "%s takes no value", name);
  return fail(error, "unknown option '%s'; did you mean '%s'?", name, str_nearest(name, names));
}

static Option option_of(int code) {
  if (code == 'j')
    return OPTION_JOBS;
  if (code == 'p')
    return OPTION_DATABASE;
  return code == 'h' ? OPTION_HELP : (Option)(code - FIRST_CODE);
}

bool arguments_parse(int argc, char **argv, Arguments *arguments, GError **error) {
  *arguments = (Arguments){.paths = list_new(), .flags = list_new()};
  struct option table[OPTION_COUNT + 1] = {{0}}, *next = table;
  for (Option each = 0; each < OPTION_COUNT; each++)
    if (options[each].name[1] == '-')
      *next++ = (struct option){options[each].name + 2, options[each].value != NULL, NULL,
                                FIRST_CODE + (int)each};
  for (int code = 0, at = 1; (code = getopt_long(argc, argv, "-:j:p:h", table, NULL)) != -1;
       at = optind) {
    if (code == '?')
      return fail_on_unknown(argv[at], error);
    if (code == ':' || (code != 1 && optarg && !*optarg))
      return fail(error, "%s needs a value", argv[at]);
    List **list = code == 1 ? &arguments->paths : &arguments->values[option_of(code)];
    *list = *list ? *list : list_new();
    list_add(*list, str(optarg ? optarg : ""));
  }
  for (int i = optind; i < argc; i++)
    list_add(arguments->flags, str(argv[i]));
  return true;
}
