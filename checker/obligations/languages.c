#include "checker/obligations/languages.h"

#include "checker/project/build/flags.h"
#include "checker/project/roles/language.h"
#include "checker/project/roles/signs.h"
#include "checker/project/toolchain/implementation.h"
#include "checker/project/toolchain/toolchain.h"
#include "checker/source/reading.h"

struct LanguageLister {
  Evidence *evidence;
  Map *read_as_cxx; /* the files that C++ headers include */
  Map *listed;      /* obligations */
};

LanguageLister *language_lister_new(Evidence *evidence) {
  LanguageLister lister = {.evidence = evidence, .read_as_cxx = map_new(), .listed = map_new()};
  EACH (const Compilation *, each, evidence->compilations)
    if (each->unit->kind == UNIT_HEADER && each->configuration->language != LANGUAGE_C)
      EACH (const Entry *, entry, each->trace->entries)
        map_add(lister.read_as_cxx, entry->path);
  return COPY(lister);
}

static Obligation *obligation_in(Evidence *evidence, const Unit *unit, Language language) {
  return evidence_obligation(evidence, CHECK_ALONE, unit, configuration_get(language, NULL));
}

/* A language that is only offered by the header's own branches may be left out. */
static void list_language(LanguageLister *lister, const Compilation *from, Language language,
                          bool is_offered, List *due) {
  Evidence *evidence = lister->evidence;
  const Unit *unit = from->unit;
  if (alone_find(evidence, unit, language, NULL))
    return;
  Due item = {.obligation = obligation_in(evidence, unit, language),
              .from = from,
              .is_offered = is_offered};
  Str obstacle = toolchain_obstacle(evidence->project->toolchain, language, unit,
                                    subject_of(evidence, unit)->platform);
  if (obstacle && is_offered)
    obligation_close(
        item.obligation,
        WAIVED(WAIVER_ROLE,
               str_f("their branches for %s were not compiled, for want of its toolkit",
                     language_title(language))));
  else if (obstacle)
    obligation_close(item.obligation, BLOCKED(obstacle, NULL));
  else if (map_add(lister->listed, item.obligation))
    list_add(due, COPY(item));
}

static bool reads_sycl_device_test(const Compilation *host) {
  EACH (Reading *, reading, readings_of(host->trace))
    if (reading_uses(reading, str("__SYCL_DEVICE_ONLY__")))
      return true;
  EACH_FACT (Launch, launch, host->facts, launches)
    return launch != NULL;
  return false;
}

/* Where nothing asks which pass it is and nothing is launched, SYCL's two passes are one. */
static void list_device_pass(LanguageLister *lister, const Compilation *host, List *due) {
  Language device = language_device_pass(host->configuration->language);
  if (!device || (device == LANGUAGE_SYCL_DEVICE && !reads_sycl_device_test(host)))
    return;
  const Implementation *sycl =
      device == LANGUAGE_SYCL_DEVICE ? implementation_get(lister->evidence->project) : NULL;
  if (sycl && sycl->found && !sycl->has_extension_names)
    obligation_close(
        obligation_in(lister->evidence, host->unit, device),
        WAIVED(WAIVER_ROLE, str("SYCL's device pass is made only with DPC++'s headers")));
  else
    list_language(lister, host, device, false, due);
}

/* A header that builds on one with extern "C" has that one's users. */
static bool has_cxx_users(const LanguageLister *lister, const Compilation *as_c) {
  const Project *project = lister->evidence->project;
  const Unit *unit = as_c->unit;
  EACH (const Entry *, entry, as_c->trace->entries)
    if (project_checks(project, entry->path) && signs_in(entry->path) & SIGN_FOR_C)
      return true;
  return map_has(lister->read_as_cxx, unit->path) || unit->includers & 1U << LANGUAGE_CXX ||
         list_has(project->settings->with, str("std")) ||
         language_serves_cxx(project, lister->evidence->outside, unit) ||
         signs_in_any(as_c->focus) & SIGN_TESTS_CXX;
}

void languages_list(LanguageLister *lister, const Compilation *from, List *due) {
  const Project *project = lister->evidence->project;
  const Unit *unit = from->unit;
  Language language = from->configuration->language;
  if (!from->clean || !variant_is_default(from->configuration->variant))
    return;
  list_device_pass(lister, from, due);
  if (language >= LANGUAGE_CUDA && !unit->language && unit->includers & 1U << LANGUAGE_CXX)
    list_language(lister, from, LANGUAGE_CXX, false, due);
  if (unit->kind != UNIT_HEADER || unit->language || language >= LANGUAGE_SYCL_DEVICE)
    return;
  if (language == LANGUAGE_C && has_cxx_users(lister, from))
    list_language(lister, from, language_cxx_of(project, unit), false, due);
  if (flags_language(project->settings->flags))
    return;
  EACH (const void *, each, language_offers(project, unit, from->trace, from->focus)) {
    Language offered = GPOINTER_TO_INT(each);
    list_language(lister, from, offered, offered != flags_includer(unit->flags), due);
  }
}
