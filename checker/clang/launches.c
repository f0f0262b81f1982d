#include "checker/clang/launches.h"

#include "checker/clang/device_code.h"
#include "checker/clang/kernel_names.h"
#include "checker/clang/patterns.h"

typedef struct {
  Place at;
  CXCursor caller;
} Call;

typedef struct {
  Parse *parse;
  CXCursor function; /* being walked */
  bool in_template;
  Map *first_calls;   /* declaration of a function to its first Call */
  List *instances;    /* pairs of a launch and the declaration of its instantiation */
  Map *walked;        /* declarations of functions */
  List *lambdas;      /* instantiated call operators that some function calls */
  DeviceCode *device; /* in SYCL's device pass; else NULL */
  bool has_generic;   /* a call was seen that waits for an instantiation */
} Walk;

static CXType bare(CXType type) {
  return clang_getUnqualifiedType(
      clang_getCanonicalType(clang_getNonReferenceType(clang_getCanonicalType(type))));
}

static bool is_sycl_own(CXCursor record) {
  return (cursor_is_of_sycl(record) && !cursor_is_lambda(record) &&
          (!cursor_is_within(record, "ext") ||
           !list_has(cursor_member_names(record), str("operator()")))) ||
         cursor_is_of_std(record);
}

typedef struct {
  CXType kernel;
  Str range; /* the kind and size of its index space, which picks the call operator */
  bool reduces;
} Arguments;

/* What follows a kernel that is compiled already is its arguments. */
static bool is_built_kernel(CXCursor record, CXCursor callee) {
  return str_in(cursor_name(record), "kernel kernel_function_s") &&
         !cursor_is_record(cursor_parent(callee));
}

static Arguments read_arguments(Parse *parse, CXCursor callee) {
  Arguments arguments = {.range = ""};
  CXType type = clang_getCursorType(callee);
  for (int i = 0; i < clang_getNumArgTypes(type); i++) {
    CXType each = bare(clang_getArgType(type, i));
    CXCursor record = clang_getTypeDeclaration(each);
    if (each.kind != CXType_Record)
      continue;
    if (!is_sycl_own(record)) {
      arguments.kernel = each;
      continue;
    }
    if (is_built_kernel(record, callee))
      break;
    if (str_in(cursor_name(record), "launch_config"))
      record = clang_getTypeDeclaration(each = bare(clang_Type_getTemplateArgumentAsType(each, 0)));
    if (!*arguments.range && str_in(cursor_name(record), "range nd_range"))
      arguments.range = key_of_type(parse, each, KEY_NAME);
    else
      arguments.reduces |= g_str_has_prefix(cursor_name(record), "reduction");
  }
  return arguments;
}

/* Invalid where the launch leaves the naming to the compiler. */
static CXType name_argument(CXCursor callee, CXType kernel) {
  CXCursor free = cursor_as_free_function(callee);
  CXType none = {CXType_Invalid, {NULL, NULL}},
         name = clang_getCanonicalType(clang_Cursor_getTemplateArgumentType(free, 0));
  CXCursor record = clang_getTypeDeclaration(name);
  if (name.kind == CXType_Invalid || clang_equalTypes(bare(name), kernel))
    return none;
  if (name.kind == CXType_Void &&
      strstr(cursor_declaration(clang_getSpecializedCursorTemplate(callee)), "= void"))
    return none;
  /* These are what DPC++, SimSYCL and AdaptiveCpp give the parameter by default. */
  bool is_default = name.kind == CXType_Record &&
                    ((cursor_is_of_sycl(record) &&
                      str_in(cursor_name(record), "auto_name undefined_kernel_name")) ||
                     str_in(cursor_qualified_name(record), "simsycl::detail::unnamed_kernel") ||
                     str_in(cursor_name(record), "__hipsycl_unnamed_kernel __acpp_unnamed_kernel"));
  return is_default ? none : name;
}

