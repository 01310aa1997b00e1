#define _GNU_SOURCE
#define OWNER "JniThreads"
#include "report.h"
#include <dlfcn.h>
#include <pthread.h>

#define NATIVE(result, name, ...) JNIEXPORT result JNICALL Java_JniThreads_##name(JNIEnv *env, jclass owner, ##__VA_ARGS__)
#define VM(function, ...) (*vm)->function(vm, ##__VA_ARGS__)

static JavaVM *vm;
static jobject group, lock, mainThread;
static pthread_key_t state, leaving;

// Libraries ask this of each thread that ends, Java's too.
static void detachIfAttached(void *unused) {
    JNIEnv *env;
    if (VM(GetEnv, (void **) &env, JNI_VERSION_1_6) == JNI_OK) VM(DetachCurrentThread);
}

static void call(JNIEnv *env, const char *name, const char *descriptor, jobject argument) {
    jclass owner = J(FindClass, OWNER);
    J(CallStaticVoidMethod, owner, J(GetStaticMethodID, owner, name, descriptor), argument);
}

NATIVE(void, invocation) {
    JNIEnv *again;
    JavaVM *created;
    jsize count;
    JavaVMInitArgs options = {JNI_VERSION_1_8};
    pthread_key_create(&state, detachIfAttached);
    pthread_key_create(&leaving, detachIfAttached);
    SAY(J(GetJavaVM, &vm));
    SAY(VM(GetEnv, (void **) &again, JNI_VERSION_1_2) == JNI_OK && again == env);
    SAY(VM(GetEnv, (void **) &again, 0x7f0000));
    SAY(VM(AttachCurrentThread, (void **) &again, NULL) == JNI_OK && again == env);
    SAY(VM(DetachCurrentThread));
    SAY(JNI_GetCreatedJavaVMs(&created, 1, &count) == JNI_OK && created == vm && count == 1);
    SAY(JNI_GetDefaultJavaVMInitArgs(&options));
    SAY(JNI_CreateJavaVM(&created, (void **) &again, &options));
    SAY(dlopen("libjvm.so", RTLD_LAZY | RTLD_NOLOAD) != NULL);
}

static void *visitor(void *unused) {
    JNIEnv *env;
    jint before = VM(GetEnv, (void **) &env, JNI_VERSION_1_6), needless = VM(DetachCurrentThread);
    VM(AttachCurrentThread, (void **) &env, NULL);
    say(env, "before attaching: %d %d", before, needless);
    call(env, "describe", "()V", NULL);
    VM(DetachCurrentThread);

    JavaVMAttachArgs request = {JNI_VERSION_1_6, "visitor", group};
    VM(AttachCurrentThreadAsDaemon, (void **) &env, &request);
    call(env, "describe", "()V", NULL);
    J(MonitorEnter, lock);
    J(ThrowNew, J(FindClass, "java/lang/IllegalStateException"), "left pending");
    VM(DetachCurrentThread);
    return NULL;
}

NATIVE(void, visit, jobject givenGroup, jobject givenLock) {
    pthread_t thread;
    group = J(NewGlobalRef, givenGroup), lock = J(NewGlobalRef, givenLock);
    pthread_create(&thread, NULL, visitor, NULL);
    pthread_join(thread, NULL);
}

static void *counter(void *calls) {
    JNIEnv *env;
    VM(AttachCurrentThread, (void **) &env, NULL);
    pthread_setspecific(leaving, env);
    for (long i = 0; i < (long) calls; i++) call(env, "count", "(Ljava/lang/String;)V", J(NewStringUTF, "one"));
    return NULL;
}

NATIVE(void, crowd, jint count, jint calls) {
    pthread_t threads[count];
    for (int i = 0; i < count; i++) pthread_create(&threads[i], NULL, counter, (void *) (long) calls);
    for (int i = 0; i < count; i++) pthread_join(threads[i], NULL);
}

NATIVE(jboolean, keepsState, jint value, jobject meanwhile) {
    pthread_setspecific(state, (void *) (long) value);
    J(CallVoidMethod, meanwhile, J(GetMethodID, J(FindClass, "java/lang/Runnable"), "run", "()V"));
    return (long) pthread_getspecific(state) == value;
}

static void *lingerer(void *unused) {
    JNIEnv *env;
    VM(AttachCurrentThread, (void **) &env, NULL);
    call(env, "outlast", "(Ljava/lang/Thread;)V", mainThread);
    return NULL;
}

NATIVE(void, linger) {
    pthread_t thread;
    jclass threads = J(FindClass, "java/lang/Thread");
    mainThread = J(NewGlobalRef, J(CallStaticObjectMethod, threads, J(GetStaticMethodID, threads, "currentThread", "()Ljava/lang/Thread;")));
    pthread_create(&thread, NULL, lingerer, NULL);
}
