package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/fastjvm/fastjvm/internal/vmflag"
)

const javaOptions = `Usage: fastjvm [options] CLASS [args...]
       fastjvm [options] -jar FILE [args...]
       fastjvm [options] -m MODULE[/CLASS] [args...]
       fastjvm [options] FILE.java [args...]
       fastjvm TOOL [args...]

Runs a Java program. What follows its name belongs to the program.
For start scripts, Maven and Gradle, see fastjvm home --help.

Program:
  -cp, -classpath, --class-path PATH
                         folders and jars, separated by ':'; DIR/* means the jars
                         in DIR (default: CLASSPATH, then the current folder)
  -javaagent:JAR[=TEXT]  start a Java agent before the program
  -Xbootclasspath/a:PATH more classes for the boot loader
  -DNAME=VALUE           set a system property
  -ea, -da [:CLASS | :PACKAGE...]
                         enable or disable assertions
  -esa, -dsa             the same for the JDK's own classes
  --enable-preview       admit classes that use preview features
  --finalization=disabled
                         never call finalize
  --sun-misc-unsafe-memory-access=allow|warn|debug|deny
                         what sun.misc.Unsafe's access to memory does (JDK 25)
  -Xverify:remote|all|none
                         verify all but the JDK's classes (the default), all, or none
  --source VERSION       the program is a source file in that version of Java
  --dry-run              load the main class, but do not run it

Modules (MODULES are separated by ','):
  -p, --module-path PATH modules, and folders of modules
  --upgrade-module-path PATH
                         modules that replace upgradeable ones of the JDK
  --add-modules MODULES  resolve these too; also ALL-DEFAULT, ALL-SYSTEM, ALL-MODULE-PATH
  --limit-modules MODULES
                         see only these, and what they require
  --add-exports, --add-opens MODULE/PACKAGE=MODULES
                         export or open a package; ALL-UNNAMED is the class path
  --add-reads MODULE=MODULES
                         let a module read others
  --patch-module MODULE=PATH
                         replace or add classes in a module
  --enable-native-access MODULES
                         let these call restricted methods
  --illegal-native-access=allow|warn|deny
                         what happens when others do (JDK 25)

Memory (a SIZE is a number with k, m or g):
  -XmsSIZE, -XmxSIZE     initial and maximum size of the heap
  -XmnSIZE               size of the nursery
  -XssSIZE               size of each thread's stack
  -Xlog:gc[:FILE], -verbose:gc, -verbose:class
                         log each collection or class; -Xlog:help has the rest

More options:
  @FILE                  the words in FILE, until --disable-@files
  -XX:+FLAG, -XX:-FLAG, -XX:FLAG=VALUE
                         HotSpot's flags; most are accepted and have no effect
  -Xbatch                wait for the compiler, instead of running on meanwhile
  -Xrs                   keep signals from Java
  JAVA_TOOL_OPTIONS and JDK_JAVA_OPTIONS go before the options, _JAVA_OPTIONS after.
  FASTJVM_OPTIONS goes first, and holds only options that java does not have.

Information:
  --version, -version    print the versions and the JDK's folder, and exit
  --show-version, -showversion
                         the same, and go on
  --full-version, -fullversion
                         print the JDK's build, and exit
  -XshowSettings[:vm | :properties | :locale]
                         print settings, and go on
  --show-module-resolution
                         print how modules are resolved, and go on
  --list-modules, --validate-modules
                         list or check the modules, and exit
  -d, --describe-module MODULE
                         describe a module, and exit
  --help, -help, -h, -?  print this text
  --help-extra, -X       list the -XX flags
`

const examples = `
Examples:
  fastjvm Hello.java
  fastjvm -cp 'app.jar:lib/*' -ea -Dmode=test com.example.Main input.txt
  fastjvm -p mods -m app/com.example.Main
  fastjvm -Xmx64m -Xlog:gc --hot -jar app.jar
  fastjvm --cpuprofile cpu.pb.gz -jar app.jar && fastjvm pprof -http :8080 cpu.pb.gz
  fastjvm disasm --threaded java.lang.String.hashCode
`

func usage() string {
	var text strings.Builder
	for _, group := range optionGroups() {
		flags := newFlagSet(group.heading)
		group.define(&command{}, flags)
		fmt.Fprintf(&text, "\n%s:\n%s", group.heading, flags.FlagUsagesWrapped(90))
	}
	return javaOptions + text.String() + subcommandUsage() + examples
}

func extraUsage() string {
	var text strings.Builder
	text.WriteString("# The -XX flags that fastjvm obeys: type, name, default and meaning.\n")
	for _, f := range effectiveFlags() {
		fmt.Fprintf(&text, "%-6s %-34s %-5s %s\n", f.kind, f.name, cmp.Or(f.initial, `""`), f.meaning)
	}
	text.WriteString("\n# Those that it accepts and ignores: type, name and category.\n")
	for f := range vmflag.All() {
		if _, hasEffect := effectiveFlag(f.Name); !hasEffect {
			fmt.Fprintf(&text, "%-6s %-50s %s\n", f.Kind, f.Name, f.Category)
		}
	}
	return text.String() + "\n# Other options that it ignores.\n" + inertOptions + "\n"
}
