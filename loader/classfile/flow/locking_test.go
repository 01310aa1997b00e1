package flow_test

import (
	"testing"

	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

func TestWhatJavacWritesHasStructuredLocking(t *testing.T) {
	home, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	image, err := jimage.Open(home.ImagePath())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = image.Close() })
	locking := 0
	classes := []string{
		"java/util/concurrent/ConcurrentHashMap", "java/lang/ClassLoader", "java/lang/ThreadGroup", "java/util/Timer",
		"java/util/TimerThread", "java/util/zip/ZipFile", "java/net/Socket", "sun/nio/ch/DatagramChannelImpl", "sun/nio/ch/SelectorImpl",
	}
	for _, name := range classes {
		data, _, err := image.Find("java.base", name+".class")
		if err != nil {
			t.Fatal(err)
		}
		file, err := classfile.Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		for _, member := range file.Methods {
			code, _ := classfile.ParseCode(member.Attributes.Find(&file.Pool, "Code"), &file.Pool) // empty if there is none
			if flow.HasUnstructuredLocking(&code) {
				t.Errorf("%s.%s has unstructured locking", name, member.Name)
			}
			code.Handlers = nil
			if flow.HasUnstructuredLocking(&code) {
				locking++
			}
		}
	}
	if locking < 50 {
		t.Errorf("only %d methods have unstructured locking without their handlers", locking)
	}
}