static bool is_instance(CXCursor function) {
  for (; clang_isDeclaration(function.kind); function = cursor_parent(function))
    if (cursor_is_instantiated(function))
      return true;
  return false;
}

/* Two definitions of an ordinary function cannot be linked, so their lambdas never meet. */
static bool has_unique_owner(CXCursor kernel) {
  CXCursor function = cursor_outermost_function(kernel);
  return cursor_is_null(function)
             ? cursor_is_lambda(kernel)
             : clang_getCursorLinkage(function) == CXLinkage_External &&
                   !clang_Cursor_isFunctionInlined(function) && !is_instance(function);
}

static void add_launch(Walk *walk, CXCursor call, CXCursor callee) {
  Parse *parse = walk->parse;
  Arguments arguments = read_arguments(parse, callee);
  if (arguments.kernel.kind == CXType_Invalid)
    return;
  CXCursor kernel = clang_getTypeDeclaration(arguments.kernel),
           function = cursor_outermost_function(walk->function);
  if (walk->device && !walk->in_template)
    device_code_add_kernel(walk->device, kernel);
  CXCursor definition = clang_getCursorDefinition(kernel);
  CXType name = name_argument(callee, arguments.kernel);
  Str place = key_of_place(parse, cursor_is_null(definition) ? kernel : definition);
  Launch launch = {.kind = name.kind == CXType_Invalid ? LAUNCH_UNNAMED : LAUNCH_NAMED,
                   .kernel_key = str_f("%s%s %s", key_of_type(parse, arguments.kernel, KEY_KERNEL),
                                       place, arguments.range),
                   .at = cursor_place(parse, call),
                   .kernel_at =
                       cursor_place(parse, cursor_is_null(definition) ? kernel : definition),
                   .is_lambda = cursor_is_lambda(kernel),
                   .function = cursor_name(function)};
  if (launch.kind == LAUNCH_NAMED) {
    name_describe(parse, name, &launch);
    /* Each <class K> is a type of its own, so DPC++ defines K twice even for one functor. */
    if (!launch.is_lambda && !cursor_is_null(name_declarer(name))) {
      launch.functor_key = launch.kernel_key;
      launch.kernel_key = str_f("%s declared by %s", launch.kernel_key,
                                key_of_declaration(parse, name_declarer(name), KEY_KERNEL));
    }
  } else {
    launch.name_key = has_unique_owner(kernel) ? launch.kernel_key
                                               : key_of_type(parse, arguments.kernel, KEY_NAME);
    launch.name =
        key_of_declaration(parse,
                           launch.is_lambda && !cursor_is_null(cursor_outermost_function(kernel))
                               ? cursor_outermost_function(kernel)
                               : kernel,
                           KEY_SHOWN);
    (list_has(parse->job->flags, str("-U__SYCL_UNNAMED_LAMBDA__"))
         ? name_judge
         : name_judge_unnamed)(parse, arguments.kernel, &launch);
  }
  /* DPC++ wraps the name of a kernel that has reductions. */
  if (arguments.reduces)
    launch.name_key = str_f("reduction %s", launch.name_key);
  if (!walk->in_template && is_instance(function))
    launch.instance = key_of_declaration(parse, function, KEY_SHOWN);
  launch.instance_holds_lambda = launch.instance && strstr(launch.instance, "(lambda)");
  FACTS_ADD(parse->facts->launches, launch);
  if (launch.instance)
    list_add(walk->instances, list_of(list_last(parse->facts->launches),
                                      clang_getCanonicalCursor(function).data[0], NULL));
}

static enum CXChildVisitResult note_lambda(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                           CXClientData data) {
  CXCursor callee =
      cursor.kind == CXCursor_CallExpr ? clang_getCursorReferenced(cursor) : clang_getNullCursor();
  if (callee.kind == CXCursor_CXXMethod && clang_Cursor_isAnonymous(cursor_parent(callee)) &&
      cursor_is_instantiated(callee))
    list_add(((Walk *)data)->lambdas, COPY(callee));
  return CXChildVisit_Recurse;
}

