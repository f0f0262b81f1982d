/* A comment for a pull request. GitHub takes 65,536 characters at most. */
#include "checker/base/encode.h"
#include "reports/coverage.h"
#include "reports/describe.h"
#include "reports/formats.h"

enum { BODY_LIMIT = 50000, TEXT_LIMIT = 600, SIDES_SHOWN = 4 };

static Str clip(const char *text) {
  Str line = encode_line(text);
  return g_utf8_strlen(line, -1) > TEXT_LIMIT
             ? str_f("%s...", str_take(g_utf8_substring(line, 0, TEXT_LIMIT)))
             : line;
}

/* Entities are never markup. After @, # and :, a zero-width space stops mentions and links. */
static Str plain(const char *text) {
  g_autoptr(GString) out = g_string_new(NULL);
  Str clipped = clip(text);
  for (const char *at = clipped; *at; at++) {
    bool inside_word =
        *at == '_' && at > clipped && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
    if (strchr("\\`*_[]<>&|~$!", *at) && !inside_word)
      g_string_append_printf(out, "&#%d;", *at);
    else
      g_string_append_c(out, *at);
    if (*at == '@' || (*at == '#' && g_ascii_isdigit(at[1])) || g_str_has_prefix(at, "://"))
      g_string_append(out, "&#8203;");
  }
  return str(out->str);
}

static Str code(const char *text) {
  Str clipped = clip(text), fence = "`";
  while (strstr(clipped, fence))
    fence = str_f("%s`", fence);
  return fence[1] ? str_f("%s %s %s", fence, clipped, fence) : str_f("`%s`", clipped);
}

static Str finding_text(const Report *report, const Finding *finding) {
  g_autoptr(GString) out = g_string_new(NULL);
  g_string_printf(out, "- **%s** %s (%s): %s\n", severity_name(finding->severity),
                  code(describe_place(report, finding->at)), finding->rule,
                  plain(finding->message));
  EACH (const Site *, site, finding->related)
    if (site_index < SIDES_SHOWN)
      g_string_append_printf(out, "  - %s: %s\n", code(describe_place(report, site->at)),
                             plain(site->message));
  g_string_append_printf(out, "  - Help: %s\n", plain(finding->help));
  if (finding->fix && *finding->fix->replacement)
    g_string_append_printf(out, "  - Replace with %s\n", code(finding->fix->replacement));
  return str(out->str);
}

void format_markdown(const Report *report, GString *out) {
  List *items = list_new();
  EACH (const Remark *, remark, report->unchecked)
    list_add(items, str_f("- **not checked** %s: %s\n", code(describe_path(report, remark->file)),
                          plain(remark->reason)));
  EACH (const Finding *, finding, report_by_severity(report))
    list_add(items, finding_text(report, finding));
  size_t start = out->len;
  g_string_append_printf(out, "### hdrcheck: %s\n%s", describe_counts(report),
                         items->len ? "\n" : "");
  EACH (Str, item, items) {
    if (out->len - start + strlen(item) > BODY_LIMIT) {
      g_string_append_printf(out, "- %u more are left out; run hdrcheck to see them all.\n",
                             items->len - item_index);
      break;
    }
    g_string_append(out, item);
  }
  g_string_append_printf(out, "\nCoverage: %s.\n",
                         plain(list_join(coverage_sentences(report), "; ")));
}
