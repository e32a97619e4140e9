package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/yarnlab/yarnlab/engine"
)

// endpoint is one reply of a snapshot.
type endpoint struct {
	file, path, query string
	// optional marks a reply that the import can do without.
	optional bool
}

// endpoints begin with the three that should be of one moment. A standby redirects the first, but not /conf.
var endpoints = []endpoint{
	{file: "scheduler.json", path: "/ws/v1/cluster/scheduler"},
	{file: "apps.json", path: "/ws/v1/cluster/apps", query: "states=NEW,NEW_SAVING,SUBMITTED,ACCEPTED,RUNNING"},
	{file: "nodes.json", path: "/ws/v1/cluster/nodes"},
	{file: "info.json", path: "/ws/v1/cluster/info", optional: true},
	{file: "labels.json", path: "/ws/v1/cluster/get-node-labels", optional: true},
	{file: "conf.xml", path: "/conf", optional: true},
}

// storedQueues answers only where the queues are kept in a configuration store, and only to an administrator.
var storedQueues = endpoint{file: "capacity-scheduler.xml", path: "/ws/v1/cluster/scheduler-conf"}

const (
	maxRedirects  = 5
	maxReplyBytes = 128 << 20
)

// manager is a ResourceManager's REST API.
type manager struct {
	// base is the address without a reply's path. It moves to the active ResourceManager when a standby says so.
	base   *url.URL
	client *http.Client
}

// pagePath is the part of a pasted address that names a page or a reply. What stands before it is a gateway's.
var pagePath = regexp.MustCompile(`/(ws/v1|cluster|ui2|conf)(/.*)?$|/$`)

func newManager(address string, timeout time.Duration) (*manager, error) {
	if timeout <= 0 {
		return nil, errors.New("--timeout must be more than 0")
	}
	if !strings.Contains(address, "://") {
		if !strings.Contains(address, ":") {
			return nil, fmt.Errorf("%s is no address such as http://HOST:8088; for saved replies, use yarnlab convert", address)
		}
		address = "http://" + address
	}
	base, err := url.Parse(address)
	if err != nil || base.Hostname() == "" || base.Scheme != "http" && base.Scheme != "https" {
		// The address is not repeated, since it may hold a password.
		return nil, errors.New("the address must be a ResourceManager's, such as http://HOST:8088")
	}
	base.Path = pagePath.ReplaceAllString(base.Path, "")
	base.Fragment = ""
	// Of a pasted query only this applies to every reply: it names the caller where Hadoop's authentication is simple.
	user := base.Query().Get("user.name")
	base.RawQuery = ""
	if user != "" {
		base.RawQuery = url.Values{"user.name": {user}}.Encode()
	}
	client := &http.Client{Timeout: timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return &manager{base: base, client: client}, nil
}

func (m *manager) address(e endpoint) *url.URL {
	address := *m.base
	address.Path += e.path
	address.RawQuery = strings.Trim(address.RawQuery+"&"+e.query, "&")
	return &address
}

// shown is a reply's address without the user's name and password.
func (m *manager) shown(e endpoint) string {
	address := m.address(e)
	address.User = nil
	return address.String()
}

// snapshot fetches the replies, and tells of those that it has to do without. If the user gave files, the queues may
// be among them.
func (m *manager) snapshot(ctx context.Context, notes io.Writer, hasFiles bool) ([]engine.File, error) {
	var files []engine.File
	for _, e := range endpoints {
		text, err := m.get(ctx, e)
		switch {
		case err != nil && !e.optional:
			return nil, m.explain(e, err)
		case err != nil:
			fmt.Fprintf(notes, "going on without %s: %v\n", m.shown(e), err)
		case strings.Trim(text, "{} \r\n") != "" && text != "null":
			files = append(files, engine.File{Name: e.file, Text: repeatedFigures.ReplaceAllString(text, "")})
		}
	}
	if hasFiles {
		return files, nil
	}
	if text, err := m.get(ctx, storedQueues); err == nil && strings.Contains(text, "root.queues") {
		files = append(files, engine.File{Name: storedQueues.file, Text: text})
	}
	return files, nil
}

// repeatedFigures is a list that only repeats an amount's memory and vcores. Such lists are three quarters of a reply,
// and would take a large cluster past the limit on input.
var repeatedFigures = regexp.MustCompile(
	`,"resourceInformations":\{"resourceInformation":\[(?:\{(?:"attributes":\{\},)?[^{}]*"minimumAllocation":0,[^{}]*\},?){2}\]\}`)

// statusError is a reply other than 200 OK.
type statusError int

func (e statusError) Error() string { return fmt.Sprintf("%d %s", int(e), http.StatusText(int(e))) }

func (m *manager) get(ctx context.Context, e endpoint) (string, error) {
	for range maxRedirects + 1 {
		response, text, err := m.request(ctx, e) //nolint:bodyclose // request has read the body and closed it.
		if err != nil {
			return "", err
		}
		target := redirectOf(response, text)
		switch {
		case target != nil && strings.HasSuffix(target.Path, e.path):
			m.moveTo(target, e)
		case target != nil:
			return "", fmt.Errorf("it redirects to a login or another page on %s: %w", target.Host, statusError(http.StatusUnauthorized))
		case strings.HasPrefix(text, "Can not find any active RM"), strings.HasPrefix(text, "There is no active RM"):
			return "", errors.New("this ResourceManager is a standby, and knows of no active one")
		case response.StatusCode != http.StatusOK:
			return "", statusError(response.StatusCode)
		case strings.HasPrefix(response.Header.Get("Content-Type"), "text/html"):
			return "", errors.New("the answer is a web page, and no ResourceManager's reply")
		default:
			return text, nil
		}
	}
	return "", fmt.Errorf("still a standby after %d redirects; there may be no active ResourceManager", maxRedirects)
}

func (m *manager) request(ctx context.Context, e endpoint) (*http.Response, string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, m.address(e).String(), nil)
	if err != nil {
		return nil, "", err
	}
	request.Header.Set("Accept", mediaType(e))
	response, err := m.client.Do(request)
	if err != nil {
		return nil, "", m.plainly(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes+1))
	if err != nil {
		return nil, "", m.plainly(err)
	}
	if len(body) > maxReplyBytes {
		return nil, "", fmt.Errorf("the reply is larger than the limit of %d MiB", maxReplyBytes>>20)
	}
	return response, string(body), nil
}

