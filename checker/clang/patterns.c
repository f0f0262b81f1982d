#include "checker/clang/patterns.h"

#include "checker/clang/kernel_names.h"

typedef struct {
  Parse *parse;
  List *held; /* declarations of the template parameters that the name holds */
  List *seen;
  bool passed_in;
} Holding;

static void hold(Holding *holding, CXCursor reference);

static enum CXChildVisitResult hold_child(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                          CXClientData holding) {
  hold(holding, cursor);
  return CXChildVisit_Continue;
}

/* Follows aliases, constants and decltype to the parameters behind them. */
static void hold(Holding *holding, CXCursor reference) {
  clang_visitChildren(reference, hold_child, holding);
  CXCursor target = clang_getCursorReferenced(reference);
  if (!clang_isDeclaration(target.kind) || !list_add_once(holding->seen, target.data[0]))
    return;
  if (cursor_is_template_parameter(target)) {
    list_add(holding->held, cursor_name(target));
    g_autofree char *lower = g_ascii_strdown(cursor_name(target), -1);
    holding->passed_in |= target.kind == CXCursor_TemplateTypeParameter && strstr(lower, "name");
  } else if (target.kind == CXCursor_TypedefDecl || target.kind == CXCursor_TypeAliasDecl ||
             target.kind == CXCursor_VarDecl || target.kind == CXCursor_ParmDecl) {
    clang_visitChildren(target, hold_child, holding);
  } else if (reference.kind == CXCursor_TypeRef) {
    /* A class template's own name, or a member's, stands for all its arguments. */
    for (CXCursor scope = target;
         clang_isDeclaration(scope.kind) && !cursor_is_declared_at_call(target);
         scope = cursor_parent(scope)) {
      CXCursor template = cursor_is_record(scope) && !cursor_is_instantiated(scope)
                              ? cursor_template_of(scope)
                              : scope;
      EACH (const CXCursor *, parameter, cursor_template_parameters(template))
        list_add(holding->held, cursor_name(*parameter));
    }
  }
}

/* Such a parameter has one value for each choice of the others. */
static bool only_constrains(CXCursor parameter) {
  return !*cursor_name(parameter) || strstr(cursor_declaration(parameter), "enable_if");
}

static Str omitted_parameters(CXCursor function, const List *held) {
  List *omitted = list_new();
  for (CXCursor scope = function; clang_isDeclaration(scope.kind); scope = cursor_parent(scope)) {
    /* A member that is defined outside its class names the class's parameters anew. */
    bool outside = clang_equalCursors(scope, function) &&
                   !clang_equalCursors(clang_getCursorLexicalParent(scope),
                                       clang_getCursorSemanticParent(scope));
    EACH (const CXCursor *, child,
          cursor_is_template(scope) || outside ? cursor_children(scope) : NULL)
      if (cursor_is_template_parameter(*child) && !only_constrains(*child) &&
          !list_has(held, cursor_name(*child)))
        list_add_once(omitted, str_f("'%s'", cursor_name(*child)));
      else if (child->kind == CXCursor_ParmDecl &&
               !list_has(held, str_f("%s:auto", cursor_name(*child))) &&
               list_has(list_split(type_spelling(clang_getCursorType(*child)), " "), str("auto")))
        list_add_once(omitted, str_f("the type of '%s'", cursor_name(*child)));
    if (outside && cursor_is_template(cursor_parent(scope)))
      break;
  }
  return omitted->len ? list_join(omitted, " and ") : NULL;
}

static CXCursor lambda_in(CXCursor expression) {
  CXCursor target = clang_getCursorReferenced(expression);
  if (expression.kind == CXCursor_LambdaExpr)
    return expression;
  bool is_variable = expression.kind == CXCursor_DeclRefExpr && target.kind == CXCursor_VarDecl;
  bool wraps = expression.kind == CXCursor_UnexposedExpr || expression.kind == CXCursor_ParenExpr;
  const CXCursor *inner = is_variable ? list_last(cursor_children(target))
                          : wraps     ? list_last(cursor_children(expression))
                                      : NULL;
  return inner && (wraps || inner->kind != CXCursor_DeclRefExpr) ? lambda_in(*inner)
                                                                 : clang_getNullCursor();
}

/* `h.template parallel_for<K>` in `submit([&](auto &h) { ... })`. */
static bool is_on_generic_handler(const Parse *parse, CXCursor callee, CXCursor function) {
  const CXCursor *object = list_first(cursor_children(callee));
  CXCursor parameter = object ? clang_getCursorReferenced(*object) : clang_getNullCursor();
  if (language_host_pass(parse->job->language) != LANGUAGE_SYCL ||
      parameter.kind != CXCursor_ParmDecl ||
      !str_in(cursor_name(cursor_parent(parameter)), "operator()") ||
      clang_equalCursors(cursor_parent(parameter), function))
    return false;
  List *tokens = cursor_tokens(parse, callee);
  return tokens->len > 3 && is_launching_member(tokens->pdata[3]) &&
         list_has(cursor_tokens(parse, function), str("submit"));
}

/* The references that spell the name; NULL if the call is no launch. */
static List *name_references(const Parse *parse, CXCursor callee, CXCursor function) {
  List *children = cursor_children(callee), *references = list_new();
  bool is_launch = false;
  EACH (const CXCursor *, child, children)
    if (child->kind == CXCursor_OverloadedDeclRef)
      is_launch = clang_getNumOverloadedDecls(*child) &&
                  cursor_is_launcher(clang_getOverloadedDecl(*child, 0));
    else if (child->kind != CXCursor_NamespaceRef &&
             (child_index || callee.kind != CXCursor_MemberRefExpr))
      list_add(references, child);
  return is_launch || (callee.kind == CXCursor_MemberRefExpr &&
                       is_on_generic_handler(parse, callee, function))
             ? references
             : NULL;
}

