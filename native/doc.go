// Package native lets Java programs use C libraries: JNI, java.lang.foreign, and the JDK's own for Java2D, fonts, JPEG and colour.
// Import it for that effect alone:
//
//	import _ "github.com/fastjvm/fastjvm/native"
//
// The program is then linked to the system's C library, though building it needs no C compiler.
package native
