package jcmd

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/fastjvm/fastjvm/internal/rt"
)

func (c call) version() (string, error) {
	return fmt.Sprintf("%s version %s\nJDK %s\n", c.Properties["java.vm.name"], c.Properties["java.vm.version"], c.JDKVersion), nil
}

func (c call) uptime() (string, error) {
	date := ""
	if c.isOn("-date") {
		date = time.Now().Format("2006-01-02T15:04:05.000-0700") + ": "
	}
	return fmt.Sprintf("%s%.3f s\n", date, time.Since(c.t.VM.Collector.Start()).Seconds()), nil
}

func (c call) commandLine() (string, error) {
	text := "VM Arguments:\n"
	if len(c.Options) > 0 {
		text += "jvm_args: " + strings.Join(c.Options, " ") + " \n"
	}
	return text + fmt.Sprintf("java_command: %s\njava_class_path (initial): %s\nLauncher Type: %s\n",
		cmp.Or(c.Properties["sun.java.command"], "<unknown>"),
		cmp.Or(c.Properties["java.class.path"], "<not set>"),
		cmp.Or(c.Properties["sun.java.launcher"], "generic")), nil
}

func (c call) printFlags() (string, error) {
	if c.isOn("-all") {
		return c.Flags.Table(c.t.VM), nil
	}
	return strings.Join(c.Flags.Chosen(c.t.VM), " ") + " \n", nil
}

// setFlag tells of a refusal in its output, as HotSpot does.
func (c call) setFlag() (string, error) {
	if err := c.Flags.Set(c.t, c.arguments["flag name"], c.arguments["string value"]); err != nil {
		return err.Error() + "\n", nil
	}
	return "", nil
}

func (c call) systemProperties() (string, error) {
	return SerializedProperties(c.t, "serializePropertiesToByteArray")
}

// SerializedProperties calls a method of VMSupport that gives properties in the form of their files.
func SerializedProperties(t *rt.Thread, serializer string) (string, error) {
	return textOf(t.HoldResult(t.CallStatic("jdk/internal/vm/VMSupport", serializer, "()[B")))
}

func textOf(bytes rt.Handle, err error) (string, error) {
	if err != nil {
		return "", err
	}
	return string(rt.Elements[byte](bytes)), nil
}
