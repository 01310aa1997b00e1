package jcmd

const threadDumper = "jdk/internal/vm/ThreadDumper"

func (c call) printThreads() (string, error) { return string(c.ThreadDump(c.t, c.isOn("-l"))), nil }

func (c call) dumpThreads() (string, error) {
	method, isKnown := map[string]string{"": "dumpThreads", "plain": "dumpThreads", "json": "dumpThreadsToJson"}[c.arguments["-format"]]
	if !isKnown {
		return "", misuse("Unknown format '%s'; give plain or json.", c.arguments["-format"])
	}
	return textOf(c.t.HoldResult(c.t.CallStatic(threadDumper, method, "(Ljava/lang/String;Z)[B", c.path("filepath"), c.isOn("-overwrite"))))
}
