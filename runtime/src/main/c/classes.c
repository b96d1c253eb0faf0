/*
 * Loads Cruller's classes into a JVM. JNI is exempt from access checks, so this can turn on native access and open
 * the JDK's internals where no command line did.
 */
#define _GNU_SOURCE
#include "cruller.h"

#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OLDEST_JAVA = 25, LOCAL_REFERENCES = 256 };

static jobject host_loader;

/* These helpers do nothing while an exception is pending, so a sequence of them needs one check at its end. */
static bool failed(JNIEnv *env) {
    return (*env)->ExceptionCheck(env);
}

static jclass find(JNIEnv *env, const char *name) {
    return failed(env) ? NULL : (*env)->FindClass(env, name);
}

static jstring text(JNIEnv *env, const char *characters) {
    return failed(env) ? NULL : (*env)->NewStringUTF(env, characters);
}

static jobject construct(JNIEnv *env, const char *class_name, const char *type, ...) {
    jclass class = find(env, class_name);
    jmethodID method = failed(env) ? NULL : (*env)->GetMethodID(env, class, "<init>", type);
    va_list arguments;
    va_start(arguments, type);
    jobject result = failed(env) ? NULL : (*env)->NewObjectV(env, class, method, arguments);
    va_end(arguments);
    return result;
}

static jobject invoke(JNIEnv *env, jobject receiver, const char *name, const char *type, ...) {
    jmethodID method = failed(env) ? NULL : (*env)->GetMethodID(env, (*env)->GetObjectClass(env, receiver), name, type);
    va_list arguments;
    va_start(arguments, type);
    jobject result = failed(env) ? NULL : (*env)->CallObjectMethodV(env, receiver, method, arguments);
    va_end(arguments);
    return failed(env) ? NULL : result;
}

static jobject invoke_static(JNIEnv *env, jclass class, const char *name, const char *type, ...) {
    jmethodID method = failed(env) ? NULL : (*env)->GetStaticMethodID(env, class, name, type);
    jobject result = NULL;
    va_list arguments;
    va_start(arguments, type);
    if (method != NULL && type[strlen(type) - 1] == 'V') {
        (*env)->CallStaticVoidMethodV(env, class, method, arguments);
    } else if (method != NULL) {
        result = (*env)->CallStaticObjectMethodV(env, class, method, arguments);
    }
    va_end(arguments);
    return failed(env) ? NULL : result;
}

static bool is_recent_enough(JNIEnv *env) {
    jstring version = invoke_static(env, find(env, "java/lang/System"), "getProperty",
                                    "(Ljava/lang/String;)Ljava/lang/String;", text(env, "java.specification.version"));
    if (failed(env) || version == NULL) {
        return false;
    }
    const char *digits = (*env)->GetStringUTFChars(env, version, NULL);
    bool recent = atoi(digits) >= OLDEST_JAVA;
    if (!recent) {
        cruller_refuse("this process runs Java %s, and Cruller needs Java %d or later", digits, OLDEST_JAVA);
    }
    (*env)->ReleaseStringUTFChars(env, version, digits);
    return recent;
}

/* Hides the host's own libraries from Cruller, and Cruller's from the host. */
static jobject private_loader(JNIEnv *env, const char *class_path) {
    jsize count = 1;
    for (const char *c = class_path; *c != '\0'; c++) {
        count += *c == ':';
    }
    jclass url_class = find(env, "java/net/URL");
    jobjectArray urls = failed(env) ? NULL : (*env)->NewObjectArray(env, count, url_class, NULL);
    char *paths = strdup(class_path), *rest = paths;
    for (jsize i = 0; i < count && !failed(env); i++) {
        jobject file = construct(env, "java/io/File", "(Ljava/lang/String;)V", text(env, strsep(&rest, ":")));
        jobject url = invoke(env, invoke(env, file, "toURI", "()Ljava/net/URI;"), "toURL", "()Ljava/net/URL;");
        if (!failed(env)) {
            (*env)->SetObjectArrayElement(env, urls, i, url);
        }
    }
    free(paths);
    jobject parent =
        invoke_static(env, find(env, "java/lang/ClassLoader"), "getPlatformClassLoader", "()Ljava/lang/ClassLoader;");
    return construct(env, "java/net/URLClassLoader", "([Ljava/net/URL;Ljava/lang/ClassLoader;)V", urls, parent);
}

