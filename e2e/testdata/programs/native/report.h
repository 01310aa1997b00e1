// What the libraries of these tests share. They print through the static methods say and show of the class OWNER.
#include <jni.h>
#include <stdarg.h>
#include <stdio.h>

#define J(function, ...) (*env)->function(env __VA_OPT__(,) __VA_ARGS__)

static void say(JNIEnv *env, const char *format, ...) {
    char line[500];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    jclass owner = J(FindClass, OWNER);
    J(CallStaticVoidMethod, owner, J(GetStaticMethodID, owner, "say", "(Ljava/lang/String;)V"), J(NewStringUTF, line));
}

static void show(JNIEnv *env, const char *label, jobject value) {
    jclass owner = J(FindClass, OWNER);
    jmethodID method = J(GetStaticMethodID, owner, "show", "(Ljava/lang/String;Ljava/lang/Object;)V");
    J(CallStaticVoidMethod, owner, method, J(NewStringUTF, label), value);
}

// THROWS shows and clears the exception that a call leaves pending.
#define THROWS(call) do { call; jthrowable thrown = J(ExceptionOccurred); J(ExceptionClear); show(env, #call, thrown); } while (0)
#define SAY(expression) say(env, "%s = %lld", #expression, (long long) (expression))