/* As in kernel_function<fill>. */
static void add_free_kernels(Walk *walk, CXCursor reference) {
  EACH (const CXCursor *, name,
        list_concat(cursor_descendants(reference, CXCursor_DeclRefExpr),
                    cursor_descendants(reference, CXCursor_OverloadedDeclRef)))
    device_code_add_kernel(walk->device, name->kind == CXCursor_DeclRefExpr
                                             ? clang_getCursorReferenced(*name)
                                             : clang_getOverloadedDecl(*name, 0));
}

static enum CXChildVisitResult visit_body(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                          CXClientData data) {
  Walk *walk = data;
  if (walk->device && cursor.kind == CXCursor_DeclRefExpr &&
      str_in(cursor_name(cursor), "kernel_function get_kernel_id get_kernel_bundle"))
    add_free_kernels(walk, cursor);
  if (cursor.kind != CXCursor_CallExpr)
    return CXChildVisit_Recurse;
  CXCursor callee = clang_getCursorReferenced(cursor);
  if (!cursor_is_function(callee)) {
    walk->has_generic |= !walk->in_template && clang_getCursorType(cursor).kind == CXType_Dependent;
    if (walk->in_template)
      collect_pattern(walk->parse, cursor, walk->function);
    return CXChildVisit_Recurse;
  }
  note_lambda(cursor, cursor, walk);
  const void *declaration = clang_getCanonicalCursor(callee).data[0];
  if (!map_has(walk->first_calls, declaration)) {
    Call call = {.at = cursor_place(walk->parse, cursor), .caller = walk->function};
    map_set(walk->first_calls, declaration, COPY(call));
  }
  if (cursor_is_launcher(callee))
    add_launch(walk, cursor, callee);
  return CXChildVisit_Recurse;
}

static bool has_c_linkage(CXCursor function) {
  if (function.kind != CXCursor_FunctionDecl)
    return false;
  if (clang_isInvalidDeclaration(function))
    return clang_getCursorSemanticParent(function).kind == CXCursor_LinkageSpec;
  return !g_str_has_prefix(clang_text(clang_Cursor_getMangling(function)), "_Z");
}

static void add_global(Parse *parse, CXCursor function) {
  if (!cursor_has_child(function, CXCursor_CUDAGlobalAttr) ||
      !cursor_has_child(function, CXCursor_CompoundStmt) ||
      clang_getCursorLinkage(function) != CXLinkage_External)
    return;
  Launch launch = {.kind = LAUNCH_GLOBAL,
                   .name_key = key_of_declaration(parse, function, KEY_NAME),
                   .kernel_key = key_of_place(parse, function),
                   .name = cursor_qualified_name(function),
                   .at = cursor_place(parse, function),
                   .function = cursor_name(function)};
  launch.kernel_at = launch.at;
  if (has_c_linkage(function))
    launch.name_key = launch.short_name = launch.function;
  else if (cursor_is_instantiated(function))
    launch.instance = key_of_declaration(parse, function, KEY_SHOWN);
  FACTS_ADD(parse->facts->launches, launch);
}

