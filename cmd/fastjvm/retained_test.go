package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/pprof/profile"
)

// A retention is what a retained profile has of each path, whose steps are joined by " > " and have no java.util.
type retention struct {
	*profile.Profile
	objects, bytes map[string]int64
}

func takeRetention(t *testing.T, status int, args ...string) retention {
	t.Helper()
	folder := t.TempDir()
	runInMemory(t, folder, status, append([]string{"--retainedprofile", "retained"}, args...)...)
	data, err := os.ReadFile(filepath.Join(folder, "retained"))
	if err != nil {
		t.Fatal(err)
	}
	r := retention{objects: map[string]int64{}, bytes: map[string]int64{}}
	if r.Profile, err = profile.ParseData(data); err != nil {
		t.Fatal(err)
	}
	for _, sample := range r.Sample {
		var steps []string
		for _, location := range slices.Backward(sample.Location) {
			steps = append(steps, strings.TrimPrefix(location.Line[0].Function.Name, "java.util."))
		}
		path := strings.Join(steps, " > ")
		r.objects[path] += sample.Value[0]
		r.bytes[path] += sample.Value[1]
	}
	return r
}

// sum adds up the figures of the paths that have a part.
func sum(figures map[string]int64, part string) (total int64) {
	for path, figure := range figures {
		if strings.Contains(path, part) {
			total += figure
		}
	}
	return total
}

func TestRetainedPaths(t *testing.T) {
	r := takeRetention(t, 0, "Retainers")
	const (
		static   = "[static fields] > static Retainers."
		table    = " > HashMap.table > HashMap$Node[] > "
		payloads = static + "map" + table + "HashMap$TreeNode.value > Retainers$Item.payload > byte[]"
	)
	for path, want := range map[string]int64{
		payloads: 1000,
		// Lists and trees are flat, whether they are linked directly, through a supertype or through a collection.
		static + "list > Retainers$Link":                                           100_000,
		static + "list > Retainers$Link.value > Retainers$Value":                   100_000,
		static + "tree > Retainers$Sum":                                            4095,
		static + "tree > Retainers$Negation":                                       4095,
		static + "tree > Retainers$Number":                                         4096,
		static + "folder > Retainers$Folder":                                       100_000,
		static + "folder > Retainers$Folder.children > ArrayList":                  100_000,
		static + "nested > ArrayList.elementData > java.lang.Object[] > ArrayList": 99_999,
		// A map within a map's value is not folded into that.
		static + "sessions" + table + "HashMap$Node.value > Retainers$Session.attributes" + table + "HashMap$Node": 1000,
		// The shortest strong path wins, and then the outermost frame.
		static + "near > Retainers$Shared":                                      1,
		static + "soft > java.lang.ref.SoftReference.referent > Retainers$Soft": 1,
		"[thread main] > local in Retainers.main > Retainers$Local":             1,
		// An instance keeps its class, and so the static fields.
		static + "plugin > Retainers$Plugin > [classes] > static Retainers$Plugin.kept > Retainers$OfPlugin": 1,
	} {
		if got := r.objects[path]; got != want {
			t.Errorf("%s has %d objects, want %d", path, got, want)
		}
	}
	if got := r.bytes[payloads]; got != 1000*1000 {
		t.Errorf("the payloads have %d bytes", got)
	}
	for part, want := range map[string]int64{"Retainers$Shared": 1, "Retainers$Weak": 0, "WeakReference.referent": 0,
		"[thread main] > java.lang.Thread.threadLocals > java.lang.ThreadLocal$ThreadLocalMap.table > " +
			"java.lang.ThreadLocal$ThreadLocalMap$Entry[] > java.lang.ThreadLocal$ThreadLocalMap$Entry.value > Retainers$OfThread": 1} {
		if got := sum(r.objects, part); got != want {
			t.Errorf("%s has %d objects, want %d", part, got, want)
		}
	}
}

func TestARetainedProfileStaysSmall(t *testing.T) {
	r := takeRetention(t, 0, "Tangle")
	if len(r.Sample) > 40_000 || sum(r.objects, "[others]") == 0 {
		t.Errorf("there are %d samples, and %d objects in [others]", len(r.Sample), sum(r.objects, "[others]"))
	}
	const leaves, branches, heavy = 200_000, 200_000, 2 + 2*5000
	if got := sum(r.objects, "static Tangle.root"); got != leaves+branches+heavy {
		t.Errorf("the tangle has %d objects", got)
	}
	// What is large keeps its name, though there is no room for all the paths.
	if got := sum(r.bytes, "Tangle$Heavy.payload > byte[]"); got < 4500*4016 {
		t.Errorf("the payloads have %d bytes", got)
	}
}

func TestRetainedAtAnOutOfMemoryError(t *testing.T) {
	r := takeRetention(t, 0, "-Xmx16m", "Exhausted")
	if got := sum(r.bytes, "[thread main] > local in Exhausted.fill > ArrayList.elementData"); got < 14<<20 {
		t.Errorf("the list that filled the heap has %d bytes", got)
	}
	if !slices.Equal(r.Comments, []string{"The figures are those at an OutOfMemoryError."}) {
		t.Errorf("the comments are %q", r.Comments)
	}
}
