// Package server is the one HTTP handler behind "yarnlab serve" and the edge worker. It keeps no state between requests.
package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"time"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Limits bounds what one request may cost, and how many are worked on at once.
type Limits struct {
	// Body is the size of a scenario in bytes.
	Body int64
	// Work is the engine's budget for one run.
	Work int64
	// Entries is how many queues, apps, nodes and decisions all the steps of a run may list together.
	Entries int
	// Reply is the size of a reply in bytes.
	Reply int
	// Runs is how many scenarios are played at once. Uploads and Replies are how many large bodies and large replies
	// are in memory at once.
	Runs, Uploads, Replies int
	// Wait is how long a request may queue for its turn.
	Wait time.Duration
	// Patience is how long a large body or reply may be on its way before it must give its place to one that waits.
	Patience time.Duration
	// RunTime ends a run whose work is slower than its budget allows for.
	RunTime time.Duration
}

var (
	// Local suits a laptop or a small server.
	Local = Limits{
		Body: scenario.MaxBytes, Work: 200_000_000, Entries: 200_000, Reply: 64 << 20, Runs: 2, Uploads: 8, Replies: 4,
		Wait: 10 * time.Second, Patience: 3 * time.Second, RunTime: 30 * time.Second,
	}
	// Edge fits the 128 MB and the CPU time of a Cloudflare Worker. Each request there has an instance to itself.
	Edge = Limits{
		Body: 128 << 10, Work: 10_000_000, Entries: 10_000, Reply: 8 << 20, Runs: 1, Uploads: 1, Replies: 1,
		Wait: time.Second, Patience: time.Second, RunTime: 30 * time.Second,
	}
)

// New returns the handler. With a nil site it serves only the API.
func New(site fs.FS, limits Limits) http.Handler {
	a := &api{
		Limits:  limits,
		uploads: newGate(limits.Uploads, limits),
		runs:    newGate(limits.Runs, limits),
		replies: newGate(limits.Replies, limits),
	}
	routes := http.NewServeMux()
	routes.Handle("POST /api/run", endpoint(a.run))
	routes.Handle("GET /api/chart.svg", endpoint(a.chart))
	routes.Handle("GET /api/oembed", endpoint(a.oEmbed))
	routes.HandleFunc("OPTIONS /api/", preflight)

	mux := http.NewServeMux()
	mux.Handle("/api/", routes)
	if site != nil {
		files := http.NewServeMux()
		files.Handle("GET /", &static{site: site})
		mux.Handle("/", files)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		// Everything here is public and uses no credentials, and embeds on other sites need it.
		header.Set("Access-Control-Allow-Origin", "*")
		header.Set("Cross-Origin-Resource-Policy", "cross-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		// The page offers what needs the API only if its module came with this.
		header.Set("Yarnlab-Api", "1")
		mux.ServeHTTP(w, r)
	})
}

func preflight(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Access-Control-Allow-Methods", "GET, POST")
	w.Header().Set("Access-Control-Allow-Headers", "Content-Type")
	w.Header().Set("Access-Control-Max-Age", "86400")
	w.WriteHeader(http.StatusNoContent)
}

// refusal is an error with a status of its own. Any other error is the request's fault, so 400.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) error {
	return refusal{status, fmt.Sprintf(format, args...)}
}

// endpoint answers a request, or returns an error before it has written anything.
type endpoint func(http.ResponseWriter, *http.Request) error

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	err := e(w, r)
	if err == nil {
		return
	}
	status := http.StatusBadRequest
	reply := map[string]any{"error": err.Error()}
	if refused, ok := errors.AsType[refusal](err); ok {
		status = refused.status
	}
	if problem, ok := errors.AsType[*report.Problem](err); ok {
		reply["line"] = problem.Line
		reply["column"] = problem.Column
	}
	if status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "5")
	}
	w.Header().Set("Cache-Control", "no-store")
	body, _ := json.Marshal(reply) // Strings and numbers always marshal.
	sendJSON(w, status, append(body, '\n'))
}

func sendJSON(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", contentTypes[".json"])
	w.WriteHeader(status)
	_, _ = w.Write(body) // It fails only if the client has gone.
}
