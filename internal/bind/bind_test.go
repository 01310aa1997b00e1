package bind_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"go/format"
	"io"
	"math"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/bind"
	"github.com/fastjvm/fastjvm/internal/bind/shop"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/assemble"
)

var update = flag.Bool("update", false, "rewrite shop/shop_bind.go")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func is(t *testing.T, want any) func(any, error) {
	return func(got any, err error) {
		t.Helper()
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %#v, %v; want %#v", got, err, want)
		}
	}
}

func shopClasses(t testing.TB) []string {
	return []string{javatest.CompileWith(t, []string{"-parameters"}, "testdata/shop/Shop.java")}
}

func TestTheOutputIsStable(t *testing.T) {
	const golden = "shop/shop_bind.go"
	selectors := []string{"shop.*", "Item=shop.Shop.Item", "Size=shop.Shop$Size", "Pricing=shop.Shop.Pricing"}
	options := bind.Options{ClassPath: shopClasses(t), Package: "shop", Selectors: selectors, Nullable: []string{"Shop.find"}}
	got := must(bind.Generate(options))
	if *update {
		is(t, nil)(nil, os.WriteFile(golden, got, 0o644))
	}
	if !bytes.Equal(got, must(os.ReadFile(golden))) {
		t.Errorf("%s is out of date: run go test ./internal/bind -update, and read the difference", golden)
	}
	slices.Reverse(selectors)
	is(t, string(got))(string(must(bind.Generate(options))), nil)
}

type pricing struct{}

func (pricing) Price(_ context.Context, _ *shop.Item, sizes []shop.Size) (int64, error) {
	return int64(len(sizes[0])), nil
}
func (pricing) Currency(context.Context) (string, error) { return "CHF", nil }

type clerk string

func (c clerk) Name(context.Context) (string, error) { return string(c), nil }

func TestBindingsWork(t *testing.T) {
	vm := must(fastjvm.New(fastjvm.Config{ClassPath: shopClasses(t), GCStress: 101}))
	defer func() { is(t, nil)(nil, vm.Close()) }()
	ctx := t.Context()
	is(t, []any{int32(-3), uint16(0xFFFF), "\"a\"\n😀"})([]any{shop.ShopMaxItems, shop.ShopMark, shop.ShopMotto}, nil)
	is(t, true)(math.IsNaN(must(shop.ShopUnknown(ctx, vm))), nil)
	is(t, nil)(nil, shop.SetShopVisits(ctx, vm, 4))
	is(t, int64(4))(shop.ShopVisits(ctx, vm))
	is(t, int32(3))(shop.ShopAddInt(ctx, vm, 1, 2))
	is(t, -.5)(shop.ShopAddDouble(ctx, vm, 1, -1.5))
	is(t, int32(6))(shop.SizeExtraLarge.Price(ctx, vm, 3))

	s := must(shop.NewShopShopSize(ctx, vm, shop.SizeSmall))
	is(t, shop.SizeSmall)(s.SizeField(ctx))
	is(t, "readInt")(s.ReadInt(ctx))
	is(t, "read 1")(s.ReadWithInt(ctx, 1))
	is(t, "1234")(s.ObjectMethod(ctx, 1, 2, 3, 4))
	is(t, "sql")(s.DateSqlDate(ctx, nil))
	_, err := s.Read(ctx)
	is(t, true)(errors.Is(err, fastjvm.ErrNull), nil)
	is(t, (*string)(nil))(s.Find(ctx, nil))
	is(t, new(int32(1)))(s.Boxed(ctx, new(int32(1))))
	is(t, "x")(must(s.Unbound(ctx, "x")).String(), nil)
	item := must(shop.NewItem(ctx, vm, "a", nil))
	is(t, "[SMALL, Item[name=a, size=Optional.empty], null]")(s.Describe(ctx, shop.SizeSmall, item, nil))
	is(t, map[shop.Size][]int32{"SMALL": {1, 2}})(s.Group(ctx, []int32{1, 2}, func(context.Context, int32) (shop.Size, error) {
		return shop.SizeSmall, nil
	}))
	for item, err := range must(s.Items(ctx)) {
		is(t, new(shop.SizeSmall))(must(item, err).Size(ctx))
	}
	is(t, time.Unix(62, 0).UTC())(s.After(ctx, time.Unix(0, 0), time.Minute, big.NewInt(2)))
	is(t, []byte("text"))(io.ReadAll(must(s.Echo(ctx, strings.NewReader("text")))))
	lists := must(shop.NewShopLists(ctx, vm))
	is(t, nil)(nil, lists.Put(ctx, []int64{7}))
	is(t, int64(7))(lists.First(ctx))

	is(t, "5CHF")(s.Quote(ctx, must(shop.ImplementPricing(ctx, vm, pricing{}))))
	is(t, "5EUR")(s.Quote(ctx, shop.PricingFunc(pricing{}.Price)))
	is(t, "I am Go")(must(shop.ExtendShopClerk(ctx, vm, clerk("Go"), 30)).Greet(ctx))
	if _, err := (*shop.Shop)(nil).Read(ctx); err == nil {
		t.Error("a method of null was called")
	}
	if _, err := fastjvm.As[*shop.Shop](item, nil); err == nil {
		t.Error("an Item was taken for a Shop")
	}
}

