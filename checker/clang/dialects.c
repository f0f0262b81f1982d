#include "checker/clang/dialects.h"

#include "checker/base/path.h"
#include "checker/clang/scopes.h"
#include "checker/clang/wording.h"

#include <glob.h>

#define EXTERNAL_MARK "hdrcheck: SYCL_EXTERNAL"

/* Clang defines __CUDACC__ as empty, which breaks `#if __CUDACC__`, and has managed variables only
 * in HIP. Portable code takes __CUDA__ to mean that the compiler is not nvcc. */
static const char cuda_prelude[] =
    "#undef __CUDACC__\n"
    "#define __CUDACC__ 1\n"
    "#if defined(__NVCC__) && defined(__CLANG_RDC__)\n"
    "#define __CUDACC_RDC__ 1\n"
    "#endif\n"
    "#ifdef __NVCC__\n#undef __CUDA__\n#endif\n"
    "#undef __managed__\n"
    "#define __managed__ __device__\n"
    "#define __nv_is_extended_device_lambda_closure_type(...) false\n"
    "#define __nv_is_extended_host_device_lambda_closure_type(...) false\n"
    "#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false\n";

/* SPIR-V's functions need no stand-ins: a call of an unknown function has no type, so clang says
   nothing of what is done with its result. */
static const char sycl_device_prelude[] =
    "#define SYCL_EXTERNAL __attribute__((annotate(\"" EXTERNAL_MARK "\")))\n"
    "#define __HDRCHECK_TYPE(name) typedef struct __hdrcheck_##name *__ocl_##name##_t;\n"
    "#define __HDRCHECK_IMAGE(name) __HDRCHECK_TYPE(name##_ro) __HDRCHECK_TYPE(name##_wo) "
    "__HDRCHECK_TYPE(name##_rw) __HDRCHECK_TYPE(sampled_##name##_ro)\n"
    "__HDRCHECK_TYPE(event) __HDRCHECK_TYPE(sampler) __HDRCHECK_IMAGE(image1d) "
    "__HDRCHECK_IMAGE(image2d)\n"
    "__HDRCHECK_IMAGE(image3d) __HDRCHECK_IMAGE(image1d_array) __HDRCHECK_IMAGE(image2d_array)\n"
    "#define opencl_constant address_space(2)\n"
    "#define sycl_device_only overloadable, enable_if(true, \"\")\n"
    "#define __builtin_num_fields(...) 0u\n"
    "#define __builtin_num_bases(...) 0u\n"
    "#define __builtin_field_type(type, index) (index)\n"
    "#define __builtin_base_type(type, index) (index)\n";

bool dialect_is_nvcc(const Job *job) { return list_has(job->flags, str("-D__NVCC__")); }

bool dialect_has_static_stubs(const Job *job) {
  enum { FIRST_RELEASE = 13 };
  EACH (Str, flag, job->flags)
    if (g_str_has_prefix(flag, "-D__CUDACC_VER_MAJOR__="))
      return g_ascii_strtoull(strchr(flag, '=') + 1, NULL, 10) >= FIRST_RELEASE;
  return false;
}

const char *dialect_prelude(const Job *job) {
  if (job->language == LANGUAGE_SYCL_DEVICE)
    return sycl_device_prelude;
  return language_host_pass(job->language) == LANGUAGE_CUDA ? cuda_prelude : NULL;
}

bool dialect_is_external(CXCursor function) {
  if (!clang_Cursor_hasAttrs(function))
    return false;
  EACH (const CXCursor *, child, cursor_children(function))
    if (child->kind == CXCursor_AnnotateAttr && strcmp(cursor_name(*child), EXTERNAL_MARK) == 0)
      return true;
  return false;
}

static Str cuda_path(const Job *job) {
  Str cuda = NULL;
  EACH (Str, flag, job->flags)
    cuda = g_str_has_prefix(flag, "--cuda-path=") ? path_real(strchr(flag, '=') + 1) : cuda;
  return cuda;
}

static CXCursor function_at(const Parse *parse, CXDiagnostic diagnostic) {
  return cursor_outermost_function(clang_getCursorSemanticParent(
      clang_getCursor(parse->unit, clang_getDiagnosticLocation(diagnostic))));
}

static bool is_pattern(CXCursor function) {
  return cursor_is_template(function) || cursor_is_in_template(function);
}

static enum CXChildVisitResult find_instance(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                             CXClientData pattern) {
  return cursor_is_function(cursor) && cursor_is_instantiated(cursor) &&
                 clang_equalLocations(clang_getCursorLocation(cursor),
                                      clang_getCursorLocation(*(CXCursor *)pattern))
             ? CXChildVisit_Break
             : CXChildVisit_Continue;
}

/* Until a template is instantiated, nvcc does not check access, constness, the assignment of
 * objects or what it returns. */
