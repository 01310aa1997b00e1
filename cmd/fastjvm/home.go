package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/spf13/pflag"
)

// The bin/java of a home is the line "#!/path/to/fastjvm --launcher", to which Linux adds the file's path and its arguments.
//
// A link would not do: Gradle takes two JDKs for one if their bin/java is the same file, and scripts resolve links to find the JDK.
// A copy would miss updates of fastjvm, and a shell drops the environment variables whose names it cannot spell.
const launcherOption = "--launcher"

// maxInterpreterLine is how much of a #! line Linux reads, since 5.1.
const maxInterpreterLine = 255

func homeCommand() subcommand {
	return subcommand{
		name: "home", synopsis: "[OPTIONS] DIR",
		summary: "make a JAVA_HOME whose java is fastjvm, for scripts and build tools",
		help: `Fills DIR, which must be new or empty, with links to the JDK and a bin/java that is this fastjvm.
What runs from there has DIR as its java.home, so the VMs that it starts are fastjvm too.

  fastjvm home ~/fastjvm-jdk
  export JAVA_HOME=~/fastjvm-jdk PATH=~/fastjvm-jdk/bin:$PATH
  ` + optionsVariable + `="--cpuprofile=$PWD/cpu-%p.pb.gz" mvn test
`,
		define: func(flags *pflag.FlagSet) func([]string) error {
			javaHome := flags.String("java-home", "", "link to the JDK in `DIR` (default: the one that fastjvm would use)")
			return func(args []string) error {
				if len(args) != 1 || args[0] == "" {
					return errors.New("home takes the one folder to make; see fastjvm home --help")
				}
				return makeHome(args[0], *javaHome)
			}
		},
	}
}

func makeHome(folder, javaHome string) error {
	found, err := jdk.Find(javaHome)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	line := "#!" + self + " " + launcherOption
	if strings.ContainsAny(self, " \t\n") || len(line) > maxInterpreterLine {
		return fmt.Errorf("a #! line cannot name %q, which has white space or is too long; move fastjvm to another folder", self)
	}
	original, err := found.MakeMirror(folder, []byte(line+"\n"))
	if err != nil {
		return fmt.Errorf("cannot make a home in %s: %w", folder, err)
	}
	_, err = fmt.Printf("%s is fastjvm with the JDK in %s. Set JAVA_HOME to it, and put its bin on PATH.\n", folder, original)
	return err
}

// withLauncherHome has a home's bin/java use that home, whatever the environment says, as a JDK's does.
func withLauncherHome(args []string) ([]string, error) {
	if len(args) < 2 || args[0] != launcherOption {
		return args, nil
	}
	home, ok := jdk.HomeOfLauncher(args[1])
	if !ok {
		return nil, fmt.Errorf("%s is not the bin/java of a folder made by fastjvm home; link to that file instead of copying it", args[1])
	}
	return append([]string{"--java-home=" + home}, args[2:]...), nil
}
