/*
 * Loads Cruller's classes into a JVM. JNI is exempt from access checks, so this can turn on native access and the
 * vector module where no command line did, and without the warning that --add-modules prints.
 */
#define _GNU_SOURCE
#include "cruller.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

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
    return result;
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
    return result;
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
        cruller_complain("this process runs Java %s, and Cruller needs Java %d or later", digits, OLDEST_JAVA);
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
    if (!failed(env) && (*env)->PushLocalFrame(env, LOCAL_REFERENCES) == JNI_OK) {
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

/* This is internal to the JDK. Where it fails, kernels run on scalar code. */
void cruller_load_vector_module(JNIEnv *env) {
    invoke_static(env, find(env, "jdk/internal/module/Modules"), "loadModule", "(Ljava/lang/String;)Ljava/lang/Module;",
                  text(env, "jdk.incubator.vector"));
    (*env)->ExceptionClear(env);
}

static void report_exception(JNIEnv *env) {
    jthrowable exception = (*env)->ExceptionOccurred(env);
    (*env)->ExceptionClear(env);
    jstring description = invoke(env, exception, "toString", "()Ljava/lang/String;");
    const char *reason = failed(env) ? "no reason given" : (*env)->GetStringUTFChars(env, description, NULL);
    (*env)->ExceptionClear(env);
    cruller_complain("cannot start (%s); run `cruller icd` if Cruller has been moved or rebuilt", reason);
}

jclass cruller_load_entry_class(JNIEnv *env, const char *class_path, bool joined) {
    if ((*env)->PushLocalFrame(env, LOCAL_REFERENCES) != JNI_OK) {
        return NULL;
    }
    jclass entry = NULL;
    if (is_recent_enough(env)) {
        entry = joined ? entry_class_to_join(env, class_path) : find(env, "dev/cruller/abi/NativeEntry");
        enable_native_access(env, entry);
        jlong table = (jlong)cruller_entry_points;
        jstring problem = joined ? invoke_static(env, entry, "join", "(JI)Ljava/lang/String;", table, cruller_fingerprint)
                                 : invoke_static(env, entry, "start", "(J)Ljava/lang/String;", table);
        if (problem != NULL) {
            cruller_complain("%s", (*env)->GetStringUTFChars(env, problem, NULL));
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
