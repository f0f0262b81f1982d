#include "checker/project/toolchain/vendors.h"

#define C_HEADERS                                                                                  \
  "stddef.h assert.h ctype.h errno.h fenv.h float.h inttypes.h limits.h locale.h math.h setjmp.h " \
  "signal.h stdarg.h stdbool.h stdint.h stdio.h stdlib.h string.h time.h wchar.h wctype.h"
#define CXX_HEADERS                                                                                \
  "algorithm any array atomic bitset cassert cctype cerrno cfloat charconv chrono cinttypes "      \
  "climits cmath complex condition_variable csignal cstdarg cstddef cstdint cstdio cstdlib "       \
  "cstring ctime cwchar deque exception filesystem forward_list fstream functional future "        \
  "initializer_list iomanip ios iosfwd iostream istream iterator limits list locale map memory "   \
  "memory_resource mutex new numeric optional ostream queue random ratio regex set shared_mutex "  \
  "sstream stack stdexcept streambuf string string_view system_error thread tuple type_traits "    \
  "typeindex typeinfo unordered_map unordered_set utility valarray variant vector"
#define CXX20_HEADERS "bit compare concepts format numbers ranges source_location span version"
#define POSIX_HEADERS "fcntl.h pthread.h unistd.h sys/types.h sys/stat.h sys/time.h"
#define STANDARD_LIMITS                                                                            \
  "CHAR_BIT CHAR_MIN CHAR_MAX SCHAR_MIN SCHAR_MAX UCHAR_MAX SHRT_MIN SHRT_MAX USHRT_MAX INT_MIN "  \
  "INT_MAX UINT_MAX LONG_MIN LONG_MAX ULONG_MAX LLONG_MAX ULLONG_MAX PATH_MAX SIZE_MAX INT8_MAX "  \
  "INT16_MAX INT32_MAX INT64_MAX UINT8_MAX UINT16_MAX UINT32_MAX UINT64_MAX INTPTR_MAX "           \
  "UINTPTR_MAX FLT_RADIX FLT_EVAL_METHOD FLT_DIG FLT_MANT_DIG FLT_MAX_EXP DBL_DIG DBL_MANT_DIG "   \
  "DBL_MAX_EXP LDBL_MANT_DIG"
#define STANDARD_HEADERS C_HEADERS " " CXX_HEADERS " " CXX20_HEADERS " " POSIX_HEADERS

const VendorSet vendor_sets[] = {
    {"std", C_HEADERS " " CXX_HEADERS " " CXX20_HEADERS, "",
     "install the C and C++ standard library headers"},
    {"cuda", "cuda.h cuda_runtime_api.h cuda_runtime.h cuda_fp16.h cuda_bf16.h",
     "CUstream CUcontext CUdevice CUdeviceptr CUevent CUresult CUmodule cudaStream_t cudaError_t "
     "cudaEvent_t",
     "put nvcc on PATH, set CUDA_PATH, or add -- -isystem CUDA/include"},
    {"hip", "hip/hip_runtime_api.h hip/hip_runtime.h hip/hip_fp16.h",
     "hipStream_t hipError_t hipEvent_t hipDevice_t hipCtx_t",
     "put hipcc on PATH, set ROCM_PATH, or add -- -isystem ROCM/include"},
    {"opencl", "CL/cl.h CL/cl_ext.h",
     "cl_context cl_mem cl_int cl_uint cl_long cl_event cl_device_id cl_command_queue",
     "install the OpenCL headers, or add -- -isystem FOLDER for the folder that holds CL/"},
    {"level-zero", "level_zero/ze_api.h level_zero/zes_api.h",
     "ze_context_handle_t ze_device_handle_t ze_command_queue_handle_t ze_event_handle_t "
     "ze_result_t",
     "install the Level Zero headers, or add -- -isystem FOLDER for the folder that holds "
     "level_zero/"},
    {NULL, NULL, NULL, NULL},
};

const VendorSet *vendor_set_find(const char *name) {
  for (const VendorSet *set = vendor_sets; set->name; set++)
    if (strcmp(set->name, name) == 0)
      return set;
  return NULL;
}

List *vendor_standard_headers(void) { return list_split(STANDARD_HEADERS, " "); }

bool vendor_is_standard_header(const char *name) { return str_in(name, STANDARD_HEADERS); }

/* A name that ends in `*` is a prefix. A header that is named like the name needs no row. A guess
   from here is always confirmed by a parse before it is given as advice. */
