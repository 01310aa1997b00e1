#include <jni.h>
#include <pthread.h>
#include <unistd.h>

static JavaVM *vm;
static int count;

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *given, void *reserved) {
    vm = given;
    return JNI_VERSION_1_8;
}

JNIEXPORT jint JNICALL Java_Counter_next(JNIEnv *env, jclass owner) { return ++count; }

void JVM_GC(void);

JNIEXPORT void JNICALL Java_Counter_callHotSpot(JNIEnv *env, jclass owner) { JVM_GC(); }

JNIEXPORT void JNICALL Java_Counter_run(JNIEnv *env, jclass owner, jobject task) {
    (*env)->CallVoidMethod(env, task, (*env)->GetMethodID(env, (*env)->GetObjectClass(env, task), "run", "()V"));
}

JNIEXPORT jlong JNICALL Java_Counter_sum(JNIEnv *env, jclass owner, jintArray values, jstring text, jint rounds) {
    jmethodID twice = (*env)->GetStaticMethodID(env, owner, "twice", "(I)I");
    jfieldID step = (*env)->GetStaticFieldID(env, owner, "step", "I");
    jlong sum = 0;
    for (int i = 0; i < rounds; i++) {
        jint value;
        (*env)->GetIntArrayRegion(env, values, 0, 1, &value);
        sum += (*env)->CallStaticIntMethod(env, owner, twice, value) + (*env)->GetStaticIntField(env, owner, step);
        const char *bytes = (*env)->GetStringUTFChars(env, text, NULL);
        jstring copy = (*env)->NewStringUTF(env, bytes);
        (*env)->ReleaseStringUTFChars(env, text, bytes);
        sum += (*env)->GetStringLength(env, copy);
        (*env)->DeleteLocalRef(env, copy);
    }
    return sum;
}

static void attach(jint (*how)(JavaVM *, void **, void *)) {
    JNIEnv *env;
    how(vm, (void **) &env, NULL);
    jclass owner = (*env)->FindClass(env, "Counter");
    (*env)->CallStaticVoidMethod(env, owner, (*env)->GetStaticMethodID(env, owner, "hasAttached", "()V"));
}

static void *idle(void *unused) {
    attach((*vm)->AttachCurrentThreadAsDaemon);
    for (;;) pause();
}

JNIEXPORT void JNICALL Java_Counter_startIdler(JNIEnv *env, jclass owner) {
    pthread_t thread;
    pthread_create(&thread, NULL, idle, NULL);
}

static void *destroy(void *pipe) {
    attach((*vm)->AttachCurrentThread);
    char status = (*vm)->DestroyJavaVM(vm);
    return (void *) write((long) pipe, &status, 1);
}

JNIEXPORT jint JNICALL Java_Counter_startDestroyer(JNIEnv *env, jclass owner, jint pipe) {
    pthread_t thread;
    pthread_create(&thread, NULL, destroy, (void *) (long) pipe);
    return (*vm)->DestroyJavaVM(vm); // which a thread in Java may not
}
