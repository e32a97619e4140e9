//go:build js && wasm

// Package worker connects the panels' sessions to a Web Worker's messages.
//
// From the page come {request: JSON} and, for a file that was asked for, {file} or {failed}.
// To it go {session} before work for another session starts, {load: path}, and {reply: JSON, regions}.
package worker

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/hack-pad/safejs"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/panel"
)

type worker struct {
	sessions map[int]*panel.Session
	site     panel.Site
	// requests is a slice rather than a channel because a JavaScript callback must never block.
	requests []string
	arrived  chan struct{}
	loaded   chan loadedFile
	// current is the session that was last worked for.
	current int
}

type loadedFile struct {
	text string
	err  error
}

// Serve answers the page for ever, unless talking to it fails.
func Serve() error {
	w := &worker{
		sessions: map[int]*panel.Session{},
		arrived:  make(chan struct{}, 1),
		loaded:   make(chan loadedFile, 1),
	}
	w.site = panel.CachedSite(w.load)
	onMessage, err := safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
		w.receive(args[0])
		return nil
	})
	if err == nil {
		err = safejs.Global().Set("onmessage", onMessage)
	}
	for err == nil {
		err = w.turn()
	}
	return err
}

func (w *worker) receive(message safejs.Value) {
	if request, ok := field(message, "request"); ok {
		w.requests = append(w.requests, request)
		select {
		case w.arrived <- struct{}{}:
		default:
		}
	} else if text, ok := field(message, "file"); ok {
		w.loaded <- loadedFile{text: text}
	} else if cause, ok := field(message, "failed"); ok {
		w.loaded <- loadedFile{err: errors.New(cause)}
	}
}

// field returns message.data[name], if that is a string.
func field(message safejs.Value, name string) (string, bool) {
	value, err := message.Get("data")
	if err == nil {
		value, err = value.Get(name)
	}
	if err != nil || value.Type() != safejs.TypeString {
		return "", false
	}
	text, err := value.String()
	return text, err == nil
}

// turn answers what has arrived, then gives each busy session one slice of time.
func (w *worker) turn() error {
	for len(w.requests) > 0 {
		request := w.requests[0]
		w.requests = w.requests[1:]
		if err := w.answer(request); err != nil {
			return err
		}
	}
	busy := false
	for id, session := range w.sessions {
		if session.Busy() {
			busy = true
			if err := w.run(id, session.Work); err != nil {
				return err
			}
		}
	}
	if busy {
		// Messages are delivered only while Go sleeps.
		time.Sleep(time.Millisecond)
	} else {
		<-w.arrived
	}
	return nil
}

func (w *worker) answer(encoded string) error {
	var request page.Request
	if err := json.Unmarshal([]byte(encoded), &request); err != nil {
		return err
	}
	session, known := w.sessions[request.Session]
	if !known {
		session = panel.NewSession(w.site)
		w.sessions[request.Session] = session
	}
	if request.Close {
		session.Close()
		delete(w.sessions, request.Session)
		return nil
	}
	return w.run(request.Session, func() page.Reply { return session.Handle(request) })
}

// run says whose work comes next, so that the page knows whom to blame if it never ends.
func (w *worker) run(session int, work func() page.Reply) error {
	if session != w.current {
		w.current = session
		if err := post(map[string]any{"session": session}); err != nil {
			return err
		}
	}
	reply := work()
	reply.Session = session
	encoded, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	regions := make(map[string]any, len(reply.Regions))
	for name, markup := range reply.Regions {
		regions[name] = markup
	}
	return post(map[string]any{"reply": string(encoded), "regions": regions})
}

// load asks the page for a file of the site: only the page knows where those are.
func (w *worker) load(path string) (string, error) {
	if err := post(map[string]any{"load": path}); err != nil {
		return "", err
	}
	file := <-w.loaded
	return file.text, file.err
}

func post(message map[string]any) error {
	_, err := safejs.Global().Call("postMessage", message)
	return err
}
