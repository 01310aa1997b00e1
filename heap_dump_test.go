package fastjvm_test

import (
	"bytes"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/google/pprof/profile"
)

// holdFromGo returns an object that nothing in Java refers to.
func holdFromGo(t *testing.T, vm *fastjvm.VM) *fastjvm.Object {
	return must(must(vm.Class(t.Context(), "java.util.BitSet")).New(t.Context(), 8<<20))
}

func TestDumpHeap(t *testing.T) {
	vm, _ := startGuest(t, fastjvm.Config{})
	path, held := filepath.Join(t.TempDir(), "heap.hprof"), holdFromGo(t, vm)
	is(t, nil)(nil, vm.DumpHeap(path, fastjvm.HeapDumpOptions{}))
	held.Release()
	is(t, true)(errors.Is(vm.DumpHeap(path, fastjvm.HeapDumpOptions{}), fs.ErrExist), nil)
	fails(t, "gzip level 10")(nil, vm.DumpHeap(path+".gz", fastjvm.HeapDumpOptions{GzipLevel: 10}))
	is(t, nil)(nil, vm.Close())
	is(t, true)(errors.Is(vm.DumpHeap(path+".late", fastjvm.HeapDumpOptions{}), fastjvm.ErrClosed), nil)
	is(t, 1)(len(must(os.ReadDir(filepath.Dir(path)))), nil)

	if got := javatest.DescribeDump(t, path, "java.util.BitSet"); !strings.Contains(got, "  1 held by JNI global\n") {
		t.Errorf("what Go holds is no root in:\n%s", got)
	}
}

func TestDumpHeapWhenOutOfMemory(t *testing.T) {
	var vm *fastjvm.VM
	path, dumped := filepath.Join(t.TempDir(), "heap.hprof"), errors.New("no dump was tried")
	vm, _ = startGuest(t, fastjvm.Config{MaxHeap: 8 << 20, OnOutOfMemory: func() (int, bool) {
		dumped = vm.DumpHeap(path, fastjvm.HeapDumpOptions{All: true})
		return 0, false
	}})
	fails(t, "OutOfMemoryError")(must(vm.Class(t.Context(), "java.util.BitSet")).New(t.Context(), 1<<30))
	is(t, nil)(nil, dumped)
	is(t, true)(bytes.HasPrefix(must(os.ReadFile(path)), []byte("JAVA PROFILE 1.0.2\x00")), nil)
}

func TestRetainedProfile(t *testing.T) {
	vm, _ := startGuest(t, fastjvm.Config{})
	retained := vm.StartRetainedProfile()
	heldByGo := func() (total int64) {
		var data bytes.Buffer
		is(t, nil)(nil, retained.Write(&data))
		for _, sample := range must(profile.Parse(&data)).Sample {
			if sample.Location[len(sample.Location)-1].Line[0].Function.Name == "[Go program]" {
				total += sample.Value[1]
			}
		}
		return total >> 20
	}
	held := holdFromGo(t, vm)
	is(t, int64(1))(heldByGo(), nil)
	response := httptest.NewRecorder()
	vm.ProfileHandler(fastjvm.LiveProfiles{}).ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/debug/pprof/retained?debug=1", nil))
	if largest := strings.SplitN(response.Body.String(), "\n\n", 2)[0]; !strings.Contains(largest, "\tjava.util.BitSet.words\t") {
		t.Errorf("the handler's largest sample is:\n%s", largest)
	}
	held.Release()
	is(t, int64(0))(heldByGo(), nil)

	held = holdFromGo(t, vm)
	retained.Stop()
	held.Release()
	is(t, nil)(nil, vm.Close())
	is(t, int64(1))(heldByGo(), nil)
}
