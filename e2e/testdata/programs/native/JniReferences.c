#define OWNER "JniReferences"
#include "report.h"
#include <unistd.h>

#define NATIVE(result, name, ...) JNIEXPORT result JNICALL Java_JniReferences_##name(JNIEnv *env, jclass owner, ##__VA_ARGS__)

NATIVE(void, kinds, jobject argument) {
    jobject local = J(NewLocalRef, argument), global = J(NewGlobalRef, argument), weak = J(NewWeakGlobalRef, argument);
    SAY(J(GetObjectRefType, argument));
    SAY(J(GetObjectRefType, owner));
    SAY(J(GetObjectRefType, local));
    SAY(J(GetObjectRefType, global));
    SAY(J(GetObjectRefType, weak));
    SAY(J(GetObjectRefType, NULL));
    SAY(J(IsSameObject, weak, local));
    SAY(J(IsSameObject, NULL, global));
    SAY(J(NewGlobalRef, NULL) == NULL && J(NewWeakGlobalRef, NULL) == NULL && J(NewLocalRef, NULL) == NULL);
    SAY(J(EnsureLocalCapacity, 1000));
    SAY(J(EnsureLocalCapacity, -1));
    SAY(J(PushLocalFrame, 1 << 20));
    J(DeleteLocalRef, NULL);
    J(DeleteLocalRef, owner);
    J(DeleteLocalRef, argument);
    show(env, "after deleting others", local);
}

NATIVE(jlong, keep, jobject object, jboolean isWeak) { return (jlong) (isWeak ? J(NewWeakGlobalRef, object) : J(NewGlobalRef, object)); }
NATIVE(jobject, fetch, jlong reference) { return J(NewLocalRef, (jobject) reference); }
NATIVE(void, drop, jlong reference, jboolean isWeak) {
    if (isWeak) J(DeleteWeakGlobalRef, (jobject) reference); else J(DeleteGlobalRef, (jobject) reference);
}

// churn makes far more than fits in the heap, and returns whether the references have come from a small set.
NATIVE(jint, churn, jint rounds, jint size) {
    jobject window[4] = {0}, seen[200];
    int distinct = 0;
    for (int i = 0; i < rounds; i++) {
        if (i >= 4 && J(GetArrayLength, window[i % 4]) != size + i - 4) return -1;
        J(DeleteLocalRef, window[i % 4]);
        J(PushLocalFrame, 2);
        J(NewByteArray, size / 2);
        jobject made = window[i % 4] = J(PopLocalFrame, J(NewByteArray, size + i));
        int known = 0;
        while (known < distinct && seen[known] != made) known++;
        if (known == 200) return 0;
        if (known == distinct) seen[distinct++] = made;
    }
    return 1;
}

NATIVE(jobject, nest, jint depth) {
    jmethodID again = J(GetStaticMethodID, owner, "nestInJava", "(I)Ljava/lang/Object;");
    jobject own = J(NewIntArray, depth);
    for (int i = 0; i < 50; i++) J(DeleteLocalRef, J(NewLocalRef, owner));
    J(PushLocalFrame, 1); // which the return pops
    jobject inner = J(CallStaticObjectMethod, owner, again, depth);
    return J(GetArrayLength, own) == depth ? inner : NULL;
}

NATIVE(void, fillSlowly, jintArray array) {
    for (int part = 0; part < 10; part++) {
        jint *elements = J(GetPrimitiveArrayCritical, array, NULL);
        usleep(2000);
        for (int i = 0; i < 100; i++) elements[100 * part + i] = part;
        J(ReleasePrimitiveArrayCritical, array, elements, 0);
    }
}
