package jdk

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// makeMachine lays out JDKs and look-alikes in a new working directory.
func makeMachine(t *testing.T) (root string) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	write := func(path, content string) {
		must(os.MkdirAll(filepath.Dir(path), 0o700))
		must(os.WriteFile(path, []byte(content), 0o600))
	}
	root, err := resolve(t.TempDir())
	must(err)
	t.Chdir(root)
	for home, version := range map[string]string{
		"a17": "17.0.2", "b17": "17", "jvm/11": "11.0.1", "jvm/17": "17.0.9", "old/8": "1.8.0_392",
		"many/a": "21.0.30", "many/b": "25.0.9", "many/c": "25.0.10", "many/d": "25", "many/e": "26",
	} {
		write(home+"/release", "JAVA_VERSION_DATE=\"2024\"\nJAVA_VERSION=\""+version+"\"\n")
		write(home+"/lib/modules", "")
		write(home+"/bin/java", "")
	}
	write("partial/release", "JAVA_VERSION=17")
	write("linux/release", "NAME=Linux")
	write("go/bin/fastjvm", "")
	must(os.Mkdir("links", 0o700))
	must(os.Symlink("../b17/bin/java", "links/java"))
	must(os.Symlink("fastjvm", "go/bin/java"))
	must(os.Symlink("8", "old/default"))
	write("old/jre/bin/java", "#!/bin/sh")
	// This test is a program of fastjvm's module, as the command is.
	self, err := os.Executable()
	must(err)
	write("replaced/release", "JAVA_VERSION=21")
	write("replaced/lib/modules", "")
	for _, home := range []string{"standin", "replaced"} {
		must(os.MkdirAll(home+"/bin", 0o700))
		must(os.Symlink(self, home+"/bin/java"))
	}
	return root
}

func TestFindOrder(t *testing.T) {
	root := makeMachine(t)
	jvm := []string{"absent", "jvm"}
	for name, test := range map[string]struct {
		option string
		env    environment
		want   string
	}{
		"option first":         {"a17", environment{"b17", "links", jvm}, "a17"},
		"then JAVA_HOME":       {"", environment{"a17", "links", jvm}, "a17"},
		"then PATH":            {"", environment{"", "absent:links:a17/bin", jvm}, "b17"},
		"link to fastjvm":      {"", environment{"", "go/bin:a17/bin", jvm}, "a17"},
		"stand-in":             {"", environment{"standin", "standin/bin:a17/bin", jvm}, "a17"},
		"JDK with our java":    {"", environment{"replaced", "a17/bin", jvm}, "replaced"},
		"unsupported on PATH":  {"", environment{"", "old/8/bin", jvm}, "jvm/17"},
		"then install folders": {"", environment{"", "", jvm}, "jvm/17"},
		"newest supported":     {"", environment{"", "", []string{"jvm", "many"}}, "many/c"},
		"PATH before newer":    {"", environment{"", "links", []string{"many"}}, "b17"},
	} {
		got, err := test.env.find(test.option)
		if err != nil || got.Home != filepath.Join(root, test.want) {
			t.Errorf("%s: got %+v, %v; want %s", name, got, err, test.want)
		}
	}
}

func TestFindErrors(t *testing.T) {
	root := makeMachine(t)
	for _, test := range []struct {
		option string
		env    environment
		want   string
	}{
		{"absent", environment{}, "Java home: absent does not exist; install OpenJDK 17"},
		{"go", environment{}, "go is not a JDK: it has no release file"},
		{"linux", environment{}, "no valid JAVA_VERSION"},
		{"partial", environment{}, "no lib/modules"},
		{"", environment{javaHome: "jvm/11", path: "links"},
			"JAVA_HOME: /jvm/11 is JDK 11 (11.0.1), which is not supported; set it to an OpenJDK 17, 21 or 25, such as /b17"},
		{"", environment{installFolders: []string{"old"}}, "only JDK 8 in /old/8; install OpenJDK 17, 21 or 25"},
		{"many/e", environment{}, "is JDK 26 (26), which is not supported; install OpenJDK 17, 21 or 25"},
		{"", environment{javaHome: "old/jre", path: "links"}, "JAVA_HOME: old/jre is not a JDK"},
		{"standin", environment{path: "links"}, "Java home: standin is not a JDK"},
		{"", environment{javaHome: "standin", path: "standin/bin"}, "no JDK found"},
		{"", environment{path: "go/bin"}, "no JDK found"},
	} {
		_, err := test.env.find(test.option)
		if err == nil || !strings.Contains(strings.ReplaceAll(err.Error(), root, ""), test.want) {
			t.Errorf("got error %v, want %q", err, test.want)
		}
	}
}

func TestFindReadsJavaHome(t *testing.T) {
	root := makeMachine(t)
	t.Setenv("JAVA_HOME", "a17")
	got, err := Find("")
	if err != nil || got.Version != "17.0.2" || got.ImagePath() != root+"/a17/lib/modules" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestFeatureOf(t *testing.T) {
	for version, want := range map[string]int{
		"17": 17, "17.0.2": 17, "21-ea": 21, "25+36": 25, "1.8.0_392": 8, "": 0, "new": 0,
	} {
		if got := featureOf(version); got != want {
			t.Errorf("featureOf(%q) = %d, want %d", version, got, want)
		}
	}
}