static bool waits_for_instantiation(const Parse *parse, CXDiagnostic diagnostic, const Diag *error,
                                    const List *notes) {
  CXCursor function = function_at(parse, diagnostic);
  bool waits =
      error->detail == DETAIL_NVCC_DEFERS && !cursor_is_null(function) && is_pattern(function);
  EACH (const Diag *, note, notes)
    waits &= note->detail != DETAIL_INSTANTIATION;
  return waits && !clang_visitChildren(clang_getTranslationUnitCursor(parse->unit), find_instance,
                                       &function);
}

static bool any_file_holds(Str pattern, Str text) {
  glob_t found = {0};
  glob(pattern, GLOB_BRACE, NULL, &found);
  bool holds = false;
  for (size_t i = 0; i < found.gl_pathc && !holds; i++) {
    g_autofree char *content = NULL;
    holds = g_file_get_contents(found.gl_pathv[i], &content, NULL, NULL) && strstr(content, text);
  }
  globfree(&found);
  return holds;
}

/* Clang has its own copy of CUDA's intrinsics, and that lags. */
static bool is_unported_intrinsic(const Job *job, Str name) {
  Str call = str_f(" %s(", name), clang = path_real(HDRCHECK_CLANG), cuda = cuda_path(job);
  return cuda && clang && any_file_holds(str_f("%s/include/{crt/*,sm_*,device_*}", cuda), call) &&
         !any_file_holds(str_f("%s/../lib/clang/*/include/__clang_cuda_*", path_folder(clang)),
                         call);
}

/* nvcc has min, max and its mathematical functions on the host too. And it says nothing of a
   template that would call a device function there. */
static bool host_may_call(const Parse *parse, CXDiagnostic diagnostic, const Diag *error,
                          const List *notes) {
  Str name = wording_first_quotation(error->text);
  EACH (const Diag *, note, notes)
    if (name && *name != '_' &&
        (note->detail == DETAIL_HOST_USES_DEVICE || error->detail == DETAIL_HOST_USES_DEVICE) &&
        g_pattern_match_simple("__clang_cuda_*math*", path_name(note->at.file)))
      return true;
  return error->detail == DETAIL_HOST_USES_DEVICE &&
         (error->in_system_header || is_pattern(function_at(parse, diagnostic)));
}

static bool nvcc_accepts(const Parse *parse, CXDiagnostic diagnostic, const Diag *error,
                         const List *notes) {
  bool is_warning_elsewhere = error->option && error->kind == FAULT_OTHER;
  return error->detail == DETAIL_NVCC_ACCEPTS || is_warning_elsewhere ||
         (error->detail == DETAIL_LAUNCH_ON_DEVICE &&
          list_has(parse->job->flags, str("-fgpu-rdc"))) ||
         host_may_call(parse, diagnostic, error, notes) ||
         waits_for_instantiation(parse, diagnostic, error, notes) ||
         (error->kind == FAULT_MISSING_NAME && str_starts_with_any(error->name, "__") &&
          is_unported_intrinsic(parse->job, error->name));
}

/* A vendor's headers compile with the vendor's compiler, unless the project does something to them.
 */
static bool is_all_in_system_headers(const Diag *error, const List *notes) {
  bool is_all = error->in_system_header != 0 &&
                (error->kind == FAULT_OTHER || error->kind == FAULT_MISSING_NAME) &&
                error->detail != DETAIL_ASSERTION;
  EACH (const Diag *, note, notes)
    is_all &= note->in_system_header != 0;
  return is_all;
}

/* Clang's own headers can be out of step with a target's library, which its own compiler takes. */
static bool is_between_clang_and_target(const Job *job, const Diag *error, const List *notes) {
  return list_has(job->flags, str("-nostdlibinc")) && error->at.file &&
         error->kind == FAULT_OTHER && notes->len &&
         ((const Diag *)list_first(notes))->detail == DETAIL_PREVIOUS &&
         g_pattern_match_simple("*/clang/*/include/*", error->at.file) &&
         is_all_in_system_headers(error, notes);
}

bool dialect_excuses(const Parse *parse, CXDiagnostic diagnostic, const Diag *error,
                     const List *notes) {
  const Job *job = parse->job;
  bool is_nvcc = dialect_is_nvcc(job), is_sycl_device = job->language == LANGUAGE_SYCL_DEVICE;
  bool waits_for_traits = error->detail == DETAIL_KERNEL_TRAIT;
  EACH (const Diag *, note, notes)
    waits_for_traits |= note->detail == DETAIL_KERNEL_TRAIT;
  /* The error in that function was a missing builtin, or else it counts by itself. */
  EACH (const Diag *, note, notes)
    if (is_sycl_device && note->detail == DETAIL_SPOILT_CANDIDATE && note->in_system_header)
      return true;
  if ((waits_for_traits && language_host_pass(job->language) == LANGUAGE_SYCL) ||
      is_between_clang_and_target(job, error, notes))
    return true;
  if (error->detail == DETAIL_MISSING_BUILTIN &&
      (is_nvcc || is_sycl_device || error->in_system_header))
    return true;
  return ((is_sycl_device || (is_nvcc && error->kind == FAULT_OTHER)) &&
          is_all_in_system_headers(error, notes)) ||
         (is_nvcc && nvcc_accepts(parse, diagnostic, error, notes));
}
