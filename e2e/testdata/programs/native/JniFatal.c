#include <jni.h>
#include <signal.h>
#include <unistd.h>

// HotSpot aborts. This turns that into the status that a shell would report, and leaves no core.
static void aborted(int number) { _exit(128 + number); }

JNIEXPORT void JNICALL Java_JniFatal_fail(JNIEnv *env, jclass owner) {
    signal(SIGABRT, aborted);
    (*env)->FatalError(env, "the end");
}
