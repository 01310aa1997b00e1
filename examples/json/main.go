// Command json reads and writes JSON with the Jackson library, through bindings that fastjvm bind has written:
//
//	go run ./examples/json /usr/share/java/jackson-{core,databind,annotations}.jar
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/examples/json/jackson"
)

const system = `{"planets": [{"name": "Earth", "moons": 1}, {"name": "Mars", "moons": 2}]}`

type summary struct {
	Planets []string
	Moons   int32
}

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, jars []string) (err error) {
	vm, err := fastjvm.New(fastjvm.Config{ClassPath: jars})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, vm.Close()) }()

	mapper, err := jackson.NewObjectMapper(ctx, vm)
	if err != nil {
		return err
	}
	if _, err := mapper.EnableSerializationFeature(ctx, jackson.SerializationFeatureIndentOutput); err != nil {
		return err
	}
	root, err := mapper.ReadTreeInputStream(ctx, strings.NewReader(system))
	if err != nil {
		return err
	}
	total, err := summarize(ctx, root)
	if err != nil {
		return err
	}
	defer fmt.Println()
	return mapper.WriteValueOutputStream(ctx, os.Stdout, total)
}

func summarize(ctx context.Context, root *jackson.JsonNode) (total summary, err error) {
	list, err := root.AtString(ctx, "/planets")
	if err != nil {
		return total, err
	}
	planets, err := list.Elements(ctx)
	if err != nil {
		return total, err
	}
	for planet, err := range planets {
		if err == nil {
			err = total.add(ctx, planet)
		}
		if err != nil {
			return total, err
		}
	}
	return total, nil
}

func (s *summary) add(ctx context.Context, planet *jackson.JsonNode) error {
	nameNode, err := planet.AtString(ctx, "/name")
	if err != nil {
		return err
	}
	name, err := nameNode.AsText(ctx)
	if err != nil {
		return err
	}
	moonsNode, err := planet.AtString(ctx, "/moons")
	if err != nil {
		return err
	}
	moons, err := moonsNode.AsInt(ctx)
	s.Planets, s.Moons = append(s.Planets, name), s.Moons+moons
	return err
}
