package panel_test

import (
	"flag"
	"html"
	"io/fs"
	"math/rand/v2"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
)

var wanderSteps = flag.Int("wander", 12, "events to send to each example")

var (
	controlTag = regexp.MustCompile(`<(\w+)[^>]* data-(?:action|subject|line)=[^>]*>`)
	dataAttr   = regexp.MustCompile(` data-(\w+)="([^"]*)"`)
	typings    = []string{"", "0", "1", "7", "-3", "0.5", "true", "false", "2g", "x y", `"`, "#", "99999999999999999999"}
)

// anyEvent is the use of one of the controls on the page. Each kind of action is as likely as the next.
func anyEvent(markup string, random *rand.Rand) page.Event {
	var kinds [][]page.Event
	index := map[string]int{}
	for _, tag := range controlTag.FindAllStringSubmatch(markup, -1) {
		data := map[string]string{}
		for _, attr := range dataAttr.FindAllStringSubmatch(tag[0], -1) {
			data[attr[1]] = html.UnescapeString(attr[2])
		}
		e := page.Event{Action: data["action"], Arg: data["arg"], Value: data["value"]}
		switch {
		case tag[1] == "input" || tag[1] == "select":
			e.Value = typings[random.IntN(len(typings))]
		case e.Action == "" && data["subject"] != "":
			e = page.Event{Action: "select", Value: data["subject"]}
		case e.Action == "":
			e = page.Event{Action: "reveal", Value: data["line"], Arg: data["column"]}
		}
		if _, known := index[e.Action]; !known {
			index[e.Action] = len(kinds)
			kinds = append(kinds, nil)
		}
		kinds[index[e.Action]] = append(kinds[index[e.Action]], e)
	}
	kind := kinds[random.IntN(len(kinds))]
	return kind[random.IntN(len(kind))]
}

func TestWanderingAboutEveryExample(t *testing.T) {
	files, _ := fs.Glob(repository, "scenarios/*.yaml")
	for i, file := range files {
		t.Run(path.Base(file), func(t *testing.T) {
			d := headless.New(repository, page.Options{})
			d.Do("example", "", strings.TrimSuffix(path.Base(file), ".yaml"))
			original, random := d.State.Text, rand.New(rand.NewPCG(1, uint64(i)))
			for range *wanderSteps {
				e := anyEvent(d.HTML(), random)
				t.Logf("%+v", e)
				d.Send(e)
				if n := d.State.Notice; n != nil && strings.Contains(n.Text, "no action") {
					t.Fatal(n.Text)
				}
				if !d.State.Result.OK && d.Regions["status"] == "" {
					t.Fatalf("a refused text has no error on the page:\n%s", d.State.Text)
				}
			}
			for range *wanderSteps {
				d.Do("undo", "")
			}
			if d.State.Documents == 1 && d.State.Text != original {
				t.Errorf("undoing everything left:\n%s", d.State.Text)
			}
		})
	}
}