void cruller_note_host_loader(JNIEnv *env) {
    if (host_loader == NULL && !failed(env) && (*env)->PushLocalFrame(env, LOCAL_REFERENCES) == JNI_OK) {
        jobject thread = invoke_static(env, find(env, "java/lang/Thread"), "currentThread", "()Ljava/lang/Thread;");
        jobject loader = invoke(env, thread, "getContextClassLoader", "()Ljava/lang/ClassLoader;");
        (*env)->ExceptionClear(env);
        host_loader = (*env)->NewGlobalRef(env, loader);
        (*env)->PopLocalFrame(env, NULL);
    }
}

static jclass entry_class_of(JNIEnv *env, jobject loader) {
    return invoke(env, loader, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;",
                  text(env, "dev.cruller.abi.NativeEntry"));
}

/* A host that has Cruller's classes gets those, so that its Java code sees the same platform as its OpenCL calls. */
static jclass entry_class_to_join(JNIEnv *env, const char *class_path) {
    jclass own = host_loader == NULL ? NULL : entry_class_of(env, host_loader);
    (*env)->ExceptionClear(env);
    return own != NULL ? own : entry_class_of(env, private_loader(env, class_path));
}

/* This is internal to the JDK. Where it fails, the JDK prints a warning and goes on. */
static void enable_native_access(JNIEnv *env, jclass entry) {
    if (!failed(env)) {
        invoke_static(env, find(env, "java/lang/Module"), "implAddEnableNativeAccessToAllUnnamed", "()V");
        invoke(env, invoke(env, entry, "getModule", "()Ljava/lang/Module;"), "implAddEnableNativeAccess",
               "()Ljava/lang/Module;");
        (*env)->ExceptionClear(env);
    }
}

/* This is internal to the JDK. Where it fails, kernels call the JDK's public methods, and take longer to warm up. */
static void open_internals(JNIEnv *env, jclass entry) {
    if (!failed(env)) {
        jobject base = invoke(env, find(env, "java/lang/Object"), "getModule", "()Ljava/lang/Module;");
        jobject loader = invoke(env, entry, "getClassLoader", "()Ljava/lang/ClassLoader;");
        jobject backend = invoke(env, loader, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;",
                                 text(env, "dev.cruller.backend.CpuProgram"));
        invoke_static(env, find(env, "jdk/internal/module/Modules"), "addExports",
                      "(Ljava/lang/Module;Ljava/lang/String;Ljava/lang/Module;)V", base, text(env, "jdk.internal.module"),
                      invoke(env, backend, "getModule", "()Ljava/lang/Module;"));
        (*env)->ExceptionClear(env);
    }
}

static jfieldID field(JNIEnv *env, jobject owner, const char *name, const char *type) {
    return failed(env) ? NULL : (*env)->GetFieldID(env, (*env)->GetObjectClass(env, owner), name, type);
}

static jobject get(JNIEnv *env, jobject owner, const char *name, const char *type) {
    jfieldID id = field(env, owner, name, type);
    return id == NULL ? NULL : (*env)->GetObjectField(env, owner, id);
}

/* NULL for a folder. */
static jobject map_file(JNIEnv *env, const char *path) {
    struct stat file;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return NULL;
    }
    void *bytes =
        fstat(descriptor, &file) == 0 ? mmap(NULL, file.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0) : MAP_FAILED;
    close(descriptor);
    return bytes == MAP_FAILED ? NULL : (*env)->NewDirectByteBuffer(env, bytes, file.st_size);
}

