//go:build js && wasm

package browser

import (
	"strings"
	"syscall/js"

	"github.com/yarnlab/yarnlab/internal/page"
)

// presentParameter stands in the address's query while the tab presents. The fragment is what gets shared, so it is not there.
const presentParameter = "present"

func currentURL() js.Value {
	return js.Global().Get("URL").New(js.Global().Get("location").Get("href"))
}

// stageOfAddress is how a tab starts, so that a reload keeps on presenting.
func stageOfAddress() page.Stage {
	if currentURL().Get("searchParams").Call("has", presentParameter).Bool() {
		return page.Presenting
	}
	return page.NotPresenting
}

// showStage brings the root's attribute and the address up to the state.
func (a *app) showStage() {
	stage := a.state.Stage
	presents := stage != page.NotPresenting
	if presents {
		a.root.SetAttribute("data-present", string(stage))
	} else {
		a.root.RemoveAttribute("data-present")
	}
	if presents == (stageOfAddress() == page.Presenting) {
		return
	}
	url := currentURL()
	url.Get("searchParams").Call("delete", presentParameter)
	if presents {
		url.Set("search", strings.TrimPrefix(url.Get("search").String()+"&"+presentParameter, "&"))
	}
	history := js.Global().Get("history")
	history.Call("replaceState", history.Get("state"), "", url)
}
