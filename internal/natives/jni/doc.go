// Package jni is the Java Native Interface: the loading of libraries, the linking of native methods, and the functions that C calls.
//
// Invariants:
//   - A jobject is the address of a root, or zero: a slot of a frame, a cell, a handle, or an entry of an rt.RootTable.
//     A jmethodID or a jfieldID is the address of the loader's record.
//   - The function tables belong to the process. A JNIEnv leads to its thread, and a JavaVM to its VM.
//   - A library's C globals serve one VM at a time.
//   - The JDK's libjvm.so is never loaded. A stand-in has its name.
package jni
