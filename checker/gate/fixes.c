#include "checker/gate/fixes.h"

#include "checker/gate/proofs.h"
#include "checker/run/pool.h"

#include <errno.h>
#include <glib-unix.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

/* Only renames that lead in a circle go on for so long. */
enum { ROUND_LIMIT = 100 };

/* What a round hands back, as a GVariant: the message of an error, or else
   - the edits: path, text, offset, length and replacement;
   - each finding: its fingerprint, its marks, whether it has edits, and why not. */
#define EDIT_TYPE "(ayayuuay)"
#define FINDING_TYPE "(sasbay)"
#define ROUND_TYPE "(aya" EDIT_TYPE "a" FINDING_TYPE ")"

static GVariant *pack_edits(const List *edits) {
  GVariantBuilder builder = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" EDIT_TYPE));
  EACH (const Edit *, edit, edits)
    g_variant_builder_add(&builder, "(^ay^ayuu^ay)", edit->path, edit->text, edit->offset,
                          edit->length, edit->replacement);
  return g_variant_builder_end(&builder);
}

static GVariant *pack_findings(const List *findings, const List *mended) {
  GVariantBuilder builder = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" FINDING_TYPE));
  EACH (const Finding *, finding, findings) {
    List *marks = list_new();
    EACH (const Mark *, mark, finding->marks)
      list_add(marks, mark->hash);
    list_add(marks, NULL);
    g_variant_builder_add(&builder, "(s^asb^ay)", finding->fingerprint, marks->pdata,
                          list_has(mended, finding), finding->no_fix ? finding->no_fix : "");
  }
  return g_variant_builder_end(&builder);
}

/* The child's part. Returns NULL if it is interrupted. */
static GVariant *play_round(const Checker *checker, const Draft *draft) {
  g_autoptr(GError) error = NULL;
  /* Another compiler would read the files on the disk. */
  Settings *settings = COPY(*checker->settings);
  settings->compilers = list_new();
  Runner *runner = runner_new(settings, checker->progress);
  EACH (Str, path, draft_paths(draft))
    runner_replace_file(runner, path, draft_text(draft, path));
  const List *findings = NULL, *mended = NULL, *edits = NULL;
  Report *report = checker->judge(settings, checker->baseline, runner, &error);
  if (report) {
    runner_set_stage(runner, "trying the edits");
    findings = report->findings;
    mended = proofs_choose(report, compiler_new(report->evidence, runner));
    edits = proofs_edits(report->evidence->project, mended);
  }
  runner_stop(runner);
  if (pool_interruption())
    return NULL;
  return g_variant_new("(^ay@a" EDIT_TYPE "@a" FINDING_TYPE ")", error ? error->message : "",
                       pack_edits(edits), pack_findings(findings, mended));
}

static G_GNUC_NORETURN void answer(const Checker *checker, const Draft *draft, int pipe_end) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  GVariant *round = play_round(checker, draft);
  FILE *out = round ? fdopen(pipe_end, "w") : NULL;
  _exit(!out || fwrite(g_variant_get_data(round), g_variant_get_size(round), 1, out) != 1 ||
        fclose(out) != 0);
}

static GBytes *read_to_end(int file) {
  GByteArray *bytes = g_byte_array_new();
  guint8 chunk[BUFSIZ];
  for (ssize_t count; (count = read(file, chunk, sizeof chunk)) > 0;)
    g_byte_array_append(bytes, chunk, count);
  return g_byte_array_free_to_bytes(bytes);
}

static GVariant *run_round(const Checker *checker, const Draft *draft, GError **error) {
  int ends[2], status = 0;
  pid_t child = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
  if (child < 0) {
    fail(error, "cannot start a process, so nothing was fixed: %s", g_strerror(errno));
    return NULL;
  }
  if (child == 0)
    answer(checker, draft, ends[1]);
  close(ends[1]);
  g_autoptr(GBytes) reply = read_to_end(ends[0]);
  close(ends[0]);
  waitpid(child, &status, 0);
  if (status || !g_bytes_get_size(reply)) {
    fail(error, "the check of the edits was cut short, so nothing was fixed");
    return NULL;
  }
  return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(ROUND_TYPE), reply, FALSE));
}

static List *unpack_edits(GVariantIter *packed) {
  List *edits = list_new();
  const char *path = NULL, *text = NULL, *replacement = NULL;
  for (Edit edit; g_variant_iter_next(packed, "(^&ay^&ayuu^&ay)", &path, &text, &edit.offset,
                                      &edit.length, &replacement);) {
    edit.path = str(path);
    edit.text = str(text);
    edit.replacement = str(replacement);
    list_add(edits, COPY(edit));
  }
  return edits;
}

/* `edited` has the marks of each finding that has had edits and was still there in the last round.
   It is fixed once none of its marks is left. Returns that list for the next round. */
static List *count_findings(Plan *plan, GVariantIter *packed, List *edited) {
  List *left = list_new();
  const char *fingerprint = NULL, *reason = NULL, **hashes = NULL;
  gboolean has_edits = FALSE;
  guint survivors = 0;
  plan->not_fixed = map_new();
  while (g_variant_iter_next(packed, "(&s^a&sb^&ay)", &fingerprint, &hashes, &has_edits, &reason)) {
    List *marks = list_new();
    for (const char **hash = hashes; *hash; hash++)
      list_add(marks, str(*hash));
    g_free((void *)hashes);
    bool was_edited = false;
    EACH (const List *, earlier, edited)
      was_edited |= list_has_any(earlier, marks);
    survivors += was_edited;
    if (has_edits || was_edited)
      list_add(left, marks);
    if (*reason)
      map_set(plan->not_fixed, str(fingerprint), str(reason));
  }
  plan->fixed += edited->len - MIN(survivors, edited->len);
  plan->partly_fixed = survivors;
  return left;
}

bool fixes_plan(const Checker *checker, Plan *plan, GError **error) {
  *plan = (Plan){.draft = draft_new()};
  List *edited = list_new(), *edits = NULL;
  for (guint count = 0; count < ROUND_LIMIT; count++) {
    g_autoptr(GVariant) round = run_round(checker, plan->draft, error);
    if (!round)
      return false;
    const char *message = NULL;
    g_autoptr(GVariantIter) packed_edits = NULL, packed_findings = NULL;
    g_variant_get(round, "(^&aya" EDIT_TYPE "a" FINDING_TYPE ")", &message, &packed_edits,
                  &packed_findings);
    if (*message)
      return fail(error, "%s", message);
    edited = count_findings(plan, packed_findings, edited);
    edits = unpack_edits(packed_edits);
    if (!edits->len)
      return true;
    draft_edit(plan->draft, edits);
  }
  return fail(error,
              "the edits to %s never end, so nothing was fixed; see if renames form a circle",
              path_relative(((const Edit *)list_first(edits))->path, path_cwd()));
}
