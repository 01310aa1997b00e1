// Package fastjvm runs Java inside a Go program, without cgo, on the class library of an installed OpenJDK.
//
// [New] makes a [VM]. [VM.RunMain] runs a whole program, and [VM.Class] leads to single methods, constructors and fields.
// Java calls Go through [Funcs]. It is no sandbox: Java code has all the rights of the process.
//
// # Values
//
// A result is nil, a bool, an int8, uint16, int16, int32, int64, float32 or float64 for a primitive or its wrapper, a string,
// a slice for an array of primitives, or else an [*Object]. [As] converts it further. An argument is any of
// those, any other number or slice, a [*Class], or a function where Java wants a functional interface.
//
// These are converted both ways, where Java or [As] wants them:
//   - slices and maps, and Java's collections; structs, and records or beans;
//   - time.Time and Instant, time.Duration and Duration, *big.Int and BigInteger;
//   - a string and an enum's constant; a pointer and an Optional;
//   - io.Reader and InputStream, io.Writer and OutputStream.
//
// [All] ranges over a Java sequence, [Await] waits for a Future, and [VM.Share] passes bytes without a copy.
// The command fastjvm bind writes Go types and functions for Java classes.
//
// # Cancellation
//
// When the context of a call ends, the call returns the context's error at once. Its Java thread is interrupted and left to
// finish, and what it returns or throws is dropped. It does not touch the caller's slices again, but may still call Go functions.
// Later calls with the same receiver or arguments wait for it. If it outlasts [Config.CancelGrace] it is forced out
// by an Error, and calls with those objects return [ErrForcedOut].
//
// An interrupt closes a java.nio channel that the thread is using, such as a database's file. For calls into
// a library that cannot bear that, use [context.WithoutCancel] and the library's own way to stop.
//
// [VM.Close] waits for such calls and for the shutdown hooks. [VM.Shutdown] bounds that wait.
//
// All state belongs to a VM: the package neither exits the process nor handles its signals.
package fastjvm
