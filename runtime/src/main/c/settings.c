/* Reads jvm.conf: a version line, then one `name=value` a line. JvmSettings.java writes it. */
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

static bool is_unchanged_since(const char *path, struct timespec time) {
    struct stat file;
    return stat(path, &file) == 0 && file.st_size > 0 && !is_later(file.st_ctim, time);
}

/* A stale cache would run old classes and a damaged one would crash, so this does not rest on the JVM's own checks. */
static bool is_sealed(const char *cache, const char *class_path) {
    char seal_path[PATH_MAX];
    struct stat seal;
    snprintf(seal_path, sizeof seal_path, "%s.seal", cache);
    bool sealed = stat(seal_path, &seal) == 0 && is_unchanged_since(cache, seal.st_mtim);
    char *jars = strdup(class_path), *rest = jars;
    for (char *jar; sealed && (jar = strsep(&rest, ":")) != NULL;) {
        sealed = is_unchanged_since(jar, seal.st_mtim);
    }
    free(jars);
    return sealed;
}

bool cruller_read_settings(struct cruller_settings *settings) {
    char path[PATH_MAX] = "jvm.conf";
    FILE *file = find_settings_file(path, sizeof path) ? fopen(path, "re") : NULL;
    if (file == NULL) {
        cruller_refuse("cannot read %s; run `cruller icd` to make it", path);
        return false;
    }
    *settings = (struct cruller_settings){0};
    bool known_version = false;
    char *line = NULL;
    /* A line with no end has been cut short. */
    for (size_t capacity = 0; getline(&line, &capacity, file) > 0 && strchr(line, '\n') != NULL;) {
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
        cruller_refuse("%s is damaged or from another version; run `cruller icd` to make it again", path);
        return false;
    }
    if (settings->aot_cache != NULL && !is_sealed(settings->aot_cache, settings->class_path)) {
        free(settings->aot_cache);
        settings->aot_cache = NULL;
    }
    return true;
}
