#include "checker/source/outline.h"
#include "rules/common/hygiene.h"
#include "rules/rule.h"

static bool is_own_namespace(const Evidence *evidence, Str name) {
  return !str_in(list_first(list_split(name, "::")), "std") &&
         evidence_declarers(evidence, scope_leaf(name));
}

static void check(const Evidence *evidence, List *findings) {
  List *blemishes = list_new();
  EACH (const Compilation *, each, hygiene_compilations(evidence))
    EACH_FACT (Name, name, each->facts, names) {
      if (name->kind != NAME_USING_DIRECTIVE || *name->scope ||
          !hygiene_is_subject(evidence, each, name->at.file) ||
          is_own_namespace(evidence, name->name))
        continue;
      blemish_add(blemishes, each, name->at, name->name,
                  str_f("'using namespace %s' at global scope reaches every includer", name->name),
                  str("qualify the names, or move the directive into the functions that need it"));
    }
  hygiene_report_all(evidence, findings, blemishes);
}

const Rule rule_using_namespace = {
    {"using-namespace", SEVERITY_WARNING, "A using-directive at global scope reaches the users.",
     "No includer can undo it, and each name that the namespace gains can clash with one of\n"
     "theirs.\n"
     "\n"
     "```c++\n"
     "using namespace std;   // a user's own `byte` is ambiguous since C++17\n"
     "```\n"
     "\n"
     "Qualify the names. A directive inside a namespace or a function is fine, and so is one for\n"
     "a namespace of the project's own.\n"},
    NEED_ALONE | NEED_CONTENTS,
    check};
