#include <jni.h>

JNIEXPORT void JNICALL Java_Dumped_keepInC(JNIEnv *env, jclass class, jobject object) { (*env)->NewGlobalRef(env, object); }
