/*
 * The JVM maps the file that holds the JDK's classes, but still reads each class from a descriptor, and crashes if the
 * host has closed that. No option changes this. So the one call that its reader makes is pointed at the mapping.
 */
#define _GNU_SOURCE
#include "cruller.h"

#include <string.h>
#include <sys/param.h>
#include <unistd.h>

static const char *image;
static size_t image_size;

static ssize_t read_from_mapping(int descriptor, void *target, size_t size, off_t offset) {
    (void)descriptor;
    size_t start = MIN((size_t)offset, image_size), length = MIN(size, image_size - start);
    memcpy(target, image + start, length);
    return (ssize_t)length;
}

void cruller_read_image_from(const char *mapping, size_t size) {
    image = mapping;
    image_size = size;
    cruller_redirect("libjimage.so", "pread", (void *)read_from_mapping);
    cruller_redirect("libjimage.so", "pread64", (void *)read_from_mapping);
}
