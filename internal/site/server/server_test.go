package server

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/page/link"
)

// In this matrix queueC gives up 10 containers.
const matrix = `yarnlab: 1
title: A <b> "title"
defaults: tests
qdata: |
  100  40  40  20
  100 100 100 100
  100   0  60  40
   10  10   0   0
    0   0   0   0
    3   1   1   1
   -1   1   1   1
    3   0   0   0
`

var testSite = fstest.MapFS{
	"index.html":       {Data: []byte("<title>home</title>")},
	"docs/index.html":  {Data: []byte("<title>manual</title>")},
	"yarnlab.wasm":     {Data: []byte("plain")},
	"yarnlab.wasm.br":  {Data: []byte("packed")},
	"app.js":           {Data: []byte(strings.Repeat("// a comment\n", 1000))},
	"scenarios/a.yaml": {Data: []byte("yarnlab: 1")},
}

func ask(handler http.Handler, method, target, body string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, target, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	reply := httptest.NewRecorder()
	handler.ServeHTTP(reply, request)
	return reply
}

func oEmbedOf(address string) string { return "/api/oembed?url=" + url.QueryEscape(address) }

func TestReplies(t *testing.T) {
	limits := Local
	limits.Body = 2048
	limits.Entries = 100
	handler := New(testSite, limits)
	fragment := link.Encode(link.View{Text: matrix})
	for name, tc := range map[string]struct {
		method, target, body string
		status               int
		contentType, has     string
	}{
		"the page":                {"GET", "/", "", 200, "text/html", "home"},
		"the page by name":        {"GET", "/index.html", "", 200, "text/html", "home"},
		"the manual":              {"GET", "/docs/", "", 200, "text/html", "manual"},
		"a folder":                {"GET", "/docs", "", 301, "", ""},
		"no listing":              {"GET", "/scenarios/", "", 404, "text/plain", ""},
		"the module":              {"GET", "/yarnlab.wasm", "", 200, "application/wasm", "plain"},
		"a script":                {"GET", "/app.js", "", 200, "text/javascript", ""},
		"a post to a file":        {"POST", "/", "", 405, "text/plain", ""},
		"a preflight":             {"OPTIONS", "/api/run", "", 204, "", ""},
		"a get of run":            {"GET", "/api/run", "", 405, "text/plain", ""},
		"a refused scenario":      {"POST", "/api/run", matrix + "colour: red\n", 400, "application/json", `"line":13`},
		"an empty body":           {"POST", "/api/run", "", 400, "application/json", "error"},
		"too large a body":        {"POST", "/api/run", strings.Repeat("#", 2049), 413, "application/json", "2 KiB"},
		"too large a report":      {"POST", "/api/run", matrix + "until: 10m\n", 413, "application/json", "100 entries"},
		"a link's chart":          {"GET", "/api/chart.svg?" + fragment, "", 200, "image/svg+xml", "queueC"},
		"a step that is no index": {"GET", "/api/chart.svg?step=x&" + fragment, "", 400, "application/json", "index"},
		"a cut-off link":          {"GET", "/api/chart.svg?" + fragment[:40], "", 400, "application/json", "cut off"},
		"too large a link":        {"GET", "/api/chart.svg?" + link.Encode(link.View{Text: strings.Repeat("#", 2049)}), "", 413, "application/json", "2 KiB"},
		"an unknown example":      {"GET", "/api/chart.svg?example=nope", "", 404, "application/json", "nope"},
		"oEmbed of another host":  {"GET", oEmbedOf("https://other.example/#" + fragment), "", 404, "application/json", "example.com"},
		"oEmbed of no scenario":   {"GET", oEmbedOf("https://example.com/"), "", 404, "application/json", "no scenario"},
		"oEmbed as XML":           {"GET", oEmbedOf("https://example.com/#"+fragment) + "&format=xml", "", 501, "application/json", "json"},
	} {
		t.Run(name, func(t *testing.T) {
			reply := ask(handler, tc.method, tc.target, tc.body)
			header := reply.Header()
			if reply.Code != tc.status || !strings.HasPrefix(header.Get("Content-Type"), tc.contentType) ||
				!strings.Contains(reply.Body.String(), tc.has) {
				t.Errorf("got %d %s %.200q, want %d %s with %q", reply.Code, header.Get("Content-Type"), reply.Body, tc.status, tc.contentType, tc.has)
			}
			if header.Get("Access-Control-Allow-Origin") != "*" || header.Get("X-Content-Type-Options") != "nosniff" {
				t.Errorf("headers = %v", header)
			}
		})
	}
}

