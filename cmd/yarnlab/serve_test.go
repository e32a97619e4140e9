package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestServe(t *testing.T) {
	site := t.TempDir()
	if err := os.WriteFile(filepath.Join(site, "index.html"), []byte("hello"), 0o644); err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	status := make(chan int)
	go func() {
		defer stdout.Close()
		status <- execute(ctx, []string{"serve", "--addr", "0", "--site", site}, nil, stdout, io.Discard)
	}()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	addr := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(line)

	reply, err := http.Get("http://" + addr)
	if err != nil {
		t.Fatalf("after %q: %v", line, err)
	}
	defer reply.Body.Close()
	if body, _ := io.ReadAll(reply.Body); string(body) != "hello" {
		t.Errorf("the page is %q", body)
	}

	var stderr strings.Builder
	if got := execute(ctx, []string{"serve", "--addr", addr}, nil, io.Discard, &stderr); got != statusRefused ||
		!strings.Contains(stderr.String(), addr+" is already in use") {
		t.Errorf("a second server: status %d, %q", got, &stderr)
	}

	interrupt()
	if got := <-status; got != 0 {
		t.Errorf("status after an interrupt = %d", got)
	}
}
