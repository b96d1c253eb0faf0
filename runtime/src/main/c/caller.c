/* Finds out where the host made a call, for the findings that point there. HostFrames.java reads the results. */
#define _GNU_SOURCE
#include "cruller.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_ours(const Dl_info *module) {
    Dl_info own;
    return dladdr(&cruller_fingerprint, &own) && module->dli_fbase == own.dli_fbase;
}

static bool is_loader(const char *path) {
    return strstr(basename(path), "libOpenCL") != NULL;
}

/* Before this library's frames may come a sanitizer's, which wraps backtrace(). */
const char *cruller_calling_module(const struct cruller_caller *caller) {
    bool outside = false;
    Dl_info module;
    for (int i = 0; i < CRULLER_FRAMES && dladdr(caller->frames[i], &module); i++) {
        if (is_ours(&module)) {
            outside = true;
        } else if (outside && !is_loader(module.dli_fname)) {
            return module.dli_fname;
        }
    }
    return "";
}

void cruller_note_caller(struct cruller_caller *caller) {
    *caller = (struct cruller_caller){0};
    backtrace(caller->frames, CRULLER_FRAMES);
    cruller_note_script(caller);
}

/* Java cannot start it: its first child process would take away the host's handler for SIGCHLD. */
static void run_addr2line(char *module, char *offset, char *text, size_t size) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    char *command[] = {"addr2line", "--functions", "--demangle", "--inlines", "-e", module, offset, NULL};
    pid_t child;
    bool started = posix_spawnp(&child, command[0], &actions, NULL, command, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    size_t length = 0;
    for (ssize_t got; (got = TEMP_FAILURE_RETRY(read(ends[0], text + length, size - 1 - length))) > 0;) {
        length += got;
    }
    text[length] = '\0';
    close(ends[0]);
    if (started) {
        TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    }
}

void cruller_describe_frame(char *return_address, char *text, size_t size) {
    Dl_info module;
    struct link_map *map;
    char path[PATH_MAX], offset[32];
    text[0] = '\0';
    if (!dladdr1(return_address, &module, (void **)&map, RTLD_DL_LINKMAP) || is_ours(&module) ||
        is_loader(map->l_name) || realpath(map->l_name[0] == '\0' ? "/proc/self/exe" : map->l_name, path) == NULL) {
        return;
    }
    snprintf(offset, sizeof offset, "%#zx", (size_t)(return_address - 1 - map->l_addr));
    size_t length = snprintf(text, size, "%s\n%s\n", path, offset);
    if (length < size) {
        run_addr2line(path, offset, text + length, size - length);
    }
}
