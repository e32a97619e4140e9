//go:build js && wasm

package browser

import (
	"fmt"
	"syscall/js"
	"time"

	yarn "github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/page"
)

// acceptFiles lets files be dropped, and text or files be pasted, anywhere on the page.
func (a *app) acceptFiles(document js.Value) {
	a.on(document, "dragover", func(event js.Value) {
		if event.Get("dataTransfer").Get("types").Call("includes", "Files").Bool() {
			event.Call("preventDefault")
			a.root.SetAttribute("data-dropping", "")
		}
	})
	a.on(document, "dragleave", func(js.Value) { a.root.RemoveAttribute("data-dropping") })
	a.on(document, "drop", func(event js.Value) {
		a.root.RemoveAttribute("data-dropping")
		if files := event.Get("dataTransfer").Get("files"); files.Length() > 0 {
			consume(event)
			a.readFiles(files)
		}
	})
	a.on(document, "paste", a.pasted)
}

// consume keeps an event from the browser and from the code editor.
func consume(event js.Value) {
	event.Call("preventDefault")
	event.Call("stopPropagation")
}

func (a *app) pasted(event js.Value) {
	clipboard := event.Get("clipboardData")
	content := clipboard.Call("getData", "text/plain").String()
	outsideControls := closest(event, page.TextControls) == nil
	isTableForGrid := closest(event, ".sheet") != nil && page.IsMultiline(content)
	switch {
	case content == "" && clipboard.Get("files").Length() > 0:
		a.readFiles(clipboard.Get("files"))
	case content != "" && outsideControls, isTableForGrid:
		a.update(page.Event{Action: "import", Value: content})
	default:
		return
	}
	consume(event)
}

// mostTraceBytes bounds the files that are read at all.
const mostTraceBytes = 128 << 20

func (a *app) readFiles(list js.Value) {
	files := make([]page.File, list.Length())
	if len(files) == 0 {
		return
	}
	size := 0.0
	for i := range files {
		size += list.Index(i).Get("size").Float()
	}
	if size > mostTraceBytes {
		a.refuseSize(size)
		return
	}
	reads := make([]any, len(files))
	for i := range files {
		files[i].Name = list.Index(i).Get("name").String()
		reads[i] = a.engine.bridge.Call("readFile", list.Index(i))
	}
	await(js.Global().Get("Promise").Call("all", reads), func(read js.Value, failure string) {
		if failure != "" {
			a.refuse("The file could not be read. " + failure)
			return
		}
		for i := range files {
			files[i].Text = read.Index(i).Get("text").String()
			files[i].Encoding = read.Index(i).Get("encoding").String()
			if text := files[i].Text; len(text) > scenario.MaxBytes && !yarn.IsTrace(text) && !yarn.IsPacked(text) {
				a.refuseSize(float64(len(text)))
				return
			}
		}
		a.update(page.Event{Action: "import", Files: files})
	})
}

func (a *app) refuseSize(bytes float64) {
	a.refuse(fmt.Sprintf("That is %.1f MiB, and the limit is %d MiB, or %d MiB for a trace.",
		bytes/(1<<20), scenario.MaxBytes>>20, mostTraceBytes>>20))
}

func (a *app) refuse(cause string) {
	a.state.Notice = &page.Notice{Text: cause, Error: true}
	a.update(page.Event{Action: "set", Arg: "dialog"})
}

func (a *app) download(file page.File) {
	// Go drops a byte order mark from the start of a string that it hands to JavaScript, but not from inside JSON.
	data := a.engine.bridge.Call("encodeFile", toJS(file).Get("Text"), file.Encoding)
	blob := js.Global().Get("Blob").New([]any{data}, map[string]any{"type": file.Type})
	url := js.Global().Get("URL").Call("createObjectURL", blob)
	anchor := basic(js.Global().Get("document").Call("createElement", "a"))
	anchor.SetAttribute("href", url.String())
	anchor.SetAttribute("download", file.Name)
	anchor.Click()
	// The browser may not have started reading yet.
	time.AfterFunc(time.Minute, func() { js.Global().Get("URL").Call("revokeObjectURL", url) })
}
