package platform

import (
	"os"
	"strings"
	"time"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// temporaryFolder is fixed on Linux: Java does not read TMPDIR.
const temporaryFolder = "/tmp"

func vmNatives(options []string) rt.Natives {
	identity := func(get func() int) rt.Native {
		return rt.Func0(func(*rt.Thread) (int64, error) { return int64(get()), nil })
	}
	return rt.Natives{
		"initialize()V":             rt.Nothing(),
		"getuid()J":                 identity(os.Getuid),
		"geteuid()J":                identity(os.Geteuid),
		"getgid()J":                 identity(os.Getgid),
		"getegid()J":                identity(os.Getegid),
		"getNanoTimeAdjustment(J)J": rt.Func1(nanosSince),
		"latestUserDefinedLoader0":  rt.Func0(latestUserDefinedLoader),
		"getRuntimeArguments": rt.Func0(func(t *rt.Thread) (rt.Handle, error) {
			return rt.MapToArray(t, t.VM.Known.String, options, t.NewString)
		}),
	}
}

// nanosSince gives the time since an epoch second, or -1 if that is 2^32 seconds or more away.
func nanosSince(_ *rt.Thread, second int64) (int64, error) {
	const reach = 1 << 32
	now := time.Now()
	if second <= now.Unix()-reach || second >= now.Unix()+reach {
		return -1, nil
	}
	return (now.Unix()-second)*int64(time.Second) + int64(now.Nanosecond()), nil
}

// latestUserDefinedLoader finds the nearest frame whose loader is not the boot, the platform or a reflection loader.
func latestUserDefinedLoader(t *rt.Thread) (rt.Handle, error) {
	for m := range t.Activations() {
		if l := m.Class.Loader; !l.Trusted && l.Parent == nil {
			return t.HoldCell(l.Object), nil
		}
	}
	return rt.Handle{}, nil
}

// sharingNatives are those of a VM that has no class data archive and writes none.
func sharingNatives() rt.Natives {
	return rt.Natives{
		"isDumpingClassList0()Z":     rt.Constant(false),
		"isDumpingArchive0()Z":       rt.Constant(false),
		"isSharingEnabled0()Z":       rt.Constant(false),
		"getCDSConfigStatus()I":      rt.Constant(int32(0)),
		"needsClassInitBarrier0":     rt.Func1(func(_ *rt.Thread, class rt.Handle) (bool, error) { return !class.Mirrored().Init.Done.Load(), nil }),
		"getRandomSeedForDumping()J": rt.Constant(int64(0)),
		"initializeFromArchive":      rt.Nothing(),
		"defineArchivedModules":      rt.Nothing(),
		"logLambdaFormInvoker":       rt.Nothing(),
		"dumpClassList":              rt.Proc0(refuseDump),
		"dumpDynamicArchive":         rt.Proc0(refuseDump),
	}
}

func refuseDump(*rt.Thread) error {
	return rt.Errorf(rt.UnsupportedOperationException, "fastjvm has no class data sharing")
}

func vmSupportNatives(settings Settings) rt.Natives {
	return rt.Natives{
		"getVMTemporaryDirectory": rt.Func0(func(t *rt.Thread) (rt.Handle, error) { return t.NewString(temporaryFolder) }),
		"initAgentProperties": rt.Func1(func(t *rt.Thread, properties rt.Handle) (rt.Handle, error) {
			for key, value := range map[string]string{
				"sun.java.command": settings.Properties["sun.java.command"],
				"sun.jvm.args":     strings.Join(settings.Options, " "),
				"sun.jvm.flags":    "",
			} {
				if _, err := t.CallVirtual(properties, "put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;", key, value); err != nil {
					return rt.Handle{}, err
				}
			}
			return properties, nil
		}),
	}
}
