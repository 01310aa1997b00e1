// Command search finds a misspelt word with the Lucene library, through bindings that fastjvm bind has written:
//
//	go run ./examples/search /usr/share/java/lucene-core-8.7.0.jar
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/examples/search/lucene"
)

const (
	textField = "text"
	misspelt  = "planit"
	mostHits  = 10
)

var texts = []string{"Mars is the red planet", "The Moon circles the Earth", "Jupiter is the largest planet of all"}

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

	directory, err := lucene.NewByteBuffersDirectory(ctx, vm)
	if err != nil {
		return err
	}
	if err := index(ctx, vm, directory); err != nil {
		return err
	}
	reader, err := lucene.DirectoryReaderOpenDirectory(ctx, vm, directory)
	if err != nil {
		return err
	}
	return errors.Join(search(ctx, vm, reader), reader.Close(ctx))
}

func index(ctx context.Context, vm *fastjvm.VM, directory lucene.AnyDirectory) (err error) {
	analyzer, err := lucene.NewStandardAnalyzer(ctx, vm)
	if err != nil {
		return err
	}
	config, err := lucene.NewIndexWriterConfigAnalyzer(ctx, vm, analyzer)
	if err != nil {
		return err
	}
	writer, err := lucene.NewIndexWriter(ctx, vm, directory, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, writer.Close(ctx)) }()
	for _, text := range texts {
		field, err := lucene.NewTextFieldStringStringFieldStore(ctx, vm, textField, text, lucene.FieldStoreYes)
		if err != nil {
			return err
		}
		if _, err := writer.AddDocument(ctx, []lucene.AnyIndexableField{field}); err != nil {
			return err
		}
	}
	return nil
}

func search(ctx context.Context, vm *fastjvm.VM, reader lucene.AnyIndexReader) error {
	searcher, err := lucene.NewIndexSearcherIndexReader(ctx, vm, reader)
	if err != nil {
		return err
	}
	term, err := lucene.NewTermStringString(ctx, vm, textField, misspelt)
	if err != nil {
		return err
	}
	query, err := lucene.NewFuzzyQuery(ctx, vm, term)
	if err != nil {
		return err
	}
	found, err := searcher.SearchQueryInt(ctx, query, mostHits)
	if err != nil {
		return err
	}
	hits, err := found.ScoreDocsField(ctx)
	for i := 0; i < len(hits) && err == nil; i++ {
		err = show(ctx, searcher, hits[i])
	}
	return err
}

func show(ctx context.Context, searcher *lucene.IndexSearcher, hit *lucene.ScoreDoc) error {
	number, err := hit.DocField(ctx)
	if err != nil {
		return err
	}
	document, err := searcher.Doc(ctx, number)
	if err != nil {
		return err
	}
	text, err := document.Get(ctx, textField)
	if err == nil {
		fmt.Println(text)
	}
	return err
}
