#include "checker/clang/wording.h"

#include "checker/base/path.h"

/* Patterns for the text with each quotation emptied, or the very text. The first that fits is used,
   and what fits none is a plain error. corpus/wording pins them for each libclang. */
static const struct {
  const char *pattern;
  FaultKind kind;
  Detail detail;
} wordings[] = {
    /* The header's own words follow in these. */
    {"static assertion failed*", FAULT_OTHER, DETAIL_ASSERTION},
    {"*'' is unavailable*", FAULT_OTHER, DETAIL_NONE},
    {"*'' is deprecated*", FAULT_OTHER, DETAIL_NONE},

    {"reference to __host__ * '' in __*", FAULT_DEVICE_CALL, DETAIL_NONE},
    {"reference to __global__ function '' in __*", FAULT_OTHER, DETAIL_LAUNCH_ON_DEVICE},
    {"cannot use '' in __*", FAULT_DEVICE_CALL, DETAIL_NONE},
    {"reference to __device__ function '' in __host__ *", FAULT_OTHER, DETAIL_HOST_USES_DEVICE},
    {"*not viable: call to __device__ function from __host__ *", FAULT_OTHER,
     DETAIL_HOST_USES_DEVICE},
    {"*not viable: call to __host__ function from __*", FAULT_OTHER, DETAIL_HOST_CANDIDATE},
    {"GNU decimal type extension *", FAULT_OTHER, DETAIL_FOREIGN_KEYWORD},
    {"'' attributes are not enabled*", FAULT_OTHER, DETAIL_FOREIGN_KEYWORD},
    {"no matching * ''", FAULT_OTHER, DETAIL_NO_MATCH},
    {"invalid % escape in inline assembly*", FAULT_OTHER, DETAIL_NVCC_ACCEPTS},
    {"invalid input constraint '' in asm", FAULT_OTHER, DETAIL_NVCC_ACCEPTS},
    {"use '' keyword to treat '' as a dependent template name", FAULT_OTHER, DETAIL_NVCC_ACCEPTS},

    {"initialization is not supported for __shared__*", FAULT_OTHER, DETAIL_NVCC_ACCEPTS},
    {"__host__ function '' cannot overload __host__ __device__ *", FAULT_OTHER,
     DETAIL_NVCC_ACCEPTS},
    {"* a private *", FAULT_OTHER, DETAIL_NVCC_DEFERS},
    {"* a protected *", FAULT_OTHER, DETAIL_NVCC_DEFERS},
    {"cannot assign to *const*", FAULT_OTHER, DETAIL_NVCC_DEFERS},
    {"read-only variable is not assignable", FAULT_OTHER, DETAIL_NVCC_DEFERS},
    {"cannot initialize return object *", FAULT_OTHER, DETAIL_NVCC_DEFERS},
    {"no viable conversion from returned value *", FAULT_OTHER, DETAIL_NVCC_DEFERS},
    {"binding reference of type * drops *", FAULT_OTHER, DETAIL_NVCC_DEFERS},
    {"no viable overloaded '='", FAULT_OTHER, DETAIL_NVCC_DEFERS},
    {"non-const lvalue reference to * cannot bind to a temporary *", FAULT_OTHER,
     DETAIL_NVCC_DEFERS},
    {"excess elements in * initializer", FAULT_OTHER, DETAIL_NVCC_DEFERS},
    {"variable of non-literal type *", FAULT_OTHER, DETAIL_NVCC_DEFERS},
    {"* must be initialized by a constant expression", FAULT_OTHER, DETAIL_NVCC_DEFERS},
    {"* is not a constant expression", FAULT_OTHER, DETAIL_NVCC_DEFERS},
    {"'' attribute can only be applied to a * builtin", FAULT_OTHER, DETAIL_MISSING_BUILTIN},
    {"'' attribute takes no arguments", FAULT_OTHER, DETAIL_MISSING_BUILTIN},
    {"'' file not found*", FAULT_MISSING_INCLUDE, DETAIL_NONE},
    {"unknown warning option ''*", FAULT_OTHER, DETAIL_UNKNOWN_FLAG},
    {"unterminated '' at end of file", FAULT_OTHER, DETAIL_PACKING_LEFT},
    {"cannot open file ''*", FAULT_OTHER, DETAIL_UNREADABLE_FILE},
    {"'' macro redefined", FAULT_MACRO_REDEFINITION, DETAIL_NONE},
    {"redefinition of '' as different kind*", FAULT_REDEFINITION, DETAIL_OTHER_KIND},
    {"*redefinition of*", FAULT_REDEFINITION, DETAIL_NONE},
    {"*alias redefinition*", FAULT_REDEFINITION, DETAIL_NONE},
    {"typedef redefinition*", FAULT_REDEFINITION, DETAIL_NONE},
    {"*template redefinition*", FAULT_REDEFINITION, DETAIL_NONE},
    {"*redefines default*", FAULT_REDEFINITION, DETAIL_NONE},
    {"*conflicts with typedef*", FAULT_REDEFINITION, DETAIL_NONE},
    {"*conflicts with type alias*", FAULT_REDEFINITION, DETAIL_NONE},
    {"duplicate explicit instantiation*", FAULT_REDEFINITION, DETAIL_NONE},
    {"unknown type name*", FAULT_MISSING_NAME, DETAIL_NONE},
    {"unknown template name*", FAULT_MISSING_NAME, DETAIL_NONE},
    {"*undeclared*", FAULT_MISSING_NAME, DETAIL_NONE},
    {"no member named*", FAULT_MISSING_NAME, DETAIL_NONE},
    {"no type named*", FAULT_MISSING_NAME, DETAIL_NONE},
    {"no template named*", FAULT_MISSING_NAME, DETAIL_NONE},
    {"*incomplete type*", FAULT_MISSING_NAME, DETAIL_NONE},
    {"*incomplete definition*", FAULT_MISSING_NAME, DETAIL_NONE},
    {"*undefined template*", FAULT_MISSING_NAME, DETAIL_NONE},
    {"*'' is not defined*", FAULT_MISSING_NAME, DETAIL_NONE},
    {"a parameter list without types *", FAULT_OTHER, DETAIL_UNTYPED},
    {"type-id cannot have a name", FAULT_OTHER, DETAIL_UNTYPED},
    {"type name requires a specifier or qualifier", FAULT_OTHER, DETAIL_UNTYPED},

    {"must use '' tag*", FAULT_OTHER, DETAIL_MISSING_TAG},
    {"*specialization of '' after instantiation*", FAULT_OTHER, DETAIL_LATE_SPECIALIZATION},

    {"candidate template ignored: substitution failure [with *]", FAULT_OTHER,
     DETAIL_SPOILT_CANDIDATE},
    {"in instantiation of *", FAULT_OTHER, DETAIL_INSTANTIATION},
    {"previous*", FAULT_OTHER, DETAIL_PREVIOUS},
    {"*declared here*", FAULT_OTHER, DETAIL_DECLARED_HERE},
    {"'' included multiple times*", FAULT_OTHER, DETAIL_READ_TWICE},
    {"unguarded header*", FAULT_OTHER, DETAIL_READ_TWICE},
    {"expanded from macro*", FAULT_OTHER, DETAIL_MACRO_EXPANSION},
    {"in file included from*", FAULT_OTHER, DETAIL_INCLUDE_STACK},
};

