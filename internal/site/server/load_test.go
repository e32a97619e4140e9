//go:build !js

package server

import (
	"context"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yarnlab/yarnlab/internal/page/link"
)

// longNames is 4 kB, and has a report of a gigabyte in few entries.
var longNames = fmt.Sprintf(`yarnlab: 1
allocations: <allocations><queue name="%[1]s"/></allocations>
nodes: [{memory: 8g, vcores: 8}]
apps: [{name: %[1]s, count: 50, user: %[1]s, queue: %[1]s, am: {memory: 1g}}]
until: 1250s
`, strings.Repeat("x", 990))

const largeReply = matrix + "until: 10m\n"

var largeBody = matrix + strings.Repeat("# padding\n", smallBytes/10)

func TestAReplyIsLimitedInBytes(t *testing.T) {
	limits := Local
	limits.Reply = 1 << 20
	handler := New(nil, limits)
	longTitle := link.Encode(link.View{Text: strings.Replace(matrix, "A <b>", strings.Repeat("<", 200_000), 1)})
	for name, reply := range map[string]*httptest.ResponseRecorder{
		"a report": ask(handler, "POST", "/api/run", longNames),
		"oEmbed":   ask(handler, "GET", oEmbedOf("https://example.com/#"+longTitle), ""),
	} {
		if reply.Code != 413 || !strings.Contains(reply.Body.String(), "limit of 1 MiB") {
			t.Errorf("%s: %d %.200s", name, reply.Code, reply.Body)
		}
	}
}

// stalledClient stops sending after its body, or else reads none of its reply, until a deadline cuts it off.
type stalledClient struct {
	*httptest.ResponseRecorder
	cutOff context.Context
	cut    context.CancelFunc
}

func (c *stalledClient) Read([]byte) (int, error) {
	<-c.cutOff.Done()
	return 0, os.ErrDeadlineExceeded
}

func (c *stalledClient) Write(data []byte) (int, error) { return c.Read(data) }

func (c *stalledClient) SetReadDeadline(time.Time) error {
	c.cut()
	return nil
}

func (c *stalledClient) SetWriteDeadline(at time.Time) error { return c.SetReadDeadline(at) }

func stall(t *testing.T, handler http.Handler, body string, inUpload bool) *stalledClient {
	t.Helper()
	client := &stalledClient{ResponseRecorder: httptest.NewRecorder()}
	client.cutOff, client.cut = context.WithCancel(t.Context())
	var source io.Reader = strings.NewReader(body)
	if inUpload {
		source = io.MultiReader(source, client)
	}
	go handler.ServeHTTP(client, httptest.NewRequest(http.MethodPost, "/api/run", source))
	synctest.Wait()
	return client
}

// The clock of these tests is synctest's, which moves only when every request waits.
func TestStalledClientsHoldNobodyUp(t *testing.T) {
	for name, tc := range map[string]struct {
		stalled  string
		inUpload bool
		clients  int
		next     string
		wait     time.Duration
		cut      int
	}{
		"small uploads":                      {"#", true, 20, largeBody, 0, 0},
		"small replies":                      {matrix, false, 20, largeReply, 0, 0},
		"large uploads, and a small request": {largeBody, true, Local.Uploads, matrix, 0, 0},
		"large replies, and a small request": {largeReply, false, Local.Replies, matrix, 0, 0},
		"large uploads, and one more":        {largeBody, true, Local.Uploads, largeBody, Local.Patience, 1},
		"large replies, and one more":        {largeReply, false, Local.Replies, largeReply, Local.Patience, 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				handler := New(nil, Local)
				var clients []*stalledClient
				for range tc.clients {
					clients = append(clients, stall(t, handler, tc.stalled, tc.inUpload))
				}
				start := time.Now()
				reply := ask(handler, "POST", "/api/run", tc.next)
				waited := time.Since(start)
				cut := 0
				for _, client := range clients {
					if client.cutOff.Err() != nil {
						cut++
					}
				}
				if reply.Code != 200 || waited != tc.wait || cut != tc.cut {
					t.Errorf("status %d after %v, with %d clients cut off", reply.Code, waited, cut)
				}
			})
		})
	}
}

func TestABusyServerSaysSo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := Local
		limits.Uploads = 1
		limits.Patience = time.Hour
		handler := New(nil, limits)
		client := stall(t, handler, largeBody, true)
		if reply := ask(handler, "POST", "/api/run", largeBody); reply.Code != 503 || reply.Header().Get("Retry-After") == "" {
			t.Errorf("while busy: %d %v", reply.Code, reply.Header())
		}
		client.cut()
		if reply := ask(handler, "POST", "/api/run", largeBody); reply.Code != 200 || client.Code != 408 {
			t.Errorf("afterwards: %d, and %d for the stalled one", reply.Code, client.Code)
		}
	})
}

// endlessStep has some billions of heartbeats in its second step.
const endlessStep = `yarnlab: 1
pace: heartbeat
conf:
  yarn.scheduler.capacity.root.queues: a
  yarn.scheduler.capacity.root.a.capacity: 100
  yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval: 30000000000
capacityScheduler: <configuration/>
nodes: [{memory: 1g}]
apps: [{queue: a, tasks: [{count: 1000000000, memory: 1g, duration: 1s}]}]
until: 30000000s
`

func TestARunEndsWithItsClientOrItsTime(t *testing.T) {
	limits := Local
	limits.Work = math.MaxInt64 / 2
	limits.RunTime = time.Hour
	ctx, leave := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer leave()
	left := httptest.NewRecorder()
	New(nil, limits).ServeHTTP(left, httptest.NewRequestWithContext(ctx, http.MethodPost, "/api/run", strings.NewReader(endlessStep)))

	limits.RunTime = 50 * time.Millisecond
	late := ask(New(nil, limits), "POST", "/api/run", endlessStep)
	if left.Code == 200 || late.Code != 413 || !strings.Contains(late.Body.String(), "takes longer") {
		t.Errorf("%d for a client that left; %d %.200s for a long run", left.Code, late.Code, late.Body)
	}
}
