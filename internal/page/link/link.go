// Package link turns what a playground shows into a URL fragment and back.
// A fragment never reaches a server, so sharing sends nothing anywhere.
package link

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/url"
	"regexp"
	"strings"
)

// View is what a link holds. Its JSON names are part of the link format.
type View struct {
	// Text is the scenario.
	Text string `json:"text"`
	// Baseline is the scenario pinned for comparison, if any.
	Baseline string `json:"baseline,omitempty"`
	// Step is the index of the step shown.
	Step int `json:"step,omitempty"`
	// Selection is the subject being explained, such as "queue:root.a".
	Selection string `json:"selection,omitempty"`
	// Vars holds the panels' own choices, such as the open tab.
	Vars map[string]string `json:"vars,omitempty"`
}

// Clone returns v with a Vars of its own, which is never nil.
func (v View) Clone() View {
	vars := make(map[string]string, len(v.Vars))
	maps.Copy(vars, v.Vars)
	v.Vars = vars
	return v
}

// LessonsDone is the variable that lists the reader's finished lessons. It goes with the reader, not with a document.
const LessonsDone = "lesson.done"

// LessonPage is the variable that holds the index of a lesson's open page.
const LessonPage = "lesson.page"

// Lasting returns the view as it is shared or saved: with no dialog open, and nothing about the reader.
func (v View) Lasting() View {
	v = v.Clone()
	delete(v.Vars, "dialog")
	delete(v.Vars, LessonsDone)
	return v
}

// Rewritten returns the view with each of its texts put through a function.
func (v View) Rewritten(rewrite func(string) string) View {
	v = v.Clone()
	v.Text = rewrite(v.Text)
	v.Baseline = rewrite(v.Baseline)
	for name, value := range v.Vars {
		v.Vars[name] = rewrite(value)
	}
	return v
}

// maxBytes bounds what a link may inflate to.
const maxBytes = 32 << 20

// Why a fragment cannot be opened.
var (
	ErrNoScenario = errors.New("this link holds no scenario")
	ErrCutOff     = errors.New("this link is cut off or damaged; ask for it again, or for the scenario as a file")
	ErrNewer      = errors.New("this link was made by a newer yarnlab")
	ErrTooLarge   = errors.New("this link unpacks to more than the limit of 32 MiB")
)

// Encode returns the fragment for v, without the "#": "v1=", then JSON in
// zlib in base64url. zlib's checksum is what shows that a link was cut off.
func Encode(v View) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	// Strings and numbers always marshal, and a bytes.Buffer takes every write.
	_ = json.NewEncoder(w).Encode(v)
	_ = w.Close()
	return "v1=" + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// Decode reads a fragment, or a whole address that ends in one.
func Decode(fragment string) (View, error) {
	params := Params(fragment)
	if params.Has("v1") {
		return unpack(params.Get("v1"))
	}
	for key := range params {
		if key == "v" {
			return View{}, ErrCutOff
		}
		version, startsWithV := strings.CutPrefix(key, "v")
		isNumber := strings.Trim(version, "0123456789") == ""
		if startsWithV && isNumber {
			return View{}, ErrNewer
		}
	}
	return View{}, ErrNoScenario
}

// Example returns NAME for a fragment that says example=NAME, or else "".
func Example(fragment string) string { return Params(fragment).Get("example") }

// afterLink is the punctuation that sticks to the end of a link in a mail or a chat, as typed or as a browser
// escapes it. A browser writes its escape in upper case, so Place writes it in lower case.
var afterLink = regexp.MustCompile(`([.,;!?)\]>"'*]|%3E)+$`)

// Params returns the key=value pairs of a fragment, leaving out malformed ones.
func Params(fragment string) url.Values {
	if _, afterHash, isAddress := strings.Cut(fragment, "#"); isAddress {
		fragment = afterHash
	}
	params, _ := url.ParseQuery(afterLink.ReplaceAllString(strings.TrimSpace(fragment), ""))
	return params
}

func unpack(payload string) (View, error) {
	payload = strings.TrimRight(payload, ":")
	r, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(payload)))
	if err != nil {
		return View{}, ErrCutOff
	}
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if len(data) > maxBytes {
		return View{}, ErrTooLarge
	}
	var v View
	if err != nil || json.Unmarshal(data, &v) != nil {
		return View{}, ErrCutOff
	}
	v.Step = max(v.Step, 0)
	return v, nil
}