static const struct {
  const char *header, *names;
} providers[] = {
    {"stddef.h", "size_t ptrdiff_t NULL offsetof wchar_t max_align_t nullptr_t byte"},
    {"stdint.h", "int8_t int16_t int32_t int64_t uint* intptr_t intmax_t int_* INT8_* INT16_* "
                 "INT32_* INT64_* UINT8_* UINT16_* UINT32_* UINT64_* SIZE_MAX"},
    {"stdbool.h", "bool true false"},
    {"stdalign.h", "alignas alignof"},
    {"stdatomic.h", "atomic_* memory_order*"},
    {"stdio.h", "FILE EOF printf fprintf snprintf sprintf vsnprintf puts fputs fopen std* fpos_t"},
    {"stdlib.h", "malloc calloc realloc free abort exit abs atoi strto* getenv qsort rand EXIT_*"},
    {"string.h", "mem* str*"},
    {"stdarg.h", "va_*"},
    {"assert.h", "assert static_assert"},
    {"limits.h", "CHAR_* INT_* UINT_MAX LONG_* ULONG_MAX SHRT_* PATH_MAX"},
    {"float.h", "FLT_* DBL_*"},
    {"math.h", "sqrt* pow* sin* cos* tan* exp* log* fabs* floor* ceil* round* isnan isinf M_* NAN "
               "INFINITY"},
    {"time.h", "time_t clock_t tm timespec time clock"},
    {"errno.h", "errno EINVAL ENOMEM"},
    {"ctype.h", "isalpha isdigit isspace isalnum tolower toupper"},
    {"signal.h", "sig_atomic_t sigset_t"},
    {"setjmp.h", "jmp_buf"},
    {"inttypes.h", "PRI*"},
    {"pthread.h", "pthread_*"},
    {"sys/types.h", "ssize_t off_t pid_t mode_t uid_t gid_t dev_t ino_t u_*"},
    {"sys/time.h", "timeval timezone gettimeofday"},
    {"sys/stat.h", "stat fstat mkdir S_I*"},
    {"sys/uio.h", "iovec"},
    {"sys/select.h", "fd_set FD_*"},
    {"sys/un.h", "sockaddr_un"},
    {"sys/mman.h", "mmap munmap PROT_* MAP_*"},
    {"sys/ioctl.h", "ioctl _IO*"},
    {"unistd.h", "close read write getpid sleep usleep useconds_t sysconf STD*_FILENO"},
    {"fcntl.h", "open fcntl O_*"},
    {"dirent.h", "DIR dirent"},
    {"poll.h", "pollfd nfds_t"},
    {"semaphore.h", "sem_*"},
    {"netdb.h", "addrinfo hostent"},
    {"termios.h", "termios speed_t"},
    {"strings.h", "strcasecmp strncasecmp"},
    {"wchar.h", "wint_t mbstate_t wcs*"},
    {"arpa/inet.h", "hton? ntoh? inet_*"},
    {"sys/socket.h", "sockaddr* socklen_t sa_family_t"},
    {"netinet/in.h", "in_addr* in6_addr sockaddr_in*"},
    {"cuda_runtime.h", "cuda* dim3 float2 float3 float4 int2 int3 int4 uint3 double2"},
    {"cuda.h", "CU* cu*"},
    {"cuda_fp16.h", "__half* half half2"},
    {"hip/hip_runtime.h", "hip* threadIdx blockIdx blockDim"},
    {"CL/cl.h", "cl_* CL_*"},
    {"level_zero/ze_api.h", "ze_* ZE_*"},
    {"sycl/sycl.hpp", "sycl"},
    {"string", "basic_string wstring to_string sto* getline"},
    {"string_view", "basic_string_view"},
    {"memory", "unique_ptr shared_ptr weak_ptr make_unique make_shared allocator* addressof "
               "enable_shared_from_this"},
    {"utility", "pair make_pair move forward swap declval exchange index_sequence* as_const "
                "unreachable to_underlying in_place* cmp_* "
                "integer_sequence make_index_sequence"},
    {"type_traits", "is_* enable_if* conditional* remove_* add_* decay* true_type false_type "
                    "integral_constant bool_constant void_t underlying_type* common_type* "
                    "invoke_result* make_signed* make_unsigned*"},
    {"functional", "function hash less greater plus equal_to bind invoke reference_wrapper"},
    {"algorithm", "min max clamp sort stable_sort find* copy* fill* transform for_each count* "
                  "all_of any_of none_of lower_bound upper_bound reverse remove* equal *_element"},
    {"numeric", "accumulate iota gcd lcm reduce inner_product"},
    {"limits", "numeric_limits"},
    {"stdexcept", "runtime_error logic_error invalid_argument out_of_range length_error"},
    {"exception", "terminate exception_ptr *_exception throw_with_nested"},
    {"iostream", "cout cerr cin clog"},
    {"iomanip", "setw setfill setprecision"},
    {"ostream", "endl basic_ostream"},
    {"sstream", "stringstream ostringstream istringstream basic_*stream"},
    {"fstream", "ifstream ofstream"},
    {"iterator", "iterator_traits *_iterator_tag *inserter distance next prev advance begin end"},
    {"mutex", "lock_guard unique_lock scoped_lock recursive_mutex once_flag call_once"},
    {"tuple", "make_tuple tie tuple_*"},
    {"optional", "nullopt*"},
    {"variant", "visit monostate"},
    {"map", "multimap"},
    {"bit", "bit_cast bit_width endian popcount count?_zero byteswap"},
    {"charconv", "from_chars to_chars"},
    {"new", "launder nothrow bad_alloc align_val_t"},
    {"typeinfo", "type_info bad_cast"},
    {"system_error", "error_code"},
};

static bool matches(const char *name, const char *patterns) {
  EACH (Str, pattern, list_split(patterns, " "))
    if (g_pattern_match_simple(pattern, name))
      return true;
  return false;
}

List *vendor_providers(Str name, bool is_c, bool in_std) {
  List *headers = list_new();
  if (in_std && vendor_is_standard_header(name))
    list_add(headers, name);
  for (size_t i = 0; i < G_N_ELEMENTS(providers); i++) {
    Str header = str(providers[i].header);
    bool is_cxx_header = !strchr(header, '.');
    if ((is_cxx_header && (is_c || !in_std)) || !matches(name, providers[i].names))
      continue;
    Str wrapped = str_f("c%.*s", (int)strlen(header) - 2, header);
    bool has_wrapper = !is_c && vendor_is_standard_header(wrapped);
    if (has_wrapper || is_cxx_header || !in_std)
      list_add(headers, has_wrapper && in_std ? wrapped : header);
  }
  return headers;
}

bool vendor_is_standard_limit(Str name) { return str_in(name, STANDARD_LIMITS); }
