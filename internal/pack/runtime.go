package pack

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/launch"
	"github.com/fastjvm/fastjvm/internal/natives/loading"
)

// addRuntime adds the part of a linked JDK that fastjvm uses.
func (p *packer) addRuntime(modules []string) error {
	linked := filepath.Join(p.scratch, jdkFolder)
	if err := p.link(modules, linked); err != nil {
		return err
	}
	if err := p.addTree(jdkFolder, linked); err != nil {
		return err
	}
	var libraries []string
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		file, isOfJDK := strings.CutPrefix(name, jdkFolder+"/")
		switch {
		case !isOfJDK:
		case path.Ext(file) == ".so" || isForHotSpot(file):
			delete(p.files, name)
			if !isForHotSpot(file) && !loading.IsBuiltIn(path.Base(file)) {
				libraries = append(libraries, path.Base(file))
			}
		case isSetting(file):
			// jlink has the vendor's, but the program has run with this machine's: its certificates, say.
			if _, err := os.Stat(filepath.Join(p.home.Home, file)); err == nil {
				p.files[name] = filepath.Join(p.home.Home, file)
			}
		}
	}
	p.say("Packed from JDK %s, with what they require: %s.", p.home.Version, strings.Join(modules, ", "))
	if len(libraries) > 0 {
		p.say("Not packed: the JDK's C libraries %s. What needs one, such as fonts, will throw UnsatisfiedLinkError.",
			strings.Join(libraries, ", "))
	}
	return nil
}

// isForHotSpot reports whether a file belongs to the JDK's own VM and launchers, or has its work done in Go.
func isForHotSpot(file string) bool {
	const files = `classlist jexec jrt-fs.jar jspawnhelper jvm.cfg
		libjava.so libjli.so libjsig.so libverify.so libsyslookup.so libsimdsort.so`
	folder, name := path.Split(file)
	return folder == "bin/" || folder == "lib/server/" || folder == "lib/" && slices.Contains(strings.Fields(files), name)
}

func isSetting(file string) bool {
	return strings.HasPrefix(file, "conf/") || strings.HasPrefix(file, "lib/security/") || file == "lib/tzdb.dat"
}

// link runs the JDK's jlink, in a VM of our own. Compression takes the image to less than half.
func (p *packer) link(modules []string, output string) error {
	const module, mainClass = "jdk.jlink", "jdk.tools.jlink.internal.Main"
	compression := "zip-9"
	if p.home.Feature < 21 {
		compression = "2"
	}
	var messages bytes.Buffer
	options := boot.Options{JDK: p.home, Modules: boot.Modules{Main: module}}
	options.Stdout, options.Stderr = &messages, &messages
	vm, err := boot.Start(options)
	if err != nil {
		return err
	}
	status, err := launch.Run(context.Background(), vm, launch.Program{Mode: launch.ModuleMode, Name: module + "/" + mainClass,
		Args: []string{"--add-modules", strings.Join(modules, ","), "--compress", compression, "--no-header-files", "--no-man-pages",
			"--output", output}})
	if err = errors.Join(err, vm.AwaitRelease()); err != nil || status == 0 {
		return err
	}
	return fmt.Errorf("the jlink of %s has failed; it needs the JDK's jmods, or a JDK that links without them:\n%s", p.home.Home, &messages)
}