func mediaType(e endpoint) string { return "application/" + strings.TrimPrefix(path.Ext(e.file), ".") }

// redirectOf is where a reply points, or nil. The standby of an older release points with a Refresh header.
func redirectOf(response *http.Response, text string) *url.URL {
	if target, err := response.Location(); err == nil {
		return target
	}
	_, address, found := strings.Cut(response.Header.Get("Refresh"), "url=")
	if !found || !strings.HasPrefix(text, "This is standby RM") {
		return nil
	}
	target, _ := response.Request.URL.Parse(address) // One that does not parse is none.
	return target
}

// moveTo sends all later requests where one was redirected. A password stays with the address that it was given for.
func (m *manager) moveTo(target *url.URL, e endpoint) {
	if target.Host != m.base.Host || target.Scheme != m.base.Scheme {
		m.base.User = nil
	}
	m.base.Scheme = target.Scheme
	m.base.Host = target.Host
	m.base.Path = strings.TrimSuffix(target.Path, e.path)
}

// plainly words an error of the network without the address, which the caller gives.
func (m *manager) plainly(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("no whole reply within %v; check the host and port, or raise --timeout", m.client.Timeout)
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

// explain says why a reply could not be had, and gives curl's lines where curl can do what this program cannot.
func (m *manager) explain(e endpoint, err error) error {
	status, _ := errors.AsType[statusError](err)
	_, isUntrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return fmt.Errorf("%s: %w\nThe ResourceManager wants a login, which yarnlab does not do. After kinit, these lines do the same:\n\n%s",
			m.shown(e), err, m.curlLines("--negotiate -u :"))
	case isUntrusted:
		return fmt.Errorf("%s: %w\nWith your authority's certificate in ca.pem, these lines do the same:\n\n%s",
			m.shown(e), err, m.curlLines("--cacert ca.pem"))
	case status == http.StatusNotFound:
		return fmt.Errorf("%s: %w; is this the port of the ResourceManager's web page, usually 8088?", m.shown(e), err)
	}
	return fmt.Errorf("%s: %w", m.shown(e), err)
}

func (m *manager) curlLines(options string) string {
	var lines strings.Builder
	var files []string
	for _, e := range endpoints {
		// Without labels this reply is empty, and so no input.
		if e.file == "labels.json" {
			continue
		}
		// A redirect may have chosen the address, so it must stay one word of the shell.
		address := strings.ReplaceAll(m.shown(e), "'", "%27")
		// Plain -L would not log in at the active ResourceManager that a standby points to.
		fmt.Fprintf(&lines, "  curl %s --location-trusted -fsS -H 'Accept: %s' -o %s '%s'\n", options, mediaType(e), e.file, address)
		files = append(files, e.file)
	}
	return lines.String() + "  yarnlab convert " + strings.Join(files, " ") + " > cluster.yaml"
}