// hostileClass has names that no Java source could have.
func hostileClass(t *testing.T) (folder string) {
	class := assemble.NewClass(classfile.Public, "odd/A`\n}", "java/lang/Object")
	for _, name := range []string{"a\nb", "a$b", "aB", "+", "-", "1", "名", "*\"\\", "string"} {
		class.AddMethod(classfile.Public|classfile.Native, name, "(Lmissing/\n;)V")
		class.AddField(classfile.Public|classfile.Static, name, "I")
	}
	folder = t.TempDir()
	is(t, nil)(nil, os.Mkdir(filepath.Join(folder, "odd"), 0o755))
	is(t, nil)(nil, os.WriteFile(filepath.Join(folder, "odd", "A`\n}.class"), must(class.Bytes()), 0o644))
	return folder
}

func TestWholePackagesAreFormattedAndPassVet(t *testing.T) {
	selectors := []string{"odd.*", "java.util.function.*", "java.io.*", "java.util.Date", "java.sql.Date", "java.lang.StringBuilder",
		"java.util.stream.Stream", "java.util.Map", "java.lang.Object", "java.lang.Integer", "java.util.concurrent.TimeUnit"}
	source := must(bind.Generate(bind.Options{ClassPath: []string{hostileClass(t)}, Package: "all", Selectors: selectors}))
	if !bytes.Equal(source, must(format.Source(source))) {
		t.Error("gofmt would change the output")
	}
	file := filepath.Join(t.TempDir(), "all.go")
	is(t, nil)(nil, os.WriteFile(file, source, 0o644))
	if complaints, err := exec.Command("go", "vet", file).CombinedOutput(); err != nil {
		t.Errorf("%v: %.2000s", err, complaints)
	}
}

func TestBadSelectors(t *testing.T) {
	for want, options := range map[string]bind.Options{
		`has the class "no.Such"`:          {Selectors: []string{"no.Such"}},
		`public class in the package "no"`: {Selectors: []string{"no.*"}},
		"is no public class":               {Selectors: []string{"java.lang.AbstractStringBuilder"}},
		`no member "hidden" to bind; it h`: {Selectors: []string{"shop.Shop:hidden"}},
		`cannot be named "shop"`:           {Selectors: []string{"shop=shop.Shop"}},
		`names "fnd"`:                      {Selectors: []string{"shop.Shop"}, Nullable: []string{"fnd"}},
	} {
		options.ClassPath, options.Package = shopClasses(t), "p"
		if _, err := bind.Generate(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want an error with %q", err, want)
		}
	}
}

func BenchmarkStaticIntMethod(b *testing.B) {
	vm := must(fastjvm.New(fastjvm.Config{ClassPath: shopClasses(b)}))
	defer func() { _ = vm.Close() }()
	b.ReportAllocs()
	for i := int32(0); b.Loop(); i++ {
		if sum, err := shop.ShopAddInt(context.Background(), vm, i, 1000); sum != i+1000 {
			b.Fatal(sum, err)
		}
	}
}
