#include "checker/clang/patterns.h"

#include "checker/clang/kernel_names.h"
#include "checker/project/roles/conventions.h"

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

static bool takes_a_kernel_name(CXCursor parameter) {
  g_autoptr(GString) words = g_string_new(NULL);
  for (const char *sign = cursor_name(parameter); *sign; sign++) {
    g_string_append_c(words, g_ascii_toupper(*sign));
    if (g_ascii_islower(*sign) && !g_ascii_islower(sign[1]))
      g_string_append_c(words, '_');
  }
  return parameter.kind == CXCursor_TemplateTypeParameter &&
         convention_matches(CONVENTION_KERNEL_NAME_PARAMETER, words->str);
}

/* Follows aliases, constants and decltype to the parameters behind them. */
static void hold(Holding *holding, CXCursor reference) {
  clang_visitChildren(reference, hold_child, holding);
  CXCursor target = clang_getCursorReferenced(reference);
  if (!clang_isDeclaration(target.kind) || !list_add_once(holding->seen, target.data[0]))
    return;
  if (cursor_is_template_parameter(target)) {
    list_add(holding->held, cursor_name(target));
    holding->passed_in |= takes_a_kernel_name(target);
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

/* Whether the declaration names enable_if, itself or through aliases that are not yet `seen`. */
static bool uses_enable_if(CXCursor declaration, List *seen) {
  EACH (const CXCursor *, reference, cursor_descendants(declaration, CXCursor_TemplateRef)) {
    CXCursor target = clang_getCursorReferenced(*reference);
    if (str_in(cursor_name(target), "enable_if enable_if_t enable_if_c"))
      return true;
    if (target.kind == CXCursor_TypeAliasTemplateDecl && list_add_once(seen, target.data[0]) &&
        uses_enable_if(target, seen))
      return true;
  }
  return false;
}

/* Such a parameter has one value for each choice of the others. */
static bool only_constrains(CXCursor parameter) {
  return !*cursor_name(parameter) || uses_enable_if(parameter, list_new());
}

static Str omitted_parameters(CXCursor function, const List *held) {
  List *omitted = list_new();
  for (CXCursor scope = function; clang_isDeclaration(scope.kind); scope = cursor_parent(scope)) {
    /* A member that is defined outside its class names the class's parameters anew. */
    bool outside = clang_equalCursors(scope, function) &&
                   !clang_equalCursors(clang_getCursorLexicalParent(scope),
                                       clang_getCursorSemanticParent(scope));
    if (!cursor_is_template(scope) && !outside)
      continue;
    EACH (const CXCursor *, child, cursor_children(scope))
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
  if (expression.kind == CXCursor_LambdaExpr)
    return expression;
  CXCursor target = clang_getCursorReferenced(expression);
  bool is_variable = expression.kind == CXCursor_DeclRefExpr && target.kind == CXCursor_VarDecl;
  if (!is_variable && expression.kind != CXCursor_UnexposedExpr &&
      expression.kind != CXCursor_ParenExpr)
    return clang_getNullCursor();
  const CXCursor *inner = list_last(cursor_children(is_variable ? target : expression));
  if (!inner || (is_variable && inner->kind == CXCursor_DeclRefExpr))
    return clang_getNullCursor();
  return lambda_in(*inner);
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
             (is_launching_member(tokens->pdata[token_index - 1]) ||
              is_launching_function(tokens->pdata[token_index - 1])))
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

/* Whether the name's arguments are worked out from others, so that its tokens do not tell them. */
static bool is_computed(const List *references, const List *tokens) {
  EACH (const CXCursor *, reference, references)
    if (clang_getCursorReferenced(*reference).kind == CXCursor_TypeAliasTemplateDecl)
      return true;
  return list_has_any(tokens, list_split("decltype sizeof typename", " ")) ||
         strstr(list_join(tokens, " "), "> ::");
}

/* For a name like K<T, 2>: its template, and its tokens with each parameter made anonymous. */
static void describe_dependent(Parse *parse, const List *references, const List *tokens,
                               const List *held, Launch *launch) {
  const CXCursor *head = list_first(references);
  CXCursor template = clang_getCursorReferenced(*head);
  launch->name = tokens ? tidy(tokens) : cursor_name(template);
  if (!tokens || template.kind != CXCursor_ClassTemplate || is_computed(references, tokens))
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
         uses_enable_if(function, list_new()) ||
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
  Holding holding = {.parse = parse, .held = list_new(), .seen = list_new()};
  EACH (const CXCursor *, reference, references)
    hold(&holding, *reference);
  const CXCursor *head = list_first(references), *last = list_last(references);
  CXCursor named = clang_getCursorReferenced(*head);
  /* A name that the caller passes in is judged when it is known. */
  Str type = type_spelling(clang_getCanonicalType(clang_getCursorType(*head)));
  if (cursor_is_template_parameter(named) ||
      (head->kind == CXCursor_TypeRef &&
       (g_str_has_prefix(type, "type-parameter-") || g_str_has_prefix(type, "typename "))))
    return;
  Launch launch = {.kind = LAUNCH_PATTERN,
                   .kernel_key = key_of_place(parse, lambda),
                   .at = cursor_place(parse, call),
                   .kernel_at = cursor_place(parse, lambda),
                   .is_lambda = true,
                   .function = cursor_name(function),
                   .is_constrained = is_constrained(parse, function),
                   .omitted = omitted_parameters(function, holding.held),
                   .is_named_by_caller = holding.passed_in};
  List *tokens = name_tokens(parse, *callee);
  bool is_plain = last->kind == CXCursor_TypeRef && head->kind == CXCursor_TypeRef &&
                  !list_has(tokens, str("<")) && !list_has(tokens, str("*")) &&
                  !list_has(tokens, str("const"));
  if (holding.passed_in)
    launch.name = tidy(tokens);
  else if (is_plain && !is_dependent(clang_getCursorType(*last)))
    name_describe(parse, clang_getCursorType(*last), &launch);
  else
    describe_dependent(parse, references, tokens, holding.held, &launch);
  FACTS_ADD(parse->facts->launches, launch);
}
