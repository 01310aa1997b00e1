package lang

import (
	"runtime"
	"syscall"
	"time"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/copying"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// systemNatives counts nanoTime from start.
func systemNatives(start time.Time) rt.Natives {
	return rt.Natives{
		"registerNatives()V":              rt.Nothing(),
		"setIn0(Ljava/io/InputStream;)V":  streamSetter("in"),
		"setOut0(Ljava/io/PrintStream;)V": streamSetter("out"),
		"setErr0(Ljava/io/PrintStream;)V": streamSetter("err"),
		"currentTimeMillis()J":            rt.Func0(currentTimeMillis),
		"nanoTime()J":                     rt.Func0(func(*rt.Thread) (int64, error) { return int64(time.Since(start)), nil }),

		"arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V":  rt.Proc5(copying.ArrayCopy),
		"identityHashCode(Ljava/lang/Object;)I":                rt.Func1(identityHashCode),
		"mapLibraryName(Ljava/lang/String;)Ljava/lang/String;": rt.Func1(mapLibraryName),
	}
}

// streamSetter writes one of System's fields that are final to Java code.
func streamSetter(field string) rt.Native {
	return rt.Proc1(func(t *rt.Thread, stream rt.Handle) error {
		system, err := t.BootClass("java/lang/System")
		if err == nil {
			t.SetStatic(system, field, stream)
		}
		return err
	})
}

// currentTimeMillis reads one clock where time.Now reads two. Only on amd64 does Go do so without a system call.
func currentTimeMillis(*rt.Thread) (int64, error) {
	if runtime.GOARCH != "amd64" {
		return time.Now().UnixMilli(), nil
	}
	var now syscall.Timeval
	err := syscall.Gettimeofday(&now)
	return now.Sec*1e3 + now.Usec/1e3, err
}

func identityHashCode(t *rt.Thread, object rt.Handle) (int32, error) {
	if object.IsNull() {
		return 0, nil
	}
	return t.IdentityHash(object.Ref()), nil
}

func mapLibraryName(t *rt.Thread, name rt.Handle) (rt.Handle, error) {
	if name.IsNull() {
		return rt.Handle{}, rt.NullPointer()
	}
	const longest = 240
	if len(classfile.DecodeText(name.Name())) > longest {
		return rt.Handle{}, rt.Errorf(rt.IllegalArgumentException, "name too long")
	}
	return t.NewString("lib" + name.Name() + ".so")
}
