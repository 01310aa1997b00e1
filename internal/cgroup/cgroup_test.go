package cgroup

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestLowestLimit(t *testing.T) {
	const membership, mount = "proc/self/cgroup", "sys/fs/cgroup/"
	for name, test := range map[string]struct {
		files map[string]string
		want  uint64
	}{
		"no cgroups": {nil, math.MaxUint64},
		"no limit":   {map[string]string{membership: "0::/\n", mount + "memory.max": "max\n"}, math.MaxUint64},
		"version 2, set by a parent": {map[string]string{membership: "0::/a/b\n",
			mount + "a/b/memory.max": "9000\n", mount + "a/memory.max": "4096\n"}, 4096},
		"version 1, in a container": {map[string]string{membership: "5:cpu:/x\n4:blkio,memory:/docker/1f\n",
			mount + "memory/memory.limit_in_bytes": "8192\n"}, 8192},
	} {
		root := fstest.MapFS{}
		for file, text := range test.files {
			root[file] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := lowestLimit(root, "memory", "memory.limit_in_bytes"); got != test.want {
			t.Errorf("%s: got %d, want %d", name, got, test.want)
		}
	}
}
