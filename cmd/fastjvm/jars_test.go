package main

import (
	"archive/zip"
	"bytes"
	"os"
	"strconv"

	"github.com/rogpeppe/go-internal/testscript"
)

// writeJar is "jar PATH FRONT MANIFEST N": a jar of the class Sum and N empty files. FRONT comes before it, as cat would put it.
// FRONT and MANIFEST may hold Go's escapes.
func writeJar(ts *testscript.TestScript, _ bool, args []string) {
	unescape := func(text string) string {
		text, err := strconv.Unquote(`"` + text + `"`)
		ts.Check(err)
		return text
	}
	data := bytes.NewBufferString(unescape(args[1]))
	archive := zip.NewWriter(data)
	add := func(name, content string) {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		ts.Check(err)
		_, err = entry.Write([]byte(content))
		ts.Check(err)
	}
	add("META-INF/MANIFEST.MF", unescape(args[2]))
	add("Sum.class", ts.ReadFile(ts.Getenv("CLASSES")+"/Sum.class"))
	count, err := strconv.Atoi(args[3])
	ts.Check(err)
	for i := range count {
		add(strconv.Itoa(i), "")
	}
	ts.Check(archive.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data.Bytes(), 0o644))
}
