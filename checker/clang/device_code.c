#include "checker/clang/device_code.h"

#include "checker/clang/dialects.h"
#include "checker/clang/scopes.h"

/* Of the C library, those that no device has. It does have much of <math.h> and <string.h>. */
#define HOST_FUNCTIONS                                                                             \
  "printf fprintf sprintf snprintf puts fputs putchar fopen fclose fread fwrite fflush malloc "    \
  "calloc realloc free exit getenv time clock"

struct DeviceCode {
  Parse *parse;
  Map *kernels;    /* declarations of classes, and of free function kernels */
  List *functions; /* cursors */
  Map *followed;   /* declarations of functions */
  List *pending;
  Place start;
};

DeviceCode *device_code_new(Parse *parse) {
  DeviceCode code = {.parse = parse,
                     .kernels = map_new(),
                     .functions = list_new(),
                     .followed = map_new(),
                     .pending = list_new()};
  return COPY(code);
}

void device_code_add_function(DeviceCode *code, CXCursor function) {
  list_add(code->functions, COPY(function));
}

void device_code_add_kernel(DeviceCode *code, CXCursor kernel) {
  if (!map_add(code->kernels, clang_getCanonicalCursor(kernel).data[0]))
    return;
  EACH (const CXCursor *, member, cursor_members(kernel))
    if (member->kind == CXCursor_CXXMethod)
      device_code_add_function(code, *member);
}

static bool is_missing(const DeviceCode *code, CXCursor function) {
  CXCursor pattern = clang_getSpecializedCursorTemplate(function);
  /* A template that is defined has no instantiation if an error was excused. */
  if (clang_CXXMethod_isDefaulted(function) || clang_CXXMethod_isVirtual(function) ||
      dialect_is_external(function) || g_str_has_prefix(cursor_name(function), "__") ||
      (!cursor_is_null(pattern) &&
       (dialect_is_external(pattern) || !cursor_is_null(clang_getCursorDefinition(pattern)))))
    return false;
  return map_has(code->parse->own, cursor_file(code->parse, function)) ||
         (str_in(cursor_name(function), HOST_FUNCTIONS) &&
          !clang_isDeclaration(cursor_parent(function).kind));
}

static void follow(DeviceCode *code, CXCursor call, CXCursor callee) {
  CXCursor body = clang_getCursorDefinition(callee);
  if (!cursor_is_function(callee) ||
      !map_add(code->followed, clang_getCanonicalCursor(callee).data[0]))
    return;
  Parse *parse = code->parse;
  DeviceCall missing = {.name = cursor_qualified_name(callee),
                        .at = cursor_place(parse, call),
                        .declared_at = cursor_place(parse, callee),
                        .kernel_at = code->start};
  if (!cursor_is_null(body))
    list_add(code->pending, COPY(body));
  else if (is_missing(code, callee) &&
           (map_has(parse->own, missing.at.file) || map_has(parse->own, missing.declared_at.file)))
    FACTS_ADD(parse->facts->device_calls, missing);
}

/* libclang does not show the calls that a loop over a range makes. */
static void follow_range(DeviceCode *code, CXCursor range) {
  CXType type = clang_getCanonicalType(clang_getCursorType(range));
  Map *chosen = map_new();
  EACH (const CXCursor *, member, cursor_members(clang_getTypeDeclaration(type)))
    if (member->kind == CXCursor_CXXMethod && str_in(cursor_name(*member), "begin end") &&
        (!map_has(chosen, cursor_name(*member)) ||
         !clang_CXXMethod_isConst(*member) == !clang_isConstQualifiedType(type)))
      map_set(chosen, cursor_name(*member), member);
  EACH (Str, name, map_keys(chosen))
    follow(code, range, *(const CXCursor *)map_get(chosen, name));
}

/* 0 or 1; -1 if it is no constant. */
static int constant_truth(CXCursor expression) {
  CXEvalResult result =
      clang_isExpression(expression.kind) ? clang_Cursor_Evaluate(expression) : NULL;
  int truth = result && clang_EvalResult_getKind(result) == CXEval_Int
                  ? clang_EvalResult_getAsLongLong(result) != 0
                  : -1;
  clang_EvalResult_dispose(result);
  return truth;
}

/* Only what runs: no type, no operand of sizeof or decltype, and no branch that a constant rules
 * out. */
static void walk(DeviceCode *code, CXCursor cursor) {
  if (cursor.kind == CXCursor_VarDecl && clang_Cursor_hasVarDeclGlobalStorage(cursor) != 1) {
    EACH (const CXCursor *, member,
          cursor_members(
              clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(cursor)))))
      if (member->kind == CXCursor_Destructor)
        follow(code, cursor, *member);
    bool is_const = clang_isConstQualifiedType(clang_getCursorType(cursor));
    cursor = clang_Cursor_getVarDeclInitializer(cursor);
    if (is_const && constant_truth(cursor) >= 0)
      return;
  }
  bool is_code = clang_isStatement(cursor.kind) || clang_isExpression(cursor.kind);
  if (!is_code || cursor.kind == CXCursor_LambdaExpr || cursor.kind == CXCursor_UnaryExpr ||
      cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_RequiresExpr)
    return;
  if (cursor.kind == CXCursor_CallExpr)
    follow(code, cursor, clang_getCursorReferenced(cursor));
  const List *children = cursor_children(cursor);
  if (cursor.kind == CXCursor_CXXForRangeStmt && children->len > 2)
    follow_range(code, *(const CXCursor *)children->pdata[children->len - 2]);
  bool is_cast =
      cursor.kind == CXCursor_CStyleCastExpr ||
      (cursor.kind >= CXCursor_CXXStaticCastExpr && cursor.kind <= CXCursor_CXXFunctionalCastExpr);
  int truth =
      cursor.kind == CXCursor_IfStmt ? constant_truth(*(const CXCursor *)list_first(children)) : -1;
  EACH (const CXCursor *, child, children)
    if (is_cast ? child == list_last(children) : truth < 0 || child_index == (truth ? 1 : 2))
      walk(code, *child);
}

static void walk_function(DeviceCode *code, CXCursor function) {
  bool initializes = false;
  EACH (const CXCursor *, child, cursor_children(function)) {
    if (child->kind == CXCursor_CompoundStmt || initializes)
      walk(code, *child);
    initializes = function.kind == CXCursor_Constructor &&
                  (child->kind == CXCursor_MemberRef || child->kind == CXCursor_TypeRef);
  }
}

static bool starts_device_code(const DeviceCode *code, CXCursor function) {
  if (str_in(cursor_name(function), "operator()") &&
      map_has(code->kernels, clang_getCanonicalCursor(cursor_parent(function)).data[0]))
    return true;
  return map_has(code->parse->own, cursor_file(code->parse, function)) &&
         clang_isCursorDefinition(function) && !cursor_is_in_template(function) &&
         (dialect_is_external(function) ||
          map_has(code->kernels, clang_getCanonicalCursor(function).data[0]));
}

void device_code_collect_calls(DeviceCode *code) {
  EACH (const CXCursor *, function, code->functions) {
    if (!starts_device_code(code, *function) ||
        !map_add(code->followed, clang_getCanonicalCursor(*function).data[0]))
      continue;
    code->start = cursor_place(code->parse, *function);
    CXCursor body = clang_getCursorDefinition(*function);
    code->pending = list_of(COPY(body), NULL);
    EACH (const CXCursor *, each, code->pending)
      walk_function(code, *each);
  }
}
