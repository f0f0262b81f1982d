#include "rules/common/advice.h"

#include "checker/project/roles/conventions.h"
#include "checker/project/toolchain/sdks.h"
#include "rules/common/includes.h"

Str fault_remedy(const Evidence *evidence, const Fault *fault) {
  if (!fault->remedy)
    return str("");
  Str header = compilation_header(evidence, fault->compilation, fault->compilation->units->len - 1);
  if (fault->compilation->units->len > 1)
    return str_f("with %s defined, the headers compile together; ", fault->remedy->spelling);
  if (!variant_is_default(fault->compilation->configuration->variant))
    return str_f("with %s defined too, %s compiles; if that is meant, list it under the feature's "
                 "'needs' in .hdrcheck.yaml; else ",
                 fault->remedy->spelling, header);
  return str_f("with %s defined, %s compiles; if users must define it, stop with an #error that "
               "names it and list it under the header's 'requires' in .hdrcheck.yaml; else ",
               fault->remedy->spelling, header);
}

Str library_features_advice(Str macro) {
  return str_f("'%s' works only before the first system header, so leave it to the sources or to "
               "the build's flags",
               macro);
}

Str fault_advice(const Evidence *evidence, const Fault *fault) {
  const Project *project = evidence->project;
  if (fault->macro && macro_selects_library_features(fault->macro))
    return library_features_advice(fault->macro);
  if (fault->macro)
    return str_f("give the macro '%s' a name with the project's prefix, or leave it as it was at "
                 "the end of %s",
                 fault->macro, project_spell(project, fault->at.file));
  if (fault->provider)
    return str_f("add #include %s to %s: it declares '%s'",
                 includes_spell(project, fault->at.file, fault->provider),
                 project_spell(project, fault->at.file), fault->name);
  const MacroSite *definer = fault->kind == FAULT_MISSING_NAME && fault->compilation->units->len > 1
                                 ? macros_definition(project->macros, fault->name)
                                 : NULL;
  if (definer)
    return str_f("make %s include %s: it defines '%s'", project_spell(project, fault->at.file),
                 project_spell(project, definer->text->path), fault->name);
  Str namesake = fault->kind == FAULT_MISSING_INCLUDE && fault->name && fault->at.file
                     ? path_join(path_folder(fault->at.file), path_name(fault->name))
                     : NULL;
  if (namesake != fault->at.file && project_checks(project, namesake) &&
      sdk_of(fault->name) == SDK_NONE)
    return str_f("if '%s' means the file beside this one, write #include \"%s\"; else pass its "
                 "folder (hdrcheck PATH -- -I FOLDER, or -p BUILD)",
                 fault->name, path_name(namesake));
  if (fault->outside_header_missing)
    return str_f("if '%s' is installed, pass its folder (hdrcheck PATH -- -I FOLDER, or -p BUILD); "
                 "if the header is for another platform, exclude it",
                 fault->name);
  if (fault->kind == FAULT_MISSING_INCLUDE)
    return str_f("correct the name '%s'; if the build generates that file, pass its folder "
                 "(hdrcheck PATH -- -I FOLDER, or -p BUILD)",
                 fault->name);
  if (fault->kind == FAULT_OTHER)
    EACH (Str, word, text_line_words(text_get(fault->at.file), fault->at.line))
      if (str_in(word, "linux unix"))
        return str_f("compilers define the macro '%s' unless the standard is strict: rename it, or "
                     "pass -- -std=c11 -std=c++17",
                     word);
  const Unit *first = list_first(fault->compilation->units),
             *owner = project_unit(project, fault->at.file);
  if (fault->kind == FAULT_MISSING_NAME && owner && owner != first &&
      list_has(owner->own_files, first->path))
    return str_f("%s and %s include each other, so one is read before the other is complete; break "
                 "the cycle with a forward declaration",
                 project_spell(project, first->path), project_spell(project, owner->path));
  if (fault->kind == FAULT_MISSING_NAME && fault->name && !str_in(fault->name, "void") &&
      fault->compilation->units->len == 1)
    return str_f("include the header that declares '%s', or name it under 'after' in "
                 ".hdrcheck.yaml if users must include it first",
                 fault->name);
  return NULL;
}
