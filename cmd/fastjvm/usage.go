package main

import "github.com/spf13/pflag"

const javaOptions = `Usage: fastjvm [options] CLASS [args...]
       fastjvm [options] -jar FILE [args...]

Runs a Java program. What follows the class or the jar belongs to the program.

Program:
  -cp, -classpath, --class-path PATH
                         folders and jars, separated by ':'; DIR/* means the jars
                         in DIR (default: CLASSPATH, then the current folder)
  -DNAME=VALUE           set a system property
  -ea, -da [:CLASS | :PACKAGE...]
                         enable or disable assertions
  -esa, -dsa             the same for the JDK's own classes
  --enable-preview       admit classes that use preview features

Memory (a SIZE is a number with k, m or g):
  -XmsSIZE, -XmxSIZE     initial and maximum size of the heap
  -XmnSIZE               size of the nursery
  -XssSIZE               size of each thread's stack
  -Xlog:gc, -verbose:gc  log each collection to standard output

Information:
  --version, -version    print the versions to standard output or error, and exit
  --show-version, -showversion
                         the same, and go on
  --help, -help, -h, -?  print this text

Only in fastjvm (-Xint means --engine naive):
`

const examples = `
Examples:
  fastjvm -cp classes com.example.Main input.txt
  fastjvm -cp 'app.jar:lib/*' -ea -Dmode=test com.example.Main
  fastjvm -Xmx64m -Xlog:gc -jar app.jar
  fastjvm --cpuprofile cpu.pb.gz -jar app.jar && go tool pprof -top cpu.pb.gz
`

func usage(flags *pflag.FlagSet) string { return javaOptions + flags.FlagUsagesWrapped(90) + examples }
