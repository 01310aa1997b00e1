package fastjvm_test

import (
	"strconv"
	"testing"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
)

// This package's tests do not import package native.
func TestAStaticBuildNamesTheRemedy(t *testing.T) {
	const remedy = `import _ "github.com/fastjvm/fastjvm/native"`
	classes := javatest.Compile(t, "testdata/api/NeedsC.java")
	refusals := map[string]string{"load": "libjavajpeg.so: fastjvm cannot load native libraries",
		"draw": "cannot draw with Graphics2D", "open": "AWTError: fastjvm cannot open windows"}
	for method, refusal := range refusals {
		properties := map[string]string{"java.awt.headless": strconv.FormatBool(method != "open")}
		vm := must(fastjvm.New(fastjvm.Config{ClassPath: []string{classes}, Properties: properties}))
		class := must(vm.Class(t.Context(), "NeedsC"))
		is(t, int32(0xFF))(class.Call(t.Context(), "pixel"))
		fails(t, refusal, remedy)(class.Call(t.Context(), method))
		is(t, nil)(nil, vm.Close())
	}
}
