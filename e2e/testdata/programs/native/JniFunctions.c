#define OWNER "JniFunctions"
#include "report.h"
#include <string.h>

#define NATIVE(result, name, ...) JNIEXPORT result JNICALL Java_JniFunctions_##name(JNIEnv *env, jclass owner, ##__VA_ARGS__)
#define PRIMITIVES(X) X(Boolean, jboolean, "Z") X(Byte, jbyte, "B") X(Char, jchar, "C") X(Short, jshort, "S") \
    X(Int, jint, "I") X(Long, jlong, "J") X(Float, jfloat, "F") X(Double, jdouble, "D")

NATIVE(jint, version) { return J(GetVersion); }

// Each of these makes one call in each of nine ways. The list has the argument 2.
#define NINE_CALLS(Type, descriptor, use) \
    static void call##Type(JNIEnv *env, jobject o, jclass c, ...) { \
        jmethodID m = J(GetMethodID, c, #Type, "(I)" descriptor), s = J(GetStaticMethodID, c, "s" #Type, "(I)" descriptor); \
        jvalue three = {.i = 3}; \
        va_list list; \
        va_start(list, c); \
        use(#Type, J(Call##Type##Method, o, m, 1)); \
        use(#Type, J(Call##Type##MethodV, o, m, list)); \
        use(#Type, J(Call##Type##MethodA, o, m, &three)); \
        use(#Type, J(CallNonvirtual##Type##Method, o, c, m, 1)); \
        use(#Type, J(CallNonvirtual##Type##MethodV, o, c, m, list)); \
        use(#Type, J(CallNonvirtual##Type##MethodA, o, c, m, &three)); \
        use(#Type, J(CallStatic##Type##Method, c, s, 1)); \
        use(#Type, J(CallStatic##Type##MethodV, c, s, list)); \
        use(#Type, J(CallStatic##Type##MethodA, c, s, &three)); \
        va_end(list); \
    }
#define NUMBER(label, value) say(env, "%s %.17g", label, (double) value)
#define OBJECT(label, value) show(env, label, value)
#define NOTHING(label, call) call
#define X(Type, type, descriptor) NINE_CALLS(Type, descriptor, NUMBER)
PRIMITIVES(X)
#undef X
NINE_CALLS(Object, "Ljava/lang/Object;", OBJECT)
NINE_CALLS(Void, "V", NOTHING)

static jobject construct(JNIEnv *env, jclass c, jmethodID m, ...) {
    va_list list;
    va_start(list, m);
    jobject made = J(NewObjectV, c, m, list);
    va_end(list);
    return made;
}

NATIVE(void, calls, jobject o, jclass c) {
#define X(Type, type, descriptor) call##Type(env, o, c, 2);
    PRIMITIVES(X) X(Object,,) X(Void,,)
#undef X
    jmethodID wide = J(GetMethodID, c, "<init>", "(ZBCSIJFDLjava/lang/Object;IDDDDDDFJ)V");
#define MANY 2, -2, 65535, -4, -5, -6LL << 40, 7.5f, 8.25, owner, 10, 11., 12., 13., 14., 15., 16., 17.5f, 18LL << 40
    show(env, "NewObject", J(NewObject, c, wide, MANY));
    show(env, "NewObjectV", construct(env, c, wide, MANY));
    jvalue many[18];
    memset(many, 0x55, sizeof many);
    many[0].z = 0, many[1].b = -2, many[2].c = 3, many[3].s = -4, many[4].i = 5, many[5].j = -6, many[6].f = 7.5, many[8].l = NULL;
    many[7].d = many[10].d = many[11].d = many[12].d = many[13].d = many[14].d = many[15].d = 0.5, many[16].f = 1.5;
    show(env, "NewObjectA", J(NewObjectA, c, wide, many));
    jclass named = J(FindClass, "JniFunctions$Named"), shape = J(FindClass, "JniFunctions$Shape");
    show(env, "interface", J(CallObjectMethod, o, J(GetMethodID, named, "name", "()Ljava/lang/Object;")));
    show(env, "default", J(CallObjectMethod, o, J(GetMethodID, c, "name", "()Ljava/lang/Object;")));
    THROWS(J(CallVoidMethod, NULL, J(GetMethodID, c, "Void", "(I)V"), 1));
    THROWS(J(NewObject, shape, J(GetMethodID, shape, "<init>", "()V")));
    THROWS(J(GetMethodID, c, "neverHeardOf", "()V"));
    THROWS(J(GetMethodID, c, "Void", "()V"));
    THROWS(J(GetMethodID, c, "sVoid", "(I)V"));
    THROWS(J(GetStaticMethodID, c, "Void", "(I)V"));
    THROWS(J(GetMethodID, J(GetObjectClass, o), "<init>", "(ZBCSIJFDLjava/lang/Object;IDDDDDDFJ)V"));
}

NATIVE(void, fields, jobject o, jclass c) {
    jclass derived = J(GetObjectClass, o);
    jfieldID f, s;
#define X(Type, type, descriptor) \
    f = J(GetFieldID, derived, #Type, descriptor), s = J(GetStaticFieldID, derived, "s" #Type, descriptor); \
    J(Set##Type##Field, o, f, (type) -3 + (type) 0.5); \
    J(SetStatic##Type##Field, c, s, (type) -6 + (type) 0.25); \
    say(env, #Type " %g %g", (double) J(Get##Type##Field, o, f), (double) J(GetStatic##Type##Field, c, s));
    PRIMITIVES(X)
#undef X
    f = J(GetFieldID, c, "Object", "Ljava/lang/Object;"), s = J(GetStaticFieldID, c, "sObject", "Ljava/lang/Object;");
    SAY(J(GetObjectField, o, f) == NULL);
    J(SetObjectField, o, f, J(NewStringUTF, "own"));
    J(SetStaticObjectField, c, s, J(NewStringUTF, "shared"));
    show(env, "field", J(GetObjectField, o, f));
    show(env, "static field", J(GetStaticObjectField, c, s));
    show(env, "all", o);
    THROWS(J(GetFieldID, c, "Int", "J"));
    THROWS(J(GetFieldID, c, "sInt", "I"));
    THROWS(J(GetStaticFieldID, c, "Int", "I"));
}

NATIVE(void, arrays) {
    jboolean isCopy;
#define X(Type, type, descriptor) { \
        type##Array a = J(New##Type##Array, 4); \
        type values[4] = {1, 0, 1}; \
        J(Set##Type##ArrayRegion, a, 1, 3, values); \
        type *elements = J(Get##Type##ArrayElements, a, &isCopy); \
        elements[0] = elements[1] + 1; \
        J(Release##Type##ArrayElements, a, elements, JNI_COMMIT); \
        elements[2] = 5; \
        J(Release##Type##ArrayElements, a, elements, JNI_ABORT); \
        elements = J(Get##Type##ArrayElements, a, NULL); \
        elements[3] += 6; \
        J(Release##Type##ArrayElements, a, elements, 0); \
        J(Get##Type##ArrayRegion, a, 0, J(GetArrayLength, a), values); \
        say(env, #Type " %d: %g %g %g %g", isCopy, (double) values[0], (double) values[1], (double) values[2], (double) values[3]); \
    }
    PRIMITIVES(X)
#undef X
    jintArray ints = J(NewIntArray, 3), none = J(NewIntArray, 0);
    jint buffer[3], *direct = J(GetPrimitiveArrayCritical, ints, &isCopy);
    direct[2] = 9;
    J(ReleasePrimitiveArrayCritical, ints, direct, JNI_ABORT);
    J(GetIntArrayRegion, ints, 2, 1, buffer);
    say(env, "critical %d %d", isCopy, buffer[0]);
    direct = J(GetIntArrayElements, none, &isCopy);
    J(ReleaseIntArrayElements, none, direct, 0);
    say(env, "empty %d %d", isCopy, direct != NULL);
    THROWS(J(GetIntArrayRegion, ints, 3, 0, NULL));
    THROWS(J(GetIntArrayRegion, ints, 2, 2, buffer));
    THROWS(J(SetIntArrayRegion, ints, -1, 1, buffer));
    THROWS(J(SetIntArrayRegion, ints, 1, -1, buffer));
    THROWS(J(SetIntArrayRegion, ints, 2, 0x7fffffff, buffer));
    THROWS(J(NewByteArray, -1));
    jobjectArray objects = J(NewObjectArray, 2, J(FindClass, "java/lang/String"), J(NewStringUTF, "same"));
    J(SetObjectArrayElement, objects, 1, NULL);
    show(env, "objects", objects);
    show(env, "element", J(GetObjectArrayElement, objects, 0));
    THROWS(J(GetObjectArrayElement, objects, -1));
    THROWS(J(NewObjectArray, -2, owner, NULL));
}

NATIVE(void, store, jobjectArray array, jint index, jobject value) { J(SetObjectArrayElement, array, index, value); }

NATIVE(void, strings, jstring s) {
    jboolean isCopy, isCriticalCopy;
    jsize length = J(GetStringLength, s);
    const char *bytes = J(GetStringUTFChars, s, &isCopy);
    say(env, "lengths %d %d %zu, copy %d", length, J(GetStringUTFLength, s), strlen(bytes), isCopy);
    show(env, "through UTF", J(NewStringUTF, bytes));
    J(ReleaseStringUTFChars, s, bytes);
    const jchar *chars = J(GetStringChars, s, NULL);
    show(env, "through chars", J(NewString, chars, length));
    const jchar *critical = J(GetStringCritical, s, &isCriticalCopy);
    int difference = memcmp(chars, critical, 2 * length);
    J(ReleaseStringCritical, s, critical);
    J(ReleaseStringChars, s, chars);
    say(env, "critical %d %d", difference, isCriticalCopy);
    jchar two[2] = {0};
    char part[] = "#########";
    THROWS(J(GetStringRegion, s, 2, 2, two));
    THROWS(J(GetStringUTFRegion, s, 2, 2, part));
    show(env, "region", J(NewString, two, 2));
    show(env, "region in UTF", J(NewStringUTF, part));
    if (length == 0) {
        show(env, "NULL", J(NewStringUTF, NULL));
        show(env, "standard UTF-8", J(NewStringUTF, "a\xf0\x9f\x98\x80 and on"));
        show(env, "Latin-1", J(NewStringUTF, "gr\xf6\xdf" "e"));
    }
}

NATIVE(jlong, longLength, jstring s) {
#ifdef JNI_VERSION_24
    return J(GetStringUTFLengthAsLong, s);
#endif
    return -1;
}

NATIVE(jboolean, isVirtual, jobject thread) {
#ifdef JNI_VERSION_21
    return J(IsVirtualThread, thread);
#endif
    return JNI_FALSE;
}

NATIVE(void, classes, jbyteArray file, jobject loader) {
    jclass string = J(FindClass, "java/lang/String"), strings = J(FindClass, "[Ljava/lang/String;");
    jclass sequence = J(FindClass, "java/lang/CharSequence"), objects = J(FindClass, "[Ljava/lang/Object;");
    jclass integer = J(FindClass, "java/lang/Integer");
    jclass primitive = J(GetStaticObjectField, integer, J(GetStaticFieldID, integer, "TYPE", "Ljava/lang/Class;"));
    show(env, "super", J(GetSuperclass, integer));
    show(env, "super of an array", J(GetSuperclass, strings));
    show(env, "super of an interface", J(GetSuperclass, sequence));
    show(env, "super of int", J(GetSuperclass, primitive));
    show(env, "by descriptor", J(FindClass, "Ljava/lang/String;"));
    SAY(J(IsAssignableFrom, string, sequence));
    SAY(J(IsAssignableFrom, sequence, string));
    SAY(J(IsAssignableFrom, strings, objects));
    SAY(J(IsAssignableFrom, primitive, primitive));
    SAY(J(IsAssignableFrom, primitive, integer));
    SAY(J(IsInstanceOf, NULL, string));
    SAY(J(IsInstanceOf, file, objects));
    SAY(J(IsInstanceOf, J(NewStringUTF, ""), sequence));
    THROWS(J(FindClass, "JniFunctions$Lazy"));
    THROWS(J(FindClass, "JniFunctions$Broken"));
    THROWS(J(FindClass, "java.lang.String"));
    THROWS(J(FindClass, "no/Such"));
    THROWS(J(FindClass, NULL));
    jbyte *bytes = J(GetByteArrayElements, file, NULL);
    jsize size = J(GetArrayLength, file);
    THROWS(J(DefineClass, "Other", loader, bytes, size));
    THROWS(J(DefineClass, NULL, loader, bytes, 20));
    jclass defined = J(DefineClass, NULL, loader, bytes, size);
    J(ReleaseByteArrayElements, file, bytes, JNI_ABORT);
    show(env, "DefineClass", J(AllocObject, defined));
    SAY(J(IsSameObject, defined, J(FindClass, "JniFunctions$Defined")));
}

NATIVE(jobject, allocate, jclass c) { return J(AllocObject, c); }
NATIVE(jobject, module, jclass c) { return J(GetModule, c); }

NATIVE(jobject, reflect, jobject member, jclass holder, jboolean isStatic) {
    if (J(IsInstanceOf, member, J(FindClass, "java/lang/reflect/Field"))) {
        return J(ToReflectedField, holder, J(FromReflectedField, member), isStatic);
    }
    return J(ToReflectedMethod, holder, J(FromReflectedMethod, member), isStatic);
}

NATIVE(void, exceptions, jobject o) {
    jclass io = J(FindClass, "java/io/IOException"), odd = J(FindClass, "JniFunctions$Odd");
    jmethodID fail = J(GetMethodID, J(GetObjectClass, o), "fail", "()I");
    SAY(J(ExceptionCheck));
    jint result = J(CallIntMethod, o, fail);
    say(env, "Java runs, though an exception is pending: %d %d", result, J(ExceptionCheck));
    jthrowable first = J(ExceptionOccurred);
    THROWS(J(ThrowNew, io, "in its place"));
    THROWS(J(ThrowNew, io, NULL));
    THROWS(J(ThrowNew, odd, NULL));
    SAY(J(Throw, first));
    J(ExceptionDescribe);
    SAY(J(ExceptionCheck));
}

NATIVE(void, monitors, jobject lock) {
    jmethodID notify = J(GetMethodID, J(GetObjectClass, lock), "notify", "()V");
    SAY(J(MonitorEnter, lock) + J(MonitorEnter, lock));
    SAY(J(MonitorExit, lock));
    THROWS(J(CallVoidMethod, lock, notify));
    SAY(J(MonitorExit, lock));
    THROWS(SAY(J(MonitorExit, lock)));
    THROWS(J(MonitorEnter, NULL));
}

NATIVE(void, buffers, jobject direct, jobject heap) {
    static char memory[8];
    SAY(*(char *) J(GetDirectBufferAddress, direct));
    SAY(J(GetDirectBufferCapacity, direct));
    SAY(J(GetDirectBufferAddress, heap) == NULL);
    SAY(J(GetDirectBufferCapacity, heap));
    SAY(J(GetDirectBufferCapacity, NULL));
    jobject made = J(NewDirectByteBuffer, memory, sizeof memory);
    show(env, "made", made);
    SAY(J(GetDirectBufferAddress, made) == memory);
}
