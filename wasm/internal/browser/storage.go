//go:build js && wasm

package browser

import (
	"errors"
	"strings"
	"syscall/js"

	"github.com/hack-pad/safejs"

	"github.com/yarnlab/yarnlab/internal/page"
)

// localStorage goes through safejs because a browser that blocks storage throws at every use.
type localStorage struct{}

func (localStorage) open() (safejs.Value, error) {
	// Even the getter throws, and only a call's throw can be caught from Go.
	storage, err := safejs.Safe(js.Global().Get("Reflect")).Call("get", safejs.Global(), "localStorage")
	if err == nil && storage.Type() != safejs.TypeObject {
		err = errors.ErrUnsupported
	}
	return storage, err
}

func (s localStorage) call(method string, args ...any) (js.Value, error) {
	storage, err := s.open()
	if err != nil {
		return js.Null(), err
	}
	result, err := storage.Call(method, args...)
	if err != nil && strings.Contains(strings.ToLower(err.Error()), "quota") {
		err = page.ErrStorageFull
	}
	return safejs.Unsafe(result), err
}

func (s localStorage) Keys() ([]string, error) {
	var keys []string
	for {
		key, err := s.call("key", len(keys))
		if err != nil || key.IsNull() {
			return keys, err
		}
		keys = append(keys, key.String())
	}
}

func (s localStorage) Get(key string) (string, error) {
	value, err := s.call("getItem", key)
	return text(value), err
}

func (s localStorage) Set(key, value string) error {
	_, err := s.call("setItem", key, value)
	return err
}

func (s localStorage) Remove(key string) error {
	_, err := s.call("removeItem", key)
	return err
}
