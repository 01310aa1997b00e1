// Package lucene binds the part of the Lucene library that the example uses. go generate takes Debian's jar.
package lucene

//go:generate -command bind go run github.com/fastjvm/fastjvm/cmd/fastjvm bind --from classes.txt -o lucene_bind.go
//go:generate bind -cp /usr/share/java/lucene-core-8.7.0.jar
