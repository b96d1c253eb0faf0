/* A host that is linked to no OpenCL library. It opens the one that its argument names, and closes it again. */
#include "host.h"

#include <dlfcn.h>

#define LAZY(name) ((__typeof__(name) *)dlsym(library, #name))

int main(int argc, char **argv) {
    void *library = dlopen(argv[1], RTLD_LAZY | RTLD_LOCAL);
    char name[64];
    EXPECT(1, library != NULL);
    OK(LAZY(clGetPlatformIDs)(1, &platform, NULL));
    OK(LAZY(clGetPlatformInfo)(platform, CL_PLATFORM_NAME, sizeof name, name, NULL));
    context = LAZY(clCreateContextFromType)(NULL, CL_DEVICE_TYPE_CPU, NULL, NULL, &error);
    OK(error);
    OK(LAZY(clReleaseContext)(context));
    OK(dlclose(library));
    puts(name);
}
