package cgroup

import (
	"testing"
	"testing/fstest"
)

func TestIsContainer(t *testing.T) {
	for _, c := range []struct {
		options, memory, cpu string
		want                 bool
	}{
		{"rw,nosuid", "max", "max 100000", false},
		{"rw,nosuid", "5000", "max 100000", false},
		{"ro,nosuid", "max", "max 100000", true},
		{"rw,nosuid", "500", "max 100000", true},
		{"rw,nosuid", "max", "200000 100000", true},
	} {
		root := fstest.MapFS{
			"proc/self/cgroup":         {Data: []byte("0::/\n")},
			"proc/self/mounts":         {Data: []byte("proc /proc proc rw 0 0\ncgroup /sys/fs/cgroup cgroup2 " + c.options + " 0 0\n")},
			"sys/fs/cgroup/memory.max": {Data: []byte(c.memory + "\n")},
			"sys/fs/cgroup/cpu.max":    {Data: []byte(c.cpu + "\n")},
		}
		if got := isContainer(root, 1000); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
