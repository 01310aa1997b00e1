// Package pack makes one executable from a Java application, and reads it again when that runs. It is fastjvm pack.
//
// The executable is this one without its debugging information (executable.go), followed by a zip archive whose entries are
// stored as they are (archive.go). That has the application (classpath.go), a JDK of the modules that it needs
// (modules.go, runtime.go), and a cache. Nothing is unpacked: the VM maps the archive, and mounts its folders for Java.
package pack

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/google/renameio/v2"
)

// Options say what to pack.
type Options struct {
	// ClassPath has jars and folders. Without a MainClass, the first is a jar whose manifest names one.
	ClassPath []string
	MainClass string
	// VMOptions come before the program on each run's command line.
	VMOptions []string
	JavaHome  string
	// Modules, unless empty, replaces the search for those that the application needs. AddModules adds to either.
	Modules, AddModules []string
	// Training, unless nil, has the arguments of a run that fills the cache.
	Training []string
	Output   string
	// Report gets what was packed and what could not be, and the output of the training run.
	Report io.Writer
}

// A packer has what goes into the archive.
type packer struct {
	Options
	home *jdk.JDK
	// files has the source of each entry, by its name.
	files map[string]string
	// classPath is as the packed VM sees it, and mounted has the absolute paths that manifests name.
	classPath, mounted []string
	// scratch is a temporary folder.
	scratch string
}

// Pack writes the executable, or leaves Options.Output as it was.
func Pack(options Options) (err error) {
	p := &packer{Options: options, files: map[string]string{}}
	if p.home, err = jdk.Find(options.JavaHome); err != nil {
		return err
	}
	if err := p.addApplication(); err != nil {
		return err
	}
	if err := p.checkOutput(); err != nil {
		return err
	}
	if p.scratch, err = os.MkdirTemp("", "fastjvm-pack"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(p.scratch)) }()
	modules, err := p.chooseModules()
	if err != nil {
		return err
	}
	if err := p.addRuntime(modules); err != nil {
		return err
	}
	if err := p.addCache(); err != nil {
		return err
	}
	return p.finish()
}

func (p *packer) say(format string, args ...any) {
	_, _ = fmt.Fprintf(p.Report, format+"\n", args...) // there is nowhere else to say so
}

// checkOutput lets only an earlier packed program be replaced.
func (p *packer) checkOutput() error {
	old, err := os.ReadFile(p.Output)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("cannot write the executable: %w", err)
	case len(old) > 0 && !isPacked(old):
		return fmt.Errorf("%s was not made by fastjvm pack, and is left as it is; name another file with -o", p.Output)
	}
	return nil
}

func (p *packer) arguments(more ...string) []string {
	program := []string{"-jar", p.classPath[0]}
	if p.MainClass != "" {
		program = []string{"-cp", strings.Join(p.classPath, ":"), p.MainClass}
	}
	return slices.Concat(p.VMOptions, more, program)
}

// addCache has the executable itself make the files, so they are for its very build, paths and options. That also shows that it starts.
func (p *packer) addCache() error {
	arguments := p.arguments()
	if p.Training == nil {
		arguments = p.arguments("--dry-run")
	}
	trial, err := os.CreateTemp(filepath.Dir(p.Output), ".fastjvm-pack") // the temporary folder may not allow programs
	if err != nil {
		return fmt.Errorf("cannot write the executable: %w", err)
	}
	defer func() { _ = os.Remove(trial.Name()) }() // it has just been made there
	if err := errors.Join(p.write(trial, arguments), trial.Chmod(0o700), trial.Close()); err != nil {
		return err
	}
	folder := filepath.Join(p.scratch, cacheFolder)
	if err := p.train(trial.Name(), folder); err != nil {
		return err
	}
	if _, err := os.Stat(folder); err != nil {
		return nil // its options keep it from having a cache
	}
	return p.addTree(cacheFolder, folder)
}

func (p *packer) train(executable, cache string) error {
	executable, err := filepath.Abs(executable)
	if err != nil {
		return err
	}
	environment := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains([]string{"FASTJVM_OPTIONS", "JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"}, name)
	})
	run := exec.Command(executable, p.Training...)
	run.Env, run.Stdout, run.Stderr = append(environment, "FASTJVM_CACHE="+cache), p.Report, p.Report
	if err := run.Run(); err != nil {
		return fmt.Errorf("the packed program has failed in its trial run: %w", err)
	}
	return nil
}

func (p *packer) finish() error {
	output, err := renameio.NewPendingFile(p.Output, renameio.WithPermissions(0o777), renameio.WithTempDir(filepath.Dir(p.Output)))
	if err != nil {
		return err
	}
	defer func() { _ = output.Cleanup() }() // it fails only for a file that is gone
	if err := p.write(output, p.arguments()); err != nil {
		return err
	}
	size, err := output.Seek(0, io.SeekCurrent)
	if err == nil {
		err = output.CloseAtomicallyReplace()
	}
	if err != nil {
		return err
	}
	needs := "no other file"
	if boot.LinkC != nil {
		needs = "the system's C library; the static build of fastjvm packs programs that need nothing"
	}
	p.say("Wrote %s, of %.1f MB. It needs %s.", p.Output, float64(size)/1e6, needs)
	return nil
}