#define KERNEL_TRAITS "\\bis_(nd_range_|single_task_)?kernel(_v)?<"
#define VENDOR_BUILTINS                                                                            \
  "__spirv_ __builtin_intel_ __builtin_sycl_ __nv_atomic_ __NV_ATOMIC_ __NV_THREAD_SCOPE_"

Str wording_first_quotation(const char *text) {
  const char *start = strchr(text, '\'');
  return start ? str_n(start + 1, strcspn(start + 1, "'")) : NULL;
}

static void read_quotation(Diag *diag, Str quotation) {
  if (diag->level == DIAG_NOTE || diag->detail == DETAIL_ASSERTION) {
    if (strstr(quotation, "kernel") &&
        g_regex_match_simple(KERNEL_TRAITS, quotation, G_REGEX_RAW, 0))
      diag->detail = DETAIL_KERNEL_TRAIT;
    return;
  }
  if (diag->kind == FAULT_REDEFINITION || diag->kind == FAULT_MACRO_REDEFINITION)
    return;
  if (str_starts_with_any(quotation, VENDOR_BUILTINS) ||
      (diag->kind == FAULT_MISSING_NAME && g_str_has_prefix(quotation, "__builtin_")))
    diag->detail = DETAIL_MISSING_BUILTIN;
}

void wording_read(Diag *diag) {
  g_auto(GStrv) parts = g_strsplit(diag->text, "'", -1);
  g_autoptr(GString) outline = g_string_new(NULL);
  g_autoptr(GPtrArray) quoted = g_ptr_array_new();
  Str incomplete = NULL;
  for (guint i = 0; parts[i]; i++) {
    bool is_quoted = i % 2 && parts[i + 1];
    g_string_append(outline, is_quoted ? "''" : parts[i]);
    if (is_quoted)
      list_add(quoted, str(parts[i]));
    if (is_quoted && !incomplete && g_str_has_suffix(parts[i - 1], "incomplete type "))
      incomplete = str(parts[i]);
  }
  size_t row = 0;
  while (row < G_N_ELEMENTS(wordings) && strcmp(wordings[row].pattern, diag->text) != 0 &&
         !g_pattern_match_simple(wordings[row].pattern, outline->str))
    row++;
  if (row < G_N_ELEMENTS(wordings)) {
    diag->kind = wordings[row].kind;
    diag->detail = wordings[row].detail;
  }
  EACH (Str, quotation, quoted)
    read_quotation(diag, quotation);
  if (row == G_N_ELEMENTS(wordings))
    return;
  /* Where two types are compared, the quotations are those, and not the name. */
  if ((diag->kind != FAULT_OTHER || diag->detail == DETAIL_UNKNOWN_FLAG) &&
      !strstr(outline->str, "different types"))
    diag->name = incomplete ? incomplete : list_first(quoted);
  if (quoted->len > 1 && g_pattern_match_simple("no * named '' in *", outline->str))
    diag->scope = quoted->pdata[1];
}

Str wording_shorten(Str text) {
  enum { REQUIREMENT_LIMIT = 200 };
  const char *start = strstr(text, " due to requirement '"),
             *end = start ? strstr(start, "': ") : NULL;
  return end && end - start > REQUIREMENT_LIMIT
             ? str_f("%.*s%s", (int)(start - text), text, end + 1)
             : text;
}

void wording_read_search_path(const char *log, Facts *facts) {
  const char *start = strstr(log, "search starts here:");
  if (!start)
    return;
  EACH (Str, line, list_split(start, "\n"))
    if (*line == ' ')
      FACTS_ADD(facts->search_path, (Folder){.path = path_absolute(line + 1, path_cwd())});
}