/* All who open a jar share one reader of it, for as long as one of them keeps it open. */
static void read_jar_from_memory(JNIEnv *env, const char *path) {
    jobject bytes = map_file(env, path);
    if (bytes == NULL) {
        return;
    }
    jstring name = text(env, path);
    jobject jar = construct(env, "java/util/jar/JarFile", "(Ljava/lang/String;)V", name);
    jobject resource = get(env, jar, "res", "Ljava/util/zip/ZipFile$CleanableResource;");
    jobject reader = get(env, resource, "zsrc", "Ljava/util/zip/ZipFile$Source;");
    jfieldID file = field(env, reader, "zfile", "Ljava/io/RandomAccessFile;");
    if (file == NULL) {
        return;
    }
    jobject mapped = construct(env, "dev/cruller/abi/host/MappedFile",
                               "(Ljava/io/RandomAccessFile;Ljava/lang/String;Ljava/nio/ByteBuffer;)V",
                               (*env)->GetObjectField(env, reader, file), name, bytes);
    if (mapped != NULL) {
        (*env)->SetObjectField(env, reader, file, mapped);
        (*env)->NewGlobalRef(env, jar);
    }
}

/*
 * A host may close every descriptor that it does not know, and open files of its own under the same numbers. So classes
 * are read from memory. This is internal to the JDK. Where it fails, the descriptors stay in use.
 */
static void do_without_descriptors(JNIEnv *env, const struct cruller_settings *settings) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/lib/modules", settings->jdk);
    jobject image = invoke_static(env, find(env, "jdk/internal/jimage/NativeImageBuffer"), "getNativeMap",
                                  "(Ljava/lang/String;)Ljava/nio/ByteBuffer;", text(env, path));
    (*env)->ExceptionClear(env);
    if (image != NULL) {
        cruller_read_image_from((*env)->GetDirectBufferAddress(env, image), (*env)->GetDirectBufferCapacity(env, image));
    }
    char *jars = strdup(settings->class_path), *rest = jars;
    for (char *jar; (jar = strsep(&rest, ":")) != NULL && (*env)->PushLocalFrame(env, LOCAL_REFERENCES) == JNI_OK;) {
        read_jar_from_memory(env, jar);
        (*env)->ExceptionClear(env);
        (*env)->PopLocalFrame(env, NULL);
    }
    free(jars);
}

static void report_exception(JNIEnv *env) {
    jthrowable exception = (*env)->ExceptionOccurred(env);
    (*env)->ExceptionClear(env);
    jstring description = invoke(env, exception, "toString", "()Ljava/lang/String;");
    const char *reason = failed(env) ? "no reason given" : (*env)->GetStringUTFChars(env, description, NULL);
    (*env)->ExceptionClear(env);
    cruller_refuse("cannot start (%s); run `cruller icd` if Cruller has been moved or rebuilt", reason);
}

jclass cruller_load_entry_class(JNIEnv *env, const struct cruller_settings *settings, bool joined) {
    if ((*env)->PushLocalFrame(env, LOCAL_REFERENCES) != JNI_OK) {
        return NULL;
    }
    jclass entry = NULL;
    if (is_recent_enough(env)) {
        if (!joined) {
            do_without_descriptors(env, settings);
        }
        entry = joined ? entry_class_to_join(env, settings->class_path) : find(env, "dev/cruller/abi/NativeEntry");
        enable_native_access(env, entry);
        if (joined) {
            open_internals(env, entry);
        }
        jlong table = (jlong)cruller_entry_points;
        jstring problem = joined ? invoke_static(env, entry, "join", "(JI)Ljava/lang/String;", table, cruller_fingerprint)
                                 : invoke_static(env, entry, "start", "(J)Ljava/lang/String;", table);
        if (problem != NULL) {
            cruller_refuse("%s", (*env)->GetStringUTFChars(env, problem, NULL));
            entry = NULL;
        }
    }
    if (failed(env)) {
        report_exception(env);
        entry = NULL;
    }
    entry = (*env)->NewGlobalRef(env, entry);
    (*env)->PopLocalFrame(env, NULL);
    return entry;
}
