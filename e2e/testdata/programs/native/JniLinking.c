#define OWNER "JniLinking"
#include "report.h"
#include <stdlib.h>
#include <string.h>

#define NATIVE(result, name, ...) JNIEXPORT result JNICALL Java_JniLinking_##name(JNIEnv *env, jclass owner, ##__VA_ARGS__)

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *vm, void *reserved) {
    JNIEnv *env;
    (*vm)->GetEnv(vm, (void **) &env, JNI_VERSION_1_8);
    if (J(FindClass, "JniLinking$Plugin") == NULL) return JNI_ERR; // only the loader that is at work has it
    jclass integer = J(FindClass, "java/lang/Integer");
    jmethodID get = J(GetStaticMethodID, integer, "getInteger", "(Ljava/lang/String;I)Ljava/lang/Integer;");
    jobject version = J(CallStaticObjectMethod, integer, get, J(NewStringUTF, "version"), JNI_VERSION_1_8);
    return J(CallIntMethod, version, J(GetMethodID, integer, "intValue", "()I"));
}

JNIEXPORT void JNICALL JNI_OnUnload(JavaVM *vm, void *reserved) {
    JNIEnv *env;
    (*vm)->GetEnv(vm, (void **) &env, JNI_VERSION_1_8);
    jclass owner = J(FindClass, OWNER);
    jobject unloaded = J(GetStaticObjectField, owner, J(GetStaticFieldID, owner, "unloaded", "Ljava/util/concurrent/Semaphore;"));
    J(CallVoidMethod, unloaded, J(GetMethodID, J(GetObjectClass, unloaded), "release", "()V"));
}

NATIVE(jint, over__I, jint x) { return x + 10; }
NATIVE(jint, over___3Ljava_lang_String_2J, jobject x, jlong y) { return y + 20; }
NATIVE(jint, under_1sc_000f6re_00024) { return 30; }

static jint one(JNIEnv *env, jclass owner) { return 1; }
static jint two(JNIEnv *env, jclass owner) { return 2; }

NATIVE(void, register, jint how) {
    JNINativeMethod method = {"registered", "()I", how == 0 ? one : two};
    JNINativeMethod unknown = {"registered", "([J)V", one}, inJava = {"recurseInJava", "(I)I", one};
    if (how < 2) {
        SAY(J(RegisterNatives, owner, &method, 1));
    } else if (how == 2) {
        SAY(J(UnregisterNatives, owner));
    } else {
        THROWS(SAY(J(RegisterNatives, owner, &unknown, 1)));
        THROWS(J(RegisterNatives, owner, &inJava, 1));
    }
}

NATIVE(jboolean, truth, jint bits) { return bits; }
NATIVE(jbyte, narrow, jint bits) { return bits; }

NATIVE(jdouble, spread, jbyte b, jfloat f1, jchar c, jdouble d2, jshort s, jfloat f3, jlong j, jdouble d4, jobject o, jfloat f5,
       jboolean z, jdouble d6, jint i, jfloat f7, jdouble d8, jfloat f9, jobject none, jdouble d10) {
    double all[] = {b, f1, c, d2, s, f3, j >> 30, d4, J(GetStringLength, o), f5, z, d6, i, f7, d8, f9, none == NULL, d10}, sum = 0;
    for (int k = 0; k < 18; k++) sum += (k + 1) * all[k];
    return sum;
}

NATIVE(jboolean, locked) {
    jclass thread = J(FindClass, "java/lang/Thread");
    return J(CallStaticBooleanMethod, thread, J(GetStaticMethodID, thread, "holdsLock", "(Ljava/lang/Object;)Z"), owner);
}

NATIVE(jint, recurse, jint depth) {
    volatile char large[8000] = {0};
    return J(CallStaticIntMethod, owner, J(GetStaticMethodID, owner, "recurseInJava", "(I)I"), depth) + large[0];
}

NATIVE(jlong, duplicate, jlong text) { return (jlong) strdup((char *) text); }
NATIVE(void, free, jlong address) { free((void *) address); }

static void last(void) { printf("C's exit handlers run\n"); }

NATIVE(void, print) {
    printf("C's output is flushed\n");
    atexit(last);
}
