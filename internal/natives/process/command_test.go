package process

import (
	"io"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// Java cannot make a descriptor that stays open on exec, but the process may have been given one.
func TestInheritedDescriptorsStayOutOfChildren(t *testing.T) {
	output, input, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	inherited, err := unix.FcntlInt(output.Fd(), unix.F_DUPFD, 40)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Close(inherited) })
	fd := int(input.Fd())
	arguments := []string{"sh", "-c", "ls /proc/$$/fd; exit 5"}
	c := command{path: defaultPath, arguments: arguments, environment: os.Environ(), streams: [3]int{fd, fd, fd}}
	pid, err := c.start()
	if err != nil {
		t.Fatal(err)
	}
	var child childInfo
	for err = unix.EINTR; err == unix.EINTR; {
		err = child.wait(int64(pid), unix.WEXITED)
	}
	if err != nil || child.exitStatus() != 5 {
		t.Errorf("status %d, %v; want 5", child.exitStatus(), err)
	}
	if err := input.Close(); err != nil {
		t.Fatal(err)
	}
	if listed, err := io.ReadAll(output); err != nil || string(listed) != "0\n1\n2\n" {
		t.Errorf("the child has the descriptors %q, %v", listed, err)
	}
}
