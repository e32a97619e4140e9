//go:build js && wasm

package browser

import (
	"syscall/js"

	dom "honnef.co/go/js/dom/v2"
)

// basic wraps an element without dom's search for its exact type. That search is slow for every event, and one use of
// it, as in dom's QuerySelector, links every kind of element into the download.
func basic(element js.Value) *dom.BasicHTMLElement {
	return &dom.BasicHTMLElement{BasicElement: &dom.BasicElement{BasicNode: &dom.BasicNode{Value: element}}}
}

// closest is the event's target or its nearest ancestor that matches, or nil.
func closest(event js.Value, selector string) *dom.BasicHTMLElement {
	target := event.Get("target")
	if !target.Get("closest").Truthy() {
		return nil
	}
	if found := target.Call("closest", selector); found.Truthy() {
		return basic(found)
	}
	return nil
}

func data(element *dom.BasicHTMLElement, name string) string {
	return text(element.Call("getAttribute", "data-"+name))
}

// find is the playground's first element that matches, or nil.
func (a *app) find(selector string) *dom.BasicHTMLElement {
	if found := a.root.Call("querySelector", selector); found.Truthy() {
		return basic(found)
	}
	return nil
}

func (a *app) findAll(selector string) []*dom.BasicHTMLElement {
	found := a.root.Call("querySelectorAll", selector)
	elements := make([]*dom.BasicHTMLElement, found.Length())
	for i := range elements {
		elements[i] = basic(found.Index(i))
	}
	return elements
}
