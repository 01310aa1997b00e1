package e2e

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/fastjvm/fastjvm/internal/javatest"
)

func TestHTTPServerAnswersManyClients(t *testing.T) {
	t.Parallel()
	const clients, requestsEach = 50, 200
	ctx, root := startEchoServer(t)
	var group sync.WaitGroup
	for c := range clients {
		group.Go(func() {
			client := &http.Client{Transport: &http.Transport{}}
			defer client.CloseIdleConnections()
			for r := range requestsEach {
				if err := checkEcho(ctx, client, root, fmt.Sprintf("/%d/%d", c, r), r%10 == 9); err != nil {
					t.Errorf("request %d of client %d: %v", r, c, err)
					return
				}
			}
		})
	}
	group.Wait()
}

// startEchoServer returns the server's time limit and URL. When the test ends, the server must exit without complaint.
func startEchoServer(t *testing.T) (context.Context, string) {
	classes := javatest.Compile(t, "testdata/httpserver/EchoServer.java")
	launcher := javatest.BuildCommand(t)
	ctx, cancel := context.WithTimeout(context.Background(), javatest.HangLimit) // t.Context would end before the server
	t.Cleanup(cancel)
	// The heap is too small to keep the buffers of connections that have closed.
	server := exec.CommandContext(ctx, launcher, "-Xmx16m", "-cp", classes, "EchoServer")
	var stderr bytes.Buffer
	server.Stderr = &stderr
	stdin, inErr := server.StdinPipe()
	stdout, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := errors.Join(stdin.Close(), server.Wait()); err != nil || stderr.Len() > 0 {
			t.Errorf("the server ended with %v\n%.4000s", err, &stderr)
		}
	})
	var port int
	if _, err := fmt.Fscanln(stdout, &port); err != nil {
		t.Fatalf("the server gave no port: %v", err)
	}
	return ctx, fmt.Sprintf("http://127.0.0.1:%d", port)
}

// checkEcho posts, since Go would hide a dropped connection by repeating a GET.
func checkEcho(ctx context.Context, client *http.Client, root, path string, hangUp bool) error {
	body := strings.Repeat(path, 20)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, root+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Close = hangUp
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	answer, err := io.ReadAll(response.Body)
	if err == nil && (response.StatusCode != http.StatusOK || string(answer) != path+" "+body) {
		err = fmt.Errorf("got %s, %q", response.Status, answer)
	}
	return errors.Join(err, response.Body.Close())
}
