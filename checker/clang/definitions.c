#include "checker/clang/definitions.h"

#include "checker/clang/dialects.h"
#include "checker/clang/scopes.h"

static bool is_declared_external(CXCursor cursor) {
  return clang_Cursor_getStorageClass(cursor) == CX_SC_Extern ||
         !list_has(list_split(cursor_declaration(cursor), " "), str("inline"));
}

/* C11 6.7.4p7: an inline definition is external if any declaration says extern or lacks inline.
   GNU's older rule is the reverse. */
static bool inline_is_external_in_c(const Parse *parse, CXCursor cursor, CXCursor declaration) {
  bool says_extern = clang_Cursor_getStorageClass(cursor) == CX_SC_Extern;
  bool gnu = cursor_has_attribute(parse, cursor, "gnu_inline");
  EACH (Str, flag, parse->job->flags)
    gnu |= str_in(flag, "-fgnu89-inline -std=gnu89 -std=gnu90 -std=c89 -std=c90");
  if (gnu)
    return !says_extern && clang_equalCursors(cursor, declaration);
  return is_declared_external(declaration) ||
         is_declared_external(clang_getCanonicalCursor(cursor));
}

static bool is_specialization(CXCursor cursor) {
  return !cursor_is_null(clang_getSpecializedCursorTemplate(cursor));
}

static bool function_is_strong(const Parse *parse, CXCursor cursor, CXCursor declaration,
                               DefinitionKind *kind) {
  if (!(clang_isCursorDefinition(cursor) || cursor_has_attribute(parse, cursor, "alias ifunc")) ||
      clang_getCursorAvailability(cursor) == CXAvailability_NotAvailable)
    return false;
  if (clang_Cursor_isFunctionInlined(cursor) &&
      (parse->job->language != LANGUAGE_C || !inline_is_external_in_c(parse, cursor, declaration)))
    return false;
  *kind = is_specialization(cursor) ? DEFINES_SPECIALIZATION : DEFINES_FUNCTION;
  if (cursor_has_child(cursor, CXCursor_CUDAGlobalAttr))
    *kind = DEFINES_KERNEL;
  return true;
}

static bool is_relocatable(const Job *job) {
  bool relocatable = false;
  EACH (Str, flag, job->flags)
    relocatable = str_in(flag, "-fgpu-rdc -fno-gpu-rdc") ? str_in(flag, "-fgpu-rdc") : relocatable;
  return relocatable;
}

/* Whether this pass gives it a symbol that is linked with those of other sources. Device code is
   linked only if it is relocatable. But on the host, nvcc gives each device function a stub. */
static bool is_linked(const Parse *parse, CXCursor cursor) {
  const Job *job = parse->job;
  if (job->language == LANGUAGE_SYCL_DEVICE)
    return cursor_is_function(cursor) && dialect_is_external(cursor);
  if (job->language < LANGUAGE_CUDA)
    return true;
  bool is_kernel = cursor_has_child(cursor, CXCursor_CUDAGlobalAttr),
       is_nvcc = dialect_is_nvcc(job);
  bool is_on_device = cursor_has_child(cursor, CXCursor_CUDADeviceAttr) ||
                      cursor_has_child(cursor, CXCursor_CUDAConstantAttr) ||
                      cursor_has_child(cursor, CXCursor_CUDASharedAttr);
  if (is_relocatable(job) && (is_kernel || is_on_device))
    return true;
  if (language_is_device(job->language))
    return false;

  if (is_kernel)
    return !is_nvcc || !is_specialization(cursor) || !dialect_has_static_stubs(job);
  return !is_on_device || (cursor_is_function(cursor) &&
                           (is_nvcc || cursor_has_child(cursor, CXCursor_CUDAHostAttr)));
}

static bool is_constant(CXCursor cursor) {
  CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
  return clang_isConstQualifiedType(type) && !clang_isVolatileQualifiedType(type);
}

