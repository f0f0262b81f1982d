/* The command is POSIX shell in printable ASCII or UTF-8, on one line, whatever the file names. */
#include "checker/base/encode.h"
#include "checker/project/build/flags.h"
#include "reports/describe.h"

static Str quote(Str word) {
  if (*word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=./,:")])
    return word;
  if (strcmp(encode_line(word), word) == 0)
    return str_take(g_shell_quote(word));
  g_autoptr(GString) out = g_string_new("\"$(printf '");
  for (const char *at = word; *at; at++)
    if (g_ascii_isalnum(*at) || strchr("_./ #<>", *at))
      g_string_append_c(out, *at);
    else
      g_string_append_printf(out, "\\%03o", (guchar)*at);
  return str(g_string_append(out, "')\"")->str);
}

static Str relative(const char *path) {
  Str shown = path_relative(path, path_cwd());
  return strchr("-=@", *shown) ? str_f("./%s", shown) : shown;
}

static void add_flag(List *words, Str flag) {
  const char *path = str_starts_with_any(flag, "-I -i") ? strchr(flag, '/') : NULL;
  Str name = path ? str_n(flag, path - flag) : NULL;
  if (!name || !str_in(name, "-I -isystem -iquote -idirafter -include -imacros")) {
    list_add(words, quote(flag));
    return;
  }
  list_add(words, str_f("%s%s%s", name, name[1] == 'I' ? "" : " ", quote(relative(path))));
}

/* Quoted names are found from the working directory when the text comes from standard input. */
static Str include_line(Str operand) {
  if (g_str_has_prefix(operand, "\"/"))
    operand = str_f("\"%s", path_relative(operand + 1, path_cwd()));
  return quote(str_f("#include %s", operand));
}

/* No file holds it, so the command has those of its lines that the fault rests on. */
static void add_built_in(List *words, const Finding *finding, Text *text) {
  List *words_at_fault = list_copy(text_line_words(text_get(finding->at.file), finding->at.line));
  EACH (const Site *, site, finding->related)
    list_add_all(words_at_fault, text_line_words(text_get(site->at.file), site->at.line));
  EACH (const Directive *, directive, text->directives)
    if ((directive->kind == DIRECTIVE_INCLUDE && finding->job->language != LANGUAGE_C) ||
        (directive->kind == DIRECTIVE_DEFINE && list_has(words_at_fault, directive->name)))
      list_add(words, quote(text_line(text, directive->line)));
}

/* Plain clang rejects much of DPC++'s own device code. NULL if DPC++'s compiler is not beside its
 * headers. */
static Str icpx_for(const Job *job) {
  if (job->language != LANGUAGE_SYCL_DEVICE)
    return NULL;
  EACH (Str, folder, flags_values(job->flags, "-I -isystem"))
    if (path_is_file(path_join(folder, "sycl/sycl.hpp")) &&
        path_is_file(path_join(path_folder(folder), "bin/icpx")))
      return path_join(path_folder(folder), "bin/icpx");
  return NULL;
}

Str describe_reproduction(const Finding *finding) {
  const Job *job = finding->job;
  if (!job)
    return NULL;
  List *words = job->source || job->command ? list_new() : list_of("printf '%s\\n'", NULL);
  EACH (Str, word, job->command)
    list_add(words, quote(word_index && *word == '/' ? relative(word) : word));
  if (job->command)
    return list_join(words, " ");
  EACH (Str, operand, job->includes)
    if (g_str_has_prefix(operand, "\"" BUILT_IN_FOLDER "/"))
      add_built_in(words, finding, text_get(str_n(operand + 1, strlen(operand) - 2)));
    else
      list_add(words, include_line(operand));
  Str icpx = icpx_for(job);
  list_add(words, str_f("%s%s -fsyntax-only", job->source ? "" : "| ",
                        quote(icpx ? icpx : HDRCHECK_CLANG)));
  if (icpx)
    list_add(words, "-fsycl -fsycl-device-only");
  EACH (Str, flag, job->flags)
    if (!icpx || !(str_in(flag, "-Xclang -fsycl-is-device") ||
                   str_starts_with_any(flag, "-D__SPIR -D__INTEL_ -D__SYCL_")))
      add_flag(words, flag);
  EACH (Str, flag, variant_macro_flags(job->variant))
    list_add(words, quote(flag));
  if (finding->reproduce_flag)
    list_add(words, finding->reproduce_flag);
  list_add(words, job->source ? quote(relative(job->source)) : "-");
  return list_join(words, " ");
}
