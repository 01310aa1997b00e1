package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/cache"
	"github.com/spf13/pflag"
)

const cacheVariable = "FASTJVM_CACHE"

func defineCacheFlag(flags *pflag.FlagSet, folder *cache.Folder) {
	flags.StringVar(&folder.Path, "cache-dir", "",
		"keep what speeds up later runs in `DIR` (default: "+cacheVariable+", then ~/.cache/fastjvm); -Xshare:off keeps and uses nothing")
}

// cachePath returns "" for a user who has no home, and has named no folder.
func cachePath(given string) string {
	usual, err := cache.DefaultPath()
	if err != nil {
		usual = ""
	}
	return cmp.Or(given, os.Getenv(cacheVariable), usual)
}

func cacheCommand() subcommand {
	return subcommand{
		name: "cache", synopsis: "[OPTIONS] list | clear | fill [-- JAVA-OPTIONS PROGRAM [ARGUMENTS]]",
		summary: "list, clear or fill the cache that speeds up the start",
		help: `Any run fills the cache by itself. fill does so ahead of time, as for a container's image, and
lets other users read the folder. With a program, it runs that once, to its end.

  fastjvm cache list
  fastjvm cache --cache-dir /opt/cache fill -- -jar app.jar --help
`,
		define: func(flags *pflag.FlagSet) func([]string) error {
			var options boot.Options
			defineCacheFlag(flags, &options.Cache)
			flags.StringVar(&options.JavaHome, "java-home", "", "fill it for the JDK in `DIR`")
			return func(args []string) error {
				options.Cache.Path = cachePath(options.Cache.Path)
				switch {
				case options.Cache.Path == "":
					return errors.New("there is no home folder to hold a cache; name a folder with --cache-dir")
				case slices.Equal(args, []string{"list"}):
					return listCache(options.Cache)
				case slices.Equal(args, []string{"clear"}):
					return options.Cache.Clear()
				case len(args) > 0 && args[0] == "fill":
					return fillCache(options, args[1:])
				}
				return errors.New("cache takes list, clear or fill; see fastjvm cache --help")
			}
		},
	}
}

func listCache(folder cache.Folder) error {
	files, err := folder.List()
	if err != nil {
		return err
	}
	var text strings.Builder
	total := int64(0)
	for _, file := range files {
		total += file.Size()
		fmt.Fprintf(&text, "%9d  %s  %q\n", file.Size(), file.ModTime().Format(time.DateTime), file.Name())
	}
	_, err = fmt.Printf("%s%d bytes of at most %d, in %q\n", &text, total, cache.DefaultLimit, folder.Path)
	return err
}

// fillCache starts the library, which makes the snapshot, and then runs the program.
func fillCache(options boot.Options, program []string) error {
	options.Cache.IsPublic = true
	if err := options.Cache.Prepare(); err != nil {
		return fmt.Errorf("cannot fill the cache: %w", err)
	}
	vm, err := boot.Start(options)
	if err != nil {
		return err
	}
	if err := errors.Join(vm.FinishCache(), vm.AwaitRelease()); err != nil {
		return fmt.Errorf("cannot fill the cache: %w", err)
	}
	if len(program) == 0 {
		return nil
	}
	own := []string{"--cache-dir=" + options.Cache.Path, "--java-home=" + options.JavaHome}
	status, err := run("java", append(own, program...))
	if err == nil && status != 0 {
		err = fmt.Errorf("the program has ended with status %d", status)
	}
	return err
}

// dumpSnapshot is -Xshare:dump. Starting the VM has done the work, and a failure must not stop the building of an image.
func dumpSnapshot(vm *boot.VM) error {
	if err := vm.FinishCache(); err != nil {
		warn("Ignoring -Xshare:dump: %v", err)
	}
	return nil
}