/* The launches inside SYCL itself pass on those that are already counted. */
static bool is_implementation(Parse *parse, CXCursor cursor) {
  bool is_system = clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)) &&
                   !map_has(parse->own, cursor_file(parse, cursor));
  if (parse->job->language >= LANGUAGE_CUDA)
    return is_system;
  if (cursor.kind == CXCursor_Namespace)
    return cursor_is_of_std(cursor) || str_in(cursor_name(cursor), "__gnu_cxx") ||
           (is_system && cursor_is_of_sycl(cursor));
  if (cursor_is_of_std(cursor) || cursor_is_within(cursor, "__gnu_cxx"))
    return true;
  if (!cursor_is_of_sycl(cursor))
    return is_system && cursor_is_template(cursor);
  CXCursor function = cursor_outermost_function(cursor);
  return is_system || !cursor_is_within(cursor, "ext") || cursor_is_within(cursor, "detail") ||
         (!cursor_is_null(function) && cursor_is_launcher(function));
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                     CXClientData data) {
  Walk *walk = data;
  bool is_function = cursor_is_function(cursor) || cursor.kind == CXCursor_FunctionTemplate;
  bool has_code =
      is_function || cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_FieldDecl;
  bool holds = cursor_is_scope(cursor) || cursor_is_record(cursor) || cursor_is_template(cursor) ||
               cursor.kind == CXCursor_FriendDecl;
  if ((!has_code && !holds) ||
      (cursor.kind != CXCursor_LinkageSpec && is_implementation(walk->parse, cursor)))
    return CXChildVisit_Continue;
  if (!has_code)
    return CXChildVisit_Recurse;
  if (cursor.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(cursor) &&
      cursor_parent(cursor).kind == CXCursor_TranslationUnit && str_in(cursor_name(cursor), "main"))
    walk->parse->facts->has_main = true;
  if (walk->parse->job->language >= LANGUAGE_CUDA) {
    if (cursor.kind == CXCursor_FunctionDecl)
      add_global(walk->parse, cursor);
    return CXChildVisit_Continue;
  }
  if (!map_add(walk->walked, cursor.data[0]))
    return CXChildVisit_Continue;
  if (walk->device && cursor_is_function(cursor))
    device_code_add_function(walk->device, cursor);
  walk->function = cursor;
  walk->in_template = cursor_is_template(cursor) || cursor_is_in_template(cursor);
  clang_visitChildren(cursor, visit_body, walk);
  return CXChildVisit_Continue;
}

static enum CXChildVisitResult find_lambdas(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                            CXClientData walk) {
  if (cursor_is_function(cursor) && !map_has(((Walk *)walk)->walked, cursor.data[0]))
    clang_visitChildren(cursor, note_lambda, walk);
  return CXChildVisit_Continue;
}

/* A generic lambda that is first instantiated inside decltype, as by DPC++'s submit, is not
   among the top-level functions. It is found through whoever calls it. */
static void visit_generic_lambdas(Walk *walk) {
  CXCursor top = clang_getTranslationUnitCursor(walk->parse->unit);
  if (walk->has_generic || (walk->device && walk->parse->facts->launches))
    clang_visitChildren(top, find_lambdas, walk);
  EACH (const CXCursor *, lambda, walk->lambdas)
    visit(*lambda, top, walk);
}

/* Up through outside templates, to the call that the project makes. */
static Place project_call(const Walk *walk, const Call *call) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  while (call && !map_has(walk->parse->own, call->at.file)) {
    CXCursor caller = cursor_outermost_function(call->caller);
    call = map_add(seen, call) && is_instance(caller)
               ? map_get(walk->first_calls, clang_getCanonicalCursor(caller).data[0])
               : NULL;
  }
  return call ? call->at : (Place){0};
}

void collect_launches(Parse *parse) {
  Walk walk = {.parse = parse,
               .function = clang_getNullCursor(),
               .first_calls = map_new(),
               .instances = list_new(),
               .walked = map_new(),
               .lambdas = list_new(),
               .device =
                   parse->job->language == LANGUAGE_SYCL_DEVICE ? device_code_new(parse) : NULL};
  clang_visitChildren(clang_getTranslationUnitCursor(parse->unit), visit, &walk);
  visit_generic_lambdas(&walk);
  EACH (const List *, pair, walk.instances) {
    Launch *launch = list_first(pair);
    const Call *call = map_get(walk.first_calls, list_last(pair));
    if (call)
      launch->instance_at = call->at;
    if (!map_has(parse->own, launch->at.file))
      launch->chosen_at = project_call(&walk, call);
  }
  if (walk.device)
    device_code_collect_calls(walk.device);
}
