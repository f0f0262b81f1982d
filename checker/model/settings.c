#include "checker/model/settings.h"

static const char *const severity_names[] = {"off", "note", "warning", "error"};

const char *severity_name(Severity severity) { return severity_names[severity]; }

bool severity_parse(const char *name, Severity *severity) {
  for (Severity each = SEVERITY_OFF; each <= SEVERITY_ERROR; each++)
    if (strcmp(name, severity_names[each]) == 0) {
      *severity = each;
      return true;
    }
  return false;
}

Settings *settings_new(void) {
  Settings *settings = NEW(Settings);
  *settings = (Settings){
      .home = path_cwd(),
      .paths = list_new(),
      .excludes = list_new(),
      .internal = list_new(),
      .flags = list_new(),
      .lost_flags = list_new(),
      .flag_files = list_new(),
      .with = list_new(),
      .architectures = list_new(),
      .standards = list_new(),
      .cross_targets = list_new(),
      .compilers = list_new(),
      .merged = list_new(),
      .features = list_new(),
      .exclusive = list_new(),
      .headers = list_new(),
      .programs = list_new(),
      .renames = list_new(),
      .outputs = list_new(),
      .severities = map_new(),
      .fail_on = SEVERITY_ERROR,
      .discover = true,
      .share = true,
      .jobs = 1,
      .timeout_seconds = DEFAULT_TIMEOUT_SECONDS,
      .max_memory_mb = DEFAULT_MAX_MEMORY_MB,
  };
  return settings;
}

Feature *feature_find(const List *features, Str name) {
  EACH (Feature *, feature, features)
    if (feature->name == name)
      return feature;
  return NULL;
}

Feature *feature_ensure(List *features, Str name) {
  Feature *feature = feature_find(features, name);
  if (!feature) {
    feature = NEW(Feature);
    *feature = (Feature){.name = name, .choices = list_new(), .needs = list_new()};
    list_add(features, feature);
  }
  return feature;
}

Feature *feature_of_platform(ChoiceKind kind, const List *values, bool is_declared) {
  Feature feature = {.kind = kind,
                     .name = choice_option(kind),
                     .choices = list_new(),
                     .macros = list_new(),
                     .declared = is_declared};
  EACH (Str, value, values)
    list_add_once(feature.choices, choice_of_platform(kind, value));
  return COPY(feature);
}

bool feature_is_guessed_standard(const Feature *feature) {
  return feature && !feature->declared &&
         (feature->kind == CHOICE_STANDARD || feature->kind == CHOICE_WITHOUT);
}
