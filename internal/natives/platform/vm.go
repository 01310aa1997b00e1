package platform

import (
	"os"
	"time"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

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
			return posix.DecodeAll(t, options)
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
