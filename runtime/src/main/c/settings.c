/* Reads jvm.conf: a version line, then one `name=value` a line. IcdSettings.java writes it. */
#define _GNU_SOURCE
#include "cruller.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char VERSION_LINE[] = "cruller-jvm 1";

/* The library may have been loaded through a link, as it is when it stands in for libOpenCL.so.1. */
static bool find_settings_file(char *path, size_t size) {
    Dl_info library;
    char real[PATH_MAX];
    if (!dladdr(VERSION_LINE, &library) || realpath(library.dli_fname, real) == NULL) {
        return false;
    }
    *strrchr(real, '/') = '\0';
    return (size_t)snprintf(path, size, "%s/jvm.conf", real) < size;
}

static void take(const char *line, const char *name, char **value) {
    size_t length = strlen(name);
    if (strncmp(line, name, length) == 0 && line[length] == '=') {
        *value = strdup(line + length + 1);
    }
}

static bool is_later(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* A stale cache would run old classes, so this does not rest on the JVM's own check. */
static bool is_fresh(const char *cache, const char *class_path) {
    struct stat made, jar;
    char *jars = strdup(class_path), *rest = jars;
    bool fresh = stat(cache, &made) == 0 && made.st_size > 0;
    for (char *path; fresh && (path = strsep(&rest, ":")) != NULL;) {
        fresh = stat(path, &jar) == 0 && !is_later(jar.st_mtim, made.st_mtim);
    }
    free(jars);
    return fresh;
}

bool cruller_read_settings(struct cruller_settings *settings) {
    char path[PATH_MAX] = "jvm.conf";
    FILE *file = find_settings_file(path, sizeof path) ? fopen(path, "re") : NULL;
    if (file == NULL) {
        cruller_complain("cannot read %s; run `cruller icd` to make it", path);
        return false;
    }
    *settings = (struct cruller_settings){0};
    bool known_version = false;
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) > 0;) {
        line[strcspn(line, "\r\n")] = '\0';
        known_version |= strcmp(line, VERSION_LINE) == 0;
        take(line, "jdk", &settings->jdk);
        take(line, "class-path", &settings->class_path);
        take(line, "aot-cache", &settings->aot_cache);
        take(line, "options", &settings->options);
    }
    free(line);
    fclose(file);
    if (!known_version || settings->jdk == NULL || settings->class_path == NULL || settings->options == NULL) {
        cruller_complain("%s is damaged or from another version; run `cruller icd` to make it again", path);
        return false;
    }
    if (settings->aot_cache != NULL && !is_fresh(settings->aot_cache, settings->class_path)) {
        settings->aot_cache = NULL;
    }
    return true;
}
