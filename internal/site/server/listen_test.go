//go:build !js

package server

import (
	"context"
	"io"
	"net"
	"net/http"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"
)

// listening serves handler on a free port of loopback. stop returns what Serve does.
func listening(t *testing.T, handler http.Handler) (base string, stop func() error) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	served := make(chan error, 1)
	go func() { served <- Serve(ctx, listener, handler) }()
	return "http://" + listener.Addr().String(), func() error { cancel(); return <-served }
}

func TestRepliesAreCompressed(t *testing.T) {
	base, _ := listening(t, New(testSite, Local))
	reply, err := http.Get(base + "/app.js")
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	if !reply.Uncompressed || !strings.Contains(reply.Header.Get("Content-Security-Policy"), "default-src 'self'") {
		t.Errorf("gzipped: %t; headers: %v", reply.Uncompressed, reply.Header)
	}
}

func TestABodyIsDecodedAsAFileIs(t *testing.T) {
	utf16 := "\xff\xfe" + strings.Join(strings.Split(matrix, ""), "\x00") + "\x00"
	handler := New(nil, Local)
	if got, want := ask(handler, "POST", "/api/run", utf16), ask(handler, "POST", "/api/run", matrix); got.Body.String() != want.Body.String() {
		t.Errorf("UTF-16 gives %.200s", got.Body)
	}
}

func TestShutdownLetsARequestFinish(t *testing.T) {
	var stop func() error
	stopped := make(chan error)
	base, stop := listening(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		go func() { stopped <- stop() }()
		time.Sleep(50 * time.Millisecond)
		_, _ = io.WriteString(w, "done")
	}))
	reply, err := http.Get(base)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	if body, _ := io.ReadAll(reply.Body); string(body) != "done" {
		t.Errorf("body = %q", body)
	}
	if err := <-stopped; err != nil {
		t.Errorf("Serve returned %v", err)
	}
}

func TestFiftyClients(t *testing.T) {
	limits := Local
	// A slow machine must change no status.
	limits.Wait = time.Hour
	limits.Patience = time.Hour
	limits.RunTime = time.Hour
	base, _ := listening(t, New(testSite, limits))
	oversized := strings.Repeat("# padding\n", int(limits.Body)/10+1)
	kinds := []struct {
		body    string
		chunked bool
		want    int
	}{
		{body: matrix + "until: 5m\n", want: 200},
		{body: matrix + oversized[:1<<20], want: 200},
		{body: "yarnlab: 1\nqdata: [", want: 400},
		{body: oversized, want: 413},
		{body: oversized, chunked: true, want: 413},
	}
	// Like curl, ask before sending a large body: a refusal may otherwise race with the upload.
	client := &http.Client{Transport: &http.Transport{ExpectContinueTimeout: time.Minute}}
	defer client.CloseIdleConnections()
	// With an eager collector, the peak is what the server holds, and not the garbage of this or an earlier test.
	defer debug.SetGCPercent(debug.SetGCPercent(10))
	runtime.GC()
	peak := watchHeap()
	var clients sync.WaitGroup
	for first := range 50 {
		clients.Go(func() {
			for i := range kinds {
				kind := kinds[(first+i)%len(kinds)]
				request, _ := http.NewRequest(http.MethodPost, base+"/api/run", strings.NewReader(kind.body))
				request.Header.Set("Expect", "100-continue")
				if kind.chunked {
					request.ContentLength = -1
				}
				reply, err := client.Do(request)
				if err != nil {
					t.Error(err)
					continue
				}
				_, _ = io.Copy(io.Discard, reply.Body)
				reply.Body.Close()
				if reply.StatusCode != kind.want {
					t.Errorf("a body of %d bytes got %d, want %d", len(kind.body), reply.StatusCode, kind.want)
				}
			}
		})
	}
	clients.Wait()
	// The bound follows from the number of places, however many clients there are: each holds a body and the
	// buffers that it grew through, and the collector may lag behind.
	if got, bound := peak(), uint64(limits.Body)*uint64(limits.Uploads)*6; got > bound {
		t.Errorf("the heap reached %d MiB, over %d MiB", got>>20, bound>>20)
	} else {
		t.Logf("the heap reached %d MiB", got>>20)
	}
}

// watchHeap returns a function that gives the most that the heap has held since.
func watchHeap() func() uint64 {
	result := make(chan uint64)
	go func() {
		var stats runtime.MemStats
		for peak := uint64(0); ; {
			select {
			case result <- peak:
				return
			case <-time.After(10 * time.Millisecond):
				runtime.ReadMemStats(&stats)
				peak = max(peak, stats.HeapAlloc)
			}
		}
	}()
	return func() uint64 { return <-result }
}
