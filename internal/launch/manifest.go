package launch

import (
	"cmp"
	"fmt"
	"io/fs"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/natives/instrument"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

const manifestForm = `A manifest is UTF-8; each line is "Name: value", starts at the margin, ` +
	`ends in a line break and follows no blank line.`

// readManifest returns a jar's main class, opens the packages that its manifest asks for, and starts its agent.
func readManifest(vm *boot.VM, t *rt.Thread, jar string) (mainClass string, err error) {
	if err := posix.Do(t, func() error { return vm.Host.Access(jar, unix.F_OK) }); err != nil {
		return "", &Error{"Unable to access jarfile " + jar, &fs.PathError{Op: "stat", Path: jar, Err: err}, "Check the path after -jar."}
	}
	manifest, err := manifestOf(t, jar)
	if err != nil {
		return "", err
	}
	values := map[string]string{}
	if !manifest.IsNull() {
		attributes, err := t.HoldResult(t.CallVirtual(manifest, "getMainAttributes", "()Ljava/util/jar/Attributes;"))
		if err != nil {
			return "", err
		}
		for _, key := range []string{"Main-Class", instrument.LauncherAgentClass, "Add-Exports", "Add-Opens", "Enable-Native-Access"} {
			value, err := t.HoldResult(t.CallVirtual(attributes, "getValue", "(Ljava/lang/String;)Ljava/lang/String;", key))
			if err != nil {
				return "", err
			}
			values[key] = strings.TrimSpace(value.Text())
		}
	}
	if values["Main-Class"] == "" {
		return "", &Error{"no main manifest attribute, in " + jar, nil,
			"Add Main-Class to its manifest, or give the jar with -cp and name the class. " + manifestForm}
	}
	for _, key := range []string{"Add-Exports", "Add-Opens"} {
		if packages := values[key]; packages != "" && err == nil {
			_, err = t.CallStatic(launcherHelper, "addExportsOrOpens", "(Ljava/lang/String;Z)V", packages, key == "Add-Opens")
		}
	}
	if err == nil && values["Enable-Native-Access"] != "" {
		err = enableNativeAccess(t, jar, values["Enable-Native-Access"])
	}
	if err == nil && values[instrument.LauncherAgentClass] != "" && instrument.IsAvailable(t.VM) {
		err = startAgent(t, jar)
	}
	return values["Main-Class"], err
}

func startAgent(t *rt.Thread, jar string) error {
	name, err := posix.Decode(t, jar)
	if err == nil {
		_, err = t.CallStatic("sun/instrument/InstrumentationImpl", "loadAgent", "(Ljava/lang/String;)V", name)
	}
	if err == nil {
		return nil
	}
	boot.PrintException(t, err)
	return &Error{"An unexpected error occurred while trying to start java agent in " + jar, nil,
		"Check its Launcher-Agent-Class, which needs a public static agentmain."}
}

// enableNativeAccess does nothing where the class library does not know the attribute.
func enableNativeAccess(t *rt.Thread, jar, modules string) error {
	helper, err := t.BootClass(launcherHelper)
	switch {
	case err != nil || helper.FieldNamed("ENABLE_NATIVE_ACCESS") == nil:
	case modules == "ALL-UNNAMED":
		_, err = t.CallStatic("jdk/internal/module/Modules", "addEnableNativeAccessToAllUnnamed", "()V")
	default:
		err = &Error{fmt.Sprintf("illegal value %q for Enable-Native-Access manifest attribute, in %s", modules, jar), nil,
			"Only ALL-UNNAMED is allowed."}
	}
	return err
}

// manifestOf returns null for a jar without a manifest.
func manifestOf(t *rt.Thread, jar string) (rt.Handle, error) {
	problem := "Invalid or corrupt jarfile " + jar
	name, err := posix.Decode(t, jar)
	if err != nil {
		return rt.Handle{}, err
	}
	file, err := t.New("java/util/jar/JarFile", "(Ljava/lang/String;)V", name)
	if err != nil {
		cause := boot.TakeException(t, err)
		return rt.Handle{}, &Error{problem, cause, cmp.Or(remedyForPath(t, jar),
			"Build the jar again, or replace it with a whole copy. A script may stand in front of it unless it is zip64.")}
	}
	manifest, err := t.HoldResult(t.CallVirtual(file, "getManifest", "()Ljava/util/jar/Manifest;"))
	if err != nil {
		cause := boot.TakeException(t, err)
		if strings.ContainsRune(cause.Error(), '\uFEFF') {
			return rt.Handle{}, &Error{problem, cause,
				"Its manifest starts with a byte-order mark. Save it without one, and build the jar again."}
		}
		return rt.Handle{}, &Error{problem, cause, "Check its manifest, and build the jar again. " + manifestForm}
	}
	_, err = t.CallVirtual(file, "close", "()V")
	return manifest, err
}
