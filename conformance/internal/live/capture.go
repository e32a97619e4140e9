package live

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/yarnlab/yarnlab/engine/phrase"
)

// Capture saves what an operator could take from a ResourceManager. Each case gets a folder of Dir, named after it:
//
//	at-TIME/NAME.json, NAME.xml  the replies of /ws/v1/cluster/NAME and /conf
//	at-TIME/conf/                the XML files in force
//	resourcemanager.log          the whole log
//	recording.json               the scenario, what became of each app, and 0 s on the log's clock
type Capture struct {
	Dir string
	// At holds the times of the replies. If it is empty, they are taken at the scenario's end.
	At []time.Duration
	// Visit, if set, is given the ResourceManager's web address after each capture.
	Visit func(webAddress string)
}

var capturedPaths = []string{
	"/ws/v1/cluster/info", "/ws/v1/cluster/scheduler", "/ws/v1/cluster/apps", "/ws/v1/cluster/nodes", "/ws/v1/cluster/metrics", "/conf",
}

// direct uses no proxy, whatever the environment says.
var direct = &http.Client{Transport: &http.Transport{}, Timeout: time.Minute}

func (c *Capture) dirOf(r *run) string {
	name := strings.TrimSuffix(filepath.ToSlash(r.result.Name), filepath.Ext(r.result.Name))
	name = strings.TrimLeft(strings.TrimPrefix(name, "scenarios/"), "./")
	return filepath.Join(c.Dir, strings.ReplaceAll(name, "/", "-"))
}

// warmUpWeb has the web server load its classes before the clock starts. A failure shows again at the capture.
func warmUpWeb(ctx context.Context, m *Manager) { _, _ = replies(ctx, m) }

func (c *Capture) take(ctx context.Context, r *run, zero time.Time) error {
	until := time.Duration(r.result.UntilMs) * time.Millisecond
	times := slices.Sorted(slices.Values(c.At))
	if len(times) == 0 {
		times = append(times, until)
	}
	for _, at := range times {
		if at > until {
			return fmt.Errorf("the scenario ends at %v, before the capture at %v", until, at)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Until(zero.Add(at + roundMs*time.Millisecond))):
		}
		files, err := replies(ctx, r.manager)
		if err != nil {
			return err
		}
		dir := filepath.Join(c.dirOf(r), "at-"+phrase.ShortTime(at.Milliseconds()))
		if err := writeAll(dir, files); err != nil {
			return err
		}
		if err := copyXML(r.manager.ConfDir(), filepath.Join(dir, "conf")); err != nil {
			return err
		}
		if c.Visit != nil {
			c.Visit(r.manager.WebAddress())
		}
	}
	return nil
}

func (c *Capture) finish(r *run, zeroEpochMs int64) error {
	recording, err := json.MarshalIndent(struct {
		Recording
		ZeroEpochMs int64 `json:"zeroEpochMs"`
	}{r.result.Recording, zeroEpochMs}, "", " ")
	if err != nil {
		return err
	}
	return writeAll(c.dirOf(r), map[string]string{"recording.json": string(recording) + "\n", "resourcemanager.log": r.manager.log()})
}

// replies returns each reply by the name of its file.
func replies(ctx context.Context, m *Manager) (map[string]string, error) {
	files := map[string]string{}
	for _, format := range []string{"json", "xml"} {
		for _, path := range capturedPaths {
			reply, err := get(ctx, m.WebAddress()+path, "application/"+format)
			if err != nil {
				return nil, err
			}
			files[filepath.Base(path)+"."+format] = reply
		}
	}
	return files, nil
}

func get(ctx context.Context, url, accept string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	request.Header.Set("Accept", accept)
	response, err := direct.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("%s: %s", url, response.Status)
	}
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

func copyXML(from, to string) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	files := map[string]string{}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".xml" {
			continue
		}
		text, err := os.ReadFile(filepath.Join(from, entry.Name()))
		if err != nil {
			return err
		}
		files[entry.Name()] = string(text)
	}
	return writeAll(to, files)
}