static bool is_dependent(CXType type) {
  type = clang_getCanonicalType(type);
  return type.kind == CXType_Unexposed || type.kind == CXType_Dependent ||
         type.kind == CXType_Invalid || strstr(type_spelling(type), "type-parameter-");
}

/* The name's tokens, between the callee's first < and its end. */
static List *name_tokens(const Parse *parse, CXCursor callee) {
  List *tokens = cursor_tokens(parse, callee), *name = NULL;
  EACH (Str, token, tokens)
    if (name && token_index + 1 < tokens->len)
      list_add(name, token);
    else if (!name && token_index && token == str("<") &&
             str_contains_any(tokens->pdata[token_index - 1], "single_task parallel_for launch"))
      name = list_new();
  if (name && list_last(tokens) == str(">>"))
    list_add(name, str(">"));
  return name;
}

static Str tidy(const List *tokens) {
  g_autoptr(GString) text = g_string_new(NULL);
  EACH (Str, token, tokens) {
    if (str_in(token, "class struct"))
      continue;
    if (text->len && (text->str[text->len - 1] == ',' ||
                      (g_ascii_isalnum(text->str[text->len - 1]) && g_ascii_isalnum(*token))))
      g_string_append_c(text, ' ');
    g_string_append(text, token);
  }
  return str(text->str);
}

/* For a name like K<T, 2>: its template, and its tokens with each parameter made anonymous. */
static void describe_dependent(Parse *parse, const List *references, const List *tokens,
                               const List *held, Launch *launch) {
  const CXCursor *head = list_first(references);
  CXCursor template = clang_getCursorReferenced(*head);
  launch->name = tokens ? tidy(tokens) : cursor_name(template);
  Str written = list_join(tokens, " ");
  if (!tokens || template.kind != CXCursor_ClassTemplate ||
      str_contains_any(written, "decltype sizeof typename _t") || strstr(written, "> ::"))
    return;
  name_judge_template(parse, template, launch);
  List *key = list_of(str("pattern"), NULL), *parameters = list_new();
  EACH (const CXCursor *, reference, references) {
    CXCursor target = clang_getCursorReferenced(*reference);
    if (clang_isDeclaration(target.kind) && !cursor_is_template_parameter(target))
      list_add(key, key_of_declaration(parse, target, KEY_NAME));
  }
  EACH (Str, token, tokens) {
    guint position = 0;
    if (list_has(held, token))
      list_add_once(parameters, token);
    list_add(key, g_ptr_array_find(parameters, token, &position) ? str_f("$%u", position) : token);
  }
  launch->name_key = list_join(key, " ");
  launch->is_dependent = true;
}

/* Whether no two of its launches, or of its overloads, need be instantiated together. */
static bool is_constrained(const Parse *parse, CXCursor function) {
  Str text = str_f(" %s ", list_join(cursor_tokens(parse, function), " "));
  return strstr(text, " if constexpr ") || strstr(text, " requires ") ||
         strstr(text, " enable_if") ||
         cursor_parent(function).kind == CXCursor_ClassTemplatePartialSpecialization;
}

void collect_pattern(Parse *parse, CXCursor call, CXCursor function) {
  int count = clang_Cursor_getNumArguments(call);
  CXCursor lambda =
      count > 0 ? lambda_in(clang_Cursor_getArgument(call, count - 1)) : clang_getNullCursor();
  const CXCursor *callee = cursor_is_null(lambda) ? NULL : list_first(cursor_children(call));
  List *references = callee ? name_references(parse, *callee, function) : NULL;
  if (!callee || !list_length(references))
    return;
  Holding holding = {parse, list_new(), list_new(), false};
  EACH (const CXCursor *, reference, references)
    hold(&holding, *reference);
  const CXCursor *head = list_first(references), *last = list_last(references);
  CXCursor named = clang_getCursorReferenced(*head);
  /* A name that the caller passes in is judged when it is known. */
  if (holding.passed_in || cursor_is_template_parameter(named) ||
      (head->kind == CXCursor_TypeRef &&
       g_str_has_prefix(type_spelling(clang_getCanonicalType(clang_getCursorType(*head))), "type")))
    return;
  Launch launch = {.kind = LAUNCH_PATTERN,
                   .kernel_key = key_of_place(parse, lambda),
                   .at = cursor_place(parse, call),
                   .kernel_at = cursor_place(parse, lambda),
                   .is_lambda = true,
                   .function = cursor_name(function),
                   .is_constrained = is_constrained(parse, function),
                   .omitted = omitted_parameters(function, holding.held)};
  List *tokens = name_tokens(parse, *callee);
  bool is_plain = last->kind == CXCursor_TypeRef && head->kind == CXCursor_TypeRef &&
                  !list_has(tokens, str("<")) && !list_has(tokens, str("*")) &&
                  !list_has(tokens, str("const"));
  if (is_plain && !is_dependent(clang_getCursorType(*last)))
    name_describe(parse, clang_getCursorType(*last), &launch);
  else
    describe_dependent(parse, references, tokens, holding.held, &launch);
  FACTS_ADD(parse->facts->launches, launch);
}