/* libclang neither tells nor prints this, so it comes from the tokens. */
static bool is_inline_variable(const Parse *parse, CXCursor cursor) {
  CXCursor first = clang_getCanonicalCursor(cursor);
  bool member = cursor_is_record(cursor_parent(cursor));
  /* A class defines no other kind of static member, and only inline makes a constant external
     without extern. */
  if (member ? cursor_is_record(clang_getCursorLexicalParent(cursor))
             : parse->job->language != LANGUAGE_C && is_constant(cursor) &&
                   clang_Cursor_getStorageClass(first) != CX_SC_Extern &&
                   clang_getCursorSemanticParent(first).kind != CXCursor_LinkageSpec)
    return true;
  List *head = cursor_head(parse, cursor);
  return list_has(head, str("inline")) ||
         (member && (list_has(head, str("constexpr")) ||
                     list_has(cursor_head(parse, first), str("constexpr"))));
}

static bool variable_is_strong(const Parse *parse, CXCursor cursor, DefinitionKind *kind) {
  bool member = cursor_is_record(cursor_parent(cursor));
  bool tentative = parse->job->language == LANGUAGE_C && !clang_isCursorDefinition(cursor) &&
                   clang_Cursor_getStorageClass(cursor) != CX_SC_Extern;
  bool is_common = false;
  EACH (Str, flag, parse->job->flags)
    if (tentative && str_in(flag, "-fcommon -fno-common"))
      is_common = str_in(flag, "-fcommon");
  if (tentative ? is_common : !clang_isCursorDefinition(cursor))
    return false;
  if (clang_getCursorLinkage(cursor) != CXLinkage_External || is_inline_variable(parse, cursor))
    return false;
  *kind = tentative ? DEFINES_TENTATIVELY : DEFINES_VARIABLE;
  if (member)
    *kind = DEFINES_STATIC_MEMBER;
  return true;
}

/* libclang has no cursor kind for a structured binding or a specialized variable template, but
   gives them a storage class as it does any variable. */
static bool unexposed_is_strong(const Parse *parse, CXCursor cursor, DefinitionKind *kind) {
  if (cursor.kind != CXCursor_UnexposedDecl || !clang_isCursorDefinition(cursor) ||
      clang_Cursor_hasVarDeclGlobalStorage(cursor) != 1 || is_constant(cursor))
    return false;
  List *head = cursor_head(parse, cursor);
  bool is_binding = *cursor_name(cursor) == '[';
  *kind = is_binding ? DEFINES_VARIABLE : DEFINES_SPECIALIZATION;
  /* Neither a partial specialization nor an instantiation starts so. */
  return is_binding ||
         (g_str_has_prefix(list_join(head, " "), "template < >") && !list_has(head, str("inline")));
}

void collect_definition(Parse *parse, CXCursor declaration) {
  /* In C, any declaration can make an inline definition an external one. */
  CXCursor body = clang_getCursorDefinition(declaration);
  CXCursor cursor = parse->job->language == LANGUAGE_C && cursor_is_function(body) &&
                            clang_Cursor_isFunctionInlined(body) &&
                            map_has(parse->own, cursor_file(parse, body))
                        ? body
                        : declaration;
  DefinitionKind kind = DEFINES_SPECIALIZATION;
  bool strong;
  if (cursor_is_function(cursor))
    strong = function_is_strong(parse, cursor, declaration, &kind);
  else if (cursor.kind == CXCursor_VarDecl)
    strong = variable_is_strong(parse, cursor, &kind);
  else
    strong = unexposed_is_strong(parse, cursor, &kind);
  if (!strong || clang_getCursorLinkage(cursor) != CXLinkage_External ||
      cursor_is_in_template(cursor) || !is_linked(parse, cursor) ||
      cursor_has_attribute(parse, cursor, "weak selectany common weakref"))
    return;
  Definition definition = {
      .kind = kind,
      .name = cursor_qualified_name(cursor),
      .at = cursor_place(parse, cursor),
      .start = parse_place(parse, clang_getRangeStart(clang_getCursorExtent(cursor))),
      .is_function = cursor_is_function(cursor)};
  FACTS_ADD(parse->facts->definitions, definition);
}
