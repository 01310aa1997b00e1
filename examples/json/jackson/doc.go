// Package jackson binds the part of the Jackson library that the example uses. go generate takes Debian's jars.
package jackson

//go:generate -command bind go run github.com/fastjvm/fastjvm/cmd/fastjvm bind --from classes.txt -o jackson_bind.go
//go:generate bind -cp /usr/share/java/jackson-core.jar:/usr/share/java/jackson-databind.jar:/usr/share/java/jackson-annotations.jar