func TestRunGivesTheReport(t *testing.T) {
	var got report.Report
	if err := json.Unmarshal(ask(New(nil, Edge), "POST", "/api/run", matrix).Body.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	if app := got.Steps[0].Apps[2]; app.Name != "appC" || app.Marked != 10 {
		t.Errorf("third app = %+v, want appC with 10 marked", app)
	}
}

func TestBrotliOnlyWhereAccepted(t *testing.T) {
	for accept, want := range map[string]string{
		"gzip, deflate, br, zstd": "packed", "br;q=0.5": "packed", "gzip": "plain", "gzip, br;q=0": "plain", "": "plain",
	} {
		reply := ask(New(testSite, Local), "GET", "/yarnlab.wasm", "", "Accept-Encoding", accept)
		if reply.Body.String() != want || (reply.Header().Get("Content-Encoding") == "br") != (want == "packed") {
			t.Errorf("Accept-Encoding %q: got %q with %v, want %q", accept, reply.Body, reply.Header(), want)
		}
	}
}

func TestUnchangedRepliesAreNotSentAgain(t *testing.T) {
	handler := New(testSite, Local)
	for _, target := range []string{"/app.js", "/api/chart.svg?example=borrowing"} {
		tag := ask(handler, "GET", target, "").Header().Get("ETag")
		if reply := ask(handler, "GET", target, "", "If-None-Match", tag); reply.Code != http.StatusNotModified {
			t.Errorf("%s with its ETag %q: status %d", target, tag, reply.Code)
		}
	}
}

func TestChartKeepsATitleAsText(t *testing.T) {
	reply := ask(New(nil, Edge), "GET", "/api/chart.svg?"+link.Encode(link.View{Text: matrix}), "")
	for decoder := xml.NewDecoder(reply.Body); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if element, ok := token.(xml.StartElement); ok && element.Name.Local == "b" {
			t.Error("the title became markup")
		}
	}
	if got := reply.Header().Get("Cache-Control"); got != "public, max-age=86400" {
		t.Errorf("Cache-Control = %q", got)
	}
}

func TestOEmbed(t *testing.T) {
	fragment := link.Encode(link.View{Text: matrix})
	reply := ask(New(nil, Edge), "GET", oEmbedOf("https://example.com/lab/index.html#"+fragment)+"&maxwidth=400", "")
	type embed struct {
		Version, Type, Title, HTML string
		Width, Height              int
	}
	var got embed
	if err := json.Unmarshal(reply.Body.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	want := embed{"1.0", "rich", `A <b> "title"`, `<iframe src="https://example.com/lab/embed.html#` + fragment +
		`" title="A &lt;b&gt; &#34;title&#34;" width="400" height="680" loading="lazy" frameborder="0"></iframe>`, 400, 680}
	if got != want {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestAPictureFollowsALinkPastTheScenariosEnd(t *testing.T) {
	for step, want := range map[string]string{"4": "12 s", "12s": "12 s", "99999": "30 min"} {
		reply := ask(New(nil, Local), "GET", "/api/chart.svg?example=preempt-evenly&step="+step, "")
		if reply.Code != 200 || !strings.Contains(reply.Body.String(), want) {
			t.Errorf("step=%s gives status %d, and no %q", step, reply.Code, want)
		}
	}
}
