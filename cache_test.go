package fastjvm_test

import (
	"os"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm"
)

func TestOnlyANamedFolderIsACache(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("FASTJVM_CACHE", folder)
	t.Setenv("XDG_CACHE_HOME", folder)
	logOfARun := func(cacheDir string) string {
		var log strings.Builder
		vm := must(fastjvm.New(fastjvm.Config{CacheDir: cacheDir, Logs: []fastjvm.Log{{To: &log, Select: "cds"}}}))
		is(t, int32(2))(must(vm.Class(t.Context(), "java.lang.Math")).Call(t.Context(), "floorMod", -7, 3))
		is(t, nil)(nil, vm.Close())
		return log.String()
	}
	if log, files := logOfARun(""), must(os.ReadDir(folder)); log != "" || len(files) > 0 {
		t.Errorf("a VM without a CacheDir has written %v, and logged %q", files, log)
	}
	for _, want := range []string{"Wrote snapshot", "Using snapshot"} {
		if log := logOfARun(folder); !strings.Contains(log, want) {
			t.Errorf("the log lacks %q:\n%s", want, log)
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for name, folder := range map[string]string{"uncached": "", "cached": b.TempDir()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				vm := must(fastjvm.New(fastjvm.Config{CacheDir: folder}))
				b.StopTimer()
				if err := vm.Close(); err != nil {
					b.Fatal(err)
				}
				b.StartTimer()
			}
		})
	}
}
