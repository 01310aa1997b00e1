package cgroup

import (
	"math"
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

func TestMaxProcessors(t *testing.T) {
	const version1, version2 = "4:cpu,cpuacct:/a\n", "0::/a/b\n"
	for _, c := range []struct {
		membership string
		files      map[string]string
		want       int
	}{
		{version2, map[string]string{"a/b/cpu.max": "100000 100000"}, 1},
		{version2, map[string]string{"cpu.max": "20000 100000"}, 1},
		{version2, map[string]string{"a/b/cpu.max": "max 100000", "a/cpu.max": "125000 50000"}, 3},
		{version2, map[string]string{"a/b/cpu.max": "max 100000"}, math.MaxInt32},
		{version1, map[string]string{"cpu/a/cpu.cfs_quota_us": "100000", "cpu/a/cpu.cfs_period_us": "100000"}, 1},
		{version1, map[string]string{"cpu/a/cpu.cfs_quota_us": "-1", "cpu/a/cpu.cfs_period_us": "100000"}, math.MaxInt32},
	} {
		root := fstest.MapFS{"proc/self/cgroup": {Data: []byte(c.membership)}}
		for name, text := range c.files {
			root["sys/fs/cgroup/"+name] = &fstest.MapFile{Data: []byte(text + "\n")}
		}
		if got := maxProcessors(root); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
