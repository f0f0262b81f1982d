/* Follows the calls of SYCL's device code, to find functions that the device does not have. */
#ifndef HDRCHECK_CLANG_DEVICE_CODE_H
#define HDRCHECK_CLANG_DEVICE_CODE_H

#include "checker/clang/cursor.h"

typedef struct DeviceCode DeviceCode;

DeviceCode *device_code_new(Parse *parse);
/* The class or the function of a kernel that is launched. */
void device_code_add_kernel(DeviceCode *code, CXCursor kernel);
/* Any function of the translation unit, which may turn out to be where device code starts. */
void device_code_add_function(DeviceCode *code, CXCursor function);
void device_code_collect_calls(DeviceCode *code);

#endif
