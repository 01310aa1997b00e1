package platform

import (
	"strings"

	"github.com/fastjvm/fastjvm/internal/perfdata"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func vmSupportNatives(settings Settings) rt.Natives {
	return rt.Natives{
		"getVMTemporaryDirectory": rt.Func0(func(t *rt.Thread) (rt.Handle, error) { return t.NewString(perfdata.Temporary) }),
		"initAgentProperties": rt.Func1(func(t *rt.Thread, properties rt.Handle) (rt.Handle, error) {
			for key, value := range map[string]string{
				"sun.java.command": settings.Properties["sun.java.command"],
				"sun.jvm.args":     strings.Join(settings.Options, " "),
				"sun.jvm.flags":    "",
			} {
				const descriptor = "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"
				if _, err := t.CallVirtual(properties, "put", descriptor, key, value); err != nil {
					return rt.Handle{}, err
				}
			}
			return properties, nil
		}),
	}
}
