package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/page/link"
	"github.com/yarnlab/yarnlab/internal/page/snippet"
	"github.com/yarnlab/yarnlab/internal/view"
	"github.com/yarnlab/yarnlab/internal/view/catalog"
	"github.com/yarnlab/yarnlab/scenarios"
)

// A reply depends only on its address and the release, so any cache may keep it for a day.
const cacheSeconds = 24 * 60 * 60

// picturePolicy holds even if the picture is opened as a page.
const picturePolicy = "default-src 'none'; style-src 'unsafe-inline'; sandbox"

// chart draws a share link, whose fragment is this request's query.
func (a *api) chart(w http.ResponseWriter, r *http.Request) error {
	draw := func(ctx context.Context, reply *draft) error { return a.drawChart(ctx, reply, r.URL.RawQuery) }
	return a.answer(w, r, draw, func(picture []byte) {
		w.Header().Set("Content-Type", contentTypes[".svg"])
		w.Header().Set("Content-Security-Policy", picturePolicy)
		w.Header().Set("ETag", etag(picture))
		allowCaching(w)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(picture))
	})
}

func (a *api) drawChart(ctx context.Context, reply *draft, fragment string) error {
	shared, result, err := a.open(ctx, fragment)
	if err != nil {
		return err
	}
	options := view.Options{Step: shared.Step, Selected: shared.Selection}
	if shared.Baseline != "" {
		options.Baseline, err = a.playAndKeep(ctx, shared.Baseline, shared.Step+1)
		if err != nil {
			return err
		}
	}
	return view.SVG(reply, result, options)
}

// open runs what a fragment names, a scenario of its own or an example, at least up to its step.
func (a *api) open(ctx context.Context, fragment string) (link.View, *report.Report, error) {
	shared, err := link.Open(fragment, example)
	if errors.Is(err, link.ErrTooLarge) {
		return shared, nil, a.tooLarge()
	}
	if err != nil {
		return shared, nil, err
	}
	result, err := a.playAndKeep(ctx, shared.Text, 0)
	if err != nil {
		return shared, nil, err
	}
	if step := link.Params(fragment).Get("step"); step != "" {
		shared.Step, err = link.StepOf(step, result.IntervalMs)
	}
	if err == nil && shared.Step >= len(result.Steps) {
		// The page steps past a scenario's end, so its link may lie there.
		shared.Step = min(shared.Step, len(result.Steps)-1+link.MostStepsPastEnd)
		result, err = a.playAndKeep(ctx, shared.Text, shared.Step+1)
	}
	return shared, result, err
}

func example(name string) (link.View, error) {
	text, err := scenarios.FS.ReadFile(name + ".yaml")
	if err != nil {
		return link.View{}, refuse(http.StatusNotFound, "there is no example named %q", name)
	}
	return link.View{Text: string(text), Step: catalog.OpeningStep(catalog.ExamplesIn(scenarios.FS), name)}, nil
}

// oEmbed answers as https://oembed.com lays down, for share links to this site.
func (a *api) oEmbed(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	if format := cmp.Or(query.Get("format"), "json"); format != "json" {
		return refuse(http.StatusNotImplemented, "the only format is json")
	}
	page, err := url.Parse(query.Get("url"))
	// The frame loads from the link's host, so vouching for another's would let anyone put their page in it.
	if err != nil || !isOnHost(page, r.Host) {
		return refuse(http.StatusNotFound, "url must be a share link on %s", r.Host)
	}
	describe := func(ctx context.Context, reply *draft) error { return a.describeFrame(ctx, reply, page, query) }
	return a.answer(w, r, describe, func(body []byte) {
		allowCaching(w)
		sendJSON(w, http.StatusOK, body)
	})
}

func (a *api) describeFrame(ctx context.Context, reply *draft, page *url.URL, query url.Values) error {
	_, result, err := a.open(ctx, page.EscapedFragment())
	if _, hasStatus := errors.AsType[refusal](err); hasStatus || ctx.Err() != nil {
		return cmp.Or(err, ctx.Err())
	}
	if err != nil {
		return refuse(http.StatusNotFound, "%v", err)
	}
	const frameWidth = 760
	width := atMost(frameWidth, query.Get("maxwidth"))
	height := atMost(snippet.FrameHeight, query.Get("maxheight"))
	base := snippet.Base(page.Scheme + "://" + page.Host + cmp.Or(page.EscapedPath(), "/"))
	title := cmp.Or(result.Title, snippet.DefaultTitle)
	return json.NewEncoder(reply).Encode(map[string]any{
		"version": "1.0", "type": "rich", "provider_name": "yarnlab", "provider_url": base, "cache_age": cacheSeconds,
		"title": title, "width": width, "height": height,
		"html": snippet.Frame(base, page.EscapedFragment(), title, strconv.Itoa(width), height),
	})
}

func isOnHost(page *url.URL, host string) bool {
	isWeb := page.Scheme == "http" || page.Scheme == "https"
	return isWeb && page.Host == host
}

func atMost(size int, limit string) int {
	if most, err := strconv.Atoi(limit); err == nil && most > 0 {
		return min(size, most)
	}
	return size
}

func allowCaching(w http.ResponseWriter) {
	w.Header().Set("Cache-Control", "public, max-age="+strconv.Itoa(cacheSeconds))
}
