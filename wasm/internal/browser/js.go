//go:build js && wasm

package browser

import (
	"encoding/json"
	"syscall/js"
)

// await calls done when a promise settles; failure is "" unless it was rejected.
func await(promise js.Value, done func(value js.Value, failure string)) {
	var resolved, rejected js.Func
	settle := func(value js.Value, failure string) any {
		resolved.Release()
		rejected.Release()
		done(value, failure)
		return nil
	}
	resolved = js.FuncOf(func(_ js.Value, args []js.Value) any { return settle(args[0], "") })
	rejected = js.FuncOf(func(_ js.Value, args []js.Value) any { return settle(js.Null(), describe(args[0])) })
	promise.Call("then", resolved, rejected)
}

// describe gives the message of whatever was thrown.
func describe(thrown js.Value) string {
	if thrown.Type() == js.TypeObject && thrown.Get("message").Truthy() {
		return thrown.Get("message").String()
	}
	return "failed with " + js.Global().Call("String", thrown).String()
}

// text returns v if it is a string, and otherwise "".
func text(v js.Value) string {
	if v.Type() != js.TypeString {
		return ""
	}
	return v.String()
}

func encode(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // Only the protocol's own types get here.
	}
	return string(data)
}

// toJS copies a Go value into a plain JavaScript one.
func toJS(v any) js.Value { return js.Global().Get("JSON").Call("parse", encode(v)) }
